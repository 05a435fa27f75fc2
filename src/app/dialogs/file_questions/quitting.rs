//! The questions that come up when quitting would lose work.

use std::path::Path;

use bevy_egui::egui;

use super::prompt::{Answer, LARGE_WIDTH, NORMAL_WIDTH, answer_buttons, ask, quoted_file_name};
use crate::app::dialog::{Dialog, FilePurpose};
use crate::app::requests::FileRequest;
use crate::text::with_curly_quotes;

/// Asks whether to quit although the export to `path` is still running.
pub(super) fn ask_to_cancel_export(ctx: &egui::Context, path: &Path) -> Option<Answer> {
    ask(ctx, "An export is not finished", NORMAL_WIDTH, |ui| {
        let file_name = quoted_file_name(path);
        ui.label(format!("{file_name} is still being exported. If you quit now, it is not written."));

        answer_buttons(ui, |buttons| {
            buttons.add_primary("Go on exporting", || Answer::Cancel);
            buttons.add_destructive("Cancel it and quit", || Answer::Send(FileRequest::CancelExportAndQuit));
        })
    })
}

/// Asks whether to quit although something could not be saved. `unsaved_work` says what would be lost.
pub(super) fn ask_to_quit_unsaved(ctx: &egui::Context, unsaved_work: &str) -> Option<Answer> {
    ask(ctx, "Not everything is saved", LARGE_WIDTH, |ui| {
        ui.label(with_curly_quotes(unsaved_work));

        let save_elsewhere = || Answer::OpenDialog(Dialog::ChooseFile(FilePurpose::Save));
        answer_buttons(ui, |buttons| {
            buttons.add_primary("Try again", || Answer::Send(FileRequest::Quit));
            buttons.add_plain("Save elsewhere…", save_elsewhere);
            buttons.add_plain("Do not quit", || Answer::Cancel);
            buttons.add_destructive("Quit without saving", || Answer::QuitWithoutSaving);
        })
    })
}
