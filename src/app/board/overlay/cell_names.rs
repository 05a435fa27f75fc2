//! Names written on the cells themselves, where no frame can carry the coordinates.
//!
//! That is so on a curved board, on a flat board of several patches, and on ghost cells (the dim
//! copies of the cells beyond a seam).
//!
//! A *patch* is one of the flat grids that a board is glued together from, and a *seam* is a glued edge. A
//! *tile* is one square that is drawn.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Color32};

use super::context::OverlayContext;
use super::shape_painter::to_pos2;
use crate::app::widgets::{regular, rgb_to_color32};
use crate::layout::{Layout, Tile, is_sheet};
use crate::rules::Cell;

/// A tile is named only if it faces the camera at least this squarely: the cosine of about 66°.
const MIN_FACING: f32 = 0.4;
/// The colour of a name on an ordinary cell.
const NAME_COLOUR: Color32 = Color32::from_black_alpha(190);

/// Where a piece is on the screen.
struct PieceOnScreen {
    /// The middle of the piece, in points.
    centre: Vec2,
    /// The distance of its cell from the camera.
    depth: f32,
}

/// Writes the name of each cell that needs one, and on which it can be read.
pub(super) fn draw_cell_names(overlay: &OverlayContext) {
    if !is_sheet(&overlay.state.variant) {
        return;
    }
    let layout = overlay.canvas.layout;
    let pieces = pieces_on_screen(overlay);

    for (index, tile) in layout.tiles.iter().enumerate() {
        if let Some(cell) = tile.location.cell()
            && needs_name(layout, tile)
            && is_in_plain_sight(overlay, index)
        {
            draw_name(overlay, index, cell, &pieces);
        }
    }
}

/// Returns whether a tile is of a kind that bears its name.
fn needs_name(layout: &Layout, tile: &Tile) -> bool {
    if layout.is_curved() {
        let is_fully_curved = layout.arrangement.curve == 1.0;
        is_fully_curved && !tile.is_ghost
    } else {
        tile.is_ghost || layout.variant.board.patches() > 1
    }
}

/// Returns whether a tile faces the camera, is not behind the board, and has not faded.
fn is_in_plain_sight(overlay: &OverlayContext, tile_index: usize) -> bool {
    let canvas = overlay.canvas;
    let facing = canvas.layout.poses[tile_index].normal.dot(canvas.projection.towards_eye());
    !canvas.is_hidden(tile_index) && facing >= MIN_FACING && canvas.visibility(tile_index) >= 0.5
}

/// Writes a cell's name on one of its tiles, unless it would be too small or something is in the way.
fn draw_name(overlay: &OverlayContext, tile_index: usize, cell: Cell, pieces: &[PieceOnScreen]) {
    let canvas = overlay.canvas;
    let state = overlay.state;
    let tile = &canvas.layout.tiles[tile_index];
    let mut centre = canvas.tile_centre(tile_index);
    let tile_width = canvas.tile_width(tile_index);
    // The font grows with the tile, between limits that are in points.
    let font_size = (tile_width * 0.28).clamp(9.0, 14.0).round();

    let size_that_fits = tile_width * 0.3;
    if overlay.is_too_small(size_that_fits) {
        return;
    }
    if !overlay.is_in_view(centre, font_size) || overlay.is_near_a_tag(centre) {
        return;
    }

    // A piece or a target's dot takes the middle. A ghost's name moves down, and any other name is left out.
    let is_middle_taken = state.piece_at(tile.location).is_some() || state.target_at(tile.location).is_some();
    let text_colour = if tile.is_ghost {
        if is_middle_taken {
            centre.y += tile_width * 0.26;
        }
        // A ghost is dim, so its name is read against the table.
        rgb_to_color32(overlay.settings.backdrop().table.contrasting()).gamma_multiply(0.85)
    } else {
        if is_middle_taken || is_behind_a_piece(overlay, tile_index, pieces) {
            return;
        }
        NAME_COLOUR
    };

    let name = state.variant.board.square_name(cell);
    overlay.painter.text(to_pos2(centre), Align2::CENTER_CENTER, name, regular(font_size), text_colour);
}

/// Returns whether a piece on a nearer cell covers the middle of a tile.
fn is_behind_a_piece(overlay: &OverlayContext, tile_index: usize, pieces: &[PieceOnScreen]) -> bool {
    let centre = overlay.canvas.tile_centre(tile_index);
    let depth = overlay.projected.tiles[tile_index].depth;
    let half_tile = overlay.canvas.tile_width(tile_index) * 0.5;
    pieces.iter().any(|piece| piece.depth < depth && piece.centre.distance(centre) < half_tile)
}

/// Returns where the pieces are on the screen, their copies on ghost cells included.
fn pieces_on_screen(overlay: &OverlayContext) -> Vec<PieceOnScreen> {
    let canvas = overlay.canvas;
    let mut pieces = Vec::new();
    for (tile, pose) in canvas.layout.tiles.iter().zip(&canvas.layout.poses) {
        let is_shown = pose.scale > 0.0;
        if is_shown && overlay.state.piece_at(tile.location).is_some() {
            let middle = pose.centre + pose.normal * pose.scale * 0.5;
            let depth = canvas.projection.depth(pose.centre);
            pieces.push(PieceOnScreen { centre: canvas.project(middle), depth });
        }
    }
    pieces
}
