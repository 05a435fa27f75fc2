//! The questions that opening, saving and quitting may have to ask.

use std::path::Path;

use bevy::prelude::{AppExit, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui, vec2};

use crate::app::dialog::{Dialog, FilePurpose};
use crate::app::requests::{FileRequest, Save, Subject};
use crate::app::widgets::{
    Docking, ThemeColours, button, card, destructive, from_right, modal, note, primary,
};
use crate::library::{EncodingChange, Placement, SaveTarget};
use crate::rules::{Action, Game};
use crate::storage::Unencodable;
use crate::text::{counted, excerpt, quoted};

const SIZE: egui::Vec2 = vec2(520.0, 0.0);

/// What the player has answered.
enum FileAnswer {
    Cancel,
    FileRequest(FileRequest),
    Next(Dialog),
    Quit,
}

pub(crate) fn show(
    docking: Res<Docking>,
    mut dialog: ResMut<Dialog>,
    (mut requests, mut exit): (MessageWriter<FileRequest>, MessageWriter<AppExit>),
) {
    let (mut answer, mut behind) = (None, Dialog::None);
    let mut ask = |title: &str, size, question: &dyn Fn(&mut Ui) -> Option<FileAnswer>| {
        let closed = modal(&docking.ctx, title, size, |ui| {
            answer = question(ui);
            false
        });
        answer = answer.take().or(closed.then_some(FileAnswer::Cancel));
    };
    match &*dialog {
        Dialog::Unreadable(reason, part) => {
            let part = part.as_deref().filter(|game| !game.children(Game::ROOT).is_empty());
            let title =
                if part.is_some() { "This game cannot be read to its end" } else { "This cannot be opened" };
            ask(title, vec2(600.0, 0.0), &|ui| unreadable(ui, reason, part));
        }
        Dialog::Occupied { save, target, is_replacing } => {
            if matches!(save.subject, Subject::Entries(_)) {
                behind = Dialog::Browser;
            }
            match (target, is_replacing) {
                (&SaveTarget::Games(games), false) => {
                    ask("Add to this file?", SIZE, &|ui| add(ui, save, games))
                }
                (SaveTarget::Unreadable { .. }, _) => {
                    ask("This file cannot be read", SIZE, &|ui| replace(ui, save, target))
                }
                _ => ask("Replace this file?", SIZE, &|ui| replace(ui, save, target)),
            }
        }
        Dialog::ConvertToUtf8 { save, placement, obstacle } => {
            if matches!(save.subject, Subject::Entries(_)) {
                behind = Dialog::Browser;
            }
            ask("Convert this file to UTF-8?", SIZE, &|ui| convert(ui, save, placement, *obstacle));
        }
        Dialog::QuitDuringExport(path) => {
            ask("An export is not finished", SIZE, &|ui| quit_during_export(ui, path));
        }
        Dialog::LetterDiffers(difference, letter) => {
            ask("The letter's moves differ from yours", SIZE, &|ui| differs(ui, difference, letter))
        }
        Dialog::Unsaved(loss) => ask("Not everything is saved", vec2(600.0, 0.0), &|ui| unsaved(ui, loss)),
        _ => {}
    }
    let Some(answer) = answer else { return };
    *dialog = behind;
    match answer {
        FileAnswer::Cancel => {}
        FileAnswer::FileRequest(request) => _ = requests.write(request),
        FileAnswer::Next(next) => *dialog = next,
        FileAnswer::Quit => _ = exit.write(AppExit::Success),
    }
}

/// A kind of button, its text, and its answer.
type AnswerButton<'a> = (fn(&mut Ui, &str) -> egui::Response, &'a str, &'a dyn Fn() -> FileAnswer);

/// A row of buttons from the right.
fn answers<const N: usize>(ui: &mut Ui, buttons: [AnswerButton; N]) -> Option<FileAnswer> {
    ui.add_space(8.0);
    from_right(ui, |ui| {
        buttons.map(|(kind, text, answer)| kind(ui, text).clicked().then(answer)).into_iter().flatten().next()
    })
}

fn file_name(save: &Save) -> String {
    format!("“{}”", excerpt(&save.path.file_name().unwrap_or_default().to_string_lossy()))
}

fn subject(save: &Save) -> String {
    if save.count() == 1 { "the game".into() } else { format!("the {} games", save.count()) }
}

fn add(ui: &mut Ui, save: &Save, games: usize) -> Option<FileAnswer> {
    let (held, stay) =
        (counted(games, "game"), if games == 1 { "It stays as it is" } else { "They stay as they are" });
    ui.label(format!("{} holds {held}. {stay} if you add {} at the end.", file_name(save), subject(save)));
    let replacing =
        || Dialog::Occupied { save: save.clone(), target: SaveTarget::Games(games), is_replacing: true };
    answers(
        ui,
        [
            (primary, &format!("Add {}", subject(save)), &|| {
                FileAnswer::FileRequest(FileRequest::Write(
                    save.clone(),
                    Placement::Add,
                    EncodingChange::Refused,
                ))
            }),
            (button, "Replace the file…", &|| FileAnswer::Next(replacing())),
            (button, "Cancel", &|| FileAnswer::Cancel),
        ],
    )
}

