//! The parts of the outline of a mate: an attacker on some cell, and the king on some cell.
//!
//! An *outline* is an imagined arrangement of pieces that may be a mate. A *flight* is a cell that the
//! king could step to. A *placement* here is one imagined piece on one cell, not a drop from the reserve.

use std::collections::BTreeSet;

use crate::rules::{Cell, Variant};

/// A set of a king's flights, in which bit `n` stands for entry `n` of [`KingPlacement::flights`].
pub(super) type FlightSet = u128;

/// The set that holds no flight.
pub(super) const NO_FLIGHTS: FlightSet = 0;

/// An attacker, imagined on one of the cells that it could get to.
pub(super) struct AttackerPlacement {
    /// The index of the attacker's group among the groups of attackers.
    pub group: usize,
    pub cell: Cell,
    /// The cells that it attacks from there on an empty board, in rising order.
    pub attacked_cells: Vec<Cell>,
}

impl AttackerPlacement {
    /// Returns whether the attacker attacks `cell` on an empty board.
    pub(super) fn attacks(&self, cell: Cell) -> bool {
        self.attacked_cells.binary_search(&cell).is_ok()
    }
}

/// The king that is to be mated, imagined on one cell, and what the attackers can do against it there.
pub(super) struct KingPlacement<'a> {
    pub cell: Cell,
    /// The cells that the king can step to, whatever stands elsewhere.
    pub flights: Vec<Cell>,
    /// The placements from which an attacker gives check.
    pub checkers: Vec<&'a AttackerPlacement>,
    /// For each group of attackers, every set of flights that one of its pieces can cover at once.
    pub covers_by_group: Vec<BTreeSet<FlightSet>>,
}

impl KingPlacement<'_> {
    /// Returns the set of the flights for which `is_included` holds.
    pub(super) fn flights_where(&self, is_included: impl Fn(Cell) -> bool) -> FlightSet {
        let mut set = NO_FLIGHTS;
        for (index, &flight) in self.flights.iter().enumerate() {
            if is_included(flight) {
                set |= 1 << index;
            }
        }
        set
    }

    /// Returns the set of all the king's flights.
    pub(super) fn all_flights(&self) -> FlightSet {
        self.flights_where(|_flight| true)
    }

    /// Returns the flights that `attacker` takes away from the king.
    pub(super) fn flights_covered_by(&self, variant: &Variant, attacker: &AttackerPlacement) -> FlightSet {
        self.flights_where(|flight| {
            if attacker.attacks(flight) {
                return true;
            }
            // With a transfer, the cell that the king would pass on to must be empty and safe as well.
            variant
                .transfer_destination(flight)
                .is_some_and(|end| end == attacker.cell || attacker.attacks(end))
        })
    }
}
