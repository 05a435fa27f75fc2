//! Applying the commands in order, and watching the clocks.

use std::time::Instant;

use bevy::prelude::*;

use super::command::{Feedback, GameCommand};
use super::current::CurrentGame;
use crate::app::dialog::Dialog;
use crate::app::notices::{NoticeAction, Notices};
use crate::app::platform::Redraw;

pub(crate) fn watch_clocks(mut current: ResMut<CurrentGame>, mut redraw: ResMut<Redraw>) {
    let now = Instant::now();
    if current.session.fallen_flag(now).is_some() {
        current.change(|session| session.check_flag(now));
        redraw.request();
    }
    if let Some(delay) = current.session.clocks().and_then(|clocks| clocks.until_next_digit(now)) {
        redraw.wake_after(delay);
    }
}

pub(crate) fn run_commands(
    mut commands: MessageReader<GameCommand>,
    mut current: ResMut<CurrentGame>,
    (mut notices, mut dialog): (ResMut<Notices>, ResMut<Dialog>),
) {
    for command in commands.read() {
        let revision = current.revision();
        let feedback = current.apply(command.clone(), Instant::now());
        // An offer to undo would now undo something else.
        if current.revision() != revision && !matches!(command, GameCommand::Reply(..)) {
            notices.withdraw_undo();
        }
        match feedback {
            Feedback::None => {}
            Feedback::Tell(text) => notices.tell(text),
            Feedback::Undoable(text, reverse) => {
                let label = if matches!(reverse, GameCommand::Redo) { "Redo" } else { "Undo" };
                notices.offer(text, NoticeAction::undo(label, reverse));
            }
            Feedback::Confirm(rewrite) => *dialog = Dialog::Reopen(rewrite),
        }
    }
}
