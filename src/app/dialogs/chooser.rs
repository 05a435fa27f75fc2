//! The file chooser. It is drawn by egui, so it needs nothing from the desktop.

use std::path::{Path, PathBuf};

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::style::Selection;
use bevy_egui::egui::{Align2, Color32, Key, vec2};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::app::dialog::{Dialog, DocumentTitle, FilePurpose};
use crate::app::game::CurrentGame;
use crate::app::persistence::Browser;
use crate::app::profile::Profile;
use crate::app::requests::{FileRequest, Save, Subject};
use crate::app::widgets::Docking;
use crate::notation::tag;
use crate::rules::Game;
use crate::storage::file_name;

const PICKED: Color32 = Color32::from_rgb(0x3f, 0x88, 0xd8);
const FILTER: &str = "Fitting files";

/// From the players' names or the variant's, with nothing in it that a file system could misread.
fn suggested_name(game: &Game) -> String {
    let names: Vec<_> =
        game.variant().players().iter().filter_map(|player| tag::known(game, player.name())).collect();
    file_name([&names.join(" "), game.variant().id()])
}

fn open(purpose: FilePurpose, name: &str, folder: Option<PathBuf>) -> FileDialog {
    let (title, extension) = match purpose {
        FilePurpose::Open => ("Open a game", "pgn"),
        FilePurpose::Save => ("Save the game", "pgn"),
        FilePurpose::Export => ("Export to a game file", "pgn"),
        FilePurpose::Document(kind) => ("Export", kind.endings()[0]),
    };
    let endings = match purpose {
        FilePurpose::Open => vec!["pgn", "rgn", "zsg", "json", "txt", "ron"],
        FilePurpose::Document(kind) => kind.endings().into(),
        _ => vec![extension],
    };
    let has_ending = move |path: &Path| {
        path.extension()
            .is_some_and(|ending| endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted)))
    };
    let mut chooser = FileDialog::new()
        .title(title)
        .anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0))
        .default_size(vec2(800.0, 520.0))
        .add_file_filter(FILTER, Filter::new(has_ending))
        .default_file_filter(FILTER)
        .default_file_name(&format!("{name}.{extension}"));
    let config = chooser.config_mut();
    (config.show_search, config.show_devices) = (false, !cfg!(target_os = "linux"));
    let labels = chooser.labels_mut();
    (labels.open_button, labels.save_button, labels.cancel_button) =
        ("Open".into(), "Save".into(), "Cancel".into());
    // It cannot be kept from asking, and would speak of overwriting.
    if extension == "pgn" {
        labels.overwrite_file_modal_text =
            "This file exists. Nothing is written until you have answered the next question.".into();
        labels.overwrite = "Next".into();
    }
    if let Some(folder) = folder {
        chooser = chooser.initial_directory(folder);
    }
    if purpose == FilePurpose::Open {
        chooser.pick_file()
    } else {
        chooser.save_file()
    }
    chooser
}

/// A name without an ending gets the usual one, unless that would overwrite a file unasked.
fn completed(path: PathBuf, extension: &str) -> PathBuf {
    let full = path.with_added_extension(extension);
    if path.extension().is_none() && !path.exists() && !full.exists() { full } else { path }
}

/// Saving a game asks about an existing file in any case.
fn game_file(path: PathBuf) -> PathBuf {
    if path.extension().is_none() && path.symlink_metadata().is_err() {
        path.with_extension("pgn")
    } else {
        path
    }
}

pub(crate) fn show(
    (docking, current, profile, browser): (Res<Docking>, Res<CurrentGame>, Res<Profile>, Res<Browser>),
    (mut dialog, title): (ResMut<Dialog>, Res<DocumentTitle>),
    mut requests: MessageWriter<FileRequest>,
    (mut chooser, mut folder): (Local<Option<FileDialog>>, Local<Option<PathBuf>>),
) {
    let Dialog::ChooseFile(purpose) = *dialog else {
        *chooser = None;
        return;
    };
    let last_folder =
        || folder.clone().or_else(|| profile.recent_files.first()?.parent().map(Path::to_path_buf));
    let name = || match &browser.exporting[..] {
        _ if let (FilePurpose::Document(_), Some(title)) = (purpose, &title.0) => file_name([title]),
        _ if purpose != FilePurpose::Export => suggested_name(current.game()),
        [entry] => file_name([entry.name()]),
        _ => file_name([browser.query().0, "games"]),
    };
    let chooser =
        chooser.get_or_insert_with(|| open(purpose, &name(), last_folder().filter(|folder| folder.is_dir())));
    // It writes the chosen name in the colour of a selection's ground.
    let style = docking.ctx.global_style();
    docking.ctx.global_style_mut(|style| {
        style.visuals.selection = Selection { bg_fill: PICKED, stroke: (1.0, Color32::WHITE).into() };
        // The title bar, which our own dialogs do not set apart.
        style.visuals.widgets.open.weak_bg_fill = style.visuals.window_fill;
    });
    chooser.update(&docking.ctx);
    docking.ctx.set_global_style(style);
    // By itself it would spend the first Escape on leaving the name's box.
    if *chooser.state() != DialogState::Open
        || docking.ctx.input_mut(|input| input.consume_key(Default::default(), Key::Escape))
    {
        *dialog = if purpose == FilePurpose::Export { Dialog::Browser } else { Dialog::None };
    }
    let Some(path) = chooser.take_picked() else { return };
    *folder = path.parent().map(Path::to_path_buf);
    requests.write(match purpose {
        FilePurpose::Open => FileRequest::Open(path),
        FilePurpose::Save => FileRequest::SaveAs(Save::in_hand(current.serial, game_file(path))),
        FilePurpose::Export => FileRequest::SaveAs(Save {
            path: game_file(path),
            subject: Subject::Entries(browser.exporting.clone()),
        }),
        FilePurpose::Document(kind) => FileRequest::Export(kind, completed(path, kind.endings()[0])),
    });
}

#[cfg(test)]
mod tests {
    use super::suggested_name;

    #[test]
    fn a_name_cannot_steer_the_file_system() {
        let mut game = crate::notation::StartOptions::default().start().unwrap();
        game.set_tag("White", "../..");
        assert_eq!(suggested_name(&game), "raumschach");
        game.set_tag("Black", "/etc/Klüver\n*.pgn");
        assert_eq!(suggested_name(&game), "etc-Kluver-pgn");
    }
}
