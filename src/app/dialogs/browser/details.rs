//! The selected game, and what can be done with it.

use bevy_egui::egui::{self, Key, RichText, Sense, Ui, vec2};

use super::params::{BrowserParams, search_id};
use super::rows::picture;
use crate::app::requests::FileRequest;
use crate::app::widgets::{
    ThemeColours, button, button_if, footer, from_right, heading, named, note, primary, scrolling, strong,
};
use crate::library::GameEntry;
use crate::text::{excerpt, quoted};

pub(crate) fn show(ui: &mut Ui, browsing: &mut BrowserParams, renaming: &mut Option<String>) {
    let Some(entry) = browsing.browser.row(browsing.browser.selected_row()).cloned() else { return };
    footer(ui, "actions", |ui| match renaming {
        Some(title) => {
            if rename(ui, &entry, title, browsing) {
                *renaming = None;
            }
        }
        None => actions(ui, &entry, renaming, browsing),
    });
    scrolling(ui, "selected game", |ui| {
        let size = vec2(ui.available_width(), (ui.clip_rect().height() * 0.5).clamp(110.0, 300.0).round());
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        picture(ui, area, &entry, browsing);
        heading(ui, entry.name());
        if !entry.title.is_empty() {
            ui.label(&entry.players);
        }
        match browsing.browser.preview(&entry) {
            Some(Ok(preview)) => {
                strong(ui, &format!("{}  {}", entry.result, entry.score));
                ui.label(format!("{}, after {}.", preview.state, preview.length));
                if let Some(score) = &preview.match_score {
                    ui.colored_label(ThemeColours::of(ui.ctx()).link, format!("The match  ·  {score}"));
                }
            }
            Some(Err(reason)) => {
                _ = ui
                    .label(RichText::new(quoted(reason)).size(13.0).color(ThemeColours::of(ui.ctx()).danger))
            }
            None => {}
        }
        let file = entry
            .path
            .as_ref()
            .and_then(|path| path.file_name())
            .map(|name| excerpt(&name.to_string_lossy()));
        let place = entry.part_of.as_ref().map(|(games, index)| {
            format!("Number {} of {} in {}", index + 1, games.len(), file.as_deref().unwrap_or("the text"))
        });
        let facts = [
            entry.variant.clone(),
            format!("{} {}", entry.date, entry.time).trim().into(),
            entry.round.clone(),
            place.unwrap_or_default(),
        ];
        note(ui, &facts.into_iter().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join("\n"));
    });
}

fn actions(ui: &mut Ui, entry: &GameEntry, renaming: &mut Option<String>, browsing: &mut BrowserParams) {
    let is_readable = !matches!(browsing.browser.preview(entry), Some(Err(_)));
    from_right(ui, |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) =
            (4.0, if ui.available_width() < 320.0 { 4.0 } else { 9.0 });
        if primary(ui, "Open").clicked() {
            browsing.requests.write(FileRequest::OpenEntry(Box::new(entry.clone())));
        }
        if button_if(ui, is_readable, "Export…").clicked() {
            browsing.export(vec![entry.clone()]);
        }
        // A game among others belongs to its file, which changes only when the player saves it.
        if entry.part_of.is_none() {
            if button_if(ui, is_readable, "Rename").clicked() {
                *renaming = Some(entry.title.clone());
            }
            if button(ui, "Delete").clicked() {
                browsing.requests.write(FileRequest::Delete(Box::new(entry.clone())));
            }
        }
    });
}

/// Says whether that is done with.
fn rename(ui: &mut Ui, entry: &GameEntry, title: &mut String, browsing: &mut BrowserParams) -> bool {
    let field = egui::TextEdit::singleline(title).hint_text("A title for this game").char_limit(200);
    let field = named(ui.add(field.margin(vec2(8.0, 6.0)).desired_width(f32::INFINITY)), "Title");
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none_or(|id| id == search_id())) {
        field.request_focus();
    }
    let (confirms, cancels) = from_right(ui, |ui| {
        (primary(ui, "Set the title").clicked() || entered, button(ui, "Cancel").clicked())
    });
    if let Some(path) = entry.path.clone().filter(|_| confirms) {
        browsing.requests.write(FileRequest::Rename(path, title.clone()));
    }
    confirms || cancels
}
