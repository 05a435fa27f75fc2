//! The search for the outline of a mate.
//!
//! The king is tried on every cell, and for each cell every possible check. What remains is a set
//! cover problem: can the other attackers and the blockers take away all the king's flights? It is
//! solved by adding one attacker at a time, and keeping every set of flights that could still be open.
//!
//! A *flight* is a cell that the king could step to. The parent module explains *outline* and *blocker*.

use std::collections::BTreeSet;

use super::material::MaterialGroup;
use super::placements::{AttackerPlacement, FlightSet, KingPlacement, NO_FLIGHTS};
use super::targets::{always_captures, always_moves, every_cell, may_capture, no_cell, reached_cells};
use crate::rules::{Cell, Mechanism, MoveRule, Piece, Variant};

/// The mechanisms under which only a piece on its ray can stop a move. Under any other, the search
/// does not rely on a blocker being able to parry a check.
const MECHANISMS_WITH_PLAIN_RAYS: &[Mechanism] = &[
    Mechanism::Drops,
    Mechanism::Recruitment,
    Mechanism::Castling,
    Mechanism::DoubleStep,
    Mechanism::FirstMove,
    Mechanism::Region,
    Mechanism::MissingCells,
];

/// After this many steps of work the search gives up, and takes a mate to be possible.
const MAX_STEPS: usize = 2_000_000;

/// The search for the outline of a mate with a given material.
pub(super) struct MateSearch<'a> {
    pub variant: &'a Variant,
    /// The king that is to be mated.
    king: Piece,
    /// The pieces of the player who is to give mate.
    pub attackers: Vec<MaterialGroup>,
    /// Every other piece but that king, including those of a third player who is out.
    pub blockers: Vec<MaterialGroup>,
    /// The variant is simple enough to tell when a blocker is sure to parry a check.
    pub trusts_parries: bool,
    /// The work done so far, roughly counted in placements and sets of flights that were looked at.
    steps: usize,
}

impl<'a> MateSearch<'a> {
    /// Prepares a search for a mate of `king` by `attackers`, with the help of `blockers`.
    pub(super) fn new(
        variant: &'a Variant,
        king: Piece,
        attackers: Vec<MaterialGroup>,
        blockers: Vec<MaterialGroup>,
    ) -> Self {
        let trusts_parries = variant.unsupported_mechanism(MECHANISMS_WITH_PLAIN_RAYS).is_none();
        MateSearch { variant, king, attackers, blockers, trusts_parries, steps: 0 }
    }

    /// Returns `true` if the search finds the outline of a mate or gives up, and `false` if there is none.
    pub(super) fn may_have_outline(&mut self) -> bool {
        let placements = self.all_attacker_placements();
        let placements_by_cell = self.index_by_cell(&placements);

        // A mate is found soonest in a corner, where the king has the fewest flights.
        let mut king_cells: Vec<Cell> = self.variant.board.cells().collect();
        king_cells.sort_by_cached_key(|&cell| self.flights_from(cell).len());

        for king_cell in king_cells {
            let flights = self.flights_from(king_cell);
            let relevant_indices = self.relevant_placements(king_cell, &flights, &placements_by_cell);
            self.steps += relevant_indices.len();
            if self.steps > MAX_STEPS {
                return true;
            }

            let relevant_placements = relevant_indices.into_iter().map(|index| &placements[index]);
            let king = self.place_king(king_cell, flights, relevant_placements);
            if !self.has_enough_pieces(&king) {
                continue;
            }
            if king.checkers.iter().any(|checker| self.may_take_all_flights(&king, checker)) {
                return true;
            }
        }
        false
    }

    /// Returns a placement for each group of attackers on each cell that it could get to.
    fn all_attacker_placements(&self) -> Vec<AttackerPlacement> {
        let mut placements = Vec::new();
        for (group_index, group) in self.attackers.iter().enumerate() {
            for &cell in &group.possible_cells {
                let mut attacked_cells = reached_cells(self.variant, group.piece, cell, may_capture, no_cell);
                attacked_cells.sort_unstable();
                placements.push(AttackerPlacement { group: group_index, cell, attacked_cells });
            }
        }
        placements
    }

    /// Returns, for each cell, the indices of the `placements` that attack it or stand on it.
    fn index_by_cell(&self, placements: &[AttackerPlacement]) -> Vec<Vec<usize>> {
        let mut placements_by_cell = vec![Vec::new(); self.variant.board.cell_count()];
        for (index, placement) in placements.iter().enumerate() {
            for attacked_cell in &placement.attacked_cells {
                placements_by_cell[attacked_cell.index()].push(index);
            }
            placements_by_cell[placement.cell.index()].push(index);
        }
        placements_by_cell
    }

