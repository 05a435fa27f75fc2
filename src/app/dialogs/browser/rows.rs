//! The rows of the list. They have one height, so only those in view cost anything.

use bevy_egui::egui::{self, Align2, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::params::{BrowserParams, BrowserUiState};
use crate::app::requests::FileRequest;
use crate::app::widgets::{RADIUS, ThemeColours, bold, colour, line, named, regular};
use crate::library::GameEntry;
use crate::models::Palette;

const ROW: f32 = 84.0;
const GAP: f32 = 6.0;
const RESULT_WIDTH: f32 = 130.0;

pub(crate) fn show(ui: &mut Ui, browsing: &mut BrowserParams, state: &mut BrowserUiState) {
    let (count, selected) = (browsing.browser.rows().len(), browsing.browser.selected_row());
    if count == 0 {
        return empty(ui, browsing);
    }
    let has_moved = state.scrolled_to.replace(selected) != Some(selected);
    let list = egui::ScrollArea::vertical()
        .id_salt(("games", state.generation))
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    list.show_viewport(ui, |ui, viewport| {
        let (top, width) = (ui.max_rect().min, ui.max_rect().width() - GAP);
        let place =
            |row: usize| Rect::from_min_size(top + vec2(0.0, row as f32 * ROW), vec2(width, ROW - GAP));
        ui.set_height(count as f32 * ROW - GAP);
        if has_moved {
            ui.scroll_to_rect(place(selected), None);
        }
        let visible =
            (viewport.top().max(0.0) / ROW) as usize..((viewport.bottom() / ROW) as usize + 1).min(count);
        browsing.browser.request_previews(visible.clone().chain([selected]), &browsing.waker);
        for row in visible {
            let Some(entry) = browsing.browser.row(row).cloned() else { continue };
            let response =
                named(ui.interact(place(row), ui.id().with(row), Sense::CLICK), &format!("Row {}", row + 1));
            draw_row(ui, &response, &entry, row == selected, browsing);
            if response.double_clicked() && row == selected {
                browsing.requests.write(FileRequest::OpenEntry(Box::new(entry)));
            } else if response.clicked() {
                browsing.browser.select_row(row);
                (state.renaming, state.scrolled_to) = (None, Some(row));
            }
        }
    });
}

fn empty(ui: &Ui, browsing: &BrowserParams) {
    let (area, colours) = (ui.available_rect_before_wrap(), ThemeColours::of(ui.ctx()));
    let text = match browsing.browser.total() {
        _ if browsing.browser.is_scanning() => "",
        0 => "Every game that you play is kept here, from its first move.",
        _ => "No game has all of those words.",
    };
    ui.painter().rect_filled(area, RADIUS, colours.well);
    ui.painter().text(area.center(), Align2::CENTER_CENTER, text, regular(14.0), colours.weak);
}

/// The last position, or its empty ground until that has been read.
pub(crate) fn picture(ui: &Ui, area: Rect, entry: &GameEntry, browsing: &mut BrowserParams) {
    match browsing.browser.preview(entry) {
        Some(Ok(preview)) => browsing.textures.position(ui.painter(), area, &preview.position),
        _ => _ = ui.painter().rect_filled(area, RADIUS, colour(Palette::FIGURE.ground)),
    }
}

fn draw_row(
    ui: &Ui,
    response: &egui::Response,
    entry: &GameEntry,
    is_selected: bool,
    browsing: &mut BrowserParams,
) {
    let (area, colours) = (response.rect, ThemeColours::of(ui.ctx()));
    let (fill, edge) = match is_selected {
        true => (colours.wash, colours.link),
        false => (colours.well, if response.hovered() { colours.weak } else { colours.well }),
    };
    ui.painter().rect(area, RADIUS, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    let (image, rest) =
        area.shrink(4.0).split_left_right_at_x(area.left() + (area.width() * 0.33).min(260.0).round());
    picture(ui, image, entry, browsing);

    let (words, result) =
        rest.with_min_x(rest.left() + 7.0).split_left_right_at_x(rest.right() - RESULT_WIDTH);
    let band = |area: Rect, offset: f32| {
        Rect::from_center_size(area.center() + vec2(0.0, offset), vec2(area.width(), 20.0))
    };
    let facts = [&entry.date, &entry.variant, &entry.round].into_iter().filter(|fact| !fact.is_empty());
    let facts = facts.map(String::as_str).collect::<Vec<_>>().join("  ·  ");
    let offset = if entry.title.is_empty() { 11.0 } else { 20.0 };
    line(ui, band(words, -offset), entry.name().into(), bold(15.0), colours.strong);
    if !entry.title.is_empty() {
        line(ui, band(words, 1.0), entry.players.clone(), regular(13.0), colours.text);
    }
    line(ui, band(words, offset), facts, regular(13.0), colours.weak);

    let (headline, ink, detail) = match browsing.browser.preview(entry) {
        Some(Err(_)) => ("Unreadable", colours.danger, ""),
        _ if !entry.score.is_empty() => (&*entry.score, colours.strong, &*entry.result),
        _ if browsing.is_in_hand(entry) => ("In play", colours.link, "On the board now"),
        preview => (
            "Unfinished",
            colours.caution,
            preview.and_then(|preview| preview.as_ref().ok()).map_or("", |preview| &preview.length),
        ),
    };
    line(ui, band(result, -11.0), headline.into(), bold(15.0), ink);
    line(ui, band(result, 11.0), detail.into(), regular(13.0), colours.weak);
}
