//! The explorer's side panel: two rows of tabs, and below them the widgets of the chosen
//! illustration or topic.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{DetectChangesMut, Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{Ui, Vec2};

use super::board_choice::{change_board, change_board_to_suit, show_board_list};
use super::input::restart_animation;
use super::panel_state::PanelState;
use super::state::{CurrentFindings, Exploration};
use super::{illustrations, piece_designer, topics};
use crate::app::board::CameraCommand;
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::persistence::OwnVariants;
use crate::app::requests::FileRequest;
use crate::app::widgets::{
    Docking, Textures, bind_to_control, button, footer, section_heading, toggle_button, vertical_scroll_area,
};
use crate::explorer::{Explorer, ExplorerChoices, Topic};
use crate::illustrations::Illustration;
use crate::layout::Spread;
use crate::notation::Viewpoint;
use crate::rules::Variant;

/// The topics with the labels of their tabs, in the order in which they are shown.
const TOPIC_TABS: [(Topic, &str); 9] = [
    (Topic::Reach, "Reach"),
    (Topic::Shells, "Shells"),
    (Topic::Pawns, "Pawns"),
    (Topic::Distance, "Distance"),
    (Topic::Mobility, "Mobility"),
    (Topic::Tour, "Knight's tour"),
    (Topic::Ways, "Forks"),
    (Topic::Rim, "Rim"),
    (Topic::Make, "Make a piece"),
];

/// The resources that the panel's widgets read, and the messages that they send.
#[derive(SystemParam)]
pub(super) struct PanelParams<'w> {
    textures: ResMut<'w, Textures>,
    findings: Res<'w, CurrentFindings>,
    current: Res<'w, CurrentGame>,
    own_variants: Res<'w, OwnVariants>,
    controls: MessageWriter<'w, Control>,
    requests: MessageWriter<'w, FileRequest>,
}

/// Draws the explorer's side panel, and moves the camera if a new choice needs another view.
pub(super) fn show_panel(
    mut docking: ResMut<Docking>,
    mut exploration: ResMut<Exploration>,
    mut params: PanelParams,
    mut camera: MessageWriter<CameraCommand>,
    mut state: Local<PanelState>,
) {
    // The widgets borrow the exploration mutably in every frame, which Bevy would count as a change.
    // So change detection is bypassed, and a real change is found by comparison afterwards.
    let before = Snapshot::new(&exploration);
    let edited = exploration.bypass_change_detection();

    docking.dock_side_panel(|ui| {
        footer(ui, "keep", |ui| show_export_buttons(ui, &mut params.controls));
        vertical_scroll_area(ui, "explorer", |ui| show_contents(ui, edited, &mut state, &mut params));
    });

    let choices = &mut edited.explorer.choices;
    if choices.topic != before.choices.topic || choices.kind != before.choices.kind {
        restart_animation(choices);
    }
    if let Some(spread) = spread_after_change(&before, &edited.explorer) {
        let viewpoint = Viewpoint { spread: spread.amount(), ..Viewpoint::default() };
        camera.write(CameraCommand::Restore(viewpoint));
    }

    if Snapshot::new(&exploration) != before {
        exploration.set_changed();
    }
}

/// A copy of everything in an [`Exploration`] that the panel can change.
#[derive(PartialEq)]
struct Snapshot {
    choices: ExplorerChoices,
    /// The address of the explored variant, which serves only to tell whether it has been replaced.
    variant_address: *const Variant,
    illustration: Option<Illustration>,
}

impl Snapshot {
    fn new(exploration: &Exploration) -> Snapshot {
        Snapshot {
            choices: exploration.explorer.choices.clone(),
            variant_address: Arc::as_ptr(&exploration.explorer.catalogue.variant),
            illustration: exploration.illustration.clone(),
        }
    }
}

/// Returns the *spread*, the way the levels are laid out in space, that the player's latest change
/// calls for. Returns `None` if the view can stay as it is.
fn spread_after_change(before: &Snapshot, explorer: &Explorer) -> Option<Spread> {
    let old = &before.choices;
    let new = &explorer.choices;
    let is_new_board = before.variant_address != Arc::as_ptr(&explorer.catalogue.variant);

    // Rods and solids have their true shape only when the levels form a cube.
    let has_just_appeared = |is_on: bool, was_on: bool| is_on && (!was_on || is_new_board);
    if has_just_appeared(new.shows_lattice, old.shows_lattice)
        || has_just_appeared(new.shows_solid, old.shows_solid)
        || has_just_appeared(new.shows_cubes, old.shows_cubes)
    {
        return Some(Spread::Cube);
    }

    // Four dimensions read best as a row of stacks. The pawns, too, are shown on a stack.
    let is_new_4d_board = is_new_board && explorer.base_variant.board.axes() == 4;
    let has_opened_pawns = new.topic == Topic::Pawns && old.topic != Topic::Pawns;
    if is_new_4d_board || has_opened_pawns {
        return Some(Spread::Stack);
    }
    None
}

/// Draws the buttons that add what is visible to an exhibit, or export it.
fn show_export_buttons(ui: &mut Ui, controls: &mut MessageWriter<Control>) {
    ui.horizontal(|ui| {
        for control in [Control::AddToExhibit, Control::Export] {
            bind_to_control(button(ui, control.name()), control, controls);
        }
    });
}

/// Draws the scrolling part of the panel.
fn show_contents(
    ui: &mut Ui,
    exploration: &mut Exploration,
    state: &mut PanelState,
    params: &mut PanelParams,
) {
    show_tab_row(ui, "Why pieces move so", |ui| illustrations::show_tabs(ui, &mut exploration.illustration));
    show_tab_row(ui, "On a board", |ui| show_topic_tabs(ui, exploration, state));
    ui.separator();

    match &mut exploration.illustration {
        Some(illustration) => illustrations::show_details(ui, illustration, &mut params.textures),
        None => show_board_and_topic(ui, &mut exploration.explorer, state, params),
    }
}

/// Draws a title, and below it tabs that wrap onto as many lines as they need.
fn show_tab_row(ui: &mut Ui, title: &str, show_tabs: impl FnOnce(&mut Ui)) {
    section_heading(ui, title);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        show_tabs(ui);
    });
}

/// Draws a tab for each topic. A click opens that topic in place of any illustration.
fn show_topic_tabs(ui: &mut Ui, exploration: &mut Exploration, state: &mut PanelState) {
    for (topic, label) in TOPIC_TABS {
        let is_selected = exploration.illustration.is_none() && exploration.explorer.choices.topic == topic;
        if toggle_button(ui, is_selected, label).clicked() {
            change_board_to_suit(topic, &mut exploration.explorer, state);
            exploration.illustration = None;
            exploration.explorer.choices.topic = topic;
        }
    }
}

/// Draws the list of boards, and the widgets of the current topic.
fn show_board_and_topic(
    ui: &mut Ui,
    explorer: &mut Explorer,
    state: &mut PanelState,
    params: &mut PanelParams,
) {
    if let Some(variant) = show_board_list(ui, explorer, &params.current, &params.own_variants) {
        change_board(&variant, explorer, state);
    }
    topics::correct_unsuitable_choices(explorer, state);

    let CurrentFindings(findings) = &*params.findings;
    topics::show_topic(ui, explorer, findings, state, &mut params.textures, &mut params.controls);
    if explorer.choices.topic == Topic::Make {
        piece_designer::show_designer(ui, explorer, &mut state.piece_name, &mut params.requests);
    }
}
