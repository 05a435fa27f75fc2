use glam::{Quat, Vec2, Vec3};

use super::curve::{Curve, spline};
use super::{PieceModel, SymbolColours, TriangleMesh, catalogue};
use crate::diagram::Picture;
use crate::fixtures::{cell, variant};
use crate::rules::Player;

const INKS: SymbolColours = SymbolColours { fill: [255, 0, 0], outline: [0, 255, 0], detail: [0, 0, 255] };
/// Pixels to a cell: about the size at which pieces are played with.
const VIEW: usize = 48;

fn named() -> Vec<PieceModel> {
    catalogue::names().map(PieceModel::Named).collect()
}

fn lettered() -> Vec<PieceModel> {
    ('A'..='Z').chain(['?']).map(PieceModel::Lettered).collect()
}

fn everything() -> Vec<PieceModel> {
    [named(), lettered()].concat()
}

fn height(solid: &TriangleMesh) -> f32 {
    solid.positions.iter().map(|p| p.y).fold(0.0, f32::max)
}

fn triangles(solid: &TriangleMesh) -> impl Iterator<Item = [usize; 3]> {
    let corners = |triangle: &[u32]| [0, 1, 2].map(|corner| triangle[corner] as usize);
    solid.indices.chunks(3).map(corners)
}

#[derive(Clone, Copy, PartialEq)]
enum Seen {
    Nothing,
    Body,
    Accent,
    BackFace,
}

/// What the nearest surface is at each pixel, looking down by `degrees`.
fn view(solid: &TriangleMesh, degrees: f32) -> Vec<Seen> {
    const SIDE: usize = VIEW * 3 / 2;
    let camera = Quat::from_rotation_x(degrees.to_radians());
    // Off the pixel grid, so that no sample falls on a plane of symmetry.
    let centre = Vec3::splat(SIDE as f32 / 2.0 + 0.37);
    let project = |i: usize| camera * (solid.positions[i] - Vec3::Y * 0.5) * VIEW as f32 + centre;
    let mut pixels = vec![(f32::MIN, Seen::Nothing); SIDE * SIDE];
    for triangle in triangles(solid) {
        let corners = triangle.map(project);
        let [a, b, c] = corners.map(Vec3::truncate);
        let area = (b - a).perp_dot(c - a);
        let (seen, bias) = match (area > 0.0, solid.accent[triangle[0]] > 0.5) {
            (false, _) => (Seen::BackFace, -0.01),
            (true, false) => (Seen::Body, 0.0),
            (true, true) => (Seen::Accent, 0.0),
        };
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        for y in low.y as usize..=high.y as usize {
            for x in low.x as usize..=high.x as usize {
                let p = Vec2::new(x as f32, y as f32);
                let share = |from: Vec2, to: Vec2| (from - p).perp_dot(to - p) / area;
                let weights = Vec3::new(share(b, c), share(c, a), share(a, b));
                let depth = weights.dot(corners.map(|corner| corner.z).into()) + bias;
                if weights.cmpge(Vec3::ZERO).all() && depth > pixels[y * SIDE + x].0 {
                    pixels[y * SIDE + x] = (depth, seen);
                }
            }
        }
    }
    pixels.into_iter().map(|(_, seen)| seen).collect()
}

/// Any two figures' pictures differ in at least `least` pixels.
fn assert_distinct<T: PartialEq>(
    figures: &[PieceModel],
    least: usize,
    picture: impl Fn(&PieceModel) -> Vec<T>,
) {
    let pictures: Vec<_> = figures.iter().map(|f| (f, picture(f))).collect();
    for (index, (one, first)) in pictures.iter().enumerate() {
        for (other, second) in &pictures[..index] {
            let differing = first.iter().zip(second).filter(|(a, b)| a != b).count();
            assert!(differing >= least, "{one:?} and {other:?} differ in only {differing} pixels");
        }
    }
}

#[test]
fn every_kind_has_its_model() {
    let kinds = "king queen rook bishop knight pawn unicorn giraffe fool favourite archbishop \
                 space-knight hippogriff zebra antelope sylph griffon dragon warrior oliphant thief hero \
                 cleric mage paladin dwarf basilisk elemental";
    for kind in kinds.split(' ') {
        assert_eq!(PieceModel::new(Some(kind), 'X'), PieceModel::Named(kind));
    }
}

#[test]
fn a_piece_without_a_model_shows_its_letter() {
    assert_eq!(PieceModel::new(None, 'd'), PieceModel::Lettered('D'));
    for unknown in ["wyvern", "", "shared/common", "README"] {
        assert_eq!(PieceModel::new(Some(unknown), 'D'), PieceModel::Lettered('D'));
    }
}

#[test]
fn what_cannot_be_drawn_shows_a_question_mark() {
    let question = PieceModel::Lettered('?').symbol(32, INKS);
    for figure in [PieceModel::new(None, 'ß'), PieceModel::Named("wyvern")] {
        assert_eq!(figure.symbol(32, INKS), question);
    }
}

