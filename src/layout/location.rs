//! Names the places where a piece can stand: on the board or in a reserve.

use crate::rules::{Cell, Kind, Player, Variant};

/// Somewhere a piece can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Location {
    Cell(Cell),
    /// The place in a player's tray for the pieces of one kind.
    Reserve(Player, Kind),
}

impl Location {
    /// Returns whether the variant has this location. One left over from another variant may not exist.
    pub(crate) fn exists_in(self, variant: &Variant) -> bool {
        match self {
            Location::Cell(cell) => cell.index() < variant.board.cell_count(),
            Location::Reserve(owner, kind) => {
                variant.has_reserves()
                    && variant.players().contains(&owner)
                    && kind.index() < variant.pieces.len()
            }
        }
    }

    /// Returns the cell, or `None` for a place in a reserve.
    pub(crate) fn cell(self) -> Option<Cell> {
        match self {
            Location::Cell(cell) => Some(cell),
            Location::Reserve(..) => None,
        }
    }
}
