//! Recognises the motifs in which the player's first move prepares a capture that their second move makes:
//! the discovered attack, the skewer, the fork and the pin.
//!
//! The piece that the second move takes is called the *prey*. Each motif is a different reason why the prey
//! could not be saved in between.

use std::cmp::Reverse;

use super::attacks::{attacked_enemies, is_serious_attack, shielded_pieces};
use super::played_line::PlayedLine;
use super::{FoundMotif, Motif};
use crate::aids::{Pawns, captured_value, value_at_stake, wins_exchange};
use crate::rules::{Cell, Player, Position};

/// Returns the motif by which the line's first move prepares a winning capture, if there is one.
pub(super) fn find_prepared_capture(line: &PlayedLine) -> Option<FoundMotif> {
    let capture = PreparedCapture::new(line)?;
    let motif = capture
        .find_discovered_attack()
        .or_else(|| capture.find_skewer())
        .or_else(|| capture.find_fork())
        .or_else(|| capture.find_pin())?;
    Some(FoundMotif { motif, victim: capture.prey_owner })
}

/// The player's first two moves in a line, of which the second is a capture that wins material.
struct PreparedCapture<'a> {
    line: &'a PlayedLine,
    /// The position after the first move, in which the motifs are looked for.
    position: &'a Position,
    /// The cell on which the piece that made the first move has arrived.
    moved_piece: Cell,
    /// The enemy pieces that the moved piece attacks from there.
    attacked_by_moved_piece: Vec<Cell>,
    /// The cell from which the second move captures.
    capturer: Cell,
    /// The cell of the piece that the second move takes.
    prey: Cell,
    prey_owner: Player,
}

impl<'a> PreparedCapture<'a> {
    /// Returns `None` unless the player's second move wins an exchange, takes more than the first move did,
    /// and takes a piece that already stood on its cell after the first move.
    fn new(line: &'a PlayedLine) -> Option<PreparedCapture<'a>> {
        let position = line.after_first_move();
        let moved_piece = line.moved_piece_cell()?;

        let second_ply = line.own_plies().nth(1)?;
        let second_move = line.moves[second_ply];
        let before_second_move = &line.positions[second_ply];

        let capturer = second_move.from().cell()?;
        let prey = before_second_move.victim_cell(second_move);
        let prey_piece = before_second_move.captured_by(second_move)?;

        let was_already_there = position.piece_on(prey) == Some(prey_piece);
        let takes_more =
            captured_value(before_second_move, second_move) > captured_value(line.start(), line.first_move());
        if !was_already_there || !takes_more || !wins_exchange(before_second_move, second_move) {
            return None;
        }

        Some(PreparedCapture {
            line,
            position,
            moved_piece,
            attacked_by_moved_piece: attacked_enemies(position, moved_piece, None),
            capturer,
            prey,
            prey_owner: prey_piece.owner,
        })
    }

    /// Recognises a first move that opens a line for another piece, where that line helps to win the prey.
    fn find_discovered_attack(&self) -> Option<Motif> {
        let before = self.line.start();
        let vacated_cell = self.line.first_move().from().cell()?;

        for attacker in self.line.own_cells() {
            // A piece that was frozen before the move has been freed, and not uncovered.
            if attacker == self.moved_piece || before.freezer_of(attacker).is_some() {
                continue;
            }
            let attacked_before = attacked_enemies(before, attacker, None);
            let attacked_once_vacated = attacked_enemies(before, attacker, Some(vacated_cell));

            for target in attacked_enemies(self.position, attacker, None) {
                let is_discovered =
                    attacked_once_vacated.contains(&target) && !attacked_before.contains(&target);
                if is_discovered && self.discovery_wins_prey(attacker, target) {
                    return Some(Motif::DiscoveredAttack { attacker, target });
                }
            }
        }
        None
    }

    /// Returns whether the discovered attack from `attacker` on `target` is what wins the prey.
    fn discovery_wins_prey(&self, attacker: Cell, target: Cell) -> bool {
        let takes_prey_itself = attacker == self.capturer && target == self.prey;
        if takes_prey_itself {
            return true;
        }
        // Otherwise the attack has to be the greater danger, which leaves the prey to the moved piece.
        self.moved_piece_takes_prey()
            && self.value_on(target) > self.value_on(self.prey)
            && is_serious_attack(self.position, attacker, target)
    }

    /// Recognises a moved piece that drives away a piece worth at least as much as the prey behind it.
    fn find_skewer(&self) -> Option<Motif> {
        if !self.moved_piece_takes_prey() {
            return None;
        }
        for &front in &self.attacked_by_moved_piece {
            let has_to_move = self.value_on(front) >= self.value_on(self.prey)
                && is_serious_attack(self.position, self.moved_piece, front);
            if has_to_move && shielded_pieces(self.position, self.moved_piece, front).contains(&self.prey) {
                return Some(Motif::Skewer { front, back: self.prey });
            }
        }
        None
    }

    /// Recognises a moved piece that attacks both the prey and another piece worth at least as much.
    fn find_fork(&self) -> Option<Motif> {
        if !self.moved_piece_takes_prey() {
            return None;
        }

        let mut targets = self.attacked_by_moved_piece.clone();
        targets.retain(|&target| is_serious_attack(self.position, self.moved_piece, target));
        // The prey comes first, if it is among them, and the others follow from the most valuable down.
        targets.sort_by_key(|&target| (target != self.prey, Reverse(self.value_on(target))));
        let [first_target, other_target, ..] = targets[..] else {
            return None;
        };

        if first_target != self.prey || self.value_on(other_target) < self.value_on(self.prey) {
            return None;
        }
        Some(Motif::Fork(vec![other_target, self.prey]))
    }

    /// Recognises a moved piece that attacks the prey while that shields a more valuable piece.
    fn find_pin(&self) -> Option<Motif> {
        if !self.attacked_by_moved_piece.contains(&self.prey) {
            return None;
        }
        for pinner in self.line.own_cells() {
            for back in shielded_pieces(self.position, pinner, self.prey) {
                let is_worth_more = self.value_on(back) > self.value_on(self.prey);
                if is_worth_more && is_serious_attack(self.position, pinner, back) {
                    return Some(Motif::Pin { pinner, front: self.prey, back });
                }
            }
        }
        None
    }

    /// Returns whether one and the same piece makes both moves.
    fn moved_piece_takes_prey(&self) -> bool {
        self.capturer == self.moved_piece
    }

    /// Returns the value of the piece on `cell` after the first move. A king is worth more than any other.
    fn value_on(&self, cell: Cell) -> Pawns {
        value_at_stake(self.position, cell)
    }
}
