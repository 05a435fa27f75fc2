//! The list of the player's own exhibits, which are the RON files in their exhibits folder.
//!
//! The folder is watched, and read on another thread whenever a file in it is saved. So an exhibit
//! that is written in a text editor updates in the window as the player works on it.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::history::History;
use super::state::Museum;
use crate::app::notices::Notices;
use crate::app::persistence::{Reloaded, Storage, WatchedFiles, ron_files};
use crate::app::platform::{Redraw, Waker};
use crate::app::screens::presenter::Presenter;
use crate::exhibits::Presentation;
use crate::storage::{encoding_warning, read_at_most};

/// The most bytes that are read of a file to tell whether it has changed: 2 MB, which is twice the
/// size that an exhibit may have.
const MAX_BYTES_READ: u64 = 1 << 21;

/// The player's own exhibits, and the history of the changes that the window has made to them.
#[derive(Resource, Default)]
pub(crate) struct OwnExhibits {
    /// Every exhibit file in the folder, faulty ones included, sorted by path.
    pub files: Vec<OwnExhibit>,
    /// The canonical path of the folder, or `None` if the program runs without storage.
    pub folder: Option<PathBuf>,
    /// The exhibit that the window wrote last, to which a further step is added by default.
    pub last_edited: Option<PathBuf>,
    pub(super) history: History,
    /// Watches the folder, and runs each reading of it on another thread.
    watcher: WatchedFiles<Vec<OwnExhibit>>,
}

/// One exhibit file of the player's own.
#[derive(Clone)]
pub(crate) struct OwnExhibit {
    pub path: PathBuf,
    /// The exhibit, or the reason why the file cannot be loaded.
    pub presentation: Result<Presentation, String>,
    /// The file's contents when it was loaded, to tell a real change from a save that changed nothing.
    bytes: Vec<u8>,
}

impl OwnExhibit {
    /// Returns whether the file has loaded, and every one of its steps can be shown.
    fn is_faultless(&self) -> bool {
        self.presentation.as_ref().is_ok_and(|presentation| presentation.faults.is_empty())
    }
}

impl OwnExhibits {
    /// Lists an exhibit whose file the window has just written, without waiting for the watcher.
    pub(super) fn record_saved(&mut self, path: &Path, presentation: Presentation) {
        let saved = OwnExhibit { path: path.into(), presentation: Ok(presentation), bytes: read_bytes(path) };
        self.files.retain(|exhibit| exhibit.path != path);
        self.files.push(saved);
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        self.last_edited = Some(path.into());
    }

    /// Takes an exhibit off the list, after the window has moved its file away.
    pub(super) fn record_deleted(&mut self, path: &Path) {
        self.files.retain(|exhibit| exhibit.path != path);
        if self.last_edited.as_deref() == Some(path) {
            self.last_edited = None;
        }
    }

    /// Creates the exhibits folder if need be, and starts watching it.
    fn start_watching(&mut self, folder: &Path, waker: &Waker) {
        // If this fails, the list stays empty, and saving an exhibit reports the error.
        let _ = std::fs::create_dir_all(folder);

        // The files are listed by their canonical paths, so the folder's path must be canonical too.
        let folder = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_path_buf());
        self.watcher.watch(&folder, waker);
        self.folder = Some(folder);
    }
}

/// Returns the contents of an exhibit's file, which are empty if it is missing or cannot be read.
pub(super) fn read_bytes(path: &Path) -> Vec<u8> {
    read_at_most(path, MAX_BYTES_READ).unwrap_or_default()
}

/// Keeps the list of exhibits in step with the folder, and reports the files that have changed.
pub(super) fn reload_changed_files(
    mut own_exhibits: ResMut<OwnExhibits>,
    mut museum: ResMut<Museum>,
    mut notices: ResMut<Notices>,
    storage: Option<Res<Storage>>,
    waker: Res<Waker>,
    mut redraw: ResMut<Redraw>,
) {
    // Polling needs a mutable borrow in every frame, which should not count as a change.
    let own_exhibits = own_exhibits.bypass_change_detection();
    if own_exhibits.folder.is_none()
        && let Some(storage) = &storage
    {
        own_exhibits.start_watching(&storage.folders.exhibits, &waker);
    }

    // The watcher calls this only when a reading is due, and runs the result on another thread.
    let prepare_reading = || {
        let folder = own_exhibits.folder.clone();
        let known = own_exhibits.files.clone();
        move || load_folder(folder.as_deref(), &known)
    };
    let Some(Reloaded { result: reloaded, was_file_saved }) =
        own_exhibits.watcher.poll(&waker, &mut redraw, prepare_reading)
    else {
        return;
    };

    // The first reading, at the start of the program, has no changes to report.
    if was_file_saved {
        for new in &reloaded {
            let old = own_exhibits.files.iter().find(|old| old.path == new.path);
            let is_unchanged = old.is_some_and(|old| old.bytes == new.bytes);
            if is_unchanged {
                continue;
            }
            update_notices(old, new, &mut notices);
            if let Ok(presentation) = &new.presentation {
                let step_index = museum.current_step_index();
                refresh_if_open(&mut museum, &new.path, presentation, step_index);
            }
        }
    }

    own_exhibits.files = reloaded;
    redraw.request();
}

/// Loads every exhibit in a folder. `known` is the list from the previous reading.
fn load_folder(folder: Option<&Path>, known: &[OwnExhibit]) -> Vec<OwnExhibit> {
    let files_from_elsewhere = Vec::new();
    ron_files(folder, files_from_elsewhere).map(|path| load_file(path, known)).collect()
}

/// Loads one exhibit, or copies it from `known` if its file is unchanged.
fn load_file(path: PathBuf, known: &[OwnExhibit]) -> OwnExhibit {
    let bytes = read_bytes(&path);

    // A faulty exhibit is always loaded again, since a variant that it lacked may have come back.
    let reusable = known.iter().find(|old| old.path == path && old.bytes == bytes && old.is_faultless());
    match reusable {
        Some(old) => old.clone(),
        None => OwnExhibit { presentation: Presentation::load(&path), path, bytes },
    }
}

/// Withdraws the notice about the old version of a changed file, and warns of any trouble with the new.
fn update_notices(old: Option<&OwnExhibit>, new: &OwnExhibit, notices: &mut Notices) {
    if let Some(old) = old
        && let Err(old_fault) = &old.presentation
    {
        notices.withdraw(old_fault);
    }
    if let Some(warning) = encoding_warning(&new.path) {
        notices.warn(warning);
    }
    if let Err(fault) = &new.presentation {
        notices.warn(fault);
    }
}

/// Shows the new version of an exhibit at the given step, if the exhibit at `path` is the open one.
///
/// This takes the `ResMut` itself, so that the museum counts as changed only in that case.
pub(super) fn refresh_if_open(
    museum: &mut ResMut<Museum>,
    path: &Path,
    presentation: &Presentation,
    step_index: usize,
) {
    if museum.own_exhibit_path() == Some(path) {
        museum.presenter = Some(Presenter::new(presentation.clone()));
        museum.jump_to_step(step_index);
    }
}
