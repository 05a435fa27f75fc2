//! The commands for *events*: whatever happens in a game besides its moves.
//!
//! PGN itself records only a game's final result. These commands can also stand in a variation, or in a game
//! of three that goes on without one of its players.

use crate::notation::names::{is_blank, skip_blanks, strip_prefix_any_case};
use crate::rules::{Action, Elimination, Player};

/// A command that stands for an event.
#[derive(Clone, Copy)]
pub(super) enum EventCommand {
    /// `[%draw]`: the players agree to a draw.
    Draw,
    /// `[%out Red resigns]` or `[%out Red time]`: a player resigns or runs out of time.
    Out,
    /// `[%wins White]`: a player wins, and the record gives no reason.
    Wins,
}

impl EventCommand {
    /// Returns the event command of this name, or `None` if the command is no event.
    pub(super) fn recognise(name: &str, arguments: &str) -> Option<EventCommand> {
        match name.to_ascii_lowercase().as_str() {
            // With arguments, `[%draw arrow,e2,e4]` is Scid's command for drawing on the board.
            "draw" if arguments.chars().all(is_blank) => Some(EventCommand::Draw),
            "out" => Some(EventCommand::Out),
            "wins" => Some(EventCommand::Wins),
            _ => None,
        }
    }

    /// Returns the event that the command describes with these arguments, or else what it expects of them.
    pub(super) fn read_arguments(self, arguments: &str) -> Result<Action, String> {
        match self {
            EventCommand::Draw => Ok(Action::AgreeDraw),
            EventCommand::Out => match read_retirement(arguments) {
                Some(retirement) => Ok(retirement),
                None => {
                    Err("expected a player and a reason: `[%out Red resigns]` or `[%out Red time]`".into())
                }
            },
            EventCommand::Wins => match read_player(arguments) {
                Some((winner, _rest)) => Ok(Action::Award(winner)),
                None => Err("expected a player: `[%wins White]`".into()),
            },
        }
    }
}

/// Reads a player and the reason why they are out of the game, such as `Red resigns` or `Red lost on time`.
fn read_retirement(arguments: &str) -> Option<Action> {
    let (player, reason) = read_player(arguments)?;
    let reason = reason.to_lowercase();

    if reason.contains("time") || reason.contains("flag") {
        Some(Action::Retire(player, Elimination::OutOfTime))
    } else if reason.contains("leaving") {
        Some(Action::Retire(player, Elimination::Left))
    } else if reason.contains("resign") {
        Some(Action::Retire(player, Elimination::Resigned))
    } else {
        None
    }
}

/// Reads the player's name with which the arguments begin. Returns the player and the text after the name.
fn read_player(arguments: &str) -> Option<(Player, &str)> {
    let from_name = skip_blanks(arguments);
    for player in Player::ALL {
        if let Some(rest) = strip_prefix_any_case(from_name, player.name()) {
            return Some((player, rest));
        }
    }
    None
}

/// Returns the comment that stands for an event, such as `{[%draw]}`, or `None` if the action is a move.
pub(in crate::notation) fn write_event(action: Action) -> Option<String> {
    let command = match action {
        Action::Move(_) | Action::NullMove(..) => return None,
        Action::Retire(player, Elimination::OutOfTime) => format!("[%out {} time]", player.name()),
        // A program that knows no leaving reads this as a resignation, and so has the same result.
        Action::Retire(player, Elimination::Left) => format!("[%out {} resigns by leaving]", player.name()),
        Action::Retire(player, _) => format!("[%out {} resigns]", player.name()),
        Action::AgreeDraw => "[%draw]".to_owned(),
        Action::Award(winner) => format!("[%wins {}]", winner.name()),
    };
    Some(format!("{{{command}}}"))
}
