//! What the player is told after a command has been applied to the game, or refused.

use super::command::GameCommand;
use crate::session::{Rejected, Rewrite};
use crate::text::capitalised;

/// The app's response to a [`GameCommand`], beyond the change to the game itself.
pub(super) enum Feedback {
    /// There is nothing to say.
    Silent,
    /// Shows a notice with this text.
    Notice(String),
    /// Shows a notice with a button that sends the command `reverse`.
    Reversible { text: &'static str, reverse: GameCommand },
    /// Asks the player to confirm a rewrite, because it would change a finished game.
    AskToReopen(Rewrite),
}

impl Feedback {
    /// Returns the feedback for a change that needs no comment when it succeeds.
    pub(super) fn for_result(result: Result<(), Rejected>) -> Feedback {
        match result {
            Ok(()) => Feedback::Silent,
            Err(reason) => Feedback::for_rejection(reason),
        }
    }

    /// Returns the feedback for a change that the session has refused.
    pub(super) fn for_rejection(reason: Rejected) -> Feedback {
        match reason {
            Rejected::TooLarge(_) => Feedback::Notice(capitalised(&format!("{reason}."))),
            // The other reasons mean that the game moved on before a click or a search result arrived,
            // which is not worth a notice.
            _ => Feedback::Silent,
        }
    }
}
