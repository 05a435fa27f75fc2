//! The Aids drawer, with the switches for the warnings and the visual aids on the board.

use bevy_egui::egui::Ui;

use super::params::PlayParams;
use crate::app::dialogs::{show_blunder_warning_checkbox, show_danger_warning_checkbox};
use crate::app::screens::play::aids::strongest_computer;
use crate::app::settings::{Aids, UnicornColours};
use crate::app::widgets::{checkbox, edit_resource, note, segmented_choice};
use crate::rules::Variant;

/// Shows the switches that apply to the current game, and stores any change in the settings.
pub(super) fn show_aids(ui: &mut Ui, play: &mut PlayParams) {
    let variant = play.current.game().variant();
    let computer = strongest_computer(&play.current);

    edit_resource(&mut play.settings, |settings| {
        show_danger_warning_checkbox(ui, settings, computer);
        if computer.is_some() {
            show_blunder_warning_checkbox(ui, settings);
        }

        // The remaining rows are packed more tightly.
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().item_spacing.y = 3.0;
        show_checkboxes(ui, &mut settings.aids);
        show_control_choice(ui, variant, &mut settings.aids);

        // A unicorn moves along three axes at once, so its colours mean nothing on a flat board.
        if variant.board.axes() > 2 {
            show_unicorn_colour_choice(ui, &mut settings.aids);
        }
    });
}

/// Shows a checkbox for each aid that is simply on or off.
fn show_checkboxes(ui: &mut Ui, aids: &mut Aids) {
    checkbox(ui, &mut aids.attackers, "Attackers and defenders")
        .on_hover_text("Marks the pieces that attack or defend the cell under the pointer.");
    checkbox(ui, &mut aids.enemy_reach, "What an enemy piece could do").on_hover_text("Point at the piece.");
    checkbox(ui, &mut aids.hanging, "Pieces that hang")
        .on_hover_text("Marks the pieces of the player to move that the opponent could win.");
    checkbox(ui, &mut aids.net, "The king's net, in check").on_hover_text(
        "Each cell round the king shows the letter of the piece that covers it. Point at one to see why.",
    );
}

/// Lets the player choose the side whose controlled cells are tinted, or none.
fn show_control_choice(ui: &mut Ui, variant: &Variant, aids: &mut Aids) {
    let mut options = vec![(None, "Off")];
    for &player in variant.players() {
        options.push((Some(player.index()), variant.player_name(player)));
    }

    note(ui, "Cells controlled by");
    segmented_choice(ui, &mut aids.control, &options);
}

/// Lets the player choose how to show the colours that a unicorn never leaves: as discs, or on whole cells.
fn show_unicorn_colour_choice(ui: &mut Ui, aids: &mut Aids) {
    let options =
        [(UnicornColours::Off, "Off"), (UnicornColours::Discs, "Discs"), (UnicornColours::Full, "Full")];

    note(ui, "Maack's colours for the unicorns");
    segmented_choice(ui, &mut aids.unicorn_colours, &options);
}
