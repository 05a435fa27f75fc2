//! Finds a corner of the view in which a card hides little of the board.

use bevy_egui::egui::{self, Align2};

use crate::app::board::camera::ProjectedBoard;
use crate::app::widgets::Docking;

/// How far from a cell's centre a card still counts as hiding it, in points. The margin is taller than it is
/// wide, because pieces stand up from their cells.
const PIECE_MARGIN: egui::Vec2 = egui::vec2(18.0, 32.0);

/// Returns the one of `corners` in which a card of this size hides the fewest cells. The first wins a tie.
pub(crate) fn clearest_corner(
    docking: &Docking,
    corners: &[Align2],
    card_size: egui::Vec2,
    projected: &ProjectedBoard,
) -> Align2 {
    let clearest = corners
        .iter()
        .copied()
        .min_by_key(|&corner| hidden_tile_count(docking, corner, card_size, projected));
    clearest.unwrap_or(Align2::LEFT_TOP)
}

/// Returns how many tiles a card of this size would hide in a corner.
fn hidden_tile_count(
    docking: &Docking,
    corner: Align2,
    card_size: egui::Vec2,
    projected: &ProjectedBoard,
) -> usize {
    let card_in_points = docking.place_in_corner(corner, card_size).expand2(PIECE_MARGIN);
    let card_in_pixels = card_in_points * docking.ctx.zoom_factor();
    let tile_centres = projected.tiles.iter().map(|tile| egui::pos2(tile.centre.x, tile.centre.y));
    tile_centres.filter(|&centre| card_in_pixels.contains(centre)).count()
}
