//! One piece's moves, laid out for a nearly empty board and for taking moves back.
//!
//! With at most four pieces on the board, it is quickest to start from the cells that a piece reaches on
//! the empty board, and to take away those that each other piece blocks. That is exact here, because no
//! line on these cubes is longer than four steps: whatever several pieces block, one of them blocks alone.

use super::bitboard::{Bitboard, cells_in, contains, single_cell};
use super::endgame::PieceCells;
use crate::rules::{Cell, CellSet};

/// The cells that one piece reaches from each origin, and which of them another piece would block.
pub(super) struct BlockerTable {
    cell_count: usize,
    /// The number of pieces in the ending, kings included.
    piece_count: usize,
    /// For each origin, the targets on the empty board.
    unblocked: Vec<Bitboard>,
    /// At `origin * cell_count + blocker`, the targets that a piece on the cell `blocker` cuts off.
    blocked: Vec<Bitboard>,
}

impl BlockerTable {
    /// Makes the table from `targets`, which gives the cells that the piece reaches from an origin when a
    /// given set of cells is occupied.
    pub(super) fn new(
        cell_count: usize,
        piece_count: usize,
        targets: impl Fn(Cell, &CellSet<2>) -> CellSet<2>,
    ) -> BlockerTable {
        let mut unblocked = Vec::with_capacity(cell_count);
        let mut blocked = Vec::with_capacity(cell_count * cell_count);

        let all_cells = (0..cell_count as u16).map(Cell);
        for origin in all_cells.clone() {
            let on_empty_board = to_bitboard(targets(origin, &CellSet::EMPTY));
            unblocked.push(on_empty_board);

            for blocker in all_cells.clone() {
                let with_blocker = to_bitboard(targets(origin, &CellSet::from_cell(blocker)));
                blocked.push(on_empty_board & !with_blocker);
            }
        }
        BlockerTable { cell_count, piece_count, unblocked, blocked }
    }

    /// Returns the table of the same moves backwards, which leads from each target to its origins.
    pub(super) fn reversed(&self) -> BlockerTable {
        let cell_count = self.cell_count;
        let mut unblocked = vec![0; cell_count];
        let mut blocked = vec![0; cell_count * cell_count];

        for origin in 0..cell_count {
            for target in cells_in(self.unblocked[origin]) {
                unblocked[target] |= single_cell(origin);
            }
            for blocker in 0..cell_count {
                for target in cells_in(self.blocked_by(origin, blocker)) {
                    blocked[target * cell_count + blocker] |= single_cell(origin);
                }
            }
        }
        BlockerTable { cell_count, piece_count: self.piece_count, unblocked, blocked }
    }

    /// Returns the empty cells that the piece reaches from `origin`, when the pieces stand on `cells`.
    #[inline(always)]
    pub(super) fn empty_targets(&self, origin: usize, cells: &PieceCells) -> Bitboard {
        let mut targets = self.unblocked[origin];
        for &occupied in &cells[..self.piece_count] {
            let unreachable = self.blocked_by(origin, occupied) | single_cell(occupied);
            targets &= !unreachable;
        }
        targets
    }

    /// Returns whether the piece reaches `target` from `origin`, when the pieces stand on `cells`. The
    /// target may be occupied.
    #[inline(always)]
    pub(super) fn reaches(&self, origin: usize, target: usize, cells: &PieceCells) -> bool {
        if !contains(self.unblocked[origin], target) {
            return false;
        }
        let is_in_the_way = |&occupied: &usize| contains(self.blocked_by(origin, occupied), target);
        !cells[..self.piece_count].iter().any(is_in_the_way)
    }

    /// Returns the targets from `origin` that a piece on the cell `blocker` cuts off.
    #[inline(always)]
    fn blocked_by(&self, origin: usize, blocker: usize) -> Bitboard {
        self.blocked[origin * self.cell_count + blocker]
    }
}

/// Converts the rules' set of two words to one of 128 bits.
fn to_bitboard(set: CellSet<2>) -> Bitboard {
    let CellSet([low_word, high_word]) = set;
    (Bitboard::from(high_word) << u64::BITS) | Bitboard::from(low_word)
}
