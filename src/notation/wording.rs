//! The rules' verdicts in words.

use super::{Style, cell_name, display};
use crate::rules::{
    Action, Cell, Draw, Elimination, Game, IllegalMove, Kind, NodeId, Outcome, Player, Position, Variant,
};
use crate::text::listed;

/// "the unicorn on Bb1".
pub(crate) fn describe_piece(position: &Position, cell: Cell, style: Style) -> String {
    let variant = position.variant();
    let name = position.piece_on(cell).map_or("piece", |piece| &variant.piece(piece.kind).name);
    format!("the {name} on {}", cell_name(variant, cell, style))
}

/// A clause in lower case: "that leaves the king to the unicorn on Dd5".
pub(crate) fn explain_illegal_move(position: &Position, refusal: IllegalMove, style: Style) -> String {
    let variant = position.variant();
    let name = |kind: Kind| &variant.piece(kind).name;
    let piece_on = |cell: Cell| describe_piece(position, cell, style);
    let (player, platform) = (variant.player_name(position.turn()), variant.platform_name());
    let plate_name = |plate| &variant.board.plate(plate).name;
    match refusal {
        IllegalMove::GameOver => "the game is over".into(),
        IllegalMove::NoPiece(cell) => format!("there is no piece on {}", cell_name(variant, cell, style)),
        IllegalMove::NotOnTurn(piece) => {
            format!(
                "that {} is {}'s, and it is {player}'s turn",
                name(piece.kind),
                variant.player_name(piece.owner)
            )
        }
        IllegalMove::NotItsMove(piece) => format!("the {} does not move that way", name(piece.kind)),
        IllegalMove::Blocked(cell) => format!("{} is in the way", piece_on(cell)),
        IllegalMove::Occupied(cell) => format!("{} is already there", piece_on(cell)),
        IllegalMove::MovesButCannotCapture(piece) => {
            format!("the {} cannot capture that way", name(piece.kind))
        }
        IllegalMove::CapturesButCannotMove(piece) => {
            format!("the {} goes that way only to capture", name(piece.kind))
        }
        IllegalMove::LeavesKingTo(cell) => format!("that leaves the king to {}", piece_on(cell)),
        IllegalMove::TransferBlocked(cell) => {
            format!("a piece passes on only to an empty cell, and {} is there", piece_on(cell))
        }
        IllegalMove::UnsafeBeforeTransfer(cell) => {
            format!("the king must be safe before it passes on, and {} attacks that cell", piece_on(cell))
        }
        IllegalMove::UnsafeAfterTransfer(cell) => {
            format!("once the piece has passed on, that leaves the king to {}", piece_on(cell))
        }
        IllegalMove::CastlingRightLost => "castling needs a king and a rook that have never moved".into(),
        IllegalMove::CastlingUnderAttack(cell) => {
            format!("the king cannot castle out of or through an attack by {}", piece_on(cell))
        }
        IllegalMove::NotInReserve(kind) => format!("{player} has no {} in reserve", name(kind)),
        IllegalMove::KingFirst => "the king must be placed first".into(),
        IllegalMove::PlacementChecks => "a placement may not give check".into(),
        IllegalMove::PlacementPromotes => "a pawn may not be placed where it would promote".into(),
        IllegalMove::CastlingTooEarly => {
            format!("castling is barred before move {}", variant.game_rules.castling_from)
        }
        IllegalMove::Frozen(cell) => format!("a frozen piece cannot move, and {} freezes it", piece_on(cell)),
        IllegalMove::MustCapture(cell) => {
            format!("a player who can capture must, and {} can", piece_on(cell))
        }
        IllegalMove::VacantCell(cell) => {
            format!("there is no {platform} to give the cell {}", cell_name(variant, cell, style))
        }
        IllegalMove::WithinColumn => {
            "a piece moves as seen from above, and so never straight up or down".into()
        }
        IllegalMove::NoPlatform(plate) => format!("there is no {platform} on {}", plate_name(plate)),
        IllegalMove::PlatformCrowded => format!("the {platform} moves only with at most one piece on it"),
        IllegalMove::PlatformOf(mover) => format!(
            "that {platform} is {}'s to move: it goes with its passenger's side, or with its owner if empty",
            variant.player_name(mover)
        ),
        IllegalMove::PlatformOutOfReach(plate) => {
            let plates = variant.platform_moves(plate).iter().map(|&to| plate_name(to).clone());
            match listed(plates, "or") {
                plates if plates.is_empty() => format!("the {platform} cannot leave {}", plate_name(plate)),
                plates => format!("from {} the {platform} goes only to {plates}", plate_name(plate)),
            }
        }
        IllegalMove::PlateTaken(plate) => format!("another {platform} is already on {}", plate_name(plate)),
        IllegalMove::PlatformBackward => format!("the {platform} may go backward only when it is empty"),
    }
}

