//! Train: puzzles, drills, openings, endings and the ladder.

mod command;
mod drills;
mod endings;
mod ladder;
mod openings;
mod panel;
mod puzzles;
mod state;

pub(crate) use state::Training;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::profile::Profile;
use crate::app::schedule::{AppSet, PanelSet, Screen};

pub(crate) fn plugin(app: &mut App) {
    // After the change of screen, so that the first frame has something to show.
    let systems =
        (state::apply_commands, state::update, state::describe).chain().in_set(AppSet::DescribeBoard);
    app.add_message::<command::TrainingCommand>()
        .init_resource::<state::Training>()
        .add_systems(OnEnter(Screen::Training), |mut profile: ResMut<Profile>| profile.welcomed = true)
        .add_systems(Update, systems.run_if(in_state(Screen::Training)))
        .add_systems(
            EguiPrimaryContextPass,
            panel::panel.run_if(in_state(Screen::Training)).in_set(PanelSet::Side),
        );
}
