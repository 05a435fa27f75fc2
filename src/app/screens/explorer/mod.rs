//! The movement explorer: why the pieces move as they do, and one of them on a board of its own.

mod boards;
mod chart;
mod illustrations;
mod panel;
mod piece_designer;
mod state;

pub(crate) use state::CurrentFindings;
pub(crate) use state::Exploration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet, Screen};

pub(crate) fn plugin(app: &mut App) {
    let is_on_show = || in_state(Screen::Explorer).and_then(resource_exists::<Exploration>);
    let update = (
        state::handle.in_set(AppSet::Interpret).run_if(is_on_show()),
        state::describe.in_set(AppSet::DescribeBoard).run_if(is_on_show()),
    );
    app.init_resource::<CurrentFindings>()
        .add_systems(OnEnter(Screen::Explorer), state::begin.run_if(not(resource_exists::<Exploration>)))
        .add_systems(Update, update)
        .add_systems(EguiPrimaryContextPass, panel::panel.run_if(is_on_show()).in_set(PanelSet::Side));
}
