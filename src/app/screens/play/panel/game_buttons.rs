//! The bottom row of the docked panel, with the buttons that start, take back and end a game.

use bevy_egui::egui::{Button, Response, RichText, Ui, vec2};

use super::params::PlayParams;
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::widgets::{bind_to_control, named};
use crate::rules::Game;

/// The gap between two buttons, in points.
const GAP: f32 = 4.0;
/// The number of gaps in a full row, which has four buttons.
const GAP_COUNT: f32 = 3.0;

/// The width of "New game", and of "Take back" or "Undo", in tenths of the row without its gaps.
const WIDE_TENTHS: f32 = 3.0;
/// The width of "Draw", in tenths of the row.
const DRAW_TENTHS: f32 = 1.8;
/// The width of "Resign", in tenths of the row.
const RESIGN_TENTHS: f32 = 2.2;
/// The width of "Rematch", in tenths of the row. It replaces "Draw", "Resign" and the gap between them.
const REMATCH_TENTHS: f32 = 4.15;

/// Shows "New game" and "Take back", followed by "Draw" and "Resign", or by "Rematch" after the game.
pub(super) fn show_game_buttons(ui: &mut Ui, play: &mut PlayParams) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = 2.0;
        let tenth = (ui.available_width() - GAP_COUNT * GAP) / 10.0;

        let new_game = sized_button(ui, "New game", tenth * WIDE_TENTHS);
        bind_to_control(new_game, Control::NewGame, &mut play.controls);

        show_take_back_or_undo(ui, play, tenth * WIDE_TENTHS);

        if play.current.session.outcome().is_some() {
            let rematch = sized_button(ui, "Rematch", tenth * REMATCH_TENTHS);
            bind_to_control(rematch, Control::Rematch, &mut play.controls);
        } else {
            show_draw_and_resign(ui, play, tenth);
        }
    });
}

/// Shows "Take back" while the game is live, and "Undo" while the player looks back or analyses.
fn show_take_back_or_undo(ui: &mut Ui, play: &mut PlayParams, width: f32) {
    let session = &play.current.session;

    if play.current.is_live() {
        let has_moves = session.live() != Game::ROOT;
        bind_to_control(
            sized_button_if(ui, has_moves, "Take back", width),
            Control::TakeBack,
            &mut play.controls,
        );
    } else {
        bind_to_control(
            sized_button_if(ui, session.can_undo(), "Undo", width),
            Control::Undo,
            &mut play.controls,
        );
    }
}

/// Shows the two buttons that end a game early, each of which opens a dialog. `tenth` is their unit of width.
fn show_draw_and_resign(ui: &mut Ui, play: &mut PlayParams, tenth: f32) {
    let session = &play.current.session;
    let has_humans = session.humans().next().is_some();
    let can_offer_draw = has_humans && session.player_to_answer_draw().is_none();

    let draw = sized_button_if(ui, can_offer_draw, "Draw", tenth * DRAW_TENTHS);
    if draw.on_hover_text("Offer or agree a draw").clicked() {
        *play.dialog = Dialog::Draw;
    }
    if sized_button_if(ui, has_humans, "Resign", tenth * RESIGN_TENTHS).clicked() {
        *play.dialog = Dialog::Resign;
    }
}

/// Shows a button of the given width that is always enabled.
fn sized_button(ui: &mut Ui, text: &str, width: f32) -> Response {
    let is_enabled = true;
    sized_button_if(ui, is_enabled, text, width)
}

/// Shows a button of the given width, which is greyed out and has no frame unless it is enabled.
fn sized_button_if(ui: &mut Ui, is_enabled: bool, text: &str, width: f32) -> Response {
    let button = Button::new(RichText::new(text).size(13.0)).frame_when_inactive(is_enabled);
    let size = vec2(width.floor(), 28.0);
    let response = ui.add_enabled_ui(is_enabled, |ui| ui.add_sized(size, button)).inner;
    named(response, text)
}
