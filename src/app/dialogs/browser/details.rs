//! The panel on the right of the game browser, which describes the selected game.

use bevy_egui::egui::{RichText, Sense, Ui, vec2};

use super::actions;
use super::params::BrowserParams;
use super::row_painting::paint_last_position;
use crate::app::persistence::Browser;
use crate::app::widgets::{ThemeColours, footer, heading, note, strong_label, vertical_scroll_area};
use crate::library::GameEntry;
use crate::text::{excerpt, with_curly_quotes};

/// Shows the selected game, with the buttons that act on it at the bottom.
///
/// `title_draft` holds the game's new title while the player is renaming it.
pub(super) fn show(ui: &mut Ui, params: &mut BrowserParams, title_draft: &mut Option<String>) {
    let Some(entry) = params.browser.shown_entry(params.browser.selected_row()) else {
        return;
    };

    footer(ui, "actions", |ui| actions::show(ui, &entry, title_draft, params));
    vertical_scroll_area(ui, "selected game", |ui| {
        show_picture(ui, &entry, params);

        // A game without a title is named after its players, so they need no line of their own.
        heading(ui, entry.name());
        if !entry.title.is_empty() {
            ui.label(&entry.players);
        }

        show_outcome(ui, &entry, &params.browser);
        note(ui, &list_facts(&entry));
    });
}

/// Shows the game's last position across the panel, in about half of the panel's height.
fn show_picture(ui: &mut Ui, entry: &GameEntry, params: &mut BrowserParams) {
    let height = (ui.clip_rect().height() * 0.5).clamp(110.0, 300.0).round();
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    paint_last_position(ui, area, entry, params);
}

/// Shows how the game stands or ended, or why it cannot be read.
///
/// That is known only once another thread has played through the game. Until then nothing is shown.
fn show_outcome(ui: &mut Ui, entry: &GameEntry, browser: &Browser) {
    let colours = ThemeColours::of(ui.ctx());
    match browser.preview(entry) {
        Some(Ok(preview)) => {
            strong_label(ui, &format!("{}  {}", entry.result, entry.score));
            ui.label(format!("{}, after {}.", preview.state, preview.length));
            if let Some(match_score) = &preview.match_score {
                ui.colored_label(colours.link, format!("The match  ·  {match_score}"));
            }
        }
        Some(Err(reason)) => {
            ui.label(RichText::new(with_curly_quotes(reason)).size(13.0).color(colours.danger));
        }
        None => {}
    }
}

/// Returns the game's variant, date, round and place in its file, a line for each that is known.
fn list_facts(entry: &GameEntry) -> String {
    let date_and_time = format!("{} {}", entry.date, entry.time);
    let place_in_file = describe_place_in_file(entry).unwrap_or_default();

    let mut facts = vec![entry.variant.as_str(), date_and_time.trim(), &entry.round, &place_in_file];
    facts.retain(|fact| !fact.is_empty());
    facts.join("\n")
}

/// Returns a text such as "Number 3 of 12 in club.pgn", or `None` if the game is not one of a file of
/// several.
fn describe_place_in_file(entry: &GameEntry) -> Option<String> {
    let (games, index) = entry.file_and_index.as_ref()?;

    // Games that were pasted have no path.
    let source = match entry.path.as_ref().and_then(|path| path.file_name()) {
        Some(file_name) => excerpt(&file_name.to_string_lossy()),
        None => "the text".into(),
    };
    Some(format!("Number {} of {} in {source}", index + 1, games.game_count()))
}
