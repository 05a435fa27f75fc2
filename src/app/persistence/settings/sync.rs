//! The two systems that keep a window in step with the settings file: [`save_changes`] carries the window's
//! changes to the file, and [`adopt_outside_changes`] carries changes made elsewhere to the window.

use std::path::Path;
use std::sync::{Arc, Mutex};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};

use super::merge::SettingsUpdate;
use super::stored::StoredSettings;
use crate::app::board::{CurrentLayout, View};
use crate::app::persistence::storage::Storage;
use crate::app::persistence::watching::{Reloaded, WatchedFiles};
use crate::app::platform::{Redraw, Waker};
use crate::app::profile::Profile;
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::library::WriterHandle;

/// What the window knows of the settings file. The resource is missing if the file must be left alone.
#[derive(Resource)]
pub(crate) struct SettingsFile {
    /// The state that was last handed to the writer.
    last_queued: StoredSettings,
    /// The state that the writer last wrote. See [`SettingsUpdate::base`].
    last_written: Arc<Mutex<StoredSettings>>,
    /// Counts this window's changes to the settings, so that an outdated reading can be recognised.
    change_count: u64,
    /// Reads the file again whenever it is saved.
    watcher: WatchedFiles<Option<SettingsReading>>,
}

/// The settings that another thread has read from the file.
struct SettingsReading {
    settings: Settings,
    /// The window's [`SettingsFile::change_count`] when the reading began.
    change_count: u64,
}

impl SettingsFile {
    /// Starts from the settings and the profile that have just been loaded from the file.
    pub(crate) fn new(settings: Settings, profile: Profile) -> SettingsFile {
        let loaded = StoredSettings::new(settings, profile);
        SettingsFile {
            last_queued: loaded.clone(),
            last_written: Arc::new(Mutex::new(loaded)),
            change_count: 0,
            watcher: WatchedFiles::default(),
        }
    }

    /// Notes that the window has taken these settings from the file, so that they do not count as its change.
    fn note_adopted(&mut self, settings: Settings) {
        self.last_queued.settings = settings;
        self.last_written = Arc::new(Mutex::new(self.last_queued.clone()));
    }
}

/// Hands the settings and the profile to the writer when they have changed, and when the window closes.
pub(crate) fn save_changes(
    mut file: If<ResMut<SettingsFile>>,
    storage: Res<Storage>,
    settings: Res<Settings>,
    window_state: WindowState,
    redraw: Res<Redraw>,
    exits: MessageReader<AppExit>,
) {
    // During an animation the view may change in every frame, so the write waits until it is over.
    let is_closing = !exits.is_empty();
    if redraw.is_moving() && !is_closing {
        return;
    }

    let profile = window_state.to_profile(&file.last_queued.profile);
    let ours = StoredSettings::new(settings.clone(), profile);
    if ours == file.last_queued && !is_closing {
        return;
    }

    if ours.settings != file.last_queued.settings {
        file.change_count += 1;
    }
    file.last_queued = ours.clone();

    // Of several windows, the one that closes last is resumed, unless it never had a game of its own.
    let is_to_be_resumed = is_closing && !storage.is_game_a_stand_in;
    let update = SettingsUpdate { ours, base: file.last_written.clone(), is_to_be_resumed };
    storage.writer.handle().write(&storage.folders.settings, update);
}

/// The parts of the window's state that the next start restores.
#[derive(SystemParam)]
pub(crate) struct WindowState<'w, 's> {
    profile: Res<'w, Profile>,
    screen: Res<'w, State<Screen>>,
    view: Res<'w, View>,
    current_layout: Res<'w, CurrentLayout>,
    window: Option<Single<'w, 's, &'static Window, With<PrimaryWindow>>>,
}

impl WindowState<'_, '_> {
    /// Returns the profile, with the window's present size and view of the game.
    ///
    /// In full screen the window has no size to remember, and away from the Play screen it has no view of the
    /// game. Those then stay as they are in `previous`.
    fn to_profile(&self, previous: &Profile) -> Profile {
        let mut profile = self.profile.clone();
        profile.window = previous.window;
        profile.view = previous.view.clone();

        if let Some(window) = &self.window
            && window.mode == WindowMode::Windowed
        {
            let size = window.size().as_uvec2();
            profile.window = Some((size.x, size.y));
        }
        if *self.screen.get() == Screen::Play {
            let variant_id = self.current_layout.layout.variant.id();
            profile.view = Some((variant_id.to_owned(), *self.view));
        }
        profile
    }
}

/// Adopts the settings that another window, or a text editor, has saved in the file.
pub(crate) fn adopt_outside_changes(
    mut file: If<ResMut<SettingsFile>>,
    storage: Res<Storage>,
    mut settings: ResMut<Settings>,
    waker: Res<Waker>,
    mut redraw: ResMut<Redraw>,
) {
    let path = &storage.folders.settings;
    let writer = storage.writer.handle();

    if file.is_added()
        && let Some(folder) = path.parent()
    {
        // Only a folder that exists can be watched. If this fails, saving the settings reports the error.
        let _ = std::fs::create_dir_all(folder);
        file.watcher.watch(folder, &waker);
    }

    // The watcher calls this only when a reading is due, and runs the result on another thread.
    let change_count = file.change_count;
    let prepare_reading = || {
        let path = path.clone();
        let writer = writer.clone();
        move || read_after_own_writes(&path, &writer, change_count)
    };
    let Some(Reloaded { result: Some(reading), .. }) =
        file.watcher.poll(&waker, &mut redraw, prepare_reading)
    else {
        return;
    };

    // The reading must not undo a change made in this window. Writing that change causes another reading.
    let has_changed_since_reading = reading.change_count != change_count;
    let has_unqueued_change = *settings != file.last_queued.settings;
    if has_changed_since_reading || has_unqueued_change || writer.is_pending(path) {
        return;
    }

    // `is_on_paper` is never stored, so the reading has only its default.
    let mut adopted = reading.settings;
    adopted.is_on_paper = settings.is_on_paper;

    let has_changed = settings.set_if_neq(adopted.clone());
    if has_changed {
        file.note_adopted(adopted);
        redraw.request();
    }
}

/// Waits until this window's own changes are in the settings file, and then reads it. Returns `None` if they
/// could not be written, or if the file cannot be used.
fn read_after_own_writes(path: &Path, writer: &WriterHandle, change_count: u64) -> Option<SettingsReading> {
    writer.flush();
    if writer.is_pending(path) {
        return None;
    }

    let stored = StoredSettings::read(path).ok()?;
    Some(SettingsReading { settings: stored.settings, change_count })
}
