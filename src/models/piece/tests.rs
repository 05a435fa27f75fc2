//! Tests that every piece's mesh and symbol is well formed, and can be told from the others.

use glam::{Quat, Vec2, Vec3};

use super::curve::{Curve, spline};
use super::{PieceModel, TriangleMesh, catalogue};
use crate::diagram::Picture;
use crate::fixtures::{cell, variant};
use crate::models::SymbolColours;
use crate::rules::Player;

/// Pure red, green and blue, so that each channel of a pixel shows one part of a symbol.
const COLOURS: SymbolColours = SymbolColours { fill: [255, 0, 0], outline: [0, 255, 0], detail: [0, 0, 255] };

/// The scale at which [`render`] draws a piece. It is about the size at which pieces are seen in play.
const PIXELS_PER_CELL: usize = 48;

/// The width and height of the image that [`render`] draws.
const IMAGE_SIZE: usize = PIXELS_PER_CELL * 3 / 2;

/// The angle in degrees by which a seated player looks down on the pieces.
const SEAT_PITCH: f32 = 38.0;

/// The index of red among the four bytes of a pixel.
const RED: usize = 0;

/// The index of blue, which shows a symbol's details, among the four bytes of a pixel.
const BLUE: usize = 2;

/// The index of the opacity among the four bytes of a pixel.
const ALPHA: usize = 3;

fn named_models() -> Vec<PieceModel> {
    catalogue::names().map(PieceModel::Named).collect()
}

fn lettered_models() -> Vec<PieceModel> {
    ('A'..='Z').chain(['?']).map(PieceModel::Lettered).collect()
}

fn all_models() -> Vec<PieceModel> {
    [named_models(), lettered_models()].concat()
}

fn height(mesh: &TriangleMesh) -> f32 {
    mesh.positions.iter().map(|position| position.y).fold(0.0, f32::max)
}

/// What one pixel of a rendered piece shows.
#[derive(Clone, Copy, PartialEq)]
enum Seen {
    Nothing,
    Body,
    Accent,
    /// The inside of a triangle, which shows only through a hole or on a part that is inside out.
    BackFace,
}

/// Renders a mesh with a depth buffer, from a camera that looks down by `degrees`.
fn render(mesh: &TriangleMesh, degrees: f32) -> Vec<Seen> {
    let camera = Quat::from_rotation_x(degrees.to_radians());
    // The centre is off the pixel grid, so that no sample falls on a plane of symmetry.
    let centre = Vec3::splat(IMAGE_SIZE as f32 / 2.0 + 0.37);
    let project =
        |vertex: usize| camera * (mesh.positions[vertex] - Vec3::Y * 0.5) * PIXELS_PER_CELL as f32 + centre;

    let mut image = vec![Seen::Nothing; IMAGE_SIZE * IMAGE_SIZE];
    let mut depths = vec![f32::MIN; IMAGE_SIZE * IMAGE_SIZE];
    for triangle in mesh.triangle_indices() {
        let corners = triangle.map(project);
        let corner_depths = Vec3::from(corners.map(|corner| corner.z));
        let [a, b, c] = corners.map(Vec3::truncate);
        let double_area = (b - a).perp_dot(c - a);

        let seen = if double_area <= 0.0 {
            Seen::BackFace
        } else if mesh.accent[triangle[0]] > 0.5 {
            Seen::Accent
        } else {
            Seen::Body
        };
        // At the silhouette a back face ties with its front face, and must lose.
        let bias = if seen == Seen::BackFace { -0.01 } else { 0.0 };

        let low = a.min(b).min(c);
        let high = a.max(b).max(c);
        for y in low.y as usize..=high.y as usize {
            for x in low.x as usize..=high.x as usize {
                let pixel = Vec2::new(x as f32, y as f32);
                let weight = |from: Vec2, to: Vec2| (from - pixel).perp_dot(to - pixel) / double_area;
                let barycentric = Vec3::new(weight(b, c), weight(c, a), weight(a, b));
                let depth = barycentric.dot(corner_depths) + bias;

                let index = y * IMAGE_SIZE + x;
                if barycentric.cmpge(Vec3::ZERO).all() && depth > depths[index] {
                    depths[index] = depth;
                    image[index] = seen;
                }
            }
        }
    }
    image
}

