//! Everything that the window reads from the disk or keeps on it.
//!
//! - `storage`: the [`Storage`] resource, which holds the player's folders and the thread that writes files.
//!   Without that resource the app still runs, but remembers nothing.
//! - `settings`: the settings file, which all open windows share.
//! - `library`: the autosave of the current game, and the list of games that the player browses.
//! - `file_requests`: opening, saving and pasting games, and whatever else replaces the current game.
//! - `watching`: folders that are read again when a file in them is saved, such as the player's variants.
//! - `progress`: the log of what the player has achieved in lessons and training.

mod file_requests;
mod library;
mod progress;
mod settings;
mod storage;
mod watching;

pub(crate) use file_requests::FileQueue;
pub(crate) use library::Browser;
pub(crate) use progress::{StoredProgress, now_in_millis};
pub(crate) use settings::{SettingsFile, open_storage};
pub(crate) use storage::Storage;
pub(crate) use watching::{OwnVariants, Reloaded, WatchedFiles, ron_files};

use bevy::prelude::*;

use crate::app::schedule::AppSet;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((file_requests::plugin, library::browser_plugin, watching::own_variants_plugin));

    app.init_resource::<StoredProgress>();
    app.add_systems(Startup, progress::load.run_if(resource_exists::<Storage>));

    let follow_settings_file = settings::adopt_outside_changes.run_if(resource_exists::<Storage>);
    app.add_systems(Update, follow_settings_file.in_set(AppSet::HandleFiles));

    // The autosave comes before the settings, since it notes in the profile which game is to be resumed.
    let saving = (
        library::autosave_current_game,
        settings::save_changes,
        progress::save,
        storage::report_write_failures,
    );
    app.add_systems(Last, saving.chain().run_if(resource_exists::<Storage>));
}
