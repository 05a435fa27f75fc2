//! Tests of how the levels of each variant lie at each *spread*, which is how far they have slid apart: as a
//! tight cube, a stack, a staircase, or side by side.
//!
//! The variant `kogbetliantz` has the largest board, of 8×8×8 cells.

use bevy::prelude::*;

use super::measures::{assert_no_level_hides_another, share_filled_by_board, share_filled_by_level};
use crate::app::board::{ProjectedBoard, polygon_contains};
use crate::app::controls::Control;
use crate::app::tests::harness::{Harness, game_from, new_game};
use crate::layout::Spread;
use crate::rules::built_in_variants;

#[test]
fn no_two_cells_of_the_cube_line_up() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.control(Control::Spread(Spread::Cube));

    let tiles = &harness.get::<ProjectedBoard>().tiles;
    let mut smallest_gap = f32::MAX;
    for (index, tile) in tiles.iter().enumerate() {
        for other in &tiles[..index] {
            smallest_gap = smallest_gap.min(tile.centre.distance(other.centre));
        }
    }
    assert!(smallest_gap > 30.0, "{smallest_gap} pixels");
}

#[test]
fn no_level_of_any_variant_hides_another_once_they_are_apart() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.expand_panel();

    let variants_with_levels = built_in_variants().iter().filter(|variant| variant.board.levels() > 1);
    for variant in variants_with_levels {
        harness.start(new_game(variant.id()));

        for spread in [Spread::Stack, Spread::Staircase, Spread::SideBySide] {
            harness.control(Control::Spread(spread));

            assert_no_level_hides_another(&harness);
            let share = share_filled_by_board(&harness);
            assert!(share.max_element() > 0.75, "{} {spread:?}", variant.id());
        }
    }
}

#[test]
fn a_large_board_opens_as_one_tower_whose_pieces_are_models() {
    for variant in ["kogbetliantz", "eight-board", "seven-board", "dragon"] {
        let mut harness = Harness::with(new_game(variant));
        harness.resize(1440.0, 900.0);

        for seat in ["White", "Black"] {
            let label = format!("{variant} from {seat}'s seat");
            assert!(harness.layout().is_tower(), "{label}");
            assert!(!harness.get::<ProjectedBoard>().has_symbols, "{label}");
            assert_no_level_hides_another(&harness);

            // Each level lies higher than the one before, in space and on the screen, where y points down.
            let projection = &harness.get::<ProjectedBoard>().projection;
            for [lower, upper] in harness.layout().plates.array_windows() {
                assert!(upper.offset.y > lower.offset.y + 1.0, "{label}");
            }
            for [lower, .., upper] in harness.layout().plates.array_windows::<3>() {
                assert!(projection.project(upper.offset).y < projection.project(lower.offset).y, "{label}");
            }

            let width = cell_width_on_level(&harness, 'B');
            let depth = (harness.place_of_cell("Bd4") - harness.place_of_cell("Bd5")).y.abs();
            assert!(width > 36.0 && depth > 18.0, "{label}: {width} by {depth}");
            harness.control(Control::NextSeat);
        }
    }
}

#[test]
fn the_first_view_of_tri_d_shows_every_cell_whole() {
    let harness = Harness::with(new_game("tri-d"));
    let layout = harness.layout();
    let projected = harness.get::<ProjectedBoard>();

    let is_drawn = |tile: &usize| layout.poses[*tile].scale > 0.0;
    let drawn_tiles: Vec<usize> = (0..layout.tiles.len()).filter(is_drawn).collect();
    for &covering_tile in &drawn_tiles {
        let plate = layout.tiles[covering_tile].plate;
        let frame = layout.frame_corners(plate).map(|corner| projected.projection.project(corner));

        for &tile in drawn_tiles.iter().filter(|&&tile| layout.tiles[tile].plate != plate) {
            let is_covered =
                projected.tiles[tile].outline.iter().any(|&point| polygon_contains(&frame, point));
            assert!(!is_covered, "{:?}", layout.tiles[tile].location);
        }
    }
}

#[test]
fn side_by_side_a_large_board_gives_its_space_to_the_levels_in_play_and_keeps_their_order() {
    let mut harness = Harness::with(new_game("kogbetliantz"));
    harness.resize(1440.0, 900.0);
    harness.control(Control::Spread(Spread::SideBySide));

    // Level D has pieces at the start, and level B is empty.
    let large_cell = cell_width_on_level(&harness, 'D');
    let small_cell = cell_width_on_level(&harness, 'B');
    assert!(large_cell > 38.0, "{large_cell}");
    assert!(small_cell >= 19.0, "{small_cell}");
    assert!(small_cell < 0.6 * large_cell, "{small_cell} against {large_cell}");
    assert!(harness.get::<ProjectedBoard>().has_symbols);

    // Each level lies to the right of the one before, or else starts a new row farther up on the left.
    for [lower, upper] in ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'].array_windows() {
        let step =
            harness.place_of_cell(&format!("{upper}d4")) - harness.place_of_cell(&format!("{lower}d4"));
        let is_in_same_row = step.y.abs() < large_cell;
        let is_in_order = if is_in_same_row { step.x > 0.0 } else { step.x < 0.0 && step.y < 0.0 };
        assert!(is_in_order, "{lower} and {upper}");
    }

    harness.play("Cd1Bd2");
    assert_eq!(cell_width_on_level(&harness, 'D'), large_cell, "one piece more on a level moves nothing");

    // With all the pieces on level B, level B is the large level.
    harness.start(game_from("kogbetliantz", "White: K Ba1, Q Bc2. Black: K Bh8."));
    harness.control(Control::Spread(Spread::SideBySide));
    assert!(cell_width_on_level(&harness, 'B') > 1.8 * cell_width_on_level(&harness, 'D'));
}

#[test]
fn one_key_makes_the_largest_board_readable() {
    let mut harness = Harness::with(new_game("kogbetliantz"));
    harness.control(Control::Spread(Spread::Cube));

    harness.control(Control::Spread(Spread::SideBySide));
    assert!(harness.get::<ProjectedBoard>().has_symbols);
    let cell_width = cell_width_on_level(&harness, 'D');
    assert!(cell_width >= 45.0, "{cell_width}");

    let level = 3;
    harness.control(Control::FocusLevel(level));
    assert!(share_filled_by_level(&harness, level).max_element() > 0.7);
}

/// Returns the width in pixels of a cell in the middle of one of the levels of a large board.
fn cell_width_on_level(harness: &Harness, level: char) -> f32 {
    harness.pixels_between(&format!("{level}d4"), &format!("{level}e4"))
}

#[test]
fn nothing_is_rebuilt_while_only_the_camera_moves() {
    // A piece is selected, and the pointer rests off the board, so that no cell passes under it.
    let mut harness = Harness::with(new_game("kogbetliantz"));
    harness.click_cells("Dd2");
    harness.point_at(Vec2::ZERO);
    harness.frames(3);

    // Bevy sends an event whenever a mesh is added, changed or removed.
    type MeshEvents = Messages<AssetEvent<Mesh>>;
    let mut cursor = harness.get::<MeshEvents>().get_cursor_current();
    let mut count_new_mesh_events = |harness: &Harness| cursor.read(harness.get::<MeshEvents>()).count();

    let orbit_right = Control::Orbit(1, 0);
    for _ in 0..10 {
        harness.control(orbit_right);
        assert_eq!(count_new_mesh_events(&harness), 0);
    }

    harness.control(Control::Spread(Spread::Cube));
    assert!(count_new_mesh_events(&harness) > 0, "the test would not notice a rebuild");
}
