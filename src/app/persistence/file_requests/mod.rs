//! Serving `FileRequest`s: opening, saving and pasting games, and whatever else replaces the current game.
//!
//! Whatever waits for the disk does so on another thread, and then goes on in a later frame. Requests are
//! served one at a time and in order all the same, so each sees what the one before it has done.
//!
//! - `systems`: turning the player's input into requests, and working through the queue.
//! - `params`: the queue, and `FileParams`, which holds all that serving a request can reach.
//! - `reading`: finding out, on another thread, what a file or a pasted text holds.
//! - `copy_fen`: copying the position to the clipboard, which needs no request.
//!
//! The other files each add the methods of `FileParams` for one kind of request:
//!
//! - `switching`: replacing the current game, and beginning a new one.
//! - `opening`: opening a file, a listed game or a pasted text.
//! - `letters`: receiving a correspondence move.
//! - `rematch`: beginning the next game of a match.
//! - `saving`: saving to a file that the player names.
//! - `library_actions`: showing the library, and renaming, deleting and restoring its games.
//! - `new_variant`: writing a variant that was made in the window.
//! - `quitting`: quitting, after asking if anything would be lost.

mod copy_fen;
mod letters;
mod library_actions;
mod new_variant;
mod opening;
mod params;
mod quitting;
mod reading;
mod rematch;
mod saving;
mod switching;
mod systems;

pub(crate) use params::FileQueue;

use bevy::prelude::*;

use crate::app::requests::RunningExport;
use crate::app::schedule::AppSet;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FileQueue>();
    app.init_resource::<RunningExport>();

    let in_order = (systems::turn_input_into_requests, systems::serve_requests, copy_fen::copy_fen).chain();
    app.add_systems(Update, in_order.in_set(AppSet::HandleFiles));
}
