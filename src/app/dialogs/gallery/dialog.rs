//! The gallery's system, which lays out the dialog and starts the game that the player has set up.

use std::sync::Arc;

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::groups::group_variants;
use super::selection::Selection;
use super::{card_grid, details, keyboard};
use crate::app::dialog::Dialog;
use crate::app::game::CurrentGame;
use crate::app::persistence::OwnVariants;
use crate::app::requests::{CopyVariant, FileRequest};
use crate::app::settings::Settings;
use crate::app::widgets::{
    Docking, Textures, ThemeColours, card, modal, note, section_heading, vertical_scroll_area,
};
use crate::rules::Variant;
use crate::text::with_curly_quotes;

/// The size of the dialog in points, where the window is large enough.
const DIALOG_SIZE: egui::Vec2 = vec2(1500.0, 940.0);

/// The most lines that are shown of the faults in one variant file.
const MAX_FAULT_LINES: usize = 12;

/// Shows the gallery while it is the open dialog.
pub(crate) fn show(
    docking: Res<Docking>,
    current: Res<CurrentGame>,
    own_files: Res<OwnVariants>,
    mut dialog: ResMut<Dialog>,
    mut textures: ResMut<Textures>,
    mut settings: ResMut<Settings>,
    mut file_requests: MessageWriter<FileRequest>,
    mut copy_requests: MessageWriter<CopyVariant>,
    mut selection: Local<Option<Selection>>,
) {
    if !matches!(*dialog, Dialog::Gallery) {
        *selection = None;
        return;
    }

    let selection = selection.get_or_insert_with(|| Selection::from_current_game(&current));
    let own_variants = loaded_variants(&own_files);
    selection.follow_file_changes(&own_variants);

    let should_close = modal(&docking.ctx, "New game", DIALOG_SIZE, |ui| {
        let pressed = details::show(ui, selection, &mut textures, &mut settings);
        if pressed.copy_variant {
            copy_requests.write(CopyVariant(selection.variant.clone()));
        }

        let is_card_double_clicked = vertical_scroll_area(ui, "cards", |ui| {
            let is_double_clicked = show_all_cards(ui, &own_variants, selection, &mut textures);
            show_notes_on_own_files(ui, &own_files);
            is_double_clicked
        });

        let should_start = pressed.start_game || is_card_double_clicked;
        if should_start {
            file_requests.write(FileRequest::Start(Box::new(selection.new_game())));
        }
        should_start || pressed.copy_variant
    });

    // The start button keeps asking for the keyboard focus until a frame ends with a widget that has it.
    if docking.ctx.memory(|memory| memory.focused().is_some()) {
        selection.needs_focus = false;
    }
    if should_close {
        *dialog = Dialog::None;
    }
}

/// Returns the variants from the player's own files, leaving out any file that has errors.
fn loaded_variants(own_files: &OwnVariants) -> Vec<Arc<Variant>> {
    own_files.files.iter().filter_map(|(_path, loaded)| loaded.as_ref().ok()).cloned().collect()
}

/// Shows every variant's card under the heading of its group, and lets the pointer and the arrow keys
/// select one. Returns whether the selected card was double-clicked.
fn show_all_cards(
    ui: &mut Ui,
    own_variants: &[Arc<Variant>],
    selection: &mut Selection,
    textures: &mut Textures,
) -> bool {
    let groups = group_variants(own_variants);
    keyboard::handle_arrow_keys(ui, &groups, card_grid::column_count(ui), selection);

    let mut is_double_clicked = false;
    for group in &groups {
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
