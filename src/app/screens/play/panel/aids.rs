//! The switches of the aids.

use bevy_egui::egui::Ui;

use crate::app::settings::{Aids, UnicornColours};
use crate::app::widgets::{check, choice, note};
use crate::rules::Variant;

pub(crate) fn show(ui: &mut Ui, variant: &Variant, aids: &mut Aids) {
    ui.spacing_mut().interact_size.y = 22.0;
    ui.spacing_mut().item_spacing.y = 3.0;
    check(ui, &mut aids.attackers, "Attackers and defenders").on_hover_text("Of the cell under the pointer.");
    check(ui, &mut aids.enemy_reach, "What an enemy piece could do").on_hover_text("Point at the piece.");
    check(ui, &mut aids.hanging, "Pieces that hang")
        .on_hover_text("Those of the player on move that could be taken at a gain.");
    check(ui, &mut aids.net, "The king's net, in check")
        .on_hover_text("Each flight cell bears the letter of what covers it. Point at one to see why.");
    note(ui, "Cells controlled by");
    let sides = variant.players().iter().map(|player| (Some(player.index()), variant.player_name(*player)));
    choice(ui, &mut aids.control, &[(None, "Off")].into_iter().chain(sides).collect::<Vec<_>>());
    if variant.board.axes() > 2 {
        note(ui, "Maack's colours for the unicorns");
        choice(
            ui,
            &mut aids.unicorn_colours,
            &[(UnicornColours::Off, "Off"), (UnicornColours::Discs, "Discs"), (UnicornColours::Full, "Full")],
        );
    }
}
