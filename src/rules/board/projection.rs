//! Projected boards, on which pieces move as seen from above, as in tri-dimensional chess.
//!
//! A *column* is all the cells that share a file and a rank. On a projected board a step leads to a
//! column, and may end on any of its cells. A piece on any cell of a column blocks the way through it.

use super::{Board, FILE_AXIS, RANK_AXIS, Vector};
use crate::rules::Cell;

/// The number of axes that are seen from above: files and ranks.
const PROJECTED_AXES: usize = 2;

impl Board {
    /// Makes this a projected board, by sorting its cells into columns.
    pub(in crate::rules) fn enable_projection(&mut self) {
        self.columns = vec![Vec::new(); self.column_count()];
        for cell in self.cells() {
            let column_index = self.column_index(cell);
            self.columns[column_index].push(cell);
        }
    }

    /// Returns whether pieces move as seen from above.
    #[inline(always)]
    pub(crate) fn is_projected(&self) -> bool {
        !self.columns.is_empty()
    }

    /// Returns the number of axes along which pieces can move.
    pub(crate) fn move_axes(&self) -> usize {
        if self.is_projected() { PROJECTED_AXES } else { self.axes }
    }

    /// Returns the number of the column that `cell` is in, which is `rank * files + file`.
    pub(crate) fn column_index(&self, cell: Cell) -> usize {
        self.to_lattice(cell).index() % self.column_count()
    }

    /// Returns the number of columns, counting those without cells.
    #[inline(always)]
    fn column_count(&self) -> usize {
        self.files() * self.ranks()
    }

    /// Returns the cells of the column that is `distance` times `step` away from the cell `from`. A
    /// column may have no cells. Returns `None` beyond the rim, or if the board is not projected.
    pub(crate) fn column_at(&self, from: Cell, step: Vector, distance: u16) -> Option<&[Cell]> {
        let start_column = self.column_index(from);
        let start_rank = start_column / self.files();
        let start_file = start_column % self.files();

        let rank = start_rank.checked_add_signed(isize::from(step[RANK_AXIS]) * distance as isize)?;
        let file = start_file.checked_add_signed(isize::from(step[FILE_AXIS]) * distance as isize)?;
        if rank >= self.ranks() || file >= self.files() {
            return None;
        }

        let column = self.columns.get(rank * self.files() + file)?;
        Some(column)
    }

    /// Returns the cells that a piece passes when it passes over `cell`: the whole column on a projected
    /// board, and otherwise only `cell`.
    pub(crate) fn cells_passed_with(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        // Both branches must give the same type of iterator, so each is a chain with one empty half.
        if self.is_projected() {
            let column = &self.columns[self.column_index(cell)];
            column.iter().copied().chain(None)
        } else {
            [].iter().copied().chain(Some(cell))
        }
    }
}
