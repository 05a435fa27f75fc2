//! The game plugin. It holds the game that is being played, and applies the commands that are sent to it.
//!
//! - `current`: [`CurrentGame`], the resource that wraps the game's `Session`.
//! - `command`: [`GameCommand`], everything that the rest of the app can ask of that game.
//! - `apply`: what each command does.
//! - `feedback`: what the player is told about a command.
//! - `navigation`: stepping back and forth through the game's moves.
//! - `seat_state`: the player's seat in a game by link, and `remote`: what the commands do there.
//! - `systems`: the Bevy systems that run the commands and watch the clocks.

mod apply;
mod command;
mod current;
mod feedback;
mod navigation;
mod remote;
mod seat_state;
mod systems;

pub(crate) use command::GameCommand;
pub(crate) use current::{CurrentGame, GameNode};
pub(crate) use navigation::Navigation;
pub(crate) use seat_state::RemoteSeat;

use bevy::prelude::*;

use crate::app::schedule::AppSet;

/// Registers [`GameCommand`], and the systems that change the current game.
pub(crate) fn plugin(app: &mut App) {
    app.add_message::<GameCommand>();

    let update_game = (systems::run_commands, systems::watch_clocks).chain();
    app.add_systems(Update, update_game.in_set(AppSet::ApplyCommands));
}
