//! The board fills the room that the panels leave, and hides nothing of itself.

use std::collections::HashSet;

use bevy::prelude::*;

use super::{Harness, game};
use crate::app::board::{BoardPiece, CurrentLayout, ProjectedBoard, View, contains};
use crate::app::controls::Control;
use crate::app::platform::Viewport;
use crate::layout::{PlateState, Spread, Tile};
use crate::models::PieceModel;

impl Harness {
    /// From the foot to the top of the smallest king that could stand anywhere.
    fn king_pixels(&self) -> f32 {
        let height = PieceModel::Named("king")
            .solid()
            .positions
            .iter()
            .fold(0.0, |most: f32, point| most.max(point.y));
        let (layout, projection) =
            (&self.get::<CurrentLayout>().layout, &self.get::<ProjectedBoard>().projection);
        let pixels = |pose: &crate::layout::Pose| {
            projection.project(pose.centre).y
                - projection.project(pose.centre + pose.normal * height * pose.scale).y
        };
        layout.poses.iter().map(pixels).fold(f32::MAX, f32::min)
    }

    fn assert_no_level_hides_another(&self) {
        let (layout, projected) = (&self.get::<CurrentLayout>().layout, self.get::<ProjectedBoard>());
        let is_there = |tile: &Tile| layout.plates[tile.plate].state != PlateState::Vacant;
        for (tile, seen) in layout.tiles.iter().zip(&projected.tiles).filter(|(tile, _)| is_there(tile)) {
            let mut others =
                layout.tiles.iter().zip(&projected.tiles).filter(|(other, _)| other.plate != tile.plate);
            // Plates on posts over others can hardly clear their every corner.
            let has_posts = layout.variant.board.has_plates() && layout.arrangement.spread < 1.5;
            let points = || seen.outline.iter().filter(|_| !has_posts).chain([&seen.centre]);
            let is_hidden = others.any(|(tile, other)| {
                is_there(tile)
                    && (!has_posts || other.depth < seen.depth)
                    && points().any(|&point| other.contains(point))
            });
            assert!(
                !is_hidden,
                "{:?} of {} at {}",
                tile.location,
                layout.variant.id(),
                layout.arrangement.spread
            );
        }
    }

    /// The share of the free room's width and height that the cells of some plates span.
    fn share_filled(&self, shown: impl Fn(usize) -> bool) -> Vec2 {
        let (layout, area) = (&self.get::<CurrentLayout>().layout, self.get::<Viewport>().area);
        let tiles = layout
            .tiles
            .iter()
            .zip(&self.get::<ProjectedBoard>().tiles)
            .filter(|(tile, _)| shown(tile.plate));
        let span =
            tiles.flat_map(|(_, seen)| seen.outline).fold(Rect::EMPTY, |span, point| span.union_point(point));
        assert_eq!(area.union(span), area, "{} leaves its room", layout.variant.id());
        span.size() / area.size()
    }
}

#[test]
fn the_first_view_is_large_and_clear() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    assert!(harness.king_pixels() >= 60.0, "{}", harness.king_pixels());
    let (layout, projection) =
        (&harness.get::<CurrentLayout>().layout, &harness.get::<ProjectedBoard>().projection);
    let half = 2.5 + layout.margin();
    let boards: Vec<_> = layout
        .plates
        .iter()
        .map(|plate| {
            [[-half, -half], [half, -half], [half, half], [-half, half]]
                .map(|[x, z]| projection.project(plate.offset + Vec3::new(x, 0.0, z)))
        })
        .collect();
    let samples = (0..192 * 108).map(|index| Vec2::new((index % 192) as f32, (index / 192) as f32) * 10.0);
    let covered = samples.filter(|&at| boards.iter().any(|board| contains(board, at))).count();
    println!("the boards cover {:.1}% of the window", covered as f32 / 207.36);
    assert!(covered * 5 >= 192 * 108, "{covered}");
    for (width, height) in [(1920.0, 1080.0), (1280.0, 720.0)] {
        harness.resize(width, height);
        let share = harness.share_filled(|_| true);
        assert!(share.min_element() > 0.8, "{share} at {width}");
        harness.assert_no_level_hides_another();
    }
}

