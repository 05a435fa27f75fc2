//! Boards that lack some cells of their lattice.
//!
//! A missing cell has no number, so it takes no space in bitboards and tables. The remaining cells are
//! numbered without gaps, and two lists convert between those numbers and the numbers of the whole
//! lattice. On a board with all its cells, the two numberings are the same and the lists are empty.

use super::Board;
use crate::rules::Cell;

impl Board {
    /// Returns a copy of this whole board with only the cells for which `is_kept` holds. They are
    /// numbered afresh, in the same order.
    pub(in crate::rules) fn with_only_cells(&self, is_kept: impl Fn(Cell) -> bool) -> Board {
        let lattice_cells: Vec<Cell> = self.cells().filter(|&cell| is_kept(cell)).collect();
        if lattice_cells.len() == self.cell_count() {
            return self.clone();
        }

        let mut board_cells = vec![None; self.cell_count()];
        for (new_number, lattice_cell) in lattice_cells.iter().enumerate() {
            board_cells[lattice_cell.index()] = Some(Cell(new_number as u16));
        }
        Board { lattice_cells, board_cells, ..self.clone() }
    }

    /// Returns whether the board lacks any cell of its lattice.
    pub(crate) fn has_missing_cells(&self) -> bool {
        !self.lattice_cells.is_empty()
    }

    /// Returns the number that `cell` would have if no cell were missing.
    pub(in crate::rules) fn to_lattice(&self, cell: Cell) -> Cell {
        match self.lattice_cells.get(cell.index()) {
            Some(&lattice_cell) => lattice_cell,
            None => cell,
        }
    }

    /// Returns the board's number for a cell of the whole lattice, or `None` if that cell is missing.
    pub(in crate::rules) fn cell_from_lattice(&self, lattice_cell: Cell) -> Option<Cell> {
        match self.board_cells.get(lattice_cell.index()) {
            Some(&cell) => cell,
            None => Some(lattice_cell),
        }
    }
}
