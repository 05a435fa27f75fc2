//! The empty board on which the drills of names and routes are set. Any movable platforms stand where they do
//! at the start of a game.

use crate::rules::{Cell, Modality, Piece, Variant};

/// Returns the cells of the board.
pub(super) fn existing_cells(variant: &Variant) -> Vec<Cell> {
    variant.board.cells().filter(|&cell| exists_at_start(variant, cell)).collect()
}

/// Returns the cells on which a move of `piece` from `from` can end. In a variant with transfers, these are
/// the cells that the piece passes on to after its move.
pub(super) fn destinations(variant: &Variant, piece: Piece, from: Cell) -> Vec<Cell> {
    let targets = variant.reach(piece, from, Modality::Move);
    targets
        .into_iter()
        .filter(|&target| exists_at_start(variant, target))
        .map(|target| variant.after_transfer(target))
        .collect()
}

/// Returns whether the cell is there at the start of a game. A cell of a platform (a small board that moves)
/// is there only while the platform stands in that place.
fn exists_at_start(variant: &Variant, cell: Cell) -> bool {
    variant.start_platforms().has_cell(variant, cell)
}