fn size_in_words(bytes: u64) -> String {
    match bytes {
        ..2_000 => counted(bytes as usize, "byte"),
        2_000..2_000_000 => format!("{} KB", bytes / 1000),
        _ => format!("{} MB", bytes / 1_000_000),
    }
}

fn replace(ui: &mut Ui, save: &Save, target: &SaveTarget) -> Option<FileAnswer> {
    let (loss, confirmation) = match target {
        SaveTarget::Unreadable { reason, bytes } => {
            ui.label(format!("Nothing can be added to {}: {reason}.", file_name(save)));
            (
                format!(
                    "Replacing it destroys all that it holds, {}, games included if it has any.",
                    size_in_words(*bytes)
                ),
                "Destroy and replace".into(),
            )
        }
        SaveTarget::Games(games) => {
            let held = counted(*games, "game");
            (
                format!("Replacing {} destroys the {held} in it, and cannot be undone.", file_name(save)),
                format!("Replace {held}"),
            )
        }
        SaveTarget::Free => return Some(FileAnswer::Cancel),
    };
    ui.label(RichText::new(loss).color(ThemeColours::of(ui.ctx()).danger));
    answers(
        ui,
        [
            (primary, "Choose another name…", &|| choose_another_name(save)),
            (button, "Cancel", &|| FileAnswer::Cancel),
            (destructive, &confirmation, &|| {
                FileAnswer::FileRequest(FileRequest::Write(
                    save.clone(),
                    Placement::Replace,
                    EncodingChange::Refused,
                ))
            }),
        ],
    )
}

fn choose_another_name(save: &Save) -> FileAnswer {
    let purpose = match save.subject {
        Subject::Entries(_) => FilePurpose::Export,
        Subject::InHand(_) => FilePurpose::Save,
    };
    FileAnswer::Next(Dialog::ChooseFile(purpose))
}

fn convert(ui: &mut Ui, save: &Save, placement: &Placement, obstacle: Unencodable) -> Option<FileAnswer> {
    ui.label(format!(
        "{} is in the encoding {}, which has no “{}”. Nothing has been saved yet.",
        file_name(save),
        obstacle.encoding.name(),
        obstacle.character,
    ));
    note(
        ui,
        "UTF-8 holds every letter. The file's games keep their text, but some older chess programs show it wrongly.",
    );
    let write = || FileRequest::Write(save.clone(), placement.clone(), EncodingChange::ToUtf8);
    answers(
        ui,
        [
            (primary, "Convert and save", &|| FileAnswer::FileRequest(write())),
            (button, "Choose another name…", &|| choose_another_name(save)),
            (button, "Cancel", &|| FileAnswer::Cancel),
        ],
    )
}

fn quit_during_export(ui: &mut Ui, path: &Path) -> Option<FileAnswer> {
    let name = excerpt(&path.file_name().unwrap_or_default().to_string_lossy());
    ui.label(format!("“{name}” is still being exported. If you quit now, it is not written."));
    answers(
        ui,
        [
            (primary, "Go on exporting", &|| FileAnswer::Cancel),
            (destructive, "Cancel it and quit", &|| {
                FileAnswer::FileRequest(FileRequest::CancelExportAndQuit)
            }),
        ],
    )
}

fn differs(ui: &mut Ui, difference: &str, letter: &Game) -> Option<FileAnswer> {
    ui.label(difference);
    note(ui, "Nothing has changed yet. If you follow the letter, your own moves stay as a variation.");
    answers(
        ui,
        [
            (primary, "Keep my game", &|| FileAnswer::Cancel),
            (button, "Follow the letter", &|| {
                FileAnswer::FileRequest(FileRequest::FollowLetter(Box::new(letter.clone())))
            }),
        ],
    )
}

fn unsaved(ui: &mut Ui, loss: &str) -> Option<FileAnswer> {
    ui.label(quoted(loss));
    answers(
        ui,
        [
            (primary, "Try again", &|| FileAnswer::FileRequest(FileRequest::Quit)),
            (button, "Save elsewhere…", &|| FileAnswer::Next(Dialog::ChooseFile(FilePurpose::Save))),
            (button, "Do not quit", &|| FileAnswer::Cancel),
            (destructive, "Quit without saving", &|| FileAnswer::Quit),
        ],
    )
}

fn unreadable(ui: &mut Ui, reason: &str, part: Option<&Game>) -> Option<FileAnswer> {
    card(ui, |ui| {
        let reason = RichText::new(quoted(reason)).color(ThemeColours::of(ui.ctx()).danger);
        egui::ScrollArea::vertical()
            .max_height(300.0)
            .show(ui, |ui| ui.add(egui::Label::new(reason).selectable(true)));
    });
    note(ui, "Nothing has been changed.");
    let Some(game) = part else { return answers(ui, [(button, "Close", &|| FileAnswer::Cancel)]) };
    let last = game.action(game.main_line_end());
    let round = if let Some(Action::Move(played)) = last { played.round } else { game.position().round() };
    answers(
        ui,
        [
            (primary, &format!("Open it as far as move {round}"), &|| {
                FileAnswer::FileRequest(FileRequest::Salvage(Box::new(game.clone())))
            }),
            (button, "Close", &|| FileAnswer::Cancel),
        ],
    )
}
