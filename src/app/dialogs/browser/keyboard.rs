//! The game browser's keys: the arrows and page keys select, Enter opens, and Ctrl+Z undoes a deletion.

use bevy_egui::egui::{Key, Modifiers, Ui};

use super::params::{BrowserParams, search_box_id};
use crate::app::requests::FileRequest;

/// The number of rows by which Page Up and Page Down move the selection.
const ROWS_PER_PAGE: isize = 8;

/// Acts on this frame's key presses, unless a widget other than the search box has the keyboard focus.
///
/// The keys work from the search box so that the player can type a few words, step down to a game and open
/// it, all without the mouse.
pub(super) fn handle_keys(ui: &Ui, params: &mut BrowserParams) {
    let focused_widget = ui.memory(|memory| memory.focused());
    if focused_widget.is_some_and(|id| id != search_box_id()) {
        return;
    }

    let rows_down = consume_selection_keys(ui);
    if rows_down != 0 {
        let row = params.browser.selected_row().saturating_add_signed(rows_down);
        params.browser.select_row(row);
    }

    let can_undo_deletion = params.is_library() && !params.browser.deleted.is_empty();
    if can_undo_deletion && consume_presses(ui, Modifiers::COMMAND, Key::Z) > 0 {
        params.requests.write(FileRequest::RestoreDeleted);
    }

    if let Some(entry) = params.selected_entry()
        && consume_presses(ui, Modifiers::NONE, Key::Enter) > 0
    {
        params.open_game(entry.clone());
    }
}

/// Consumes the arrow and page keys, and returns by how many rows they move the selection down.
/// A negative number moves it up.
fn consume_selection_keys(ui: &Ui) -> isize {
    let presses = |key| consume_presses(ui, Modifiers::NONE, key) as isize;
    let single_rows = presses(Key::ArrowDown) - presses(Key::ArrowUp);
    let pages = presses(Key::PageDown) - presses(Key::PageUp);
    single_rows + pages * ROWS_PER_PAGE
}

/// Returns how often a key was pressed in this frame, and hides those presses from the widgets.
fn consume_presses(ui: &Ui, modifiers: Modifiers, key: Key) -> usize {
    ui.input_mut(|input| input.count_and_consume_key(modifiers, key))
}
