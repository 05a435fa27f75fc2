//! The size of a board, and the conversion between a cell's number and its coordinates.
//!
//! The cells of the lattice are numbered along the files first, then along the ranks, levels, stacks and
//! patches. So the coordinates are the digits of the number, with the file as the lowest digit and each
//! axis's extent as its base. On a 5×5×5 board, Cb4 has the coordinates (1, 3, 2) and the number
//! 1 + 3 × 5 + 2 × 25 = 66.
//!
//! The *lattice* is the whole box of cells, missing ones included. A *patch* is one of the equal flat
//! grids from which a board for three is glued together. Most boards are a single patch.

use super::{AXIS_COUNT, Board, FILE_AXIS, LEVEL_AXIS, RANK_AXIS};
use crate::rules::Cell;

/// Where a cell lies. Every coordinate counts from 0, within the cell's own patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coordinates {
    pub patch: u8,
    /// The file, rank, level and stack.
    pub by_axis: [u8; AXIS_COUNT],
}

impl Coordinates {
    pub(crate) fn file(self) -> usize {
        self.by_axis[FILE_AXIS].into()
    }

    pub(crate) fn rank(self) -> usize {
        self.by_axis[RANK_AXIS].into()
    }

    pub(crate) fn level(self) -> usize {
        self.by_axis[LEVEL_AXIS].into()
    }
}

impl Board {
    /// Returns the number of axes: 2 for a flat board, 3 with levels, and 4 with stacks of levels.
    pub(crate) fn axes(&self) -> usize {
        self.axes
    }

    /// Returns the number of cells along one axis of a patch. An axis that the board lacks has 1.
    pub(crate) fn extent(&self, axis: usize) -> usize {
        self.size[axis].into()
    }

    /// Returns the number of files in one patch.
    pub(crate) fn files(&self) -> usize {
        self.extent(FILE_AXIS)
    }

    /// Returns the number of ranks in one patch.
    pub(crate) fn ranks(&self) -> usize {
        self.extent(RANK_AXIS)
    }

    /// Returns the number of levels, which is 1 on a flat board.
    pub(crate) fn levels(&self) -> usize {
        self.extent(LEVEL_AXIS)
    }

    /// Returns the number of patches, the equal parts from which the board is glued together.
    pub(crate) fn patches(&self) -> usize {
        self.patches.into()
    }

    /// Returns the number of cells, not counting missing ones.
    pub(crate) fn cell_count(&self) -> usize {
        if self.has_missing_cells() {
            return self.lattice_cells.len();
        }
        let cells_per_patch: usize = (0..AXIS_COUNT).map(|axis| self.extent(axis)).product();
        cells_per_patch * self.patches()
    }

    /// Returns every cell, in the order of their numbers.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.cell_count() as u16).map(Cell)
    }

    /// Returns where `cell` lies.
    pub(crate) fn coordinates(&self, cell: Cell) -> Coordinates {
        // Take the digits off the cell's number, the lowest first. What remains is the patch.
        let Cell(mut number) = self.to_lattice(cell);
        let digits = self.size.map(|extent| {
            let digit = number % u16::from(extent);
            number /= u16::from(extent);
            digit as u8
        });
        Coordinates { patch: number as u8, by_axis: digits }
    }

    /// Returns the cell at these coordinates of a patch, or `None` if the board has no cell there.
    pub(crate) fn cell_at(&self, patch: usize, coordinates: [i32; AXIS_COUNT]) -> Option<Cell> {
        if patch >= self.patches() {
            return None;
        }

        // Put the cell's number together from its digits, the highest first.
        let mut number = patch;
        for axis in (0..AXIS_COUNT).rev() {
            let extent = self.extent(axis);
            let coordinate = usize::try_from(coordinates[axis]).ok()?;
            if coordinate >= extent {
                return None;
            }
            number = number * extent + coordinate;
        }
        self.cell_from_lattice(Cell(number as u16))
    }

    /// Returns the cell at the centre of the board, or one beside the centre. If that cell is missing,
    /// the first cell stands in for it.
    pub(crate) fn central_cell(&self) -> Cell {
        let mut centre = self.size.map(|extent| (i32::from(extent) - 1) / 2);
        // On a board of several patches, the last rank of a patch is its inner end.
        if self.patches > 1 {
            centre[RANK_AXIS] = self.ranks() as i32 - 1;
        }

        let first_patch = 0;
        self.cell_at(first_patch, centre).unwrap_or(Cell(0))
    }

    /// Returns whether `cell` is one of the dark cells, as a1 is in chess.
    pub(crate) fn is_dark(&self, cell: Cell) -> bool {
        let coordinates = self.coordinates(cell).by_axis;
        // The colour changes with each step along one of these axes.
        let alternating =
            if self.has_single_colour_columns { &coordinates[..LEVEL_AXIS] } else { &coordinates[..] };
        let steps_from_corner: u8 = alternating.iter().sum();
        steps_from_corner.is_multiple_of(2)
    }

    /// Returns whether two cells lie on the same level of the same stack.
    pub(crate) fn are_on_same_level(&self, first: Cell, second: Cell) -> bool {
        self.coordinates(first).by_axis[LEVEL_AXIS..] == self.coordinates(second).by_axis[LEVEL_AXIS..]
    }
}
