//! The museum.

pub(crate) mod claims;
pub(crate) mod own;
pub(crate) mod panel;
pub(crate) mod state;
pub(crate) mod timeline;
pub(crate) mod undo;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet, Screen};

pub(crate) fn plugin(app: &mut App) {
    let on_show = (state::visit, state::run, state::describe).chain().in_set(AppSet::DescribeBoard);
    let panels = (
        state::start_lecture.in_set(PanelSet::Prepare),
        (panel::panels, claims::table).chain().in_set(PanelSet::Side),
    );
    let files = (
        own::edit,
        undo::read_controls.run_if(in_state(Screen::Museum)),
        undo::undo_and_redo,
        own::move_file,
        own::reload,
    );
    app.add_message::<state::OpenExhibit>()
        .add_message::<own::EditExhibit>()
        .add_message::<own::MoveExhibit>()
        .add_message::<own::ExhibitHistory>()
        .init_resource::<own::OwnExhibits>()
        .add_systems(Update, files.chain().in_set(AppSet::HandleFiles))
        .insert_resource(state::Museum { cards: crate::study::tour::exhibits(), ..default() })
        .add_systems(
            Update,
            (state::present_game.in_set(AppSet::Interpret), on_show.run_if(in_state(Screen::Museum))),
        )
        .add_systems(EguiPrimaryContextPass, panels.run_if(in_state(Screen::Museum)));
}
