//! Which enemy pieces one piece attacks, directly or through another. The motifs are made of these attacks.
//!
//! A *motif* is the pattern of a tactic, such as a fork or a pin.

use crate::aids::{attackers_and_defenders, is_king, piece_unless_lifted, value_at_stake};
use crate::rules::{Cell, Modality, Piece, Position};

/// Returns the cells of the enemy pieces that the piece on `from` attacks. A frozen piece attacks none.
///
/// If `lifted` is given, the answer is as if the piece on that cell had been taken off the board.
pub(super) fn attacked_enemies(position: &Position, from: Cell, lifted: Option<Cell>) -> Vec<Cell> {
    let piece_on = |cell| piece_unless_lifted(position, cell, lifted);
    let Some(attacker) = piece_on(from) else {
        return Vec::new();
    };
    if position.freezer_of(from).is_some() {
        return Vec::new();
    }

    let is_enemy = |piece: Piece| piece.owner != attacker.owner && !position.is_out(piece.owner);
    let mut cells = position.variant().sight(attacker, from, Modality::Capture, piece_on);
    cells.retain(|&cell| piece_on(cell).is_some_and(is_enemy));
    cells
}

/// Returns the cells of the pieces that the piece on `front` shields from the piece on `attacker`. They are
/// on the same side as the front piece, and would be attacked if it were gone. There are none unless the
/// front piece is itself attacked.
pub(super) fn shielded_pieces(position: &Position, attacker: Cell, front: Cell) -> Vec<Cell> {
    let attacked_directly = attacked_enemies(position, attacker, None);
    if !attacked_directly.contains(&front) {
        return Vec::new();
    }

    let owner_on = |cell| position.piece_on(cell).map(|piece| piece.owner);
    let mut cells = attacked_enemies(position, attacker, Some(front));
    cells.retain(|&cell| !attacked_directly.contains(&cell) && owner_on(cell) == owner_on(front));
    cells
}

/// Returns whether an attack on `target` has to be answered: the target is a king, or is worth more than the
/// attacker, or has no defender.
pub(super) fn is_serious_attack(position: &Position, attacker: Cell, target: Cell) -> bool {
    is_king(position, target)
        || value_at_stake(position, target) > value_at_stake(position, attacker)
        || attackers_and_defenders(position, target, None).defenders.is_empty()
}
