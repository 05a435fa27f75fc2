//! Puts the parts of the panel together, either as a compact floating card or as the full docked panel.

use bevy::prelude::{MessageReader, Res, ResMut, Resource};
use bevy_egui::egui::{Align2, Vec2, vec2};

use super::drawers::{Drawer, Drawers};
use super::game_buttons::show_game_buttons;
use super::header::{has_match_score, show_header};
use super::move_box::MoveBox;
use super::moves::MoveListView;
use super::navigation::{show_compact_navigation, show_full_navigation};
use super::opponent_row::{OPPONENT_ROW_HEIGHT, has_opponent_row};
use super::params::PlayParams;
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::profile::Profile;
use crate::app::screens::play::welcome::Welcome;
use crate::app::widgets::{Docking, PanelMode, footer};
use crate::layout::flight_length;

/// The size of the compact card without its players, as a fraction of the space that the board has.
const CARD_SHARE_OF_SPACE: Vec2 = vec2(0.17, 0.27);
/// The smallest size of the compact card without its players, in points.
const MIN_CARD_SIZE: Vec2 = vec2(284.0, 200.0);
/// The largest size of the compact card without its players, in points.
const MAX_CARD_SIZE: Vec2 = vec2(330.0, 300.0);
/// The height that each player adds to the compact card, in points.
const CARD_HEIGHT_PER_PLAYER: f32 = 48.0;

/// The height that the score of a match adds to the compact card, in points.
const MATCH_SCORE_HEIGHT: f32 = 20.0;

/// What the panel remembers between frames.
#[derive(Resource, Default)]
pub(crate) struct PanelState {
    /// Whether the panel is docked with all its tools, rather than a compact card.
    is_expanded: bool,
    move_list: MoveListView,
    move_box: MoveBox,
    drawers: Drawers,
}

/// Expands the panel when the player asks for a tool that the compact card lacks.
pub(crate) fn open_requested_tools(mut controls: MessageReader<Control>, mut state: ResMut<PanelState>) {
    for control in controls.read() {
        match control {
            Control::TypeMove => {
                state.is_expanded = true;
                state.move_box.request_focus();
            }
            Control::Analyse => {
                state.is_expanded = true;
                state.drawers.open(Drawer::Analysis);
            }
            _ => {}
        }
    }
}

/// Shows the panel in its current form. On the first start and after a click on the logo, the welcome takes its
/// place.
pub(crate) fn show_panel(
    mut docking: ResMut<Docking>,
    mut play: PlayParams,
    mut state: ResMut<PanelState>,
    profile: Res<Profile>,
    welcome: Res<Welcome>,
) {
    if welcome.is_recalled() {
        docking.mode = PanelMode::Welcome;
    } else if state.is_expanded {
        show_docked_panel(&mut docking, &mut play, &mut state);
    } else if profile.welcomed {
        docking.mode = PanelMode::Floating;
        show_compact_card(&mut docking, &mut play, &mut state);
    } else {
        docking.mode = PanelMode::Welcome;
    }
}

/// Shows the full panel at the right edge of the window.
fn show_docked_panel(docking: &mut Docking, play: &mut PlayParams, state: &mut PanelState) {
    docking.dock_side_panel(|ui| {
        show_header(ui, play, &mut state.is_expanded);
        footer(ui, "tools", |ui| {
            show_full_navigation(ui, play);
            state.move_box.show(ui, play);
            state.drawers.show(ui, play);
            show_game_buttons(ui, play);
        });
        // The move list comes last, since it fills the space between the header and the footer.
        state.move_list.show(ui, play);
    });
}

/// Shows only what every move needs, in the bottom right corner. That corner stays empty when the levels are
/// spread as a staircase.
fn show_compact_card(docking: &mut Docking, play: &mut PlayParams, state: &mut PanelState) {
    let size = compact_card_size(docking.free_area.size(), &play.current);
    let area = docking.place_in_corner(Align2::RIGHT_BOTTOM, size);
    let frame = docking.card_frame();

    docking.float_card("game", area, frame, |ui| {
        show_header(ui, play, &mut state.is_expanded);
        footer(ui, "buttons", |ui| show_compact_navigation(ui, play));
        state.move_list.show(ui, play);
    });
}

/// Returns the size of the compact card, given the size of the space that it shares with the board.
fn compact_card_size(space: Vec2, current: &CurrentGame) -> Vec2 {
    let variant = current.game().variant();
    // The flights of a large board leave only a small corner empty.
    let largest_size = if flight_length(variant).is_some() { MIN_CARD_SIZE } else { MAX_CARD_SIZE };
    let mut size = (space * CARD_SHARE_OF_SPACE).clamp(MIN_CARD_SIZE, largest_size);
    size.y += CARD_HEIGHT_PER_PLAYER * variant.players().len() as f32;
    if has_opponent_row(current) {
        size.y += OPPONENT_ROW_HEIGHT;
    }
    if has_match_score(&current.session) {
        size.y += MATCH_SCORE_HEIGHT;
    }
    size.round()
}
