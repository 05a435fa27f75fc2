//! Says what was done at each step of a game, and how the game stands.

use super::outcome::describe_ending;
use crate::notation::write_move::{NotationStyle, display_text};
use crate::rules::{Action, Elimination, Game, NodeId, Player, Position};

/// Says how the game stands at its cursor: how it has ended, or whose turn it is.
///
/// For example, "Draw: stalemate" or "Black to move, in check".
pub(crate) fn describe_state(game: &Game) -> String {
    let player_name = |player: Player| game.variant().player_name(player).to_owned();
    if let Some(ending) = describe_ending(game, game.current(), player_name) {
        return ending.to_string();
    }

    let position = game.position();
    let player = game.variant().player_name(position.turn());
    if position.must_capture() {
        format!("{player} to move, and must capture")
    } else if position.in_check(position.turn()) {
        format!("{player} to move, in check")
    } else {
        format!("{player} to move")
    }
}

/// Describes the action that led to `node`, with its number if it is a move: "12… Q Dc5–b4".
///
/// The root of the game has no action, and gives an empty text. The game is borrowed mutably only to
/// walk to the node and back, so its cursor ends where it was.
pub(crate) fn describe_node(game: &mut Game, node: NodeId, style: NotationStyle) -> String {
    let Some(action) = game.action(node) else { return String::new() };
    let Some(parent) = game.parent(node) else { return String::new() };
    let description = describe_action(&game.position_at(parent), action, style);

    let Action::Move(played) = action else { return description };
    let opens_round = played.player == game.variant().turn_order[0];
    let dots = if opens_round { "." } else { "…" };
    format!("{}{dots} {description}", played.round)
}

/// Writes a move in display form, or any other action in words, such as "Black resigns".
///
/// `before` is the position in which the action was taken.
pub(crate) fn describe_action(before: &Position, action: Action, style: NotationStyle) -> String {
    let player_name = |player: Player| before.variant().player_name(player);
    match action {
        Action::Move(played) => display_text(before, &played, style),
        Action::Retire(player, Elimination::OutOfTime) => format!("{} is out of time", player_name(player)),
        Action::Retire(player, Elimination::Left) => format!("{} has left the game", player_name(player)),
        Action::Retire(player, _) => format!("{} resigns", player_name(player)),
        Action::NullMove(player, _) => format!("{} passes", player_name(player)),
        Action::AgreeDraw => "Draw agreed".into(),
        Action::Award(player) => format!("{} wins", player_name(player)),
    }
}
