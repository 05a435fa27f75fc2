//! The panel of the game in hand.

mod aids;
mod analysis;
mod move_box;
mod moves;
mod notes;
mod params;
mod players;
mod solver;

use bevy::prelude::{MessageReader, MessageWriter, Res, ResMut, Resource};
use bevy_egui::egui::{self, Button, Ui, vec2};
use move_box::MoveBox;
use moves::ListScroll;
use notes::CommentDraft;
use params::PlayParams;

use super::aids::strongest_computer;
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::dialogs::{ask_before_blunders, switch_warnings};
use crate::app::profile::Profile;
use crate::app::widgets::{
    Docking, Icon, PanelMode, button_if, edit, footer, from_right, icon_button, named, toggle, wire,
};
use crate::rules::Game;

/// The tools that open below the move list.
#[derive(Clone, Copy, PartialEq)]
enum Drawer {
    Notes,
    Aids,
    Analysis,
    Solver,
}

#[derive(Resource, Default)]
pub(crate) struct PlayUiState {
    /// The panel is docked, with all its tools.
    is_expanded: bool,
    wants_to_type: bool,
    drawer: Option<Drawer>,
    move_box: MoveBox,
    list: ListScroll,
    notes: CommentDraft,
}

pub(crate) fn open_tools(mut controls: MessageReader<Control>, mut state: ResMut<PlayUiState>) {
    for control in controls.read() {
        state.wants_to_type |= *control == Control::TypeMove;
        state.is_expanded |= matches!(control, Control::TypeMove | Control::Analyse);
        if *control == Control::Analyse {
            state.drawer = Some(Drawer::Analysis);
        }
    }
}

pub(crate) fn show(
    mut docking: ResMut<Docking>,
    mut play: PlayParams,
    mut controls: MessageWriter<Control>,
    mut state: ResMut<PlayUiState>,
    profile: Res<Profile>,
) {
    if !state.is_expanded {
        docking.mode = if profile.welcomed { PanelMode::Floating } else { PanelMode::Welcome };
        return card(&mut docking, &mut play, &mut state, &mut controls);
    }
    let (wants_to_type, controls, state) =
        (std::mem::take(&mut state.wants_to_type), &mut controls, &mut *state);
    docking.side(|ui| {
        players::show(ui, &mut play, controls, &mut state.is_expanded);
        footer(ui, "tools", |ui| {
            navigation(ui, &mut play, controls);
            state.move_box.show(ui, &mut play, wants_to_type);
            drawers(ui, &mut play, state, controls);
            actions(ui, &mut play, controls);
        });
        moves::show(ui, &mut play, &mut state.list);
    });
}

/// In the corner that a staircase leaves empty, with only what every move needs.
fn card(
    docking: &mut Docking,
    play: &mut PlayParams,
    state: &mut PlayUiState,
    controls: &mut MessageWriter<Control>,
) {
    if docking.mode == PanelMode::Welcome {
        return;
    }
    let (free, players) = (docking.free.size(), play.current.game().variant().players().len() as f32);
    let size =
        vec2((free.x * 0.17).clamp(284.0, 330.0), (free.y * 0.27).clamp(200.0, 300.0) + 48.0 * players)
            .round();
    let (place, frame) = (docking.corner(egui::Align2::RIGHT_BOTTOM, size), docking.card_frame());
    docking.float("game", place, frame, |ui| {
        players::show(ui, play, controls, &mut state.is_expanded);
        footer(ui, "buttons", |ui| {
            let (game, is_live) = (play.current.game(), play.current.is_live());
            let (has_before, has_after) = (game.current() != Game::ROOT, play.current.next().is_some());
            ui.horizontal(|ui| {
                let back = ui.add_enabled_ui(has_before, |ui| icon_button(ui, Icon::BACK, 40.0, false));
                wire(back.inner, Control::Back, controls);
                if has_after {
                    wire(icon_button(ui, Icon::FORWARD, 40.0, false), Control::Forward, controls);
                }
                from_right(ui, |ui| {
                    wire(ui.button("Hint"), Control::Hint, controls);
                    wire(button_if(ui, is_live && has_before, "Take back"), Control::TakeBack, controls);
                });
            });
        });
        moves::show(ui, play, &mut state.list);
    });
}

