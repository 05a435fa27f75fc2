//! What a series of captures on one cell wins: static exchange evaluation.
//!
//! Each side captures with its least valuable piece, and stops as soon as going on would lose. So a rook
//! that could take a guarded pawn wins nothing, while a rook that takes a guarded queen wins the difference.
//!
//! The captures are legal moves, played out on copies of the position, so a pinned piece cannot take part.

use super::material::{Pawns, captured_value, piece_value};
use super::moves::position_after;
use crate::rules::{Cell, Move, Piece, Player, Position, Scope};

/// A capture that wins material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Threat {
    /// The cell of the piece that captures first.
    pub attacker: Cell,
    /// The cell of the piece that it takes.
    pub victim: Cell,
    /// What the attacker's side has won when the exchange is over. It is always positive.
    pub gain: Pawns,
}

/// Returns the most that the player to move can win by an exchange on any one cell.
pub(crate) fn best_exchange_gain(position: &Position) -> Pawns {
    let captures = legal_captures(position);
    let mut best_gain = Pawns::ZERO;
    for &capture in &captures {
        let victim = position.victim_cell(capture);
        if let Some(threat) = evaluate_exchange(position, &captures, victim) {
            best_gain = best_gain.max(threat.gain);
        }
    }
    best_gain
}

/// Returns whether a capture wins material, however the opponents take back.
pub(crate) fn wins_exchange(position: &Position, capture: Move) -> bool {
    let after_capture = position_after(position, capture);
    let recapture = strongest_capture_against(&after_capture, position.turn(), capture.to());
    let lost_in_return = recapture.map_or(Pawns::ZERO, |threat| threat.gain);
    captured_value(position, capture) > lost_in_return
}

/// Returns the cells of the player's pieces that could legally take the piece on `victim`, if it were that
/// player's turn.
pub(crate) fn legal_capturers(position: &Position, player: Player, victim: Cell) -> Vec<Cell> {
    let their_turn = position.with_turn(player);
    legal_captures(&their_turn)
        .into_iter()
        .filter(|&capture| their_turn.victim_cell(capture) == victim)
        .filter_map(|capture| capture.from().cell())
        .collect()
}

/// Returns the exchange on `victim` that wins the most for any opponent of `player`, or `None` if none wins.
pub(super) fn strongest_capture_against(position: &Position, player: Player, victim: Cell) -> Option<Threat> {
    let opponents = position.remaining_players().filter(|&opponent| opponent != player);
    opponents
        .filter_map(|opponent| evaluate_exchange_for(position, opponent, victim))
        .max_by_key(|threat| threat.gain)
}

/// Plays out the exchange on `victim`, and returns it as a threat if the player to move wins material.
///
/// `captures` are the [`legal_captures`] of the position, which a caller can reuse for many victims.
pub(super) fn evaluate_exchange(position: &Position, captures: &[Move], victim: Cell) -> Option<Threat> {
    let capture = least_valuable_capture(position, captures, victim)?;
    let attacker = capture.from().cell()?;
    let defender = position.captured_by(capture)?.owner;

    let after_capture = position_after(position, capture);
    let recapture = evaluate_exchange_for(&after_capture, defender, capture.to());
    let lost_in_return = recapture.map_or(Pawns::ZERO, |threat| threat.gain);

    let gain = captured_value(position, capture) - lost_in_return;
    if gain <= Pawns::ZERO {
        return None;
    }
    Some(Threat { attacker, victim, gain })
}

/// Plays out the exchange on `victim` as if it were `player`'s turn, and returns it if that player wins
/// material.
fn evaluate_exchange_for(position: &Position, player: Player, victim: Cell) -> Option<Threat> {
    let their_turn = position.with_turn(player);
    let captures = legal_captures(&their_turn);
    evaluate_exchange(&their_turn, &captures, victim)
}

/// Returns the legal captures of the player to move.
///
/// Captures of a king are left out. They can appear when the turn has been handed to another player.
pub(super) fn legal_captures(position: &Position) -> Vec<Move> {
    let is_royal = |piece: Piece| position.variant().piece(piece.kind).is_royal;

    let mut moves = Vec::new();
    position.push_legal_moves(Scope::Tactical, &mut moves);
    moves.retain(|&mv| position.captured_by(mv).is_some_and(|victim| !is_royal(victim)));
    moves
}

/// Returns the capture of `victim` by the least valuable piece. The king comes last, whatever its value.
fn least_valuable_capture(position: &Position, captures: &[Move], victim: Cell) -> Option<Move> {
    let variant = position.variant();
    let captures_of_victim =
        captures.iter().copied().filter(|&capture| position.victim_cell(capture) == victim);

    captures_of_victim.min_by_key(|capture| {
        let capturer = position.moving_piece(capture.from())?;
        let is_royal = variant.piece(capturer.kind).is_royal;
        Some((is_royal, piece_value(variant, capturer.kind)))
    })
}
