//! The row at the top of the game browser: the search box, the sort order and the menu of other files.

use std::path::Path;

use bevy_egui::egui::{self, Response, RichText, Ui, vec2};

use super::params::{BrowserParams, BrowserUiState, search_box_id};
use crate::app::dialog::{Dialog, FilePurpose};
use crate::app::requests::FileRequest;
use crate::app::widgets::{list_row, named, right_to_left_row, scrolling_menu, segmented_choice};
use crate::library::SortOrder;
use crate::text::excerpt;

/// The most characters that the search box accepts.
const MAX_SEARCH_LENGTH: usize = 200;

/// The sort orders that the library offers, with their labels.
const LIBRARY_SORT_ORDERS: &[(SortOrder, &str)] = &[
    (SortOrder::Date, "Date"),
    (SortOrder::Name, "Name"),
    (SortOrder::Variant, "Variant"),
    (SortOrder::Result, "Result"),
];

/// The sort orders for the games of one file, which can also be listed by their place in it.
const FILE_SORT_ORDERS: &[(SortOrder, &str)] = &[
    (SortOrder::Place, "Place"),
    (SortOrder::Date, "Date"),
    (SortOrder::Name, "Name"),
    (SortOrder::Variant, "Variant"),
    (SortOrder::Result, "Result"),
];

/// Shows the toolbar, and applies any change of the search or the sort order to the list.
pub(super) fn show(ui: &mut Ui, params: &mut BrowserParams, state: &BrowserUiState) {
    // The widgets edit a copy of the query, because setting it sorts the list and clears the selection.
    let (search, mut sort_order) = params.browser.query();
    let mut search = search.to_owned();

    ui.horizontal(|ui| {
        // Typing goes to the search box, unless another widget wants the keyboard.
        let search_box = show_search_box(ui, &mut search);
        if !state.is_renaming() && ui.memory(|memory| memory.focused().is_none()) {
            search_box.request_focus();
        }

        ui.add_space(8.0);
        ui.label(RichText::new("Sort by").weak());
        let sort_orders = if params.is_library() { LIBRARY_SORT_ORDERS } else { FILE_SORT_ORDERS };
        segmented_choice(ui, &mut sort_order, sort_orders);

        right_to_left_row(ui, |ui| show_other_files_menu(ui, params));
    });

    let (old_search, old_sort_order) = params.browser.query();
    if search != old_search || sort_order != old_sort_order {
        params.browser.set_query(search, sort_order);
    }
}

/// Shows the text field in which the player types the words to look for.
fn show_search_box(ui: &mut Ui, search: &mut String) -> Response {
    let field = egui::TextEdit::singleline(search)
        .id(search_box_id())
        .hint_text("Search names, variants, dates")
        .char_limit(MAX_SEARCH_LENGTH)
        .margin(vec2(8.0, 6.0))
        .desired_width(230.0);
    named(ui.add(field), "Search")
}

/// Shows the menu that leads to the library, to the recently opened files and to the file chooser.
fn show_other_files_menu(ui: &mut Ui, params: &mut BrowserParams) {
    let menu = ui.menu_button("Other files", |ui| {
        ui.set_width(420.0);
        ui.spacing_mut().item_spacing.y = 2.0;

        scrolling_menu(ui, |ui| show_other_files(ui, params));
    });
    named(menu.response, "Other files");
}

/// Adds the rows of the menu of other files.
fn show_other_files(ui: &mut Ui, params: &mut BrowserParams) {
    if !params.is_library() && menu_row(ui, "My library", "").clicked() {
        params.requests.write(FileRequest::ShowLibrary);
    }
    for path in &params.profile.recent_files {
        if recent_file_row(ui, path).clicked() {
            params.requests.write(FileRequest::Open(path.clone()));
        }
    }
    if menu_row(ui, "Open a file…", "").clicked() {
        *params.dialog = Dialog::ChooseFile(FilePurpose::Open);
    }
}

/// Adds a row to the menu with a file's name on the left and its folder on the right.
fn recent_file_row(ui: &mut Ui, path: &Path) -> Response {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let folder = path.parent().unwrap_or(path).to_string_lossy();
    menu_row(ui, &file_name, &excerpt(&folder))
}

/// Adds a row to the menu with `label` on the left and a fainter `note` on the right.
fn menu_row(ui: &mut Ui, label: &str, note: &str) -> Response {
    let is_selected = false;
    list_row(ui, is_selected, label, note)
}
