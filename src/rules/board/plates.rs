//! Plates: named groups of cells within one level, each a separate board in the physical game.
//!
//! Tri-dimensional chess, for example, has a plate for each of its three main boards, and one for each
//! place where a small movable board (a *platform*) can stand. Most variants name no plates.

use super::Board;
use crate::rules::Cell;

/// The number of one of the plates that a variant names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PlateId(pub u8);

impl PlateId {
    /// The most plates that a variant may name. A set of plates is stored in the bits of a `u32`.
    pub(in crate::rules) const COUNT: usize = 32;

    /// Returns the plate's number as an index into a list.
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A group of cells within one level that is a separate board in the physical game.
#[derive(Clone, Debug)]
pub(crate) struct NamedPlate {
    /// The name from the variant file, such as `QL1`.
    pub name: String,
    /// The plate's cells, in ascending order.
    pub cells: Vec<Cell>,
}

impl Board {
    /// Divides the board into `plates`, which together must hold every cell.
    pub(in crate::rules) fn set_plates(&mut self, plates: Vec<NamedPlate>) {
        self.plate_of_cell = vec![PlateId(0); self.cell_count()];
        for (index, plate) in plates.iter().enumerate() {
            for cell in &plate.cells {
                self.plate_of_cell[cell.index()] = PlateId(index as u8);
            }
        }
        self.plates = plates;
    }

    /// Returns whether the variant's file divides the board into plates with names, as Tri-D's does. In an
    /// ordinary stack, each level is drawn as one plate without a name.
    pub(crate) fn has_named_plates(&self) -> bool {
        !self.plates.is_empty()
    }

    /// Returns every plate, in the order of their numbers.
    pub(crate) fn plate_ids(&self) -> impl Iterator<Item = PlateId> + use<> {
        (0..self.plates.len() as u8).map(PlateId)
    }

    /// Returns the name and the cells of `plate`.
    pub(crate) fn plate(&self, plate: PlateId) -> &NamedPlate {
        &self.plates[plate.index()]
    }

    /// Returns the plate that `cell` belongs to, or `None` if the variant names no plates.
    pub(crate) fn plate_of(&self, cell: Cell) -> Option<PlateId> {
        self.plate_of_cell.get(cell.index()).copied()
    }
}
