//! The rules plugin: it wraps the game in hand, and applies the commands that are sent to it.

mod command;
mod current;
mod navigation;
mod runner;

pub(crate) use command::GameCommand;
pub(crate) use current::{CurrentGame, GameNode};
pub(crate) use navigation::Navigation;

use bevy::prelude::*;

use crate::app::schedule::AppSet;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<command::GameCommand>().add_systems(
        Update,
        (runner::run_commands, runner::watch_clocks).chain().in_set(AppSet::ApplyCommands),
    );
}
