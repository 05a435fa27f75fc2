//! The buttons that start, take back and end a game, at the bottom of the docked panel and of the compact card.

use bevy_egui::egui::{Button, Response, RichText, Ui, vec2};

use super::params::PlayParams;
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::game::{CurrentGame, GameCommand, RemoteSeat};
use crate::app::widgets::{bind_to_control, named};
use crate::online::protocol::Request;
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

        if play.current.is_over() {
            let rematch = sized_button(ui, "Rematch", tenth * REMATCH_TENTHS);
            bind_to_control(rematch, Control::Rematch, &mut play.controls);
        } else {
            show_draw_and_resign(ui, play, tenth * DRAW_TENTHS, tenth * RESIGN_TENTHS);
        }
    });
}

/// Shows "Take back", "Draw", "Resign" and "Hint" in what is left of a row of the compact card. After the game,
/// "Rematch" takes the place of "Draw" and "Resign".
pub(super) fn show_compact_game_buttons(ui: &mut Ui, play: &mut PlayParams) {
    // The widths of the buttons, as shares of the row without its gaps.
    const TAKE_BACK_SHARE: f32 = 0.35;
    const DRAW_SHARE: f32 = 0.21;
    const RESIGN_SHARE: f32 = 0.26;
    const HINT_SHARE: f32 = 0.18;

    ui.spacing_mut().button_padding.x = 0.0;
    let is_onlooker = play.current.remote.is_some() && play.current.sides_at_this_desk().is_empty();
    let offers_hint = play.current.allows_help() && !is_onlooker;
    let gaps = GAP_COUNT * ui.spacing().item_spacing.x;
    let used_share = if offers_hint { 1.0 } else { 1.0 - HINT_SHARE };
    let width = (ui.available_width() - gaps) / used_share;

    let can_take_back = play.current.is_live() && can_take_back(&play.current);
    let take_back = sized_button_if(ui, can_take_back, "Take back", width * TAKE_BACK_SHARE);
    bind_to_control(take_back, Control::TakeBack, &mut play.controls);

    if play.current.is_over() {
        let rematch = sized_button(ui, "Rematch", width * (DRAW_SHARE + RESIGN_SHARE));
        bind_to_control(rematch, Control::Rematch, &mut play.controls);
    } else {
        show_draw_and_resign(ui, play, width * DRAW_SHARE, width * RESIGN_SHARE);
    }
    if offers_hint {
        bind_to_control(sized_button(ui, "Hint", width * HINT_SHARE), Control::Hint, &mut play.controls);
    }
}

/// Whether the game has a move that the player could take back, or ask to.
fn can_take_back(current: &CurrentGame) -> bool {
    let has_moves = current.session.live() != Game::ROOT;
    has_moves && (current.remote.is_none() || can_act_in_game(current))
}

/// Whether somebody at this desk is in a game that is going on, and can reach its server if it has one.
fn can_act_in_game(current: &CurrentGame) -> bool {
    let is_playing = !current.is_over() && !current.sides_at_this_desk().is_empty();
    is_playing && current.remote.as_ref().is_none_or(RemoteSeat::is_connected)
}

/// Shows "Take back" while the game is live, and "Undo" while the player looks back or analyses.
fn show_take_back_or_undo(ui: &mut Ui, play: &mut PlayParams, width: f32) {
    let session = &play.current.session;

    if play.current.is_live() {
        bind_to_control(
            sized_button_if(ui, can_take_back(&play.current), "Take back", width),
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

/// Shows the two buttons that end a game early, each of which opens a dialog. In a game by link that has hardly
/// begun, "Abort" takes the place of "Resign".
fn show_draw_and_resign(ui: &mut Ui, play: &mut PlayParams, draw_width: f32, resign_width: f32) {
    let is_playing = can_act_in_game(&play.current);
    let can_offer_draw = is_playing && play.current.session.player_to_answer_draw().is_none();

    let draw = sized_button_if(ui, can_offer_draw, "Draw", draw_width);
    if draw.on_hover_text("Offer or agree a draw").clicked() {
        *play.dialog = Dialog::Draw;
    }

    if play.current.remote.as_ref().is_some_and(RemoteSeat::may_abort) {
        let abort =
            sized_button(ui, "Abort", resign_width).on_hover_text("Call the game off, without a result");
        if abort.clicked() {
            play.commands.write(GameCommand::Ask(Request::Abort));
        }
    } else if sized_button_if(ui, is_playing, "Resign", resign_width).clicked() {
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
