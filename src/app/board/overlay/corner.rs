//! Finding room for a card over the board.

use bevy_egui::egui;

use crate::app::board::camera::ProjectedBoard;
use crate::app::widgets::Docking;

/// Of these corners of the free room, the first in which a card hides least of the board.
pub(crate) fn clearest_corner(
    docking: &Docking,
    corners: &[egui::Align2],
    size: egui::Vec2,
    projected: &ProjectedBoard,
) -> egui::Align2 {
    let hides = |corner: &egui::Align2| {
        // With room for the pieces, which stand above their cells.
        let card = docking.corner(*corner, size).expand2(egui::vec2(18.0, 32.0)) * docking.ctx.zoom_factor();
        projected.tiles.iter().filter(|tile| card.contains(egui::pos2(tile.centre.x, tile.centre.y))).count()
    };
    corners.iter().copied().min_by_key(hides).unwrap_or(egui::Align2::LEFT_TOP)
}