    /// Returns the cells to which the king on `king_cell` is sure to have a move, whether they are empty
    /// or hold an attacker. Leaving a flight out only makes a mate easier, so it is always safe.
    fn flights_from(&self, king_cell: Cell) -> Vec<Cell> {
        let variant = self.variant;
        let moves_and_captures = |rule: &MoveRule| always_moves(rule) && always_captures(rule);
        let mut flights = reached_cells(variant, self.king, king_cell, moves_and_captures, every_cell);

        // The cells of a platform are left out, since it may have moved away.
        flights.retain(|&cell| variant.movable_plate_of(cell).is_none());
        flights.sort_unstable();
        flights.dedup();
        flights.truncate(FlightSet::BITS as usize);
        flights
    }

    /// Returns the indices of the placements that attack or occupy the king's cell, one of its
    /// `flights`, or a cell to which a transfer would take the king from a flight.
    fn relevant_placements(
        &self,
        king_cell: Cell,
        flights: &[Cell],
        placements_by_cell: &[Vec<usize>],
    ) -> BTreeSet<usize> {
        let mut relevant_cells = vec![king_cell];
        relevant_cells.extend(flights);
        relevant_cells.extend(flights.iter().filter_map(|&flight| self.variant.transfer_destination(flight)));

        relevant_cells.iter().flat_map(|cell| &placements_by_cell[cell.index()]).copied().collect()
    }

    /// Imagines the king on `cell`, and records which of `placements` check it and which of its
    /// `flights` they cover.
    fn place_king<'p>(
        &self,
        cell: Cell,
        flights: Vec<Cell>,
        placements: impl Iterator<Item = &'p AttackerPlacement>,
    ) -> KingPlacement<'p> {
        let variant = self.variant;
        let attacked_by_king = reached_cells(variant, self.king, cell, always_captures, every_cell);

        // Any attacker can also stand aside, and cover nothing.
        let covers_by_group = vec![BTreeSet::from([NO_FLIGHTS]); self.attackers.len()];
        let mut king = KingPlacement { cell, flights, checkers: Vec::new(), covers_by_group };

        for placement in placements {
            let attacker = self.attackers[placement.group].piece;
            let is_king_in_check =
                variant.piece(attacker.kind).is_royal && attacked_by_king.contains(&placement.cell);
            // No attacker shares the king's cell, and the attacking king cannot stand in check.
            if placement.cell == cell || is_king_in_check {
                continue;
            }

            if placement.attacks(cell) {
                king.checkers.push(placement);
            }
            let covered = king.flights_covered_by(variant, placement);
            king.covers_by_group[placement.group].insert(covered);
        }
        king
    }

    /// Returns whether the pieces could take away all the flights if no two pieces took the same flight.
    /// This quick bound spares most cells the full search.
    fn has_enough_pieces(&self, king: &KingPlacement) -> bool {
        let mut most_flights_taken = self.blocker_count();
        for (group, covers) in self.attackers.iter().zip(&king.covers_by_group) {
            let widest_cover = covers.iter().map(|covered| covered.count_ones()).max().unwrap_or(0);
            most_flights_taken += group.count * widest_cover as usize;
        }
        most_flights_taken >= king.flights.len()
    }

    /// Returns whether the other pieces can take away every flight that `checker` leaves open. Also
    /// returns `true` if the search gives up.
    fn may_take_all_flights(&mut self, king: &KingPlacement, checker: &AttackerPlacement) -> bool {
        let blockable = self.blockable_flights(king, checker);
        self.steps += king.checkers.len() + king.flights.len();

        let left_open_by_checker = king.all_flights() & !king.flights_covered_by(self.variant, checker);
        let mut open_sets = BTreeSet::from([left_open_by_checker]);
        for (group_index, group) in self.attackers.iter().enumerate() {
            let covers = &king.covers_by_group[group_index];
            // One piece of the checker's group is busy giving check.
            let helper_count = if group_index == checker.group { group.count - 1 } else { group.count };

            for _ in 0..helper_count {
                self.steps += open_sets.len() * covers.len();
                if self.steps > MAX_STEPS {
                    return true;
                }
                open_sets = open_sets_after_helper(&open_sets, covers);
            }
        }

        // Each flight that the attackers leave open needs a blocker of its own.
        let blocker_count = self.blocker_count();
        open_sets.into_iter().any(|open| {
            let are_all_blockable = open & !blockable == NO_FLIGHTS;
            are_all_blockable && open.count_ones() as usize <= blocker_count
        })
    }

    /// Returns how many blockers there are, in all groups together.
    fn blocker_count(&self) -> usize {
        self.blockers.iter().map(|group| group.count).sum()
    }
}

/// Returns every set of flights that can remain open when one more attacker takes away one of `covers`
/// from one of `open_sets`.
fn open_sets_after_helper(
    open_sets: &BTreeSet<FlightSet>,
    covers: &BTreeSet<FlightSet>,
) -> BTreeSet<FlightSet> {
    let mut remaining_sets = Vec::new();
    for open in open_sets {
        for covered in covers {
            remaining_sets.push(open & !covered);
        }
    }
    BTreeSet::from_iter(remaining_sets)
}
