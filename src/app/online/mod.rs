//! The online plugin. It connects the current game to its server if it is a game by link, and hosts it if the
//! invitation was made that way. The window has no connection and listens on no port at any other time.
//!
//! - `beginning`: inviting and joining, which end by making the game the current one.
//! - `attaching`: finds the seat of a game that has become current, and connects.
//! - `following`: passes requests to the server, and its news to the game.
//! - `alerts`: tells the player what the others have done.
//! - `controls`: what the keys and buttons mean during a game by link.

mod alerts;
mod attaching;
mod beginning;
mod controls;
mod following;
mod state;

pub(crate) use alerts::sound_plugin;
pub(crate) use state::{Online, SharedLink};

use bevy::prelude::*;

use crate::app::schedule::AppSet;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Online>();
    app.add_message::<alerts::Chime>();
    app.add_systems(Update, controls::redirect_controls.after(AppSet::ReadInput).before(AppSet::HandleFiles));

    // A game that has just become current must have its seat before any input reaches it.
    let receiving = (
        beginning::serve_requests,
        beginning::finish_beginning,
        attaching::attach_current_game,
        following::receive_news,
        controls::handle_controls,
    );
    app.add_systems(Update, receiving.chain().after(AppSet::HandleFiles).before(AppSet::Interpret));
    app.add_systems(Update, following::send_requests.in_set(AppSet::DescribeBoard));
}
