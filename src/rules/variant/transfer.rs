//! Transfer: a piece that moves to a cell passes on at once to another, which must be empty.
//!
//! In Alice Chess, for example, every piece passes on to the same square of the other board. The cell that
//! the piece moves to is the move's *target*, and the cell that it passes on to is the move's *end*.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::Variant;
use crate::rules::{Cell, CellSet};

/// The mapping between targets and ends. It is a permutation of the cells, so the end of a move tells its
/// target. Both lists are empty in a variant without a transfer.
#[derive(Debug, Default)]
pub(super) struct Transfer {
    /// For each cell, the end of a move that has this cell as its target.
    pub ends: Vec<Cell>,
    /// For each cell, the target of a move that ends on this cell.
    pub targets: Vec<Cell>,
}

impl Variant {
    /// Returns whether the variant has cells from which pieces pass on.
    #[inline(always)]
    pub(crate) fn has_transfer(&self) -> bool {
        !self.transfer.ends.is_empty()
    }

    /// Returns the cell to which a piece passes on after moving to `target`, or `None` if it stays there.
    pub(crate) fn transfer_destination(&self, target: Cell) -> Option<Cell> {
        let end = self.after_transfer(target);
        if end == target { None } else { Some(end) }
    }

    /// Returns the cell where a move to `target` ends, which is `target` itself if the piece stays there.
    #[inline(always)]
    pub(crate) fn after_transfer(&self, target: Cell) -> Cell {
        self.transfer.ends.get(target.index()).copied().unwrap_or(target)
    }

    /// Returns the cell that a piece must move to in order to end on `end`.
    #[inline(always)]
    pub(crate) fn before_transfer(&self, end: Cell) -> Cell {
        self.transfer.targets.get(end.index()).copied().unwrap_or(end)
    }

    /// Applies [`Variant::after_transfer`] to every cell of a set.
    #[inline(always)]
    pub(crate) fn all_after_transfer<const W: usize>(&self, targets: CellSet<W>) -> CellSet<W> {
        if !self.has_transfer() {
            return targets;
        }
        targets.into_iter().map(|target| self.after_transfer(target)).collect()
    }

    /// Applies [`Variant::before_transfer`] to every cell of a set.
    #[inline(always)]
    pub(crate) fn all_before_transfer<const W: usize>(&self, ends: CellSet<W>) -> CellSet<W> {
        if !self.has_transfer() {
            return ends;
        }
        ends.into_iter().map(|end| self.before_transfer(end)).collect()
    }
}
