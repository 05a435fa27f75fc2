//! What outlives the window: the settings, and every game as it is played.

use std::time::Instant;

use bevy::prelude::*;

use crate::app::notices::Notices;
use crate::app::platform::Waker;
use crate::library::{FileWriter, Library, Lock, WriteFailure};
use crate::storage::Folders;

#[derive(Resource)]
pub(crate) struct Storage {
    pub folders: Folders,
    pub library: Library,
    pub writer: FileWriter,
    /// False if the settings file belongs to a newer release, and must be left as it is.
    pub keeps_settings: bool,
    pub slot: Option<AutosaveSlot>,
    /// The game in hand only stands in for the last one, which another window holds.
    pub stands_in: bool,
}

/// The autosave of the game in hand.
pub(crate) struct AutosaveSlot {
    pub lock: Lock,
    /// The revision of the game that it holds, and since when.
    pub saved: Option<(u64, Instant)>,
}

impl Storage {
    pub(crate) fn new(folders: Folders, keeps_settings: bool) -> Storage {
        let writer = FileWriter::start();
        let library = Library::new(&folders.games, writer.handle());
        library.sweep();
        Storage { folders, library, writer, keeps_settings, slot: None, stands_in: false }
    }
}

/// Shows the writer's remarks, and a warning for as long as it is trying a failed write again.
pub(crate) fn report_failures(
    storage: Res<Storage>,
    waker: Res<Waker>,
    mut notices: ResMut<Notices>,
    mut shown: Local<Option<String>>,
) {
    if storage.is_added() {
        let waker = waker.clone();
        storage.writer.handle().on_news(move || waker.wake());
    }
    for remark in storage.writer.handle().take_remarks() {
        notices.warn(remark);
        waker.wake();
    }
    let warning = storage.writer.handle().failures().first().map(|WriteFailure { path, reason }| {
        let folder = path.parent().unwrap_or(path).display();
        format!("Nothing can be saved in {folder}: {reason}. Play on: it is tried again every few seconds.")
    });
    if warning != *shown {
        shown.iter().for_each(|old| notices.withdraw(old));
        match &warning {
            Some(warning) => notices.warn(warning),
            None => notices.tell("Everything is saved again."),
        }
        *shown = warning;
        waker.wake();
    }
}
