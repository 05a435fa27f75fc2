//! The row of buttons below the move list that steps through the game, in a compact and a full form.

use bevy_egui::egui::{Button, RichText, Ui, vec2};

use super::game_buttons::show_compact_game_buttons;
use super::params::PlayParams;
use crate::app::controls::Control;
use crate::app::screens::play::buttons::{icon_button_if, plain_icon_button};
use crate::app::widgets::{Icon, bind_to_control, edit_resource, named};
use crate::rules::Game;

/// The width of an arrow on the compact card, in points.
const COMPACT_ARROW_WIDTH: f32 = 22.0;
/// The gap between two buttons of the compact card, in points.
const COMPACT_GAP: f32 = 3.0;
/// The number of buttons that share the full row: four arrows, the replay and its speed.
const FULL_ROW_BUTTON_COUNT: f32 = 6.0;

/// A speed of the replay that the speed button offers.
struct ReplaySpeed {
    moves_per_second: f32,
    label: &'static str,
}

/// The speeds through which the speed button cycles, the slowest first.
const REPLAY_SPEEDS: [ReplaySpeed; 4] = [
    ReplaySpeed { moves_per_second: 0.5, label: "½×" },
    ReplaySpeed { moves_per_second: 1.0, label: "1×" },
    ReplaySpeed { moves_per_second: 2.0, label: "2×" },
    ReplaySpeed { moves_per_second: 4.0, label: "4×" },
];

/// Shows the compact card's buttons: a step back, a step forward if there is one, and those that take back and end the game.
pub(super) fn show_compact_navigation(ui: &mut Ui, play: &mut PlayParams) {
    let can_go_back = play.current.game().current() != Game::ROOT;
    let can_go_forward = play.current.next_node().is_some();

    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = COMPACT_GAP;
        ui.spacing_mut().button_padding.x = 0.0;
        let back = icon_button_if(ui, can_go_back, Icon::BACK, COMPACT_ARROW_WIDTH);
        bind_to_control(back, Control::Back, &mut play.controls);
        if can_go_forward {
            let forward = plain_icon_button(ui, Icon::FORWARD, COMPACT_ARROW_WIDTH);
            bind_to_control(forward, Control::Forward, &mut play.controls);
        } else {
            // The other buttons stay where they are.
            ui.add_space(COMPACT_ARROW_WIDTH + COMPACT_GAP);
        }

        show_compact_game_buttons(ui, play);
    });
}

/// Shows the docked panel's buttons: to the start, back, replay, forward, to the end, and the replay's speed.
pub(super) fn show_full_navigation(ui: &mut Ui, play: &mut PlayParams) {
    let can_go_back = play.current.game().current() != Game::ROOT;
    let can_go_forward = play.current.next_node().is_some();
    let can_replay = can_go_back || can_go_forward;
    let can_return_to_game = !play.current.is_live();
    let replay_icon = if play.replay.is_running() { Icon::PAUSE } else { Icon::PLAY };

    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let width = (ui.available_width() / FULL_ROW_BUTTON_COUNT).floor();

        let controls = &mut play.controls;
        bind_to_control(icon_button_if(ui, can_go_back, Icon::FIRST, width), Control::First, controls);
        bind_to_control(icon_button_if(ui, can_go_back, Icon::BACK, width), Control::Back, controls);
        bind_to_control(icon_button_if(ui, can_replay, replay_icon, width), Control::Replay, controls);
        bind_to_control(icon_button_if(ui, can_go_forward, Icon::FORWARD, width), Control::Forward, controls);
        bind_to_control(icon_button_if(ui, can_return_to_game, Icon::LAST, width), Control::Last, controls);

        edit_resource(&mut play.settings, |settings| {
            show_speed_button(ui, &mut settings.replay_speed, width)
        });
    });
}

/// Shows the replay's speed on a button. A click changes to the next speed, and from the fastest to the
/// slowest.
fn show_speed_button(ui: &mut Ui, moves_per_second: &mut f32, width: f32) {
    // The settings file may hold a speed that is not offered. It is shown as the next faster one, if any.
    let fastest = REPLAY_SPEEDS.len() - 1;
    let index =
        REPLAY_SPEEDS.iter().position(|speed| speed.moves_per_second >= *moves_per_second).unwrap_or(fastest);

    let is_selected = false;
    let button = Button::selectable(is_selected, RichText::new(REPLAY_SPEEDS[index].label).weak());
    let response = named(ui.add_sized(vec2(width, 28.0), button), "Speed");
    if response.on_hover_text("The speed of the replay").clicked() {
        let next_index = (index + 1) % REPLAY_SPEEDS.len();
        *moves_per_second = REPLAY_SPEEDS[next_index].moves_per_second;
    }
}
