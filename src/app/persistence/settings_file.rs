//! Keeping the window's settings and profile in step with their file, which other windows share.

use std::path::Path;
use std::sync::{Arc, Mutex};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};

use super::storage::Storage;
use super::stored_settings::{SettingsUpdate, Stored, Unusable};
use super::watched::WatchedFiles;
use crate::app::board::{CurrentLayout, View};
use crate::app::notices::Notices;
use crate::app::platform::{Redraw, Waker};
use crate::app::profile::Profile;
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::storage::{Folders, set_aside};

/// What the window knows of the settings file. There is none if the file must be left alone.
#[derive(Resource)]
pub(crate) struct SettingsFile {
    /// The state that was last handed to the writer.
    latest: Stored,
    /// The state that the writer last wrote. See [`SettingsUpdate::base`].
    written: Arc<Mutex<Stored>>,
    /// Counts this window's changes to the settings, so that a reading from before one can be told.
    changes: u64,
    watched: WatchedFiles<Option<SettingsReading>>,
}

/// The settings in the file, read when the window had made this many changes of its own.
struct SettingsReading {
    settings: Settings,
    changes: u64,
}

impl SettingsFile {
    pub(crate) fn new(settings: Settings, profile: Profile) -> SettingsFile {
        let latest = Stored::new(settings, profile);
        let written = Arc::new(Mutex::new(latest.clone()));
        SettingsFile { latest, written, changes: 0, watched: default() }
    }
}

pub(crate) fn open_storage(folders: Folders, notices: &mut Notices) -> (Storage, Settings, Profile) {
    let stored = load(&folders.settings, notices);
    let storage = Storage::new(folders, stored.is_some());
    let (settings, profile) = stored.unwrap_or_default();
    (storage, settings, profile)
}

/// Reads the settings file. Returns `None` if it is there but must be neither used nor replaced.
fn load(path: &Path, notices: &mut Notices) -> Option<(Settings, Profile)> {
    let name = path.display();
    match Stored::read(path) {
        Ok(stored) => Some((stored.settings, stored.profile)),
        Err(Unusable::Missing) => Some(default()),
        Err(Unusable::Unreadable(error)) => {
            notices.warn(format!("{name} cannot be read: {error}. The settings are the defaults."));
            None
        }
        Err(Unusable::FromNewerRelease) => {
            notices.warn(format!(
                "{name} is from a newer Raumschach, so it is left alone and no settings are kept."
            ));
            None
        }
        Err(Unusable::Damaged { line }) => {
            let kept = set_aside(path).ok();
            let place = kept.as_deref().unwrap_or(path).display();
            notices.warn(format!(
                "The settings were damaged at line {line}, so these are the defaults. The file is kept as {place}."
            ));
            kept.map(|_| default())
        }
    }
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
    /// Returns the profile with the window's size and the view of the game. Where the window has none to
    /// give, in full screen or away from the game, they stay as in `before`.
    fn profile(&self, before: &Profile) -> Profile {
        let mut profile =
            Profile { window: before.window, view: before.view.clone(), ..self.profile.clone() };
        if let Some(window) = &self.window
            && window.mode == WindowMode::Windowed
        {
            profile.window = Some(window.size().as_uvec2().into());
        }
        if *self.screen.get() == Screen::Play {
            let variant_id = self.current_layout.layout.variant.id();
            profile.view = Some((variant_id.to_owned(), *self.view));
        }
        profile
    }
}

/// Hands the settings and the profile to the writer when they have changed, and when the window closes.
pub(crate) fn save(
    mut file: If<ResMut<SettingsFile>>,
    storage: Res<Storage>,
    settings: Res<Settings>,
    state: WindowState,
    redraw: Res<Redraw>,
    exits: MessageReader<AppExit>,
) {
    let is_closing = !exits.is_empty();
    if redraw.is_moving() && !is_closing {
        return;
    }
    let ours = Stored::new(settings.clone(), state.profile(&file.latest.profile));
    if ours == file.latest && !is_closing {
        return;
    }
    if ours.settings != file.latest.settings {
        file.changes += 1;
    }
    file.latest = ours.clone();
    // Of several windows, the one that closes last is resumed, unless it never had a game of its own.
    let is_to_be_resumed = is_closing && !storage.stands_in;
    let update = SettingsUpdate { ours, base: file.written.clone(), is_to_be_resumed };
    storage.writer.handle().write(&storage.folders.settings, update);
}

/// Takes over the settings that another window, or an editor, has saved.
pub(crate) fn follow_other_windows(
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
        let _ = std::fs::create_dir_all(folder);
        file.watched.watch(folder, &waker);
    }
    let changes = file.changes;
    let reader = || {
        let path = path.clone();
        let writer = writer.clone();
        move || {
            // The file is read only once this window's own changes are in it.
            writer.flush();
            if writer.is_pending(&path) {
                return None;
            }
            let stored = Stored::read(&path).ok()?;
            Some(SettingsReading { settings: stored.settings, changes })
        }
    };
    let Some((Some(reading), _)) = file.watched.poll(&waker, &mut redraw, reader) else {
        return;
    };
    // A change of our own is about to be written, and the file is read again after that.
    let is_out_of_date = reading.changes != changes || *settings != file.latest.settings;
    if is_out_of_date || writer.is_pending(path) {
        return;
    }
    let mut theirs = reading.settings;
    theirs.is_on_paper = settings.is_on_paper;
    if settings.set_if_neq(theirs.clone()) {
        file.latest.settings = theirs;
        file.written = Arc::new(Mutex::new(file.latest.clone()));
        redraw.request();
    }
}
