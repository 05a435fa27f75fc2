//! The museum.

mod claims;
mod own_exhibits;
mod panel;
mod state;
mod timeline;
mod undo;

pub(crate) use own_exhibits::{EditExhibit, OwnExhibits};
pub(crate) use state::Museum;
#[cfg(test)]
pub(crate) use state::OpenExhibit;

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
        own_exhibits::edit,
        undo::read_controls.run_if(in_state(Screen::Museum)),
        undo::undo_and_redo,
        own_exhibits::move_file,
        own_exhibits::reload,
    );
    app.add_message::<state::OpenExhibit>()
        .add_message::<own_exhibits::EditExhibit>()
        .add_message::<own_exhibits::MoveExhibit>()
        .add_message::<own_exhibits::ExhibitHistory>()
        .init_resource::<own_exhibits::OwnExhibits>()
        .add_systems(Update, files.chain().in_set(AppSet::HandleFiles))
        .insert_resource(state::Museum { cards: crate::exhibits::exhibits(), ..default() })
        .add_systems(
            Update,
            (state::present_game.in_set(AppSet::Interpret), on_show.run_if(in_state(Screen::Museum))),
        )
        .add_systems(EguiPrimaryContextPass, panels.run_if(in_state(Screen::Museum)));
}
