//! Turning the pointer and the keyboard into input for the board, and commands for the camera.

mod cursor;
mod gesture;
mod message;
mod picking;
mod pointer;

pub(crate) use gesture::Grip;
pub(crate) use message::{BoardInput, PointerState};

use bevy::prelude::*;

use crate::app::schedule::{AppSet, clear_after_update};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PointerState>()
        .add_plugins((clear_after_update::<BoardInput>, picking::plugin, pointer::plugin, cursor::plugin))
        .add_systems(Update, message::keep_to_the_board.in_set(AppSet::Arrange));
}
