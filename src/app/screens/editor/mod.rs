//! The position editor.

mod panel;
mod state;

pub(crate) use state::Editor;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet, Screen};

pub(crate) fn plugin(app: &mut App) {
    let interpret = (state::remember, state::obey, state::handle_input).chain().in_set(AppSet::Interpret);
    app.add_systems(OnEnter(Screen::Editor), state::open_editor)
        .add_systems(Update, state::begin_copy.in_set(AppSet::HandleFiles))
        .add_systems(
            Update,
            (interpret, state::describe.in_set(AppSet::DescribeBoard))
                .distributive_run_if(in_state(Screen::Editor)),
        )
        .add_systems(
            EguiPrimaryContextPass,
            panel::panel.run_if(in_state(Screen::Editor)).in_set(PanelSet::Side),
        );
}
