//! The rules' verdicts in words.

use super::{Style, cell_name};
use crate::rules::{Action, Cell, Draw, Exit, Game, Kind, Outcome, Position, Refusal};

/// "the unicorn on Bb1".
pub(crate) fn describe_piece(position: &Position, cell: Cell, style: Style) -> String {
    let variant = position.variant();
    let name = position.piece_on(cell).map_or("piece", |piece| &variant.piece(piece.kind).name);
    format!("the {name} on {}", cell_name(variant, cell, style))
}

/// A clause in lower case: "that leaves the king to the unicorn on Dd5".
pub(crate) fn explain_refusal(position: &Position, refusal: Refusal, style: Style) -> String {
    let variant = position.variant();
    let name = |kind: Kind| &variant.piece(kind).name;
    let piece_on = |cell: Cell| describe_piece(position, cell, style);
    let player = position.turn().name();
    match refusal {
        Refusal::GameOver => "the game is over".into(),
        Refusal::NoPiece(cell) => format!("there is no piece on {}", cell_name(variant, cell, style)),
        Refusal::NotOnTurn(piece) => {
            format!("that {} is {}'s, and it is {player}'s turn", name(piece.kind), piece.owner.name())
        }
        Refusal::NotItsMove(piece) => format!("the {} does not move that way", name(piece.kind)),
        Refusal::Blocked(cell) => format!("{} is in the way", piece_on(cell)),
        Refusal::Occupied(cell) => format!("{} is already there", piece_on(cell)),
        Refusal::MovesButCannotCapture(piece) => format!("the {} cannot capture that way", name(piece.kind)),
        Refusal::CapturesButCannotMove(piece) => {
            format!("the {} goes that way only to capture", name(piece.kind))
        }
        Refusal::LeavesKingTo(cell) => format!("that leaves the king to {}", piece_on(cell)),
        Refusal::CastlingRightLost => "castling needs a king and a rook that have never moved".into(),
        Refusal::CastlingUnderAttack(cell) => {
            format!("the king cannot castle out of or through an attack by {}", piece_on(cell))
        }
        Refusal::NotInReserve(kind) => format!("{player} has no {} in reserve", name(kind)),
        Refusal::KingFirst => "the king must be placed first".into(),
        Refusal::PlacementChecks => "a placement may not give check".into(),
        Refusal::PlacementPromotes => "a pawn may not be placed where it would promote".into(),
    }
}

/// "White wins: Black is mated".
pub(crate) fn describe_outcome(outcome: Outcome, players: usize) -> String {
    let reason = match outcome {
        Outcome::Win { winner, loser, exit } => {
            let by = exit.by().filter(|&by| by != winner).map(|by| format!(" by {}", by.name()));
            let fate = match exit {
                Exit::Mated { .. } => " is mated",
                Exit::KingTaken { .. } => "'s king is taken",
                Exit::WipedOut => " has no pieces left",
                Exit::Resigned => " resigns",
                Exit::OutOfTime => " is out of time",
            };
            return format!("{} wins: {}{fate}{}", winner.name(), loser.name(), by.unwrap_or_default());
        }
        Outcome::Draw(Draw::Stalemate) => "stalemate",
        Outcome::Draw(Draw::Repetition) => "third repetition of the position",
        Outcome::Draw(Draw::FiftyMoves) if players > 2 => "fifty rounds without a capture or a pawn move",
        Outcome::Draw(Draw::FiftyMoves) => "fifty moves without a capture or a pawn move",
        Outcome::Draw(Draw::BareKings) => "bare kings",
        Outcome::Draw(Draw::Agreement) => "agreed by the players",
    };
    format!("Draw: {reason}")
}

/// How the game stands at its cursor: its end, or whose turn it is.
pub(crate) fn describe_state(game: &Game) -> String {
    let position = game.position();
    let turn = position.turn();
    match (game.outcome(), game.action(game.current())) {
        (Some(_), Some(Action::Award(winner))) => format!("{} wins: the recorded result", winner.name()),
        (Some(outcome), _) => describe_outcome(outcome, game.variant().players().len()),
        (None, _) if position.in_check(turn) => format!("{} to move, in check", turn.name()),
        (None, _) => format!("{} to move", turn.name()),
    }
}
