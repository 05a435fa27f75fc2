//! Flat symbols in place of the pieces' models, for when the cells are too small or are seen from high above.

use bevy::math::Vec2;

use super::context::OverlayContext;
use super::shape_painter::to_pos2;
use crate::app::board::entities::{PieceAppearance, PiecePose};
use crate::app::widgets::Textures;
use crate::diagram::Canvas;

/// Draws a symbol for each piece, from the back to the front.
pub(super) fn draw_piece_symbols(
    overlay: &OverlayContext,
    mut poses: Vec<&PiecePose>,
    textures: &mut Textures,
) {
    let canvas = overlay.canvas;
    let projection = canvas.projection;
    poses.sort_by(|a, b| projection.depth(b.position).total_cmp(&projection.depth(a.position)));

    for pose in poses {
        let (centre, size) = symbol_square(canvas, pose);
        let mut painter = overlay.painter.clone();
        painter.set_opacity(symbol_opacity(pose.appearance));
        textures.paint_piece(&painter, &overlay.state.variant, pose.piece, to_pos2(centre), size);
    }
}

/// Returns the centre and the size of the square that a piece's symbol fills, in points.
pub(super) fn symbol_square(canvas: &Canvas, pose: &PiecePose) -> (Vec2, f32) {
    // Seen from low down, a symbol is raised so that it stands on its cell. From high up, it lies
    // on the cell.
    let sine_of_pitch = canvas.projection.towards_eye().y;
    let share_raised = 0.45 * (1.0 - sine_of_pitch.powi(2));

    let size = symbol_size(canvas, pose);
    (canvas.project(pose.position) - Vec2::new(0.0, share_raised * size), size)
}

/// Returns the width and height of a piece's symbol, in points.
fn symbol_size(canvas: &Canvas, pose: &PiecePose) -> f32 {
    /// Each size of symbol has to be rendered anew. Sizes are rounded to this many steps for each
    /// cell's width, so that nearly all symbols share one.
    const SIZE_STEPS: f32 = 8.0;

    let typical_width = canvas.projection.focal / canvas.projection.distance;
    let width_at_piece = canvas.projection.magnification(pose.position);
    let relative_size = width_at_piece / typical_width * pose.scale * 0.9;
    let rounded_size = (relative_size * SIZE_STEPS).round() / SIZE_STEPS;
    (rounded_size * typical_width * canvas.scale * 0.95).round()
}

/// Returns the opacity of a symbol, which stands in for the material that the model would have.
fn symbol_opacity(appearance: PieceAppearance) -> f32 {
    match appearance {
        PieceAppearance::Solid | PieceAppearance::Frozen => 1.0,
        PieceAppearance::Faded => 0.06,
        _ => 0.55,
    }
}
