//! The movement explorer: the screen that shows how pieces move, with no game going on.
//!
//! It shows either an *illustration*, an animated drawing of why the pieces move as they do, or a
//! *topic*, which puts one piece on a board and works out something about it, such as its reach.
//! The calculations are in `crate::explorer`, and the drawings in `crate::illustrations`.
//!
//! - `state` holds the screen's resources.
//! - `input` applies the player's clicks and keys, and plays animated topics step by step.
//! - `board` tells the board what to show.
//! - `panel` draws the side panel, and `panel_state` is what the panel remembers between frames.
//! - `illustrations`, `board_choice`, `topics`, `sums_chart` and `piece_designer` draw parts of it.

mod board;
mod board_choice;
mod illustrations;
mod input;
mod panel;
mod panel_state;
mod piece_designer;
mod state;
mod sums_chart;
mod topics;

#[cfg(test)]
pub(crate) use state::CurrentFindings;
pub(crate) use state::Exploration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet, Screen};

/// Registers the explorer's resources and systems.
pub(crate) fn plugin(app: &mut App) {
    let is_first_visit = not(resource_exists::<Exploration>);
    let is_visible = || in_state(Screen::Explorer).and_then(resource_exists::<Exploration>);

    app.init_resource::<state::CurrentFindings>();
    app.add_systems(OnEnter(Screen::Explorer), state::start_exploring.run_if(is_first_visit));
    app.add_systems(Update, input::handle_input.in_set(AppSet::Interpret).run_if(is_visible()));
    app.add_systems(Update, board::describe_board.in_set(AppSet::DescribeBoard).run_if(is_visible()));
    app.add_systems(EguiPrimaryContextPass, panel::show_panel.run_if(is_visible()).in_set(PanelSet::Side));
}