/// "White wins: Black is mated".
pub(crate) fn describe_outcome(outcome: Outcome, variant: &Variant) -> String {
    let (headline, reason) = outcome_in_words(outcome, variant, |player| variant.player_name(player).into());
    format!("{headline}: {reason}")
}

/// How the game has ended at a node, if it has, as a headline and a reason.
pub(crate) fn describe_ending(
    game: &Game,
    node: NodeId,
    name: impl Fn(Player) -> String,
) -> Option<(String, String)> {
    let outcome = game.outcome_at(node)?;
    let (headline, reason) = outcome_in_words(outcome, game.variant(), name);
    let is_award = matches!(game.action(node), Some(Action::Award(_)));
    let is_on_time = matches!(outcome, Outcome::Win { elimination: Elimination::OutOfTime, .. });
    if is_award && !is_on_time {
        return Some((headline, "the recorded result".into()));
    }
    Some((headline, reason))
}

fn outcome_in_words(
    outcome: Outcome,
    variant: &Variant,
    name: impl Fn(Player) -> String,
) -> (String, String) {
    let reason = match outcome {
        Outcome::Win { winner, loser, elimination } => {
            let by = elimination.by().filter(|&by| by != winner).map(|by| format!(" by {}", name(by)));
            let fate = match elimination {
                Elimination::Extinct { kind, .. } if variant.sole_vital_kind().is_some() => {
                    &format!("'s {} is taken", variant.piece(kind).name)
                }
                Elimination::Extinct { kind, .. } => &format!(" has no {} left", variant.piece(kind).name),
                Elimination::Mated { .. } => " is mated",
                Elimination::KingTaken { .. } => "'s king is taken",
                Elimination::WipedOut => " has no pieces left",
                Elimination::Resigned => " resigns",
                Elimination::OutOfTime => " is out of time",
            };
            return (name(winner) + " wins", name(loser) + fate + &by.unwrap_or_default());
        }
        Outcome::Draw(Draw::Stalemate) => "stalemate",
        Outcome::Draw(Draw::Repetition) => "third repetition of the position",
        Outcome::Draw(Draw::FiftyMoves) if variant.players().len() > 2 => {
            "fifty rounds without a capture or a pawn move"
        }
        Outcome::Draw(Draw::FiftyMoves) => "fifty moves without a capture or a pawn move",
        Outcome::Draw(Draw::BareKings) => "bare kings",
        Outcome::Draw(Draw::Agreement) => "agreed by the players",
        Outcome::Draw(Draw::OutOfTime { flagged, opponent }) => {
            &format!("{} is out of time, but {} cannot mate", name(flagged), name(opponent))
        }
    };
    ("Draw".into(), reason.into())
}

/// A move in display form, or an event in words. `before` is the position that it was made in.
pub(crate) fn describe_action(before: &Position, action: Action, style: Style) -> String {
    let name = |player| before.variant().player_name(player);
    match action {
        Action::Move(played) => display(before, &played, style),
        Action::Retire(player, Elimination::OutOfTime) => format!("{} is out of time", name(player)),
        Action::Retire(player, _) => format!("{} resigns", name(player)),
        Action::NullMove(player, _) => format!("{} passes", name(player)),
        Action::AgreeDraw => "Draw agreed".into(),
        Action::Award(player) => format!("{} wins", name(player)),
    }
}

/// What led to a node, with its number if it is a move: "12… Q Dc5–b4". The cursor stays.
pub(crate) fn describe_node(game: &mut Game, node: NodeId, style: Style) -> String {
    let (Some(action), Some(parent)) = (game.action(node), game.parent(node)) else { return String::new() };
    let number = match action {
        Action::Move(played) if played.player == game.variant().order[0] => {
            format!("{}. ", played.round)
        }
        Action::Move(played) => format!("{}… ", played.round),
        _ => String::new(),
    };
    number + &describe_action(&game.position_at(parent), action, style)
}

/// How the game stands at its cursor: its end, or whose turn it is.
pub(crate) fn describe_state(game: &Game) -> String {
    let position = game.position();
    let turn = position.turn();
    match describe_ending(game, game.current(), |player| game.variant().player_name(player).into()) {
        Some((headline, reason)) => format!("{headline}: {reason}"),
        None if position.must_capture() => {
            format!("{} to move, and must capture", game.variant().player_name(turn))
        }
        None if position.in_check(turn) => format!("{} to move, in check", game.variant().player_name(turn)),
        None => format!("{} to move", game.variant().player_name(turn)),
    }
}