fn navigation(ui: &mut Ui, play: &mut PlayParams, controls: &mut MessageWriter<Control>) {
    let game = play.current.game();
    let (has_before, has_after) = (game.current() != Game::ROOT, play.current.next().is_some());
    let replay = if play.replay.0.is_some() { Icon::PAUSE } else { Icon::PLAY };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let width = (ui.available_width() / 6.0).floor();
        for (icon, control, enabled) in [
            (Icon::FIRST, Control::First, has_before),
            (Icon::BACK, Control::Back, has_before),
            (replay, Control::Replay, has_before || has_after),
            (Icon::FORWARD, Control::Forward, has_after),
            (Icon::LAST, Control::Last, !play.current.is_live()),
        ] {
            wire(
                ui.add_enabled_ui(enabled, |ui| icon_button(ui, icon, width, false)).inner,
                control,
                controls,
            );
        }
        edit(&mut play.settings, |settings| replay_speed(ui, &mut settings.replay_speed, width));
    });
}

fn replay_speed(ui: &mut Ui, speed: &mut f32, width: f32) {
    const SPEEDS: [(f32, &str); 4] = [(0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×")];
    let index = SPEEDS.iter().position(|known| known.0 >= *speed).unwrap_or(SPEEDS.len() - 1);
    let response = ui
        .add_sized(vec2(width, 28.0), Button::selectable(false, egui::RichText::new(SPEEDS[index].1).weak()));
    if named(response, "Speed").on_hover_text("The speed of the replay").clicked() {
        *speed = SPEEDS[(index + 1) % SPEEDS.len()].0;
    }
}

fn drawers(
    ui: &mut Ui,
    play: &mut PlayParams,
    state: &mut PlayUiState,
    controls: &mut MessageWriter<Control>,
) {
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 7.0);
        for (drawer, name) in [
            (Drawer::Notes, "Notes"),
            (Drawer::Aids, "Aids"),
            (Drawer::Analysis, "Analysis"),
            (Drawer::Solver, "Solve"),
        ] {
            if toggle(ui, state.drawer == Some(drawer), name).clicked() {
                state.drawer = Some(drawer).filter(|&drawer| state.drawer != Some(drawer));
            }
        }
        from_right(ui, |ui| wire(toggle(ui, false, "Hint"), Control::Hint, controls));
    });
    let Some(drawer) = state.drawer else { return };
    ui.scope(|ui| match drawer {
        Drawer::Notes => notes::show(ui, play, &mut state.notes),
        Drawer::Aids => edit(&mut play.settings, |settings| {
            switch_warnings(ui, settings, strongest_computer(&play.current));
            if strongest_computer(&play.current).is_some() {
                ask_before_blunders(ui, settings);
            }
            aids::show(ui, play.current.game().variant(), &mut settings.aids)
        }),
        Drawer::Analysis => analysis::show(ui, play, controls),
        Drawer::Solver => solver::show(ui, play),
    });
    ui.separator();
}

fn actions(ui: &mut Ui, play: &mut PlayParams, controls: &mut MessageWriter<Control>) {
    let session = &play.current.session;
    let (is_over, has_humans) = (session.outcome().is_some(), session.humans().next().is_some());
    let can_take_back = play.current.is_live() && session.live() != Game::ROOT;
    let can_offer = has_humans && session.draw_awaits().is_none();
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 2.0);
        let unit = (ui.available_width() - 12.0) / 10.0;
        let mut action = |text: &str, share: f32, enabled: bool| {
            let button = Button::new(egui::RichText::new(text).size(13.0)).frame_when_inactive(enabled);
            named(
                ui.add_enabled_ui(enabled, |ui| ui.add_sized(vec2((unit * share).floor(), 28.0), button))
                    .inner,
                text,
            )
        };
        wire(action("New game", 3.0, true), Control::NewGame, controls);
        if play.current.is_live() {
            wire(action("Take back", 3.0, can_take_back), Control::TakeBack, controls);
        } else {
            wire(action("Undo", 3.0, session.can_undo()), Control::Undo, controls);
        }
        if is_over {
            return wire(action("Rematch", 4.15, true), Control::Rematch, controls);
        }
        if action("Draw", 1.8, can_offer).on_hover_text("Offer or agree a draw").clicked() {
            *play.dialog = Dialog::Draw;
        }
        if action("Resign", 2.2, has_humans).clicked() {
            *play.dialog = Dialog::Resign;
        }
    });
}
