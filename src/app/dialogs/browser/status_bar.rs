//! The row at the bottom of the game browser: the number of games, the latest message, and the button that
//! exports the list.

use bevy_egui::egui::{self, Color32, RichText, Ui};

use super::params::BrowserParams;
use crate::app::persistence::Browser;
use crate::app::requests::FileRequest;
use crate::app::widgets::{ThemeColours, button, button_enabled_if, right_to_left_row};
use crate::library::{GameEntry, SortOrder};
use crate::text::{counted, with_curly_quotes};

/// Shows the status bar.
pub(super) fn show(ui: &mut Ui, params: &mut BrowserParams) {
    // The button is placed first, so that a long message is cut short and cannot push it out.
    right_to_left_row(ui, |ui| {
        show_export_button(ui, params);

        let left_to_right = egui::Layout::left_to_right(egui::Align::Center);
        ui.with_layout(left_to_right, |ui| {
            ui.label(RichText::new(describe_game_count(&params.browser)).weak());
            ui.add_space(10.0);
            show_undo_button_and_message(ui, params);
        });
    });
}

/// Shows the button that exports every game that matches the search.
fn show_export_button(ui: &mut Ui, params: &mut BrowserParams) {
    let can_export = params.browser.rows().len() > 1 && !params.browser.is_scanning();
    let export_button = button_enabled_if(ui, can_export, "Export the list…")
        .on_hover_text("Every game that the search has found, in one file");
    if export_button.clicked() {
        let entries = entries_in_export_order(&params.browser);
        params.begin_export(entries);
    }
}

/// Returns the listed games in the order in which they are written to a file.
fn entries_in_export_order(browser: &Browser) -> Vec<GameEntry> {
    let mut entries: Vec<_> = browser.rows().cloned().collect();

    // The list has the newest game first. A file is read from the top, so there the oldest comes first.
    let (_search, sort_order) = browser.query();
    if sort_order == SortOrder::Date {
        entries.reverse();
    }
    entries
}

/// Returns a text such as "12 games" or "3 of 12 games". It ends in "…" while games are still being read.
fn describe_game_count(browser: &Browser) -> String {
    let matching = browser.rows().len();
    let total = browser.entry_count();

    let mut text = counted(total, "game");
    if matching != total {
        text = format!("{matching} of {text}");
    }
    if browser.is_scanning() {
        text.push('…');
    }
    text
}

/// Shows the button that restores the game deleted last, if there is one, and then the most important
/// message: an error, or else news, or else the name of the deleted game.
fn show_undo_button_and_message(ui: &mut Ui, params: &mut BrowserParams) {
    let browser = &*params.browser;
    let last_deleted = if params.is_library() { browser.deleted.last() } else { None };
    if last_deleted.is_some() && button(ui, "Undo the deletion").clicked() {
        params.requests.write(FileRequest::RestoreDeleted);
    }

    let colours = ThemeColours::of(ui.ctx());
    if let Some(fault) = &browser.error {
        show_message(ui, fault, colours.danger);
    } else if let Some(news) = &browser.news {
        show_message(ui, news, colours.text);
    } else if let Some((game_name, _path)) = last_deleted {
        show_message(ui, &format!("Deleted: {game_name}"), colours.text);
    }
}

/// Shows a message on one line, cut short if it does not fit.
fn show_message(ui: &mut Ui, message: &str, colour: Color32) {
    let text = RichText::new(with_curly_quotes(message)).color(colour);
    ui.add(egui::Label::new(text).truncate());
}
