//! Which flights a blocker can take away from its own king without spoiling the mate.
//!
//! A blocker is of no use if it is sure to *parry* the check, by capturing the checker or by stepping
//! in between. In chess, for example, king and bishop cannot mate a king whose only helper is a rook:
//! a rook that stands on the last flight can always step into the check.
//!
//! A parry is not sure if the check may be a double check, if the blocker may be pinned, or if another
//! piece may be in its way.
//!
//! A *flight* is a cell that the king could step to, and a *blocker* is a piece that stands on a flight
//! and does not belong to the mating player.

use super::material::MaterialGroup;
use super::placements::{AttackerPlacement, FlightSet, KingPlacement, NO_FLIGHTS};
use super::search::MateSearch;
use super::targets::{always_captures, always_moves, any_rule, may_capture, reached_cells};
use crate::rules::movegen::reference::empty_board;
use crate::rules::{Cell, Piece};

/// One check that a blocker may be able to parry.
struct Check<'a> {
    king: &'a KingPlacement<'a>,
    checker: &'a AttackerPlacement,
    /// The cells between the checker and the king.
    cells_between: Vec<Cell>,
}

impl MateSearch<'_> {
    /// Returns the flights on which some blocker can stand without being sure to parry `checker`.
    pub(super) fn blockable_flights(&self, king: &KingPlacement, checker: &AttackerPlacement) -> FlightSet {
        let mut blockable =
            king.flights_where(|flight| self.blockers.iter().any(|group| self.can_block(group, flight)));
        if !self.trusts_parries || blockable == NO_FLIGHTS {
            return blockable;
        }

        // A second attacker that is aimed at the king may give a double check, or pin a blocker.
        let mut pinnable = NO_FLIGHTS;
        for &second in &king.checkers {
            let is_other_piece = second.group != checker.group || self.attackers[second.group].count > 1;
            if !is_other_piece || second.cell == checker.cell {
                continue;
            }
            if self.may_give_double_check(checker, second, king.cell) {
                return blockable;
            }
            let pin_line = self.cells_between(second, king.cell);
            pinnable |= king.flights_where(|flight| pin_line.contains(&flight));
        }

        // One blocker may be in the way of another's parry. So each flight that is ruled out may rule
        // out more, and the test is repeated until nothing changes.
        let check = Check { king, checker, cells_between: self.cells_between(checker, king.cell) };
        loop {
            let without_parry =
                king.flights_where(|flight| self.has_helpless_blocker(flight, &check, blockable));
            let still_blockable = blockable & (pinnable | without_parry);
            if still_blockable == blockable {
                return blockable;
            }
            blockable = still_blockable;
        }
    }

    /// Returns whether a piece of `group` could take `flight` away from the king. With a transfer it
    /// may also do so from the cell that the king would pass on to, so any flight is taken to be possible.
    fn can_block(&self, group: &MaterialGroup, flight: Cell) -> bool {
        self.variant.has_transfer() || group.possible_cells.contains(&flight)
    }

    /// Returns whether some blocker can stand on `flight` and may be unable to parry `check`, while
    /// other blockers stand on the `blockable` flights at most.
    fn has_helpless_blocker(&self, flight: Cell, check: &Check, blockable: FlightSet) -> bool {
        self.blockers.iter().any(|group| {
            self.can_block(group, flight) && !self.is_sure_to_parry(group.piece, flight, check, blockable)
        })
    }

    /// Returns whether `blocker` on the flight `from` is sure to capture the checker or to step in
    /// between, while other blockers stand on the `blockable` flights at most.
    fn is_sure_to_parry(&self, blocker: Piece, from: Cell, check: &Check, blockable: FlightSet) -> bool {
        let variant = self.variant;
        // By the time of the mate, the blocker may have promoted to a piece that moves differently.
        if !variant.piece(blocker.kind).promotions.is_empty() {
            return false;
        }
        let may_be_occupied = |cell| self.may_be_occupied(cell, check, blockable);

        let capture_targets = reached_cells(variant, blocker, from, always_captures, may_be_occupied);
        if capture_targets.contains(&check.checker.cell) {
            return true;
        }

        let quiet_targets = reached_cells(variant, blocker, from, always_moves, may_be_occupied);
        quiet_targets.into_iter().any(|to| {
            check.cells_between.contains(&to) && !self.checks_despite(check.checker, to, check.king.cell)
        })
    }

    /// Returns whether a piece might stand on `cell` during `check`. Only a flight can be known to be
    /// empty: one that is not `blockable`, and that no attacker can be standing on.
    fn may_be_occupied(&self, cell: Cell, check: &Check, blockable: FlightSet) -> bool {
        let Some(flight_index) = check.king.flights.iter().position(|&flight| flight == cell) else {
            return true;
        };
        // The attacking king and the checker make two. A third attacker could stand anywhere.
        let attacker_count: usize = self.attackers.iter().map(|group| group.count).sum();
        let has_spare_attacker = attacker_count > 2;
        let is_blockable = (blockable >> flight_index) & 1 == 1;
        has_spare_attacker || cell == check.checker.cell || is_blockable
    }

    /// Returns whether one move could bring about the checks of both `first` and `second` on `king`.
    /// Such a move must uncover at least one of them.
    fn may_give_double_check(
        &self,
        first: &AttackerPlacement,
        second: &AttackerPlacement,
        king: Cell,
    ) -> bool {
        let are_both_unobstructed =
            self.checks_despite(first, second.cell, king) && self.checks_despite(second, first.cell, king);
        if !are_both_unobstructed {
            return false;
        }

        let first_line = self.cells_between(first, king);
        let second_line = self.cells_between(second, king);
        // Either a third piece leaves a cell on both lines, or one checker comes from the other's line.
        first_line.iter().any(|cell| second_line.contains(cell))
            || first_line.iter().any(|&cell| self.can_come_from(second, cell, king))
            || second_line.iter().any(|&cell| self.can_come_from(first, cell, king))
    }

    /// Returns whether `attacker` can move to its cell from `from`, with only the `king` in its way.
    fn can_come_from(&self, attacker: &AttackerPlacement, from: Cell, king: Cell) -> bool {
        let piece = self.attackers[attacker.group].piece;
        let targets = reached_cells(self.variant, piece, from, any_rule, |cell| cell == king);
        targets.contains(&attacker.cell)
    }

    /// Returns whether `attacker` attacks `king` even with a piece on `obstacle`.
    fn checks_despite(&self, attacker: &AttackerPlacement, obstacle: Cell, king: Cell) -> bool {
        let piece = self.attackers[attacker.group].piece;
        let attacks = reached_cells(self.variant, piece, attacker.cell, may_capture, |cell| cell == obstacle);
        attacks.contains(&king)
    }

    /// Returns the cells that `attacker` passes on its way to `king`, on all rays that lead there.
    fn cells_between(&self, attacker: &AttackerPlacement, king: Cell) -> Vec<Cell> {
        let piece = self.attackers[attacker.group].piece;
        let mut between = Vec::new();
        let mut current_ray = Vec::new();

        for rule in &self.variant.piece(piece.kind).move_rules {
            if !may_capture(rule) {
                continue;
            }
            self.variant.walk_steps(piece, attacker.cell, rule, empty_board, |previous, step| {
                let starts_new_ray = previous.cell == attacker.cell;
                if starts_new_ray {
                    current_ray.clear();
                }
                if step.cell == king {
                    between.extend(&current_ray);
                }
                current_ray.push(step.cell);
            });
        }
        between
    }
}
