//! What a move is.

use super::{Cell, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    pub from: Origin,
    pub to: Cell,
    pub promotion: Option<Kind>,
    pub special: Special,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Cell(Cell),
    Reserve(Kind),
}

impl Origin {
    pub(crate) fn cell(self) -> Option<Cell> {
        match self {
            Origin::Cell(cell) => Some(cell),
            Origin::Reserve(_) => None,
        }
    }
}

/// What a move does besides taking a piece from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Special {
    None,
    DoubleStep { skipped: Cell },
    EnPassant { victim: Cell },
    Castle { rook_from: Cell, rook_to: Cell },
}

impl Move {
    pub(crate) fn plain(from: Origin, to: Cell) -> Move {
        Move { from, to, promotion: None, special: Special::None }
    }

    /// The cell of the piece that it takes, if it takes one.
    pub(crate) fn victim_cell(self) -> Cell {
        match self.special {
            Special::EnPassant { victim } => victim,
            _ => self.to,
        }
    }
}
