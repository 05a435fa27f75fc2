//! The panel on the right of the gallery. It describes the selected variant and offers its options. At the
//! bottom are the players, the clocks and the button that starts the game.

use std::sync::Arc;

use bevy::prelude::ResMut;
use bevy_egui::egui::{self, Response, Sense, Ui, vec2};

use super::card_painting::describe_size_and_players;
use super::selection::Selection;
use super::{options, seating_form};
use crate::app::dialogs::link_progress::show_link_progress;
use crate::app::online::Online;
use crate::app::settings::Settings;
use crate::app::widgets::{
    Textures, ThemeColours, button, footer, heading, is_clicked_or_entered, note, primary_button,
    provenance_note, right_to_left_row, section_heading, vertical_scroll_area,
};
use crate::rules::{Position, Variant};

/// The width of the panel, in points.
const PANEL_WIDTH: f32 = 372.0;

/// The width of the picture, in points: that of the panel, less its margin and its scroll bar.
const PICTURE_WIDTH: f32 = 344.0;

/// Which of the panel's buttons the player has pressed in this frame.
#[derive(Default)]
pub(super) struct PressedButtons {
    /// "Start the game", by a click or with Enter.
    pub start_game: bool,
    /// "Make my own copy".
    pub copy_variant: bool,
}

/// Shows the panel at the right edge of `ui`, and returns which of its buttons were pressed.
pub(super) fn show(
    ui: &mut Ui,
    selection: &mut Selection,
    online: &Online,
    textures: &mut Textures,
    settings: &mut ResMut<Settings>,
) -> PressedButtons {
    let frame = egui::Frame::new().inner_margin(egui::Margin { left: 16, ..Default::default() });
    let panel = egui::Panel::right("choice")
        .exact_size(PANEL_WIDTH)
        .frame(frame)
        .resizable(false)
        .show_separator_line(false);

    let mut pressed = PressedButtons::default();
    panel.show(ui, |ui| {
        footer(ui, "start", |ui| {
            ui.separator();
            show_link_progress(ui, online);
            seating_form::show(ui, selection, settings);
            ui.add_space(2.0);
            pressed = right_to_left_row(ui, |ui| show_buttons(ui, selection));
        });
        vertical_scroll_area(ui, "details", |ui| show_variant(ui, selection, textures));
    });
    pressed
}

/// Adds the buttons that start the game and copy the variant to a right-to-left row.
fn show_buttons(ui: &mut Ui, selection: &mut Selection) -> PressedButtons {
    let start_button = show_start_button(ui, selection);
    let start_game = is_clicked_or_entered(&start_button);

    let copy_button =
        button(ui, "Make my own copy").on_hover_text("A variant of your own, with armies that you set up.");
    PressedButtons { start_game, copy_variant: copy_button.clicked() }
}

/// Shows the button that starts the game.
///
/// The button usually holds the keyboard focus, so that the player can select a card with the arrow keys
/// and start the game with Enter.
fn show_start_button(ui: &mut Ui, selection: &mut Selection) -> Response {
    // An automatic id would change when a third player's row comes or goes, and the focus would be lost.
    let with_fixed_id = egui::UiBuilder::new().id(egui::Id::new("start the game"));
    let start_button = ui.scope_builder(with_fixed_id, |ui| primary_button(ui, "Start the game")).inner;
    if selection.needs_focus {
        start_button.request_focus();
    }

    // The arrow keys are for the cards, so egui must not use them to move the focus off the button.
    let arrow_keys =
        egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(start_button.id, arrow_keys));

    let focused_widget = ui.memory(|memory| memory.focused());
    selection.accepts_arrow_keys = focused_widget.is_none_or(|id| id == start_button.id);
    start_button
}

/// Describes the selected variant, and lets the player change its options.
fn show_variant(ui: &mut Ui, selection: &mut Selection, textures: &mut Textures) {
    // A change of options replaces the selected variant, but this frame goes on showing the old one.
    let variant = selection.variant.clone();

    show_starting_position(ui, &variant, textures);
    heading(ui, &variant.about.name);

    let mut facts = vec![variant.about.credit(), describe_size_and_players(&variant)];
    facts.retain(|fact| !fact.is_empty());
    note(ui, &facts.join("\n"));

    if let Some(new_choices) = options::show(ui, &variant) {
        selection.apply_options(&new_choices);
    }
    if let Some(error) = &selection.options_error {
        ui.colored_label(ThemeColours::of(ui.ctx()).danger, error);
    }

    section_heading(ui, "About");
    ui.label(&variant.about.summary);
    for (provenance, text) in &variant.about.notes {
        provenance_note(ui, Some(*provenance), text);
    }
}

/// Shows a picture of the variant's starting position, in about a third of the visible height.
fn show_starting_position(ui: &mut Ui, variant: &Arc<Variant>, textures: &mut Textures) {
    let height = (ui.clip_rect().height() * 0.36).clamp(110.0, 220.0).round();
    let (area, _) = ui.allocate_exact_size(vec2(PICTURE_WIDTH, height), Sense::hover());
    textures.paint_position(ui.painter(), area, &Position::start(variant));
}
