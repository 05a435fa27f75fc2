//! The system that asks whichever question about a file is open, and acts on the player's answer.

use bevy::prelude::{AppExit, MessageWriter, Res, ResMut};
use bevy_egui::egui;

use super::prompt::Answer;
use super::{opening, quitting, saving};
use crate::app::dialog::Dialog;
use crate::app::requests::{FileRequest, SaveSubject};
use crate::app::widgets::Docking;
use crate::library::SaveTarget;

/// Shows the open dialog if it is a question about a file, and acts on the answer once there is one.
pub(crate) fn show(
    docking: Res<Docking>,
    mut dialog: ResMut<Dialog>,
    mut requests: MessageWriter<FileRequest>,
    mut exit: MessageWriter<AppExit>,
) {
    let Some(answer) = ask_open_question(&docking.ctx, &dialog) else {
        return;
    };

    *dialog = dialog_to_return_to(&dialog);
    match answer {
        Answer::Cancel => {}
        Answer::Send(request) => {
            requests.write(request);
        }
        Answer::OpenDialog(next_dialog) => *dialog = next_dialog,
        Answer::QuitWithoutSaving => {
            exit.write(AppExit::Success);
        }
    }
}

/// Draws the question that `dialog` stands for, and returns the answer that was given in this frame.
/// Returns `None` if there is no answer yet, or if `dialog` is not a question about a file.
fn ask_open_question(ctx: &egui::Context, dialog: &Dialog) -> Option<Answer> {
    match dialog {
        Dialog::Unreadable(reason, readable_part) => {
            opening::report_unreadable_game(ctx, reason, readable_part.as_deref())
        }
        Dialog::LetterDiffers(difference, letter) => opening::ask_to_follow_letter(ctx, difference, letter),
        Dialog::Occupied { save, target: SaveTarget::Games(game_count), is_replacing: false } => {
            saving::ask_to_add(ctx, save, *game_count)
        }
        Dialog::Occupied { save, target, .. } => saving::ask_to_replace(ctx, save, target),
        Dialog::ConvertToUtf8 { save, placement, obstacle } => {
            saving::ask_to_convert(ctx, save, placement, *obstacle)
        }
        Dialog::QuitDuringExport(path) => quitting::ask_to_cancel_export(ctx, path),
        Dialog::Unsaved(unsaved_work) => quitting::ask_to_quit_unsaved(ctx, unsaved_work),
        _ => None,
    }
}

/// Returns the dialog that is shown once `question` has been answered.
///
/// An export of listed games was started from the game browser, so its questions lead back there.
fn dialog_to_return_to(question: &Dialog) -> Dialog {
    let save = match question {
        Dialog::Occupied { save, .. } | Dialog::ConvertToUtf8 { save, .. } => save,
        _ => return Dialog::None,
    };
    match save.subject {
        SaveSubject::Entries(_) => Dialog::Browser,
        SaveSubject::CurrentGame(_) => Dialog::None,
    }
}
