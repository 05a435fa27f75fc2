//! The material of a position: its pieces, grouped by kind and by the cells that they can ever reach.
//!
//! The groups serve the search for the *outline* of a mate, which the parent module describes.

use std::collections::BTreeSet;

use super::targets::{any_rule, no_cell, reached_cells};
use crate::rules::{Cell, Piece, Position, Variant};

/// A piece, and where it is now.
#[derive(Clone, Copy)]
pub(super) struct LocatedPiece {
    pub piece: Piece,
    /// The piece's cell, or `None` if it is in reserve.
    cell: Option<Cell>,
}

/// Equal pieces that keep to the same cells, such as a player's bishops of one colour.
pub(super) struct MaterialGroup {
    pub piece: Piece,
    /// How many such pieces there are.
    pub count: usize,
    /// Every cell that the pieces may ever stand on, and perhaps more.
    pub possible_cells: BTreeSet<Cell>,
}

/// Returns every piece of `position`: first those on the board, then those in reserve.
pub(super) fn all_pieces(position: &Position) -> Vec<LocatedPiece> {
    let mut pieces = Vec::new();
    for (cell, piece) in position.pieces() {
        pieces.push(LocatedPiece { piece, cell: Some(cell) });
    }
    for (owner, kind, count) in position.reserves() {
        for _ in 0..count {
            pieces.push(LocatedPiece { piece: Piece::new(owner, kind), cell: None });
        }
    }
    pieces
}

/// Puts each of `pieces` into the first group that fits it, or else into a new group.
pub(super) fn group_pieces(variant: &Variant, pieces: &[LocatedPiece]) -> Vec<MaterialGroup> {
    let mut groups: Vec<MaterialGroup> = Vec::new();
    for located in pieces {
        if let Some(group) = groups.iter_mut().find(|group| group.fits(variant, located)) {
            group.count += 1;
        } else {
            let possible_cells = located.possible_cells(variant);
            groups.push(MaterialGroup { piece: located.piece, count: 1, possible_cells });
        }
    }
    groups
}

impl LocatedPiece {
    pub(super) fn is_king(&self, variant: &Variant) -> bool {
        variant.piece(self.piece.kind).is_royal
    }

    /// Returns whether the piece may promote, freeze, capture en passant or castle. The outline of a
    /// mate shows none of those.
    pub(super) fn has_special_moves(&self, variant: &Variant) -> bool {
        let piece_type = variant.piece(self.piece.kind);
        let may_promote = !piece_type.promotions.is_empty();
        let may_freeze = !piece_type.freeze_offsets.is_empty();
        let may_capture_en_passant = piece_type.has_double_step;
        let may_castle_as_rook = self.piece.unmoved && !piece_type.is_royal;
        may_promote || may_freeze || may_capture_en_passant || may_castle_as_rook
    }

    /// Returns every cell that the piece may ever stand on, and perhaps more.
    fn possible_cells(&self, variant: &Variant) -> BTreeSet<Cell> {
        // A drop, a promotion, a special first move or a moving platform can take a piece to cells
        // that its move rules never reach.
        let may_promote = !variant.piece(self.piece.kind).promotions.is_empty();
        let may_go_anywhere = may_promote || self.piece.unmoved || variant.has_platforms();
        match self.cell {
            Some(start) if !may_go_anywhere => flood_fill(variant, self.piece, start),
            _ => variant.board.cells().collect(),
        }
    }
}

impl MaterialGroup {
    /// Returns whether `located` is a piece like this group's, and keeps to the group's cells.
    fn fits(&self, variant: &Variant, located: &LocatedPiece) -> bool {
        let covers_whole_board = self.possible_cells.len() == variant.board.cell_count();
        let covers_its_cell = located.cell.is_some_and(|cell| self.possible_cells.contains(&cell));
        self.piece == located.piece && (covers_whole_board || covers_its_cell)
    }
}

/// Returns the cells that `piece` can get to from `start` in any number of moves on an empty board.
fn flood_fill(variant: &Variant, piece: Piece, start: Cell) -> BTreeSet<Cell> {
    let mut visited = BTreeSet::from([start]);
    let mut unexplored = vec![start];
    while let Some(from) = unexplored.pop() {
        for target in reached_cells(variant, piece, from, any_rule, no_cell) {
            let end = variant.after_transfer(target);
            let is_new = visited.insert(end);
            if is_new {
                unexplored.push(end);
            }
        }
    }
    visited
}
