//! Flat symbols in place of the pieces' models, for when the cells are too small or are seen from high above.

use super::context::OverlayContext;
use super::shape_painter::to_pos2;
use crate::app::board::entities::{PieceAppearance, PiecePose};
use crate::app::widgets::Textures;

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
        let area = overlay.projected.symbol_area(pose.position, pose.scale);
        let centre = canvas.place(area.center());
        let size = (area.width() * canvas.scale).round();

        let mut painter = overlay.painter.clone();
        painter.set_opacity(symbol_opacity(pose.appearance));
        textures.paint_piece(&painter, &overlay.state.variant, pose.piece, to_pos2(centre), size);
    }
}

/// Returns the opacity of a symbol, which stands in for the material that the model would have.
fn symbol_opacity(appearance: PieceAppearance) -> f32 {
    match appearance {
        PieceAppearance::Solid | PieceAppearance::Frozen => 1.0,
        PieceAppearance::Faded => 0.06,
        _ => 0.55,
    }
}