/// Asserts that the images of any two models differ in at least `least_pixels` pixels.
fn assert_distinct<T: PartialEq>(
    models: &[PieceModel],
    least_pixels: usize,
    draw: impl Fn(&PieceModel) -> Vec<T>,
) {
    let images: Vec<Vec<T>> = models.iter().map(draw).collect();
    for first in 0..models.len() {
        for second in 0..first {
            let differing = images[first].iter().zip(&images[second]).filter(|(a, b)| a != b).count();
            assert!(
                differing >= least_pixels,
                "{:?} and {:?} differ in only {differing} pixels",
                models[first],
                models[second]
            );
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
    let question = PieceModel::Lettered('?').symbol_pixels(32, COLOURS);
    for model in [PieceModel::new(None, 'ß'), PieceModel::Named("wyvern")] {
        assert_eq!(model.symbol_pixels(32, COLOURS), question);
    }
}

#[test]
fn meshes_stand_within_their_cell_between_pawn_and_king() {
    // All lengths are in cells.
    let greatest_radius = 0.42;
    let pawn = height(&PieceModel::Named("pawn").build_mesh());
    let king = height(&PieceModel::Named("king").build_mesh());
    assert!((pawn - 0.62).abs() < 0.01);
    assert!((king - 1.15).abs() < 0.01);

    for model in all_models() {
        let mesh = model.build_mesh();
        assert!((pawn..=king).contains(&height(&mesh)), "{model:?}");
        let lowest = mesh.positions.iter().map(|position| position.y).fold(1.0, f32::min);
        assert_eq!(lowest, 0.0, "{model:?}");
        for point in mesh.positions {
            assert!(point.x.hypot(point.z) <= greatest_radius, "{model:?} at {point}");
        }
    }
}

#[test]
fn meshes_are_light_enough_for_a_software_renderer() {
    for model in all_models() {
        let most_triangles = match model {
            PieceModel::Named("pawn") => 1000,
            _ => 2500,
        };
        let count = model.build_mesh().triangle_indices().count();
        assert!((600..=most_triangles).contains(&count), "{model:?} has {count}");
    }
}

#[test]
fn winding_agrees_with_unit_normals() {
    for model in all_models() {
        let mesh = model.build_mesh();
        assert_eq!(mesh.normals.len(), mesh.positions.len());
        assert_eq!(mesh.accent.len(), mesh.positions.len());
        let are_unit_normals = mesh.normals.iter().all(|normal| normal.is_normalized());
        assert!(are_unit_normals, "{model:?}");
        for triangle in mesh.triangle_indices() {
            let [a, b, c] = triangle.map(|index| mesh.positions[index]);
            let shading: Vec3 = triangle.iter().map(|&index| mesh.normals[index]).sum();
            assert!((b - a).cross(c - a).dot(shading) > 0.0, "{model:?} at {a}");
        }
    }
}

#[test]
fn no_hole_or_inverted_part_shows() {
    for model in all_models() {
        let mesh = model.build_mesh();
        for degrees in [-90.0, -30.0, 0.0, SEAT_PITCH, 90.0, 150.0] {
            let closed = !render(&mesh, degrees).contains(&Seen::BackFace);
            assert!(closed, "{model:?} from {degrees} degrees");
        }
    }
}

#[test]
fn kinds_differ_in_silhouette_from_the_side_and_the_players_seat() {
    let least_pixels = 50;
    for degrees in [0.0, SEAT_PITCH] {
        assert_distinct(&named_models(), least_pixels, |model| {
            let pixels = render(&model.build_mesh(), degrees).into_iter();
            pixels.map(|seen| seen == Seen::Nothing).collect()
        });
    }
}

/// From straight above, most outlines are just the round base, so the accent colour must tell the kinds
/// apart.
#[test]
fn kinds_differ_from_above() {
    let least_pixels = 50;
    assert_distinct(&named_models(), least_pixels, |model| render(&model.build_mesh(), 90.0));
}

#[test]
fn every_letter_has_strokes_of_its_own() {
    let least_pixels = 8;
    assert_distinct(&lettered_models(), least_pixels, |model| render(&model.build_mesh(), SEAT_PITCH));
    assert_distinct(&lettered_models(), least_pixels, |model| {
        let image = model.symbol_pixels(48, COLOURS);
        image.chunks(4).map(|pixel| pixel[BLUE] > 127).collect()
    });
}

#[test]
fn small_symbols_differ_in_outline() {
    let least_pixels = 20;
    assert_distinct(&named_models(), least_pixels, |model| {
        let image = model.symbol_pixels(24, COLOURS);
        image.chunks(4).map(|pixel| pixel[ALPHA] > 127).collect()
    });
}

#[test]
fn every_small_symbol_is_clearly_lighter_for_white_than_for_black() {
    /// The least difference in mean brightness, out of 255.
    const LEAST_DIFFERENCE: f32 = 60.0;

    for model in named_models() {
        let brightness = |player| {
            let image = model.symbol_pixels(20, SymbolColours::default_for(player));
            let sum = |channel: usize| image.chunks(4).map(|pixel| f32::from(pixel[channel])).sum::<f32>();
            // The colours are premultiplied, so this weighs each pixel by its opacity.
            255.0 * sum(RED) / sum(ALPHA)
        };
        let difference = brightness(Player::White) - brightness(Player::Black);
        assert!(difference > LEAST_DIFFERENCE, "{model:?}: {difference}");
    }
}

#[test]
fn symbols_are_premultiplied_outlined_and_uncropped() {
    const SIZE: usize = 100;
    for model in all_models() {
        let image = model.symbol_pixels(SIZE as u32, COLOURS);
        assert_eq!(image.len(), SIZE * SIZE * 4);
        let pixels: Vec<&[u8]> = image.chunks(4).collect();
        for colour in [[255, 0, 0, 255], [0, 255, 0, 255]] {
            assert!(pixels.contains(&&colour[..]), "{model:?} lacks {colour:?}");
        }
        for (index, pixel) in pixels.iter().enumerate() {
            assert!(pixel.iter().all(|&channel| channel <= pixel[ALPHA]));
            let inner = 1..SIZE - 1;
            let inside = inner.contains(&(index % SIZE)) && inner.contains(&(index / SIZE));
            assert!(inside || pixel[ALPHA] == 0, "{model:?} touches the edge");
        }
    }
}

#[test]
fn a_symbol_can_be_any_size() {
    for size in [0, 1, 7] {
        let image = PieceModel::Named("king").symbol_pixels(size, COLOURS);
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
    let steps_per_span = 2;
    let samples = spline(&[[0.0], [4.0], [0.0]], steps_per_span);
    assert_eq!(samples, [[0.0], [2.5], [4.0], [2.5], [0.0]]);
}

#[test]
fn higher_levels_are_higher_in_a_tall_diagram_from_either_seat() {
    let variant = variant("raumschach");
    for seat in [Player::White, Player::Black] {
        let picture = Picture::from_above(&variant, seat, Vec2::new(300.0, 600.0));
        let [top, bottom] = ["Ec3", "Ac3"].map(|name| picture.tile_centre(cell(&variant, name).index()).y);
        assert!(top < bottom, "{seat:?}");
    }
}
