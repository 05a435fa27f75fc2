//! The file chooser, which picks a file to open, to save to or to export to.
//!
//! It is drawn by the `egui_file_dialog` crate, so it needs nothing from the desktop. It reads and writes no
//! games itself: it sends a [`FileRequest`] with the chosen path.

use std::path::{Path, PathBuf};

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::style::Selection;
use bevy_egui::egui::{self, Align2, Color32, Key, Modifiers, Stroke, vec2};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::app::dialog::{Dialog, DocumentTitle, FilePurpose};
use crate::app::game::CurrentGame;
use crate::app::persistence::Browser;
use crate::app::profile::Profile;
use crate::app::requests::{FileRequest, Save, SaveSubject};
use crate::app::widgets::Docking;
use crate::notation::tag;
use crate::rules::Game;
use crate::storage::safe_file_name;

/// The extension of the files to which games are written.
const GAME_EXTENSION: &str = "pgn";

/// The extensions of the files that the chooser offers for opening.
const OPENABLE_EXTENSIONS: &[&str] = &["pgn", "rgn", "zsg", "json", "txt", "ron"];

/// The label of the filter that hides the files with other extensions.
const FILTER_NAME: &str = "Fitting files";

/// The colour of a selection within the chooser: a blue that serves both as a background and for text.
const SELECTION_COLOUR: Color32 = Color32::from_rgb(0x3f, 0x88, 0xd8);

/// Shows the file chooser while it is the open dialog, and sends a request for the file that is picked.
///
/// `open_chooser` keeps the chooser from frame to frame, and `last_folder` is where a file was last picked.
pub(super) fn show(
    docking: Res<Docking>,
    current: Res<CurrentGame>,
    profile: Res<Profile>,
    browser: Res<Browser>,
    document_title: Res<DocumentTitle>,
    mut dialog: ResMut<Dialog>,
    mut requests: MessageWriter<FileRequest>,
    mut open_chooser: Local<Option<FileDialog>>,
    mut last_folder: Local<Option<PathBuf>>,
) {
    let Dialog::ChooseFile(purpose) = *dialog else {
        *open_chooser = None;
        return;
    };

    let chooser = open_chooser.get_or_insert_with(|| {
        let name = suggest_name(purpose, current.game(), &browser, &document_title);
        let folder = starting_folder(last_folder.as_deref(), &profile);
        create_chooser(purpose, &name, folder)
    });
    draw_chooser(&docking.ctx, chooser);

    if should_close(&docking.ctx, chooser) {
        // An export of games was started from the game browser, and returns there.
        *dialog = if purpose == FilePurpose::ExportGames { Dialog::Browser } else { Dialog::None };
    }

    if let Some(path) = chooser.take_picked() {
        *last_folder = path.parent().map(Path::to_path_buf);
        requests.write(request_for_file(purpose, path, &current, &browser));
    }
}

/// Returns the file name, without an extension, that the chooser proposes.
fn suggest_name(
    purpose: FilePurpose,
    current_game: &Game,
    browser: &Browser,
    DocumentTitle(document_title): &DocumentTitle,
) -> String {
    match (purpose, document_title) {
        (FilePurpose::Document(_), Some(title)) => safe_file_name([title]),
        (FilePurpose::ExportGames, _) => suggest_name_for_export(browser),
        _ => suggest_name_for_game(current_game),
    }
}

/// Returns a file name for the games that the game browser is exporting. A single game gives its own name,
/// and several are named after the search that found them, or else "games".
fn suggest_name_for_export(browser: &Browser) -> String {
    if let [only_game] = &browser.games_to_export[..] {
        return safe_file_name([only_game.name()]);
    }
    let (search, _sort_order) = browser.query();
    safe_file_name([search, "games"])
}

/// Returns a file name made from the players' names, or from the variant's id if they have none.
/// It has no character that a file system could misread.
fn suggest_name_for_game(game: &Game) -> String {
    let variant = game.variant();
    let player_names: Vec<_> =
        variant.players().iter().filter_map(|player| tag::known_value(game, player.name())).collect();
    safe_file_name([&player_names.join(" "), variant.id()])
}

/// Returns the folder in which a file was last picked, or else the folder of the most recent file.
/// Returns `None` if there is neither, or if the folder has gone.
fn starting_folder(last_folder: Option<&Path>, profile: &Profile) -> Option<PathBuf> {
    let folder = match last_folder {
        Some(folder) => folder,
        None => profile.recent_files.first()?.parent()?,
    };
    if !folder.is_dir() {
        return None;
    }
    Some(folder.to_path_buf())
}

