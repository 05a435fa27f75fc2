//! The library, and any other list of games: a search, the rows, and the selected game beside them.

mod details;
mod params;
mod rows;

use bevy::prelude::{Local, Res};
use bevy_egui::egui::{self, Key, Modifiers, RichText, Ui, vec2};
use params::{BrowserParams, BrowserUiState, search_id};

use crate::app::dialog::{Dialog, FilePurpose};
use crate::app::requests::FileRequest;
use crate::app::widgets::{
    Docking, ThemeColours, button, button_if, choice, footer, from_right, list_row, modal, named,
};
use crate::library::SortOrder;
use crate::text::{counted, excerpt, quoted};

pub(crate) fn show(docking: Res<Docking>, mut browsing: BrowserParams, mut state: Local<BrowserUiState>) {
    if !matches!(*browsing.dialog, Dialog::Browser) {
        return;
    }
    let (generation, browsing) = (browsing.browser.generation, &mut browsing);
    if state.generation != generation {
        *state = BrowserUiState { generation, ..BrowserUiState::default() };
    }
    // Escape gives up a new title, and not the whole list.
    state
        .renaming
        .take_if(|_| docking.ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)));
    let title = browsing.browser.file_name.as_deref().map_or("Library".into(), excerpt);
    let closed = modal(&docking.ctx, &title, vec2(1240.0, 860.0), |ui| {
        if state.renaming.is_none() && !egui::Popup::is_any_open(ui.ctx()) {
            keys(ui, browsing);
        }
        toolbar(ui, browsing, state.renaming.is_none());
        ui.add_space(4.0);
        footer(ui, "browser", |ui| status(ui, browsing));
        let frame = egui::Frame::new().inner_margin(egui::Margin { left: 16, ..Default::default() });
        let width = (ui.available_width() * 0.34).clamp(280.0, 400.0).round();
        let side = egui::Panel::right("selected game").exact_size(width).frame(frame).resizable(false);
        side.show_separator_line(false).show(ui, |ui| details::show(ui, browsing, &mut state.renaming));
        rows::show(ui, browsing, &mut state);
        false
    });
    if closed {
        *browsing.dialog = Dialog::None;
    }
}

/// They work from the search box too, so that one can type, step down and open.
fn keys(ui: &Ui, browsing: &mut BrowserParams) {
    const PAGE: isize = 8;
    if ui.memory(|memory| memory.focused().is_some_and(|id| id != search_id())) {
        return;
    }
    let browser = &mut *browsing.browser;
    let pressed = |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key)) as isize;
    let steps = [(Key::ArrowUp, -1), (Key::ArrowDown, 1), (Key::PageUp, -PAGE), (Key::PageDown, PAGE)];
    let step: isize = steps.into_iter().map(|(key, rows)| rows * pressed(Modifiers::NONE, key)).sum();
    if step != 0 {
        browser.select_row(browser.selected_row().saturating_add_signed(step));
    }
    if browser.file_name.is_none() && !browser.deleted.is_empty() && pressed(Modifiers::COMMAND, Key::Z) > 0 {
        browsing.requests.write(FileRequest::Restore);
    }
    if let Some(entry) =
        browser.row(browser.selected_row()).filter(|_| pressed(Modifiers::NONE, Key::Enter) > 0)
    {
        browsing.requests.write(FileRequest::OpenEntry(Box::new(entry.clone())));
    }
}

fn toolbar(ui: &mut Ui, browsing: &mut BrowserParams, takes_focus: bool) {
    let (search, mut order) = browsing.browser.query();
    let (mut search, is_library) = (search.to_owned(), browsing.browser.file_name.is_none());
    ui.horizontal(|ui| {
        let field = egui::TextEdit::singleline(&mut search)
            .id(search_id())
            .hint_text("Search names, variants, dates")
            .char_limit(200);
        let field = named(ui.add(field.margin(vec2(8.0, 6.0)).desired_width(230.0)), "Search");
        if takes_focus && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        ui.add_space(8.0);
        ui.label(RichText::new("Sort by").weak());
        let orders = [
            (SortOrder::Place, "Place"),
            (SortOrder::Date, "Date"),
            (SortOrder::Name, "Name"),
            (SortOrder::Variant, "Variant"),
            (SortOrder::Result, "Result"),
        ];
        choice(ui, &mut order, &orders[usize::from(is_library)..]);
        from_right(ui, |ui| files_menu(ui, browsing, is_library));
    });
    if (&*search, order) != browsing.browser.query() {
        browsing.browser.set_query(search, order);
    }
}

fn files_menu(ui: &mut Ui, browsing: &mut BrowserParams, is_library: bool) {
    let menu = ui.menu_button("Other files", |ui| {
        ui.set_width(420.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        if !is_library && list_row(ui, false, "My library", "").clicked() {
            browsing.requests.write(FileRequest::ShowLibrary);
        }
        for path in &browsing.profile.recent_files {
            let folder = excerpt(&path.parent().unwrap_or(path).to_string_lossy());
            if list_row(ui, false, &path.file_name().unwrap_or_default().to_string_lossy(), &folder).clicked()
            {
                browsing.requests.write(FileRequest::Open(path.clone()));
            }
        }
        if list_row(ui, false, "Open a file…", "").clicked() {
            *browsing.dialog = Dialog::ChooseFile(FilePurpose::Open);
        }
    });
    named(menu.response, "Other files");
}

fn status(ui: &mut Ui, browsing: &mut BrowserParams) {
    let (colours, shown, total) =
        (ThemeColours::of(ui.ctx()), browsing.browser.rows().len(), browsing.browser.total());
    from_right(ui, |ui| {
        let export = button_if(ui, shown > 1 && !browsing.browser.is_scanning(), "Export the list…");
        if export.on_hover_text("Every game that the search has found, in one file").clicked() {
            // A file is read from the top, so the oldest comes first.
            let mut entries: Vec<_> = browsing.browser.rows().cloned().collect();
            (browsing.browser.query().1 == SortOrder::Date).then(|| entries.reverse());
            browsing.export(entries);
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            let browser = &*browsing.browser;
            let count = if shown == total {
                counted(total, "game")
            } else {
                format!("{shown} of {}", counted(total, "game"))
            };
            ui.label(RichText::new(count + if browser.is_scanning() { "…" } else { "" }).weak());
            ui.add_space(10.0);
            let deleted = browser.deleted.last().filter(|_| browser.file_name.is_none());
            if deleted.is_some() && button(ui, "Undo the deletion").clicked() {
                browsing.requests.write(FileRequest::Restore);
            }
            let deletion = deleted.map(|(name, _)| format!("Deleted: {name}"));
            let message = browser.fault.clone().map(|fault| (fault, colours.danger));
            if let Some((text, ink)) =
                message.or(browser.news.clone().or(deletion).map(|news| (news, colours.text)))
            {
                ui.add(egui::Label::new(RichText::new(quoted(&text)).color(ink)).truncate());
            }
        });
    });
}
