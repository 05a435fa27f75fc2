//! The scrolling list of the game browser.
//!
//! All rows have the same height, so the rows in view follow from the scroll position. Only those are drawn
//! and previewed, which makes a list of thousands of games as cheap as a short one.

use std::ops::Range;

use bevy_egui::egui::{self, Align2, Rect, Sense, Ui, vec2};

use super::params::{BrowserParams, BrowserUiState};
use super::row_painting::paint_row;
use crate::app::persistence::Browser;
use crate::app::widgets::{CORNER_RADIUS, ThemeColours, named, regular};

/// The distance from the top of one row to the top of the next, in points.
const ROW_PITCH: f32 = 84.0;

/// The space between two rows, and between the rows and the scroll bar, in points.
const GAP: f32 = 6.0;

/// Shows the games that match the search, or a placeholder if there are none.
pub(super) fn show(ui: &mut Ui, params: &mut BrowserParams, state: &mut BrowserUiState) {
    if params.browser.rows().len() == 0 {
        paint_empty_list(ui, &params.browser);
        return;
    }

    // With the generation in its id, each new list starts scrolled to the top.
    let scroll_area = egui::ScrollArea::vertical()
        .id_salt(("games", state.generation))
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    scroll_area.show_viewport(ui, |ui, viewport| show_visible_rows(ui, viewport, params, state));
}

/// Shows the rows within `viewport`, the visible part of the list, and handles clicks on them.
/// A click selects a row, and a double click opens its game.
fn show_visible_rows(ui: &mut Ui, viewport: Rect, params: &mut BrowserParams, state: &mut BrowserUiState) {
    let row_count = params.browser.rows().len();
    let selected_row = params.browser.selected_row();
    let list_area = ui.max_rect();
    ui.set_height(row_count as f32 * ROW_PITCH - GAP);

    // Follow the selection only when it changes, so that the player can scroll away from it.
    if state.scrolled_to_row != Some(selected_row) {
        state.scrolled_to_row = Some(selected_row);
        ui.scroll_to_rect(row_area(list_area, selected_row), None);
    }

    // The panel of details needs the selected game's preview even when its row is out of view.
    let visible_rows = rows_in_viewport(viewport, row_count);
    let rows_to_preview = visible_rows.clone().chain([selected_row]);
    params.browser.request_previews(rows_to_preview, &params.waker);

    for row in visible_rows {
        let Some(entry) = params.browser.shown_entry(row) else {
            continue;
        };
        let is_selected = row == selected_row;
        let response = ui.interact(row_area(list_area, row), ui.id().with(row), Sense::CLICK);
        let response = named(response, &format!("Row {}", row + 1));
        paint_row(ui, &response, &entry, is_selected, params);

        if response.double_clicked() && is_selected {
            params.open_game(entry);
        } else if response.clicked() {
            params.browser.select_row(row);
            state.title_draft = None;
            // The row is under the pointer, and must not be scrolled away from it.
            state.scrolled_to_row = Some(row);
        }
    }
}

/// Returns the rectangle of the row with index `row`, in a list that starts at the top of `list_area`.
fn row_area(list_area: Rect, row: usize) -> Rect {
    let top_left = list_area.min + vec2(0.0, row as f32 * ROW_PITCH);
    let size = vec2(list_area.width() - GAP, ROW_PITCH - GAP);
    Rect::from_min_size(top_left, size)
}

/// Returns the indices of the rows that are at least partly within `viewport`, which is measured from the
/// top of the list.
fn rows_in_viewport(viewport: Rect, row_count: usize) -> Range<usize> {
    let first = (viewport.top().max(0.0) / ROW_PITCH) as usize;
    let last = (viewport.bottom() / ROW_PITCH) as usize;
    first..(last + 1).min(row_count)
}

/// Fills the list's place with a sentence that says why it has no rows.
fn paint_empty_list(ui: &Ui, browser: &Browser) {
    let explanation = if browser.is_scanning() {
        // Games may yet be found.
        ""
    } else if browser.entry_count() == 0 {
        "Every game that you play is kept here, from its first move."
    } else {
        "No game has all of those words."
    };

    let area = ui.available_rect_before_wrap();
    let colours = ThemeColours::of(ui.ctx());
    ui.painter().rect_filled(area, CORNER_RADIUS, colours.inset);
    ui.painter().text(area.center(), Align2::CENTER_CENTER, explanation, regular(14.0), colours.weak);
}
