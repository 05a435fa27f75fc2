//! The position editor: the screen on which the player sets up a position to play from, or the
//! starting armies of a variant of their own.
//!
//! - `state` holds the [`Editor`] resource, and the changes that can be made to its setup.
//! - `opening` fills that resource when the screen opens.
//! - `input` applies the player's clicks and keys.
//! - `board` tells the board what to show.
//! - `panel` draws the side panel.

mod board;
mod input;
mod opening;
mod panel;
mod state;

pub(crate) use state::Editor;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet, Screen};

/// Registers the position editor's systems.
pub(crate) fn plugin(app: &mut App) {
    let is_visible = || in_state(Screen::Editor);

    app.add_systems(OnEnter(Screen::Editor), opening::edit_current_position);
    app.add_systems(Update, opening::edit_copy_of_variant.in_set(AppSet::HandleFiles));

    let apply_input = (input::record_history, input::handle_controls, input::handle_board_input).chain();
    app.add_systems(Update, apply_input.in_set(AppSet::Interpret).distributive_run_if(is_visible()));
    app.add_systems(Update, board::describe_board.in_set(AppSet::DescribeBoard).run_if(is_visible()));

    app.add_systems(EguiPrimaryContextPass, panel::show_panel.run_if(is_visible()).in_set(PanelSet::Side));
}
