//! What outlives the window. Without a `Storage`, the app remembers nothing.

pub(crate) mod autosave;
pub(crate) mod browser;
pub(crate) mod files;
pub(crate) mod progress;
pub(crate) mod settings_file;
pub(crate) mod storage;
pub(crate) mod stored_settings;
pub(crate) mod variant_watcher;
pub(crate) mod watched;

use bevy::prelude::*;

use crate::app::persistence::storage::Storage;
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
