//! Turns the pointer and the keyboard into [`BoardInput`] for the screens, and into commands for the camera.
//!
//! - `message`: [`BoardInput`], what the player has done on the board.
//! - `pointer_state`: [`PointerState`], what the player is pointing at between those inputs.
//! - `gesture`: tells a click from a drag or a drawing. The flat diagram uses it too.
//! - `picking`: finds the tile under the pointer in the 3D view.
//! - `pointer_queue`: collects the pointer's events, and keeps track of what it hovers over.
//! - `pointer`: acts on the buttons, the wheel and the trackpad.
//! - `cursor`: the cell cursor, with which the keyboard does what the pointer does.
//! - `cursor_steps`: finds the tile that a key moves that cursor to.

mod cursor;
mod cursor_steps;
mod gesture;
mod message;
mod picking;
mod pointer;
mod pointer_queue;
mod pointer_state;

pub(crate) use gesture::GestureTracker;
pub(crate) use message::BoardInput;
pub(crate) use pointer_state::PointerState;

use bevy::prelude::*;

use crate::app::schedule::{AppSet, clear_after_update};

/// Registers [`BoardInput`] and [`PointerState`], and the systems that write them.
pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PointerState>();
    app.add_plugins(clear_after_update::<BoardInput>);
    app.add_plugins((picking::plugin, pointer::plugin, cursor::plugin));
    app.add_systems(Update, pointer_state::forget_missing_locations.in_set(AppSet::Arrange));
}
