//! What outlives the window. Without a `Storage`, the app remembers nothing.

mod autosave;
mod browser;
mod files;
mod progress;
mod settings_file;
mod storage;
mod stored_settings;
mod variant_watcher;
mod watched;

pub(crate) use browser::Browser;
pub(crate) use files::FileQueue;
pub(crate) use progress::{StoredProgress, now_in_millis};
pub(crate) use settings_file::{SettingsFile, open_storage};
pub(crate) use storage::Storage;
pub(crate) use variant_watcher::OwnVariants;
pub(crate) use watched::{WatchedFiles, ron_files};

use bevy::prelude::*;

use crate::app::schedule::AppSet;

pub(crate) fn plugin(app: &mut App) {
    let saving = (autosave::save, settings_file::save, progress::save, storage::report_failures).chain();
    let following = settings_file::follow_other_windows.run_if(resource_exists::<Storage>);
    app.add_plugins((files::plugin, browser::plugin, variant_watcher::plugin))
        .init_resource::<progress::StoredProgress>()
        .add_systems(Startup, progress::load.run_if(resource_exists::<Storage>))
        .add_systems(Update, following.in_set(AppSet::HandleFiles))
        .add_systems(Last, saving.run_if(resource_exists::<Storage>));
}
