//! The gallery's system, which lays out the dialog.

use std::sync::Arc;

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::groups::{VariantGroup, group_variants, search_variants};
use super::selection::Selection;
use super::starting::GameStarter;
use super::{card_grid, details, keyboard};
use crate::app::dialog::{Dialog, WantedOpponent};
use crate::app::game::CurrentGame;
use crate::app::persistence::OwnVariants;
use crate::app::profile::Profile;
use crate::app::requests::CopyVariant;
use crate::app::settings::Settings;
use crate::app::widgets::{
    Docking, Textures, ThemeColours, card, modal, named, note, section_heading, text_field,
    vertical_scroll_area,
};
use crate::rules::Variant;
use crate::text::with_curly_quotes;

/// The size of the dialog in points, where the window is large enough.
const DIALOG_SIZE: egui::Vec2 = vec2(1500.0, 940.0);

/// The most lines that are shown of the faults in one variant file.
const MAX_FAULT_LINES: usize = 12;

/// The most characters that the search field holds.
const MAX_SEARCH_LENGTH: usize = 100;

/// Shows the gallery while it is the open dialog.
pub(crate) fn show(
    docking: Res<Docking>,
    current: Res<CurrentGame>,
    own_files: Res<OwnVariants>,
    profile: Res<Profile>,
    mut dialog: ResMut<Dialog>,
    mut wanted_opponent: ResMut<WantedOpponent>,
    mut textures: ResMut<Textures>,
    mut settings: ResMut<Settings>,
    mut starter: GameStarter,
    mut copy_requests: MessageWriter<CopyVariant>,
    mut selection: Local<Option<Selection>>,
) {
    if !matches!(*dialog, Dialog::Gallery) {
        *selection = None;
        return;
    }

    let selection = selection
        .get_or_insert_with(|| Selection::from_current_game(&current, &settings, starter.last_server_link()));
    if let Some(opponent) = wanted_opponent.0.take() {
        selection.set_opponent(opponent, &settings);
    }
    let own_variants = loaded_variants(&own_files);
    selection.follow_file_changes(&own_variants);

    let should_close = modal(&docking.ctx, "New game", DIALOG_SIZE, |ui| {
        let pressed = details::show(ui, selection, &starter.online, &mut textures, &mut settings);
        if pressed.copy_variant {
            copy_requests.write(CopyVariant(selection.variant.clone()));
        }

        let groups = show_search(ui, group_variants(&own_variants, &profile.recent_variants), selection);
        let wanted_heading = show_group_buttons(ui, &groups);
        let is_card_double_clicked = vertical_scroll_area(ui, "cards", |ui| {
            let is_double_clicked = show_all_cards(ui, &groups, wanted_heading, selection, &mut textures);
            show_notes_on_own_files(ui, &own_files);
            is_double_clicked
        });

        let should_start = pressed.start_game || is_card_double_clicked;
        let has_started = should_start && starter.start(selection, &mut settings);
        has_started || pressed.copy_variant
    });

    // The start button keeps asking for the keyboard focus until a frame ends with a widget that has it.
    if docking.ctx.memory(|memory| memory.focused().is_some()) {
        selection.needs_focus = false;
    }
    if should_close {
        *dialog = Dialog::None;
    }
}

/// Shows the search field, and returns the groups that are left to show. A new search selects what it finds
/// first. Typing goes to the field while no other field has the keyboard.
fn show_search(ui: &mut Ui, groups: Vec<VariantGroup>, selection: &mut Selection) -> Vec<VariantGroup> {
    let field_id = egui::Id::new("search the games");
    let is_letter = |event: &egui::Event| matches!(event, egui::Event::Text(text) if !text.trim().is_empty());
    if selection.accepts_arrow_keys && ui.input(|input| input.events.iter().any(is_letter)) {
        ui.memory_mut(|memory| memory.request_focus(field_id));
    }

    let hint = "Search names, inventors, years, sizes";
    let field = text_field(&mut selection.search, hint, MAX_SEARCH_LENGTH).id(field_id);
    let field = named(ui.add(field), "Search the games");
    if selection.search.trim().is_empty() {
        return groups;
    }

    let found = search_variants(groups, &selection.search);
    if field.changed()
        && let Some(first) = found.variants.first()
        && !selection.is_selected(first)
    {
        selection.select(first.clone());
    }
    vec![found]
}

/// Shows a small button for each group, if there are several. Returns the heading of the one that was clicked.
fn show_group_buttons(ui: &mut Ui, groups: &[VariantGroup]) -> Option<&'static str> {
    if groups.len() < 2 {
        return None;
    }

    let mut clicked_heading = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for group in groups {
            let label = egui::Button::new(RichText::new(group.heading).size(13.0))
                .wrap_mode(egui::TextWrapMode::Extend);
            if named(ui.add(label), group.heading).clicked() {
                clicked_heading = Some(group.heading);
            }
        }
    });
    clicked_heading
}

/// Returns the variants from the player's own files, leaving out any file that has errors.
fn loaded_variants(own_files: &OwnVariants) -> Vec<Arc<Variant>> {
    own_files.files.iter().filter_map(|(_path, loaded)| loaded.as_ref().ok()).cloned().collect()
}

/// Shows every variant's card under the heading of its group, and lets the pointer and the arrow keys
/// select one. Scrolls to `wanted_heading`, if there is one. Returns whether the selected card was double-clicked.
fn show_all_cards(
    ui: &mut Ui,
    groups: &[VariantGroup],
    wanted_heading: Option<&str>,
    selection: &mut Selection,
    textures: &mut Textures,
) -> bool {
    keyboard::handle_arrow_keys(ui, groups, card_grid::column_count(ui), selection);

    let mut is_double_clicked = false;
    for group in groups {
        if wanted_heading == Some(group.heading) {
            ui.scroll_to_cursor(Some(egui::Align::TOP));
        }
        section_heading(ui, group.heading);
        is_double_clicked |= card_grid::show(ui, &group.variants, selection, textures);
    }
    is_double_clicked
}

/// Shows the faults of each of the player's variant files that cannot be loaded, and says in which folder
/// such files belong.
fn show_notes_on_own_files(ui: &mut Ui, own_files: &OwnVariants) {
    for (_path, loaded) in &own_files.files {
        if let Err(faults) = loaded {
            show_faults(ui, faults);
        }
    }

    if let Some(folder) = &own_files.folder {
        note(ui, &format!("A variant file saved in {} appears here at once.", folder.display()));
    }
}

/// Shows the first lines of the report on a faulty variant file.
fn show_faults(ui: &mut Ui, faults: &str) {
    let first_lines: Vec<_> = faults.lines().take(MAX_FAULT_LINES).collect();
    let report = with_curly_quotes(&first_lines.join("\n"));
    let text = RichText::new(report).size(13.0).color(ThemeColours::of(ui.ctx()).danger);
    card(ui, |ui| ui.label(text));
}
