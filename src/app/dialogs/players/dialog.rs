//! The "Players and clocks" dialog, which changes the players and the time control of the current game.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, vec2};

use super::setup_form::show_setup_form;
use crate::app::dialog::Dialog;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::settings::Settings;
use crate::app::widgets::{Docking, is_clicked_or_entered, modal, note, primary_button, right_to_left_row};
use crate::rules::Variant;
use crate::session::GameSetup;

/// The size of the dialog in points. A height of 0 fits it to its contents.
const DIALOG_SIZE: egui::Vec2 = vec2(440.0, 0.0);

/// Shows the "Players and clocks" dialog while it is open.
///
/// The player edits `draft`, which reaches the game only if they press "Apply".
pub(crate) fn show(
    docking: Res<Docking>,
    current: Res<CurrentGame>,
    mut dialog: ResMut<Dialog>,
    mut settings: ResMut<Settings>,
    mut commands: MessageWriter<GameCommand>,
    mut draft: Local<Option<GameSetup>>,
) {
    if !matches!(*dialog, Dialog::Players) {
        *draft = None;
        return;
    }

    let variant = current.game().variant();
    let current_setup = current.session.setup();
    let draft = draft.get_or_insert_with(|| current_setup.clone());

    let should_close = modal(&docking.ctx, "Players and clocks", DIALOG_SIZE, |ui| {
        show_setup_form(ui, draft, &current_setup, variant, &mut settings);
        note(ui, "The clocks start with the next move. Changing the time resets them.");

        let is_confirmed = right_to_left_row(ui, |ui| is_clicked_or_entered(&primary_button(ui, "Apply")));
        if is_confirmed {
            apply_setup(draft, &current_setup, variant, &mut commands);
        }
        is_confirmed
    });
    if should_close {
        *dialog = Dialog::None;
    }
}

/// Sends the commands that change the game from `old_setup` to `new_setup`.
fn apply_setup(
    new_setup: &GameSetup,
    old_setup: &GameSetup,
    variant: &Variant,
    commands: &mut MessageWriter<GameCommand>,
) {
    for &player in variant.players() {
        let seat = new_setup.seats[player.index()].clone();
        commands.write(GameCommand::SetSeat(player, seat));
    }

    // Setting the clocks resets the time on them, so it is done only if the time control has changed.
    if new_setup.time_control != old_setup.time_control {
        commands.write(GameCommand::SetClocks(new_setup.time_control));
    }
}
