//! A piece's *mobility*: how many moves and captures it would have on each cell of the board.

use super::reach::Placement;
use crate::rules::{Cell, Kind, Piece, Player, Variant};

/// Returns the mobility on each cell, indexed by cell, of the one of `pieces` that stands on `from`.
///
/// The other pieces stay where they are, and the count on their cells is 0. All counts are 0 if no piece
/// stands on `from`.
pub(super) fn mobility_by_cell(variant: &Variant, pieces: &[(Cell, Piece)], from: Cell) -> Vec<usize> {
    let mut counts = vec![0; variant.board.cell_count()];
    let mut placement = Placement::new(variant, pieces);
    let Some(piece) = placement.lift(from) else {
        return counts;
    };
    // The rights of a first move, such as a pawn's double step, do not count on any cell.
    let moved_piece = Piece { unmoved: false, ..piece };

    for cell in variant.board.cells() {
        if placement.piece_on(cell).is_none() {
            counts[cell.index()] = placement.reach_without_routes(moved_piece, cell).count();
        }
    }
    counts
}

/// Returns the number of cells that a white piece reaches, added up over every cell of the empty board.
///
/// This is the measure by which Maack compares the pieces in his table of sums.
pub(crate) fn empty_board_sum(variant: &Variant, kind: Kind) -> usize {
    let any_cell = Cell(0);
    let lone_piece = [(any_cell, Piece::new(Player::White, kind))];
    mobility_by_cell(variant, &lone_piece, any_cell).iter().sum()
}
