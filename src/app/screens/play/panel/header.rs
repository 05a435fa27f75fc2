//! The top of the panel: the variant's name with a few buttons, a card for each player, and the status.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, RichText, Sense, Ui};

use super::opponent_row::show_opponent_row;
use super::params::PlayParams;
use super::player_card::show_player_card;
use super::status::show_status;
use crate::app::controls::Control;
use crate::app::screens::play::buttons::{SQUARE_BUTTON_WIDTH, frameless_button, plain_icon_button};
use crate::app::widgets::{
    Icon, ThemeColours, bind_to_control, bold, format_shortcut, right_to_left_row, toggle_button,
};
use crate::rules::Variant;
use crate::session::{RunState, Session};

/// Roughly the size of the bold font, divided by the width of its average character.
const FONT_SIZE_PER_CHAR_WIDTH: f32 = 1.7;
/// The smallest font size of the variant's name, in points. A name that is still too long is cut short.
const MIN_NAME_SIZE: f32 = 12.0;
/// The largest font size of the variant's name, in points.
const MAX_NAME_SIZE: f32 = 18.0;

/// Shows everything above the move list. The button "More" or "Less" flips `is_expanded`.
pub(super) fn show_header(ui: &mut Ui, play: &mut PlayParams, is_expanded: &mut bool) {
    let variant = play.current.game().variant().clone();

    // The buttons are placed first, from the right edge, and the name gets the width that they leave.
    right_to_left_row(ui, |ui| {
        show_expand_button(ui, is_expanded);
        if *is_expanded {
            let players_button = plain_icon_button(ui, Icon::CLOCK, SQUARE_BUTTON_WIDTH);
            bind_to_control(players_button, Control::Players, &mut play.controls);
        }
        if play.current.remote.is_some() {
            bind_to_control(frameless_button(ui, "Links"), Control::Links, &mut play.controls);
        } else {
            show_pause_button(ui, &play.current.session, &mut play.controls);
        }

        let left_to_right = egui::Layout::left_to_right(egui::Align::Center);
        ui.with_layout(left_to_right, |ui| show_variant_name(ui, &variant.about.name, &mut play.controls));
    });
    show_changed_options(ui, &variant);

    ui.spacing_mut().item_spacing.y = 4.0;
    for &player in &variant.turn_order {
        show_player_card(ui, play, player);
    }
    ui.spacing_mut().item_spacing.y = 6.0;

    show_match_score(ui, &play.current.session);
    ui.add_space(2.0);
    show_status(ui, play);
    show_opponent_row(ui, play);
}

/// Shows the button that switches between the compact card and the docked panel.
fn show_expand_button(ui: &mut Ui, is_expanded: &mut bool) {
    let text = if *is_expanded { "Less" } else { "More" };
    let tooltip = "Type a move, take notes, analyse";
    if frameless_button(ui, text).on_hover_text(tooltip).clicked() {
        *is_expanded = !*is_expanded;
    }
}

/// Shows the button that starts, pauses or resumes the game, if the game is one that goes on by itself
/// because it has clocks or only computers play.
fn show_pause_button(ui: &mut Ui, session: &Session, controls: &mut MessageWriter<Control>) {
    let is_running = match session.run_state() {
        RunState::Running => true,
        RunState::Stopped => false,
        RunState::NothingToRun => return,
    };

    let text = if is_running {
        "Pause"
    } else if session.is_paused() {
        "Go on"
    } else {
        "Start"
    };
    let is_highlighted = !is_running;
    bind_to_control(toggle_button(ui, is_highlighted, text), Control::Pause, controls);
}

/// Shows the variant's name, as large as it fits. A click on it lets the player choose another variant.
fn show_variant_name(ui: &mut Ui, name: &str, controls: &mut MessageWriter<Control>) {
    let fitting_size = ui.available_width() * FONT_SIZE_PER_CHAR_WIDTH / name.chars().count() as f32;
    let font_size = fitting_size.clamp(MIN_NAME_SIZE, MAX_NAME_SIZE).floor();
    let text = RichText::new(name).font(bold(font_size)).color(ThemeColours::of(ui.ctx()).strong);
    let label = egui::Label::new(text).truncate().sense(Sense::click());

    let tooltip = format!("Choose another variant  ({})", format_shortcut(ui.ctx(), Control::NewGame));
    let response = ui.add(label).on_hover_text(tooltip).on_hover_cursor(egui::CursorIcon::PointingHand);
    if response.clicked() {
        controls.write(Control::NewGame);
    }
}

/// Lists the choices in which the game's rules differ from the variant's defaults, if there are any.
fn show_changed_options(ui: &mut Ui, variant: &Variant) {
    let mut choice_names = Vec::new();
    for option in &variant.options {
        if option.chosen != option.default {
            choice_names.push(option.choices[option.chosen].name.as_str());
        }
    }
    if choice_names.is_empty() {
        return;
    }

    let text = RichText::new(choice_names.join(" · ")).size(12.5).color(ThemeColours::of(ui.ctx()).link);
    ui.add(egui::Label::new(text).truncate());
}

/// Shows the number of the game and how the match stands, if the game is part of a match.
fn show_match_score(ui: &mut Ui, session: &Session) {
    if !has_match_score(session) {
        return;
    }
    let text = format!("Game {}  ·  {}", session.game_number(), session.match_score());
    ui.label(RichText::new(text).size(13.0).color(ThemeColours::of(ui.ctx()).link));
}

/// Whether there is a score to show. Every game by link opens a match, which counts once there is a rematch.
pub(super) fn has_match_score(session: &Session) -> bool {
    session.is_in_match() && (!session.is_by_link() || session.game_number() > 1)
}
