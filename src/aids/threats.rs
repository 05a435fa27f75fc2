//! The pieces that an opponent could win by an exchange: as the position stands, or after a move.

use std::cmp::Reverse;

use super::exchange::{Threat, evaluate_exchange, legal_captures, strongest_capture_against};
use super::material::captured_value;
use super::moves::position_after;
use crate::rules::{Move, Player, Position};

/// Returns a threat for each of the player's pieces that an opponent could win if it were their turn.
///
/// There are none while the player is in check: no piece could take back then, and the check comes first.
pub(crate) fn threats_against(position: &Position, player: Player) -> Vec<Threat> {
    if position.in_check(player) {
        return Vec::new();
    }

    let mut found = Vec::new();
    for opponent in position.remaining_players().filter(|&opponent| opponent != player) {
        let their_turn = position.with_turn(opponent);
        let captures = legal_captures(&their_turn);
        for (cell, piece) in position.pieces() {
            if piece.owner == player
                && let Some(threat) = evaluate_exchange(&their_turn, &captures, cell)
            {
                found.push(threat);
            }
        }
    }

    // Two opponents may threaten the same piece. Only the greater threat is kept.
    found.sort_by_key(|threat| (threat.victim, Reverse(threat.gain)));
    found.dedup_by_key(|threat| threat.victim);
    found
}

/// Returns how an opponent could win the piece that makes `mv`, for more than the move itself captures.
///
/// Returns `None` if the move is safe, or if it decides the game.
pub(crate) fn find_hazard(position: &Position, mv: Move) -> Option<Threat> {
    let after_move = position_after(position, mv);
    let threat = strongest_capture_against(&after_move, position.turn(), mv.to())?;

    let loses_material = threat.gain > captured_value(position, mv);
    if !loses_material || after_move.outcome_by_elimination().is_some() {
        return None;
    }
    Some(threat)
}
