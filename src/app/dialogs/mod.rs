//! The modal dialogs.
//!
//! The [`Dialog`](crate::app::dialog::Dialog) resource says which dialog is open, so there is one at most.
//! Each module here has a system called `show`, which runs every frame and draws nothing unless the
//! resource names its dialog.
//!
//! - `gallery` chooses the variant for a new game.
//! - `play_friend` offers the ways to play a friend, and `links` shows the links of a game.
//! - `help` lists the controls and explains the rules.
//! - `settings` changes the player's preferences.
//! - `players` changes the players and the clocks of the current game.
//! - `game_ending` confirms a draw, a resignation, or the reopening of a finished game.
//! - `file_questions` asks what opening, saving and quitting need to know.
//! - `browser` lists the games of the library or of a file.
//! - `file_chooser` picks a file to open or to write.

mod browser;
mod file_chooser;
mod file_questions;
mod gallery;
mod game_ending;
mod help;
mod link_progress;
mod links;
mod play_friend;
mod players;
mod settings;

pub(crate) use players::{show_blunder_warning_checkbox, show_danger_warning_checkbox};

use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::PanelSet;
use crate::rules::built_in_variants;

/// Registers the systems that draw the dialogs.
pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, preload_built_in_variants);

    let dialogs = (
        gallery::show,
        play_friend::show,
        links::show,
        help::show,
        settings::show,
        players::show,
        game_ending::show,
        file_questions::show,
        browser::show,
        file_chooser::show,
    );
    app.add_systems(EguiPrimaryContextPass, dialogs.chain().in_set(PanelSet::Dialogs));
}

/// Compiles the built-in variants on another thread.
///
/// They are compiled on first use and then cached. The gallery and the explorer list them all, and would
/// otherwise have to wait for that when they are first opened.
fn preload_built_in_variants() {
    let task = AsyncComputeTaskPool::get().spawn(async { built_in_variants() });
    task.detach();
}
