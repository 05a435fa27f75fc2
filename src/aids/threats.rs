//! What can be won by capturing: static exchange evaluation over legal moves, so that pins count.

use crate::rules::{Cell, Move, Player, Position, Scope};

/// A capture that wins material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Threat {
    pub attacker: Cell,
    pub victim: Cell,
    pub gain: i32,
}

/// Those of the player on turn. A king is never taken.
fn captures(position: &Position) -> Vec<Move> {
    let mut moves = Vec::new();
    position.push_legal_moves(Scope::Tactical, &mut moves);
    moves.retain(|&mv| {
        position.captured_by(mv).is_some_and(|victim| !position.variant().piece(victim.kind).royal)
    });
    moves
}

pub(crate) fn value_taken(position: &Position, mv: Move) -> i32 {
    position.captured_by(mv).map_or(0, |victim| position.variant().piece(victim.kind).value.into())
}

/// The player on turn takes on `victim` with his cheapest piece, and both go on for as long as it pays.
fn exchange(position: &Position, captures: &[Move], victim: Cell) -> Option<Threat> {
    let price = |mv: &&Move| {
        let taker = position.mover(mv.from()).map(|piece| position.variant().piece(piece.kind));
        taker.map(|taker| (taker.royal, taker.value))
    };
    let &mv = captures.iter().filter(|&&mv| position.victim_cell(mv) == victim).min_by_key(price)?;
    let owner = position.captured_by(mv)?.owner;
    let gain = value_taken(position, mv)
        - reply(&after(position, mv), owner, mv.to()).map_or(0, |threat| threat.gain);
    Some(Threat { attacker: mv.from().cell()?, victim, gain }).filter(|_| gain > 0)
}

/// The most that the player on turn can win by captures on one cell.
pub(crate) fn best_exchange(position: &Position) -> i32 {
    let captures = captures(position);
    let gain = |&mv: &Move| Some(exchange(position, &captures, position.victim_cell(mv))?.gain);
    captures.iter().filter_map(gain).max().unwrap_or(0)
}

/// Those who could legally take the piece on a cell, if it were this player's turn.
pub(crate) fn takers(position: &Position, by: Player, victim: Cell) -> Vec<Cell> {
    let view = position.with_turn(by);
    let moves = captures(&view).into_iter().filter(|&mv| view.victim_cell(mv) == victim);
    moves.filter_map(|mv| mv.from().cell()).collect()
}

fn reply(position: &Position, by: Player, victim: Cell) -> Option<Threat> {
    let view = position.with_turn(by);
    exchange(&view, &captures(&view), victim)
}

pub(crate) fn after(position: &Position, mv: Move) -> Position {
    let mut after = position.clone();
    after.play_unchecked(mv);
    after
}

/// Against the player's pieces, one for each that an opponent could win if it were his turn.
/// There are none while he is in check: nobody could take back then, and the check comes first.
pub(crate) fn threats(position: &Position, player: Player) -> Vec<Threat> {
    if position.in_check(player) {
        return Vec::new();
    }
    let mut threats = Vec::new();
    for opponent in position.players_in().filter(|&opponent| opponent != player) {
        let view = position.with_turn(opponent);
        let captures = captures(&view);
        let own = position.pieces().filter(|(_, piece)| piece.owner == player);
        threats.extend(own.filter_map(|(cell, _)| exchange(&view, &captures, cell)));
    }
    threats.sort_by_key(|threat| (threat.victim, -threat.gain));
    threats.dedup_by_key(|threat| threat.victim);
    threats
}

/// How the piece that makes this move could then be won, for more than the move takes.
pub(crate) fn hazard(position: &Position, mv: Move) -> Option<Threat> {
    let after = after(position, mv);
    let opponents = after.players_in().filter(|&opponent| opponent != position.turn());
    let worst =
        opponents.filter_map(|opponent| reply(&after, opponent, mv.to())).max_by_key(|threat| threat.gain);
    worst.filter(|threat| threat.gain > value_taken(position, mv) && after.decision().is_none())
}

/// Whether a capture wins material, however the others take back.
pub(crate) fn wins_exchange(position: &Position, mv: Move) -> bool {
    let after = after(position, mv);
    let opponents = after.players_in().filter(|&opponent| opponent != position.turn());
    let lost = opponents.filter_map(|opponent| Some(reply(&after, opponent, mv.to())?.gain)).max();
    value_taken(position, mv) > lost.unwrap_or(0)
}