/// Creates a chooser for `purpose` and opens it. `name` is the proposed file name, without an extension.
fn create_chooser(purpose: FilePurpose, name: &str, folder: Option<PathBuf>) -> FileDialog {
    let extensions = allowed_extensions(purpose);
    let default_extension = extensions[0];
    let filter = Filter::new(move |path: &Path| has_one_of_extensions(path, extensions));

    let mut chooser = FileDialog::new()
        .title(chooser_title(purpose))
        .anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0))
        .default_size(vec2(800.0, 520.0))
        .add_file_filter(FILTER_NAME, filter)
        .default_file_filter(FILTER_NAME)
        .default_file_name(&format!("{name}.{default_extension}"));
    if let Some(folder) = folder {
        chooser = chooser.initial_directory(folder);
    }

    let config = chooser.config_mut();
    config.show_search = false;
    config.show_devices = !cfg!(target_os = "linux");

    let labels = chooser.labels_mut();
    labels.open_button = "Open".into();
    labels.save_button = "Save".into();
    labels.cancel_button = "Cancel".into();
    // The chooser always asks before it picks an existing file, and its own wording speaks of overwriting.
    // That would be untrue of a game file, where the next dialog asks whether to add to it or replace it.
    if default_extension == GAME_EXTENSION {
        labels.overwrite_file_modal_text =
            "This file exists. Nothing is written until you have answered the next question.".into();
        labels.overwrite = "Next".into();
    }

    if purpose == FilePurpose::Open {
        chooser.pick_file();
    } else {
        chooser.save_file();
    }
    chooser
}

/// Returns the text of the chooser's title bar.
fn chooser_title(purpose: FilePurpose) -> &'static str {
    match purpose {
        FilePurpose::Open => "Open a game",
        FilePurpose::Save => "Save the game",
        FilePurpose::ExportGames => "Export to a game file",
        FilePurpose::Document(_) => "Export",
    }
}

/// Returns the extensions of the files that suit `purpose`. The first is the default.
fn allowed_extensions(purpose: FilePurpose) -> &'static [&'static str] {
    match purpose {
        FilePurpose::Open => OPENABLE_EXTENSIONS,
        FilePurpose::Save | FilePurpose::ExportGames => &[GAME_EXTENSION],
        FilePurpose::Document(kind) => kind.extensions(),
    }
}

/// Returns whether the extension of `path` is among `extensions`, in upper or lower case.
fn has_one_of_extensions(path: &Path, extensions: &[&str]) -> bool {
    let Some(extension) = path.extension() else {
        return false;
    };
    extensions.iter().any(|allowed| extension.eq_ignore_ascii_case(allowed))
}

/// Draws the chooser and lets it handle this frame's input.
///
/// The chooser takes its colours from egui's global style, so that is adjusted for it and then restored.
fn draw_chooser(ctx: &egui::Context, chooser: &mut FileDialog) {
    let original_style = ctx.global_style();
    ctx.global_style_mut(|style| {
        // The chooser writes the selected file's name in the selection's background colour, so that colour
        // has to be legible as text.
        style.visuals.selection =
            Selection { bg_fill: SELECTION_COLOUR, stroke: Stroke::new(1.0, Color32::WHITE) };
        // The title bar gets the window's own colour, as in the app's other dialogs.
        style.visuals.widgets.open.weak_bg_fill = style.visuals.window_fill;
    });

    chooser.update(ctx);

    ctx.set_global_style(original_style);
}

/// Returns whether the player has picked a file, cancelled, or pressed Escape.
fn should_close(ctx: &egui::Context, chooser: &FileDialog) -> bool {
    if *chooser.state() != DialogState::Open {
        return true;
    }
    // Left to itself, the chooser would use the first Escape only to leave the field for the file's name.
    ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
}

/// Returns the request that opens or writes the file picked at `path`.
fn request_for_file(
    purpose: FilePurpose,
    path: PathBuf,
    current: &CurrentGame,
    browser: &Browser,
) -> FileRequest {
    match purpose {
        FilePurpose::Open => FileRequest::Open(path),
        FilePurpose::Save => {
            let path = complete_game_path(path);
            FileRequest::SaveAs(Save::of_current_game(current.serial, path))
        }
        FilePurpose::ExportGames => {
            let path = complete_game_path(path);
            let subject = SaveSubject::Entries(browser.games_to_export.clone());
            FileRequest::SaveAs(Save { path, subject })
        }
        FilePurpose::Document(kind) => {
            let default_extension = kind.extensions()[0];
            FileRequest::Export(kind, complete_document_path(path, default_extension))
        }
    }
}

/// Adds `.pgn` to a path that has no extension, unless something exists at the path as it was typed.
///
/// The completed path may name an existing file. That is safe, because saving a game always asks first.
fn complete_game_path(path: PathBuf) -> PathBuf {
    // Unlike `exists`, `symlink_metadata` also finds a link whose target is missing.
    if path.extension().is_some() || path.symlink_metadata().is_ok() {
        return path;
    }
    path.with_extension(GAME_EXTENSION)
}

/// Adds `extension` to a path that has none, unless a file exists under either name.
///
/// The chooser has asked about overwriting only for the path as it was typed, so a file at the completed
/// path would be overwritten without a question.
fn complete_document_path(path: PathBuf, extension: &str) -> PathBuf {
    let completed = path.with_added_extension(extension);
    if path.extension().is_some() || path.exists() || completed.exists() {
        return path;
    }
    completed
}

#[cfg(test)]
mod tests {
    use super::suggest_name_for_game;
    use crate::notation::StartOptions;

    #[test]
    fn a_name_cannot_steer_the_file_system() {
        let mut game = StartOptions::default().new_game().unwrap();

        // Nothing is left of a name without letters or digits, so the variant's id is used.
        game.set_tag("White", "../..");
        assert_eq!(suggest_name_for_game(&game), "raumschach");

        // Only the words remain, without accents and joined by hyphens.
        game.set_tag("Black", "/etc/Klüver\n*.pgn");
        assert_eq!(suggest_name_for_game(&game), "etc-Kluver-pgn");
    }
}
