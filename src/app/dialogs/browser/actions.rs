//! The buttons that open, export, rename and delete the game that is selected in the game browser.

use bevy_egui::egui::{self, Key, Ui, vec2};

use super::params::{BrowserParams, search_box_id};
use crate::app::requests::FileRequest;
use crate::app::widgets::{button, button_enabled_if, named, primary_button, right_to_left_row};
use crate::library::GameEntry;

/// The most characters that the player can type into a game's title.
const MAX_TITLE_LENGTH: usize = 200;

/// The width in points below which the buttons need less padding to fit on one line.
const NARROW_PANEL_WIDTH: f32 = 320.0;

/// Shows the buttons for `entry`. While `title_draft` holds a title, the form that edits it takes their
/// place.
pub(super) fn show(
    ui: &mut Ui,
    entry: &GameEntry,
    title_draft: &mut Option<String>,
    params: &mut BrowserParams,
) {
    let Some(title) = title_draft else {
        show_buttons(ui, entry, title_draft, params);
        return;
    };

    match show_rename_form(ui, title) {
        RenameStatus::Editing => {}
        RenameStatus::Cancelled => *title_draft = None,
        RenameStatus::Confirmed => {
            if let Some(path) = &entry.path {
                params.requests.write(FileRequest::Rename(path.clone(), title.clone()));
            }
            *title_draft = None;
        }
    }
}

/// Shows the row of buttons. "Rename" starts the editing by putting the present title into `title_draft`.
fn show_buttons(
    ui: &mut Ui,
    entry: &GameEntry,
    title_draft: &mut Option<String>,
    params: &mut BrowserParams,
) {
    // A game counts as readable until an attempt to preview it has failed.
    let is_readable = !matches!(params.browser.preview(entry), Some(Err(_)));

    right_to_left_row(ui, |ui| {
        let is_narrow = ui.available_width() < NARROW_PANEL_WIDTH;
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = if is_narrow { 4.0 } else { 9.0 };

        if primary_button(ui, "Open").clicked() {
            params.open_game(entry.clone());
        }
        if button_enabled_if(ui, is_readable, "Export…").clicked() {
            params.begin_export(vec![entry.clone()]);
        }

        // A game in a file of several cannot be renamed or deleted here: such a file changes only when the
        // player saves to it.
        if entry.file_and_index.is_some() {
            return;
        }
        if button_enabled_if(ui, is_readable, "Rename").clicked() {
            *title_draft = Some(entry.title.clone());
        }
        if button(ui, "Delete").clicked() {
            params.requests.write(FileRequest::Delete(Box::new(entry.clone())));
        }
    });
}

/// What the player has done with the form for a new title in this frame.
enum RenameStatus {
    Editing,
    Confirmed,
    Cancelled,
}

/// Shows a text field that edits `title`, and the buttons that confirm and cancel.
fn show_rename_form(ui: &mut Ui, title: &mut String) -> RenameStatus {
    let field = egui::TextEdit::singleline(title)
        .hint_text("A title for this game")
        .char_limit(MAX_TITLE_LENGTH)
        .margin(vec2(8.0, 6.0))
        .desired_width(f32::INFINITY);
    let field = named(ui.add(field), "Title");
    // A single-line field gives up the keyboard focus when Enter is pressed in it.
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));

    // The field takes the focus from the search box, which has it by default, but from no other widget.
    let focused_widget = ui.memory(|memory| memory.focused());
    if focused_widget.is_none_or(|id| id == search_box_id()) {
        field.request_focus();
    }

    right_to_left_row(ui, |ui| {
        let confirm_button = primary_button(ui, "Set the title");
        let cancel_button = button(ui, "Cancel");
        if confirm_button.clicked() || is_entered {
            RenameStatus::Confirmed
        } else if cancel_button.clicked() {
            RenameStatus::Cancelled
        } else {
            RenameStatus::Editing
        }
    })
}
