//! The form that sets up a game: a row for each player, the checkboxes for assistance, and the clocks.

use bevy::prelude::ResMut;
use bevy_egui::egui::Ui;

use super::assistance::{show_blunder_warning_checkbox, show_danger_warning_checkbox};
use super::{clock_rows, seat_row};
use crate::app::settings::Settings;
use crate::app::widgets::{checkbox, edit_resource};
use crate::engine::SkillLevel;
use crate::rules::Variant;
use crate::session::GameSetup;

/// Shows the form that edits `setup`. `original_setup` is what the form held when it was opened.
pub(super) fn show_setup_form(
    ui: &mut Ui,
    setup: &mut GameSetup,
    original_setup: &GameSetup,
    variant: &Variant,
    settings: &mut ResMut<Settings>,
) {
    let seats_by_link = None;
    show_seat_rows(ui, setup, original_setup, variant, seats_by_link);
    show_assistance(ui, setup, variant, settings);
    clock_rows::show(ui, &mut setup.time_control);
}

/// Shows a row for each player, in the order in which they move.
///
/// `seats_by_link` says for each side whether it is for a person elsewhere. Without it, that is not on offer.
pub(crate) fn show_seat_rows(
    ui: &mut Ui,
    setup: &mut GameSetup,
    original_setup: &GameSetup,
    variant: &Variant,
    mut seats_by_link: Option<&mut [bool; 3]>,
) {
    for &player in &variant.turn_order {
        let seat = &mut setup.seats[player.index()];
        let original_seat = &original_setup.seats[player.index()];
        let is_by_link = seats_by_link.as_mut().map(|by_link| &mut by_link[player.index()]);
        ui.horizontal(|ui| seat_row::show(ui, seat, original_seat, variant.player_name(player), is_by_link));
    }
}

/// Shows the checkboxes for assistance. They are not part of the setup: they change `settings` at once.
pub(crate) fn show_assistance(
    ui: &mut Ui,
    setup: &GameSetup,
    variant: &Variant,
    settings: &mut ResMut<Settings>,
) {
    let strongest_computer = strongest_computer(setup, variant);
    // This marks the settings as changed only if a checkbox has really been clicked.
    edit_resource(settings, |settings| {
        show_danger_warning_checkbox(ui, settings, strongest_computer);
        if strongest_computer.is_some() {
            checkbox(ui, &mut settings.computer_resigns, "The computer resigns a hopeless game");
            show_blunder_warning_checkbox(ui, settings);
        }
    });
}

/// Returns the level of the strongest computer player, or `None` if all of the variant's players are human.
fn strongest_computer(setup: &GameSetup, variant: &Variant) -> Option<SkillLevel> {
    variant.players().iter().filter_map(|player| setup.seats[player.index()].computer).max()
}
