//! The resource through which the window reaches the player's folders, and the report of failed writes.

use std::path::Path;
use std::time::Instant;

use bevy::prelude::*;

use crate::app::notices::Notices;
use crate::app::platform::Waker;
use crate::library::{FileWriter, Library, Lock, WriteFailure};
use crate::storage::Folders;

/// Where this window keeps its settings and its games. The resource is missing if there is no such place.
#[derive(Resource)]
pub(crate) struct Storage {
    pub folders: Folders,
    /// The folder in which every game is saved automatically as it is played.
    pub library: Library,
    /// Writes files on another thread, and tries again whatever fails.
    pub writer: FileWriter,
    /// Whether the settings file may be written. It must be left as it is if, for example, it belongs to a
    /// newer release.
    pub may_write_settings: bool,
    /// The current game's file in the library, or `None` if it has none yet.
    pub(super) autosave_slot: Option<AutosaveSlot>,
    /// Whether the current game was only begun because another window has the game that was to be resumed.
    pub(super) is_game_a_stand_in: bool,
}

/// The file in the library to which the current game is saved.
pub(super) struct AutosaveSlot {
    /// Keeps other windows from using the file, and holds its path.
    pub lock: Lock,
    /// What the file holds, or `None` if nothing has been written to it yet.
    pub last_save: Option<LastSave>,
}

/// Which state of the current game was saved last, and when.
#[derive(Clone, Copy)]
pub(super) struct LastSave {
    /// The game's revision, which is a counter of its changes.
    pub revision: u64,
    pub time: Instant,
}

impl Storage {
    /// Starts the writer's thread and opens the library, from which it clears what closed windows have left.
    pub(super) fn new(folders: Folders, is_settings_file_usable: bool) -> Storage {
        let writer = FileWriter::start();
        let library = Library::new(&folders.games, writer.handle());
        library.remove_stale_files();

        Storage {
            folders,
            library,
            writer,
            may_write_settings: is_settings_file_usable,
            autosave_slot: None,
            is_game_a_stand_in: false,
        }
    }

    /// Returns the path of the current game's file in the library, or `None` if it has none yet.
    pub(crate) fn current_game_path(&self) -> Option<&Path> {
        let slot = self.autosave_slot.as_ref()?;
        Some(&slot.lock.path)
    }
}

impl AutosaveSlot {
    /// Returns the slot of a new file, to which the game has yet to be written.
    pub(super) fn empty(lock: Lock) -> AutosaveSlot {
        AutosaveSlot { lock, last_save: None }
    }

    /// Returns the slot of the file from which the game has just been read, so that it needs no saving.
    pub(super) fn up_to_date(lock: Lock) -> AutosaveSlot {
        // A game that has just been opened is at revision 0.
        let last_save = LastSave { revision: 0, time: Instant::now() };
        AutosaveSlot { lock, last_save: Some(last_save) }
    }
}

/// Shows the writer's remarks to the player, and a warning for as long as a write keeps failing.
pub(super) fn report_write_failures(
    storage: Res<Storage>,
    waker: Res<Waker>,
    mut notices: ResMut<Notices>,
    mut shown_warning: Local<Option<String>>,
) {
    let writer = storage.writer.handle();

    // The window sleeps while nothing happens, so the writer must wake it when there is something to show.
    if storage.is_added() {
        let waker = waker.clone();
        writer.set_news_callback(move || waker.wake());
    }

    for remark in writer.take_remarks() {
        notices.warn(remark);
        waker.wake();
    }

    let warning = writer.failures().first().map(describe_failure);
    if warning == *shown_warning {
        return;
    }

    if let Some(old_warning) = &*shown_warning {
        notices.withdraw(old_warning);
    }
    match &warning {
        Some(warning) => notices.warn(warning),
        None => notices.tell("Everything is saved again."),
    }
    *shown_warning = warning;
    waker.wake();
}

/// Returns the warning about a file that cannot be written.
fn describe_failure(failure: &WriteFailure) -> String {
    let WriteFailure { path, reason } = failure;
    let folder = path.parent().unwrap_or(path).display();
    format!("Nothing can be saved in {folder}: {reason}. Play on: it is tried again every few seconds.")
}
