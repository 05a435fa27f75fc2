//! The gallery's form for who plays: the kind of opponent, the player's colour, the seats and the clocks.

use bevy::prelude::ResMut;
use bevy_egui::egui::{RichText, Ui};

use super::selection::Selection;
use crate::app::dialog::Opponent;
use crate::app::dialogs::players::{show_assistance, show_clock_rows, show_row_label, show_seat_rows};
use crate::app::settings::Settings;
use crate::app::widgets::{ThemeColours, checkbox, named, note, segmented_choice, text_field};
use crate::text::{capitalised, with_curly_quotes};

/// The most characters that the field for a server's link holds.
const MAX_LINK_LENGTH: usize = 2000;

const OPPONENTS: [(Opponent, &str); 4] = [
    (Opponent::Computer, "Computer"),
    (Opponent::AtThisDesk, "This desk"),
    (Opponent::ByLink, "By link"),
    (Opponent::ByLetter, "By letter"),
];

pub(super) fn show(ui: &mut Ui, selection: &mut Selection, settings: &mut ResMut<Settings>) {
    // The form grows upwards from the start button. The choices that change its height come last, so that they
    // stay under the pointer.
    let opponent = selection.seating.opponent(&selection.variant);
    let Selection { seating, original_setup, variant, .. } = &mut *selection;
    show_seat_rows(ui, &mut seating.setup, original_setup, variant, Some(&mut seating.by_link));

    match opponent {
        Opponent::Computer | Opponent::AtThisDesk => show_assistance(ui, &seating.setup, variant, settings),
        Opponent::ByLink => show_link_options(ui, selection),
        Opponent::ByLetter => {
            note(ui, "After each move you copy a letter and send it. You paste the answer here.")
        }
    }
    if opponent != Opponent::ByLetter {
        show_clock_rows(ui, &mut selection.seating.setup.time_control);
    }
    if opponent != Opponent::AtThisDesk {
        show_colour_choice(ui, selection);
    }

    let mut chosen = opponent;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        show_row_label(ui, "With");
        if segmented_choice(ui, &mut chosen, &OPPONENTS) {
            selection.set_opponent(chosen, settings);
        }
    });
}

/// Shows the choice of the player's own side, where `None` is a side that is drawn by lot.
fn show_colour_choice(ui: &mut Ui, selection: &mut Selection) {
    let Selection { seating, variant, .. } = selection;
    let mut choices: Vec<_> =
        variant.turn_order.iter().map(|&side| (Some(side), variant.player_name(side))).collect();
    choices.push((None, "Random"));

    let mut chosen = if seating.is_colour_random { None } else { Some(seating.own_side(variant)) };
    ui.horizontal(|ui| {
        show_row_label(ui, "I play");
        if segmented_choice(ui, &mut chosen, &choices) {
            seating.is_colour_random = chosen.is_none();
            if let Some(side) = chosen {
                seating.take_side(side, variant);
            }
        }
    });
}

/// Shows what an invitation says besides its players: whether help is allowed, and where the game is kept.
fn show_link_options(ui: &mut Ui, selection: &mut Selection) {
    checkbox(ui, &mut selection.allows_help, "Allow hints and analysis");
    ui.horizontal(|ui| {
        show_row_label(ui, "Server");
        let field = text_field(&mut selection.server_link, "None: host on this network", MAX_LINK_LENGTH);
        let tooltip =
            "For a friend who is not on your network, paste the link that “raumschach serve” prints.";
        named(ui.add(field), "Server").on_hover_text(tooltip);
    });

    if let Err(error) = selection.server() {
        let text = format!("{}.", capitalised(&with_curly_quotes(&error.to_string())));
        ui.label(RichText::new(text).size(13.0).color(ThemeColours::of(ui.ctx()).danger));
    }
}