#[test]
fn at_the_start_no_piece_hides_a_third_of_another() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    for seat in ["White", "Black"] {
        let world = harness.app.world_mut();
        let mut pieces = world.query::<(&BoardPiece, &GlobalTransform)>();
        let (projection, variant) = (
            &world.resource::<ProjectedBoard>().projection,
            &world.resource::<CurrentLayout>().layout.variant,
        );
        let silhouette = |(piece, transform): (&BoardPiece, &GlobalTransform)| {
            let (solid, mut pixels) = (PieceModel::of(variant, piece.piece.kind).solid(), HashSet::new());
            for face in solid.indices.as_chunks::<3>().0 {
                let corners = face.map(|index| {
                    projection.project(transform.transform_point(solid.positions[index as usize]))
                });
                let bounds =
                    corners.iter().fold(Rect::EMPTY, |bounds, &at| bounds.union_point(at)).as_irect();
                let inside = (bounds.min.x..=bounds.max.x)
                    .flat_map(|x| (bounds.min.y..=bounds.max.y).map(move |y| IVec2::new(x, y)));
                pixels.extend(inside.filter(|at| contains(&corners, at.as_vec2())));
            }
            (projection.depth(transform.translation()), pixels)
        };
        let silhouettes: Vec<_> = pieces.iter(world).map(silhouette).collect();
        let hidden = |(depth, pixels): &(f32, HashSet<IVec2>)| {
            let nearer: Vec<_> = silhouettes.iter().filter(|other| other.0 < *depth).collect();
            pixels.iter().filter(|at| nearer.iter().any(|other| other.1.contains(*at))).count() as f32
                / pixels.len() as f32
        };
        let most = silhouettes.iter().map(hidden).fold(0.0, f32::max);
        println!("from {seat}'s seat at most {:.0}% of a piece is hidden", 100.0 * most);
        assert!(silhouettes.len() == 40 && most > 0.0 && most < 1.0 / 3.0, "{most} from {seat}'s seat");
        harness.control(Control::NextSeat);
    }
}

#[test]
fn straight_moves_are_straight_in_the_first_view() {
    let harness = Harness::with(game("raumschach", None, ""));
    for ray in [["Aa1", "Cc3", "Ee5"], ["Ae1", "Ce1", "Ee1"], ["Ae5", "Cc5", "Ea5"]] {
        let [from, middle, to] = ray.map(|cell| harness.place_of(harness.location(cell)));
        assert!((middle - from).perp_dot((to - from).normalize()).abs() < 0.5, "{ray:?}");
    }
}

#[test]
fn no_two_cells_of_the_cube_line_up() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.control(Control::Spread(Spread::Cube));
    let tiles = &harness.get::<ProjectedBoard>().tiles;
    let gaps = tiles
        .iter()
        .enumerate()
        .flat_map(|(index, one)| tiles[..index].iter().map(|other| one.centre.distance(other.centre)));
    let least = gaps.fold(f32::MAX, f32::min);
    assert!(least > 30.0, "{least} pixels");
}

#[test]
fn a_large_board_gives_its_room_to_the_levels_in_play_and_keeps_neighbours_together() {
    let mut harness = Harness::with(game("kogbetliantz", None, ""));
    harness.resize(1440.0, 900.0);
    let gap = |harness: &Harness, cells: [&str; 2]| {
        let [one, other] = cells.map(|cell| harness.place_of(harness.location(cell)));
        one.distance(other)
    };
    let (large, small) = (gap(&harness, ["Dd4", "De4"]), gap(&harness, ["Bd4", "Be4"]));
    assert!(
        large > 38.0 && (19.0..0.6 * large).contains(&small) && harness.get::<ProjectedBoard>().has_symbols,
        "{large} {small}"
    );
    for levels in ["AB", "BC", "CD", "DE", "EF", "FG", "GH"] {
        let cells = [0, 1].map(|end| format!("{}d4", &levels[end..=end]));
        assert!(gap(&harness, [&cells[0], &cells[1]]) < 11.0 * large, "{levels}");
    }
    harness.play("Cd1Bd2");
    assert_eq!(gap(&harness, ["Dd4", "De4"]), large, "one piece more on a level moves nothing");
    let ending = game("kogbetliantz", Some("White: K Ba1, Q Bc2. Black: K Bh8."), "");
    harness.start(ending);
    assert!(gap(&harness, ["Bd4", "Be4"]) > 1.8 * gap(&harness, ["Dd4", "De4"]));
}

