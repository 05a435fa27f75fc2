//! The questions that come up when games are saved to a file that already exists.
//!
//! If the file holds games, the player is first offered to add to them, and replacing them takes a second
//! question. A file that holds anything else can only be replaced.

use bevy_egui::egui::{self, RichText, Ui};

use super::prompt::{Answer, NORMAL_WIDTH, answer_buttons, ask, quoted_file_name};
use crate::app::dialog::{Dialog, FilePurpose};
use crate::app::requests::{FileRequest, Save, SaveSubject};
use crate::app::widgets::{ThemeColours, note};
use crate::library::{EncodingChange, Placement, SaveTarget};
use crate::text::Unencodable;
use crate::text::counted;

/// Asks whether to add the games of `save` to a file that already holds `game_count` games.
pub(super) fn ask_to_add(ctx: &egui::Context, save: &Save, game_count: usize) -> Option<Answer> {
    ask(ctx, "Add to this file?", NORMAL_WIDTH, |ui| {
        let file_name = quoted_file_name(&save.path);
        let old_games = counted(game_count, "game");
        let new_games = describe_games_to_save(save);
        let reassurance = if game_count == 1 { "It stays as it is" } else { "They stay as they are" };
        ui.label(format!("{file_name} holds {old_games}. {reassurance} if you add {new_games} at the end."));

        let add_games = || write_answer(save, Placement::Add, EncodingChange::Refused);
        answer_buttons(ui, |buttons| {
            buttons.add_primary(&format!("Add {new_games}"), add_games);
            buttons.add_plain("Replace the file…", || confirm_replacing_answer(save, game_count));
            buttons.add_plain("Cancel", || Answer::Cancel);
        })
    })
}

/// Asks whether to replace a file, and says what that would destroy. `target` is what the file holds.
pub(super) fn ask_to_replace(ctx: &egui::Context, save: &Save, target: &SaveTarget) -> Option<Answer> {
    let title = match target {
        SaveTarget::Unreadable { .. } => "This file cannot be read",
        _ => "Replace this file?",
    };
    ask(ctx, title, NORMAL_WIDTH, |ui| match target {
        SaveTarget::Games(game_count) => warn_of_replacing_games(ui, save, *game_count),
        SaveTarget::Unreadable { reason, bytes } => warn_of_replacing_unreadable(ui, save, reason, *bytes),
        // Nothing could be lost, so there is nothing to ask.
        SaveTarget::Free => Some(Answer::Cancel),
    })
}

/// Shows the warning and the buttons for replacing a file that holds `game_count` games.
fn warn_of_replacing_games(ui: &mut Ui, save: &Save, game_count: usize) -> Option<Answer> {
    let file_name = quoted_file_name(&save.path);
    let old_games = counted(game_count, "game");
    show_warning(ui, format!("Replacing {file_name} destroys the {old_games} in it, and cannot be undone."));
    show_replace_buttons(ui, save, &format!("Replace {old_games}"))
}

/// Shows the warning and the buttons for replacing a file that, for `reason`, cannot be read as games.
fn warn_of_replacing_unreadable(ui: &mut Ui, save: &Save, reason: &str, bytes: u64) -> Option<Answer> {
    let file_name = quoted_file_name(&save.path);
    ui.label(format!("Nothing can be added to {file_name}: {reason}."));

    let size = describe_file_size(bytes);
    let warning = format!("Replacing it destroys all that it holds, {size}, games included if it has any.");
    show_warning(ui, warning);
    show_replace_buttons(ui, save, "Destroy and replace")
}

/// Shows a sentence in the colour of danger.
fn show_warning(ui: &mut Ui, warning: String) {
    ui.label(RichText::new(warning).color(ThemeColours::of(ui.ctx()).danger));
}

/// Shows the buttons of the question about replacing a file. The harmless answer is the highlighted one.
fn show_replace_buttons(ui: &mut Ui, save: &Save, replace_label: &str) -> Option<Answer> {
    let replace_file = || write_answer(save, Placement::Replace, EncodingChange::Refused);
    answer_buttons(ui, |buttons| {
        buttons.add_primary("Choose another name…", || another_name_answer(save));
        buttons.add_plain("Cancel", || Answer::Cancel);
        buttons.add_destructive(replace_label, replace_file);
    })
}

/// Asks whether to convert a file to UTF-8, because its own encoding lacks a character that is to be saved.
pub(super) fn ask_to_convert(
    ctx: &egui::Context,
    save: &Save,
    placement: &Placement,
    obstacle: Unencodable,
) -> Option<Answer> {
    ask(ctx, "Convert this file to UTF-8?", NORMAL_WIDTH, |ui| {
        let file_name = quoted_file_name(&save.path);
        let encoding = obstacle.encoding.name();
        let character = obstacle.character;
        ui.label(format!(
            "{file_name} is in the encoding {encoding}, which has no “{character}”. \
             Nothing has been saved yet."
        ));
        note(
            ui,
            "UTF-8 holds every letter. \
             The file's games keep their text, but some older chess programs show it wrongly.",
        );

        let convert_and_save = || write_answer(save, placement.clone(), EncodingChange::ToUtf8);
        answer_buttons(ui, |buttons| {
            buttons.add_primary("Convert and save", convert_and_save);
            buttons.add_plain("Choose another name…", || another_name_answer(save));
            buttons.add_plain("Cancel", || Answer::Cancel);
        })
    })
}

/// Returns the answer that goes ahead and writes the file.
fn write_answer(save: &Save, placement: Placement, encoding_change: EncodingChange) -> Answer {
    Answer::Send(FileRequest::Write(save.clone(), placement, encoding_change))
}

/// Returns the answer that leads on to the question about replacing a file of `game_count` games.
fn confirm_replacing_answer(save: &Save, game_count: usize) -> Answer {
    let target = SaveTarget::Games(game_count);
    Answer::OpenDialog(Dialog::Occupied { save: save.clone(), target, is_replacing: true })
}

/// Returns the answer that goes back to the file chooser.
fn another_name_answer(save: &Save) -> Answer {
    let purpose = match save.subject {
        SaveSubject::Entries(_) => FilePurpose::ExportGames,
        SaveSubject::CurrentGame(_) => FilePurpose::Save,
    };
    Answer::OpenDialog(Dialog::ChooseFile(purpose))
}

/// Returns "the game", or a text such as "the 3 games".
fn describe_games_to_save(save: &Save) -> String {
    match save.game_count() {
        1 => "the game".into(),
        count => format!("the {count} games"),
    }
}

/// Returns a size such as "1500 bytes", "12 KB" or "3 MB", in the largest unit of which it has at least two.
fn describe_file_size(bytes: u64) -> String {
    const KILOBYTE: u64 = 1000;
    const MEGABYTE: u64 = 1000 * KILOBYTE;

    if bytes < 2 * KILOBYTE {
        counted(bytes as usize, "byte")
    } else if bytes < 2 * MEGABYTE {
        format!("{} KB", bytes / KILOBYTE)
    } else {
        format!("{} MB", bytes / MEGABYTE)
    }
}