#[test]
fn solids_stand_within_their_cell_between_pawn_and_king() {
    let pawn = height(&PieceModel::Named("pawn").solid());
    let king = height(&PieceModel::Named("king").solid());
    assert!((pawn - 0.62).abs() < 0.01 && (king - 1.15).abs() < 0.01);
    for figure in everything() {
        let solid = figure.solid();
        assert!((pawn..=king).contains(&height(&solid)), "{figure:?}");
        let lowest = solid.positions.iter().map(|p| p.y).fold(1.0, f32::min);
        assert_eq!(lowest, 0.0, "{figure:?}");
        for point in solid.positions {
            assert!(point.x.hypot(point.z) <= 0.42, "{figure:?} at {point}");
        }
    }
}

#[test]
fn solids_are_light_enough_for_a_software_renderer() {
    for figure in everything() {
        let most = match figure {
            PieceModel::Named("pawn") => 1000,
            _ => 2500,
        };
        let count = triangles(&figure.solid()).count();
        assert!((600..=most).contains(&count), "{figure:?} has {count}");
    }
}

#[test]
fn winding_agrees_with_unit_normals() {
    for figure in everything() {
        let solid = figure.solid();
        assert_eq!(solid.normals.len(), solid.positions.len());
        assert_eq!(solid.accent.len(), solid.positions.len());
        let unit = solid.normals.iter().all(|normal| normal.is_normalized());
        assert!(unit, "{figure:?}");
        for triangle in triangles(&solid) {
            let [a, b, c] = triangle.map(|index| solid.positions[index]);
            let shading: Vec3 = triangle.iter().map(|&index| solid.normals[index]).sum();
            assert!((b - a).cross(c - a).dot(shading) > 0.0, "{figure:?} at {a}");
        }
    }
}

#[test]
fn no_hole_or_inverted_part_shows() {
    for figure in everything() {
        let solid = figure.solid();
        for degrees in [-90.0, -30.0, 0.0, 38.0, 90.0, 150.0] {
            let closed = !view(&solid, degrees).contains(&Seen::BackFace);
            assert!(closed, "{figure:?} from {degrees} degrees");
        }
    }
}

#[test]
fn kinds_differ_in_silhouette_from_the_side_and_the_players_seat() {
    for degrees in [0.0, 38.0] {
        assert_distinct(&named(), 50, |figure| {
            let pixels = view(&figure.solid(), degrees).into_iter();
            pixels.map(|seen| seen == Seen::Nothing).collect()
        });
    }
}

// From straight above most outlines are the round base, so the accent has to tell.
#[test]
fn kinds_differ_from_above() {
    assert_distinct(&named(), 50, |figure| view(&figure.solid(), 90.0));
}

#[test]
fn every_letter_has_strokes_of_its_own() {
    assert_distinct(&lettered(), 8, |figure| view(&figure.solid(), 38.0));
    assert_distinct(&lettered(), 8, |figure| {
        let image = figure.symbol(48, INKS);
        image.chunks(4).map(|pixel| pixel[2] > 127).collect()
    });
}

#[test]
fn small_symbols_differ_in_outline() {
    assert_distinct(&named(), 20, |figure| {
        let image = figure.symbol(24, INKS);
        image.chunks(4).map(|pixel| pixel[3] > 127).collect()
    });
}

#[test]
fn symbols_are_premultiplied_outlined_and_uncropped() {
    const SIZE: usize = 100;
    for figure in everything() {
        let image = figure.symbol(SIZE as u32, INKS);
        assert_eq!(image.len(), SIZE * SIZE * 4);
        let pixels: Vec<&[u8]> = image.chunks(4).collect();
        for ink in [[255, 0, 0, 255], [0, 255, 0, 255]] {
            assert!(pixels.contains(&&ink[..]), "{figure:?} lacks {ink:?}");
        }
        for (index, pixel) in pixels.iter().enumerate() {
            assert!(pixel.iter().all(|&channel| channel <= pixel[3]));
            let inner = 1..SIZE - 1;
            let inside = inner.contains(&(index % SIZE)) && inner.contains(&(index / SIZE));
            assert!(inside || pixel[3] == 0, "{figure:?} touches the edge");
        }
    }
}

#[test]
fn a_symbol_can_be_any_size() {
    for size in [0, 1, 7] {
        let image = PieceModel::Named("king").symbol(size, INKS);
        assert_eq!(image.len() as u32, size * size * 4);
    }
}

#[test]
fn curves_break_at_corners_and_gaps_only() {
    let runs = |data: &str| Curve::try_from(data.to_owned()).unwrap().smooth_runs();
    assert_eq!(runs("M0 0 H10 Q20 0 20 10").len(), 1);
    assert_eq!(runs("M0 0 H10 V10").len(), 2);
    assert_eq!(runs("M0 0 H10 M20 0 H30").len(), 2);
}

#[test]
fn a_spline_passes_through_its_knots_and_bows_between() {
    let samples = spline(&[[0.0], [4.0], [0.0]], 2);
    assert_eq!(samples, [[0.0], [2.5], [4.0], [2.5], [0.0]]);
}

#[test]
fn higher_levels_are_higher_in_a_tall_diagram_from_either_seat() {
    let variant = variant("raumschach");
    for seat in [Player::White, Player::Black] {
        let picture = Picture::plan(&variant, seat, Vec2::new(300.0, 600.0));
        let [top, bottom] = ["Ec3", "Ac3"].map(|name| picture.centre(cell(&variant, name).index()).y);
        assert!(top < bottom, "{seat:?}");
    }
}
