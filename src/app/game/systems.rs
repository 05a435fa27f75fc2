//! The game plugin's two systems: one applies the commands, and the other watches the clocks.

use std::time::Instant;

use bevy::prelude::*;

use super::command::GameCommand;
use super::current::CurrentGame;
use super::feedback::Feedback;
use crate::app::dialog::Dialog;
use crate::app::notices::{NoticeAction, Notices};
use crate::app::platform::Redraw;

/// Applies this frame's commands in the order in which they were sent, and shows their feedback.
pub(super) fn run_commands(
    mut commands: MessageReader<GameCommand>,
    mut current: ResMut<CurrentGame>,
    mut notices: ResMut<Notices>,
    mut dialog: ResMut<Dialog>,
) {
    for command in commands.read() {
        let revision_before = current.revision();
        let feedback = current.apply(command.clone(), Instant::now());

        // After another change by the player, an earlier notice's Undo button would undo the wrong thing.
        let has_changed_game = current.revision() != revision_before;
        let is_from_computer = matches!(command, GameCommand::ComputerAction(..));
        if has_changed_game && !is_from_computer {
            notices.withdraw_undo();
        }

        match feedback {
            Feedback::Silent => {}
            Feedback::Notice(text) => notices.tell(text),
            Feedback::Reversible { text, reverse } => {
                let label = if matches!(reverse, GameCommand::Redo) { "Redo" } else { "Undo" };
                notices.offer(text, NoticeAction::undo(label, reverse));
            }
            Feedback::AskToReopen(rewrite) => *dialog = Dialog::Reopen(rewrite),
        }
    }
}

/// Puts a player out of the game when their time is up, and keeps the clocks on the screen ticking.
pub(super) fn watch_clocks(mut current: ResMut<CurrentGame>, mut redraw: ResMut<Redraw>) {
    let now = Instant::now();

    // A flag falls when a player's time is up. Checking through a shared borrow first keeps Bevy from
    // counting the game as changed in every frame.
    if current.session.fallen_flag(now).is_some() {
        if current.remote.is_some() {
            // The server decides whether the flag has fallen, since a move may be on its way.
            current.session.stop_clocks(now);
        } else {
            current.change_session(|session| session.check_flag(now));
        }
        redraw.request();
    }

    // The window sleeps between inputs, so it must be woken when a clock's reading changes.
    if let Some(clocks) = current.session.clocks()
        && let Some(delay) = clocks.until_next_digit(now)
    {
        redraw.wake_after(delay);
    }
}
