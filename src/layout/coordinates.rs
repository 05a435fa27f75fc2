//! Places the file letters and rank numbers on the frames, on the sides that face the viewer.
//!
//! A *plate* is a part of the board that moves as one, such as a level. Each plate has a frame round it.

use glam::Vec3;

use super::Layout;
use super::badges::NearSides;
use super::border::outward;
use crate::rules::{Board, Cell, Side};

/// The sine of the pitch below which the cube's file letters hang over the edge of the frame.
const OVERHANG_PITCH_SINE: f32 = 0.45;
/// How far the letters hang over, in cells, for each unit by which the pitch's sine is below that.
const OVERHANG_RATE: f32 = 1.6;

/// A file letter or a rank number, and where it goes.
pub(crate) struct Label {
    pub position: Vec3,
    pub text: String,
    /// The index of the plate on whose frame the label lies.
    pub plate: usize,
}

impl Layout {
    /// Returns the file letters and rank numbers. A curled board has none.
    pub(crate) fn coordinates(&self, towards_viewer: Vec3) -> Vec<Label> {
        if self.is_curved() {
            return Vec::new();
        }

        // Each of several patches is labelled for its own player, wherever the viewer is.
        let board = &self.variant.board;
        let has_several_patches = board.patches() > 1;
        let near = NearSides::new(towards_viewer);
        let file_side = if near.z_sign > 0.0 || has_several_patches { Side::Bottom } else { Side::Top };
        let rank_side = if near.x_sign < 0.0 || has_several_patches { Side::Left } else { Side::Right };

        let middle_of_frame = 0.5 + self.margin() / 2.0;
        let file_distance = middle_of_frame + self.file_letter_overhang(towards_viewer);

        let mut labels = Vec::new();
        let visible_cells = board.cells().filter(|cell| self.poses[cell.index()].scale > 0.0);
        for cell in visible_cells {
            if is_on_outer_rim(board, cell, file_side) {
                labels.push(self.label(cell, file_side, file_distance, board.file_letter(cell).into()));
            }
            if is_on_outer_rim(board, cell, rank_side) {
                labels.push(self.label(
                    cell,
                    rank_side,
                    middle_of_frame,
                    board.rank_number(cell).to_string(),
                ));
            }
        }
        labels
    }

    /// Returns how far the file letters move outwards, in cells. In the cube the near frame looks too thin
    /// to hold a letter, which then hangs over its edge.
    fn file_letter_overhang(&self, towards_viewer: Vec3) -> f32 {
        if !self.is_cube() {
            return 0.0;
        }
        (OVERHANG_PITCH_SINE - towards_viewer.y.abs()).max(0.0) * OVERHANG_RATE
    }

    /// Makes a label that lies beyond one side of a cell, `distance` from the cell's middle.
    fn label(&self, cell: Cell, side: Side, distance: f32, text: String) -> Label {
        let tile = cell.index();
        let position = self.point(tile, outward(side) * distance).position;
        Label { position, text, plate: self.tiles[tile].plate }
    }
}

/// Returns whether a side of a cell lies on the outer rim of its plate, not at a seam or round a hole.
fn is_on_outer_rim(board: &Board, cell: Cell, side: Side) -> bool {
    // Where cells are missing, the plate may go on beyond a hole of any width.
    let farthest = if board.has_missing_cells() { board.files().max(board.ranks()) } else { 1 };
    for distance in 1..=farthest as i8 {
        let step = side.outward().map(|component| component * distance);
        if let Some(other) = board.cell_at_offset(cell, step)
            && board.plate_of(other) == board.plate_of(cell)
        {
            return false;
        }
    }
    board.crossing(cell, side).is_none()
}