#[test]
fn no_card_covers_a_cell_of_any_variant() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    for (width, height) in [(1920.0, 1080.0), (1100.0, 700.0)] {
        harness.resize(width, height);
        for variant in crate::rules::built_in_variants() {
            harness.start(game(variant.id(), None, ""));
            for control in
                Spread::ALL.map(Control::Spread).into_iter().chain([Control::Curve, Control::NextSeat])
            {
                harness.control(control);
                harness.frames(2);
                let (cards, tiles) =
                    (&harness.get::<Viewport>().cards, &harness.get::<ProjectedBoard>().tiles);
                let is_covered = tiles[..variant.board.cell_count()]
                    .iter()
                    .any(|tile| cards.iter().any(|card| card.contains(tile.centre)));
                assert!(!cards.is_empty() && !is_covered, "{} {control:?} at {width}", variant.id());
            }
        }
    }
}

#[test]
fn about_fifteen_controls_show_during_play() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    let names = harness.widget_names();
    // The players' cards and the diagram can be clicked, but are there to be read.
    let is_control =
        |name: &&(String, Vec2)| !["White", "Black", "diagram first", "diagram last"].contains(&&*name.0);
    let controls: HashSet<_> = names.iter().filter(is_control).map(|name| &name.0).collect();
    assert!((10..=16).contains(&controls.len()), "{controls:?}");
}

#[test]
fn one_key_makes_the_largest_board_readable() {
    let mut harness = Harness::with(game("kogbetliantz", None, ""));
    harness.control(Control::Spread(Spread::Cube));
    harness.control(Control::Spread(Spread::SideBySide));
    let [one, next] = ["Dd4", "De4"].map(|cell| harness.place_of(harness.location(cell)));
    assert!(harness.get::<ProjectedBoard>().has_symbols && one.distance(next) >= 45.0, "{one} {next}");
    harness.control(Control::Focus(3));
    assert!(harness.share_filled(|plate| plate == 3).max_element() > 0.7);
}

#[test]
fn no_level_of_any_variant_hides_another_once_they_are_apart() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.expand();
    for variant in crate::rules::built_in_variants().iter().filter(|variant| variant.board.levels() > 1) {
        harness.start(game(variant.id(), None, ""));
        for stop in [Spread::Stack, Spread::Staircase, Spread::SideBySide] {
            harness.control(Control::Spread(stop));
            harness.assert_no_level_hides_another();
            assert!(harness.share_filled(|_| true).max_element() > 0.75, "{} {stop:?}", variant.id());
        }
    }
}

#[test]
fn nothing_is_rebuilt_while_only_the_camera_moves() {
    let mut harness = Harness::with(game("kogbetliantz", None, ""));
    harness.click_cells("Dd2");
    harness.point_at(Vec2::ZERO);
    harness.frames(3);
    let mut events = harness.get::<Messages<AssetEvent<Mesh>>>().get_cursor_current();
    for _ in 0..10 {
        harness.control(Control::Orbit(1, 0));
        assert_eq!(events.read(harness.get()).count(), 0);
    }
    harness.control(Control::Spread(Spread::Cube));
    assert!(events.read(harness.get()).count() > 0, "the test would not notice a rebuild");
}

#[test]
fn the_diagram_makes_way_for_a_stack_and_the_bar_stays_under_the_pointer() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.expand();
    let (wide, button) = (harness.get::<Viewport>().area, harness.widget("Stack"));
    harness.press("Stack");
    let tall = harness.get::<Viewport>().area;
    assert!(tall.height() > wide.height() && tall.min.x > wide.min.x, "{wide:?} {tall:?}");
    assert_eq!(harness.widget("Stack"), button);
}

#[test]
fn a_slide_let_go_on_the_way_into_rows_settles_and_an_earlier_one_stays() {
    for (from, to, settled) in [("Staircase", "Side by side", 2.0), ("Cube", "Stack", 0.4)] {
        let mut harness = Harness::with(game("raumschach", None, ""));
        let [from, to] = [from, to].map(|name| harness.widget(name));
        harness.point_at(from);
        harness.frames(2);
        harness.button(MouseButton::Left, bevy::input::ButtonState::Pressed);
        harness.frames(2);
        harness.point_at(from.lerp(to, 0.4));
        harness.frames(2);
        harness.button(MouseButton::Left, bevy::input::ButtonState::Released);
        harness.frames(2);
        let spread = harness.get::<View>().spread;
        assert!((spread - settled).abs() < 0.02, "{spread}");
    }
}
