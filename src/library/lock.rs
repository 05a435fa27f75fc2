//! Keeping two windows from writing to the same file of the library.
//!
//! A game's file is replaced at every change, so a lock on that file would be lost. The lock is on an empty
//! file beside it instead: `game.lock` for `game.pgn`. The operating system releases it even if the program
//! crashes.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use super::autosave::creation_time;

/// The extension of a lock file.
const LOCK_EXTENSION: &str = "lock";

/// This window's claim to a file of the library. Dropping it releases the file.
#[derive(Debug)]
pub(crate) struct Lock {
    /// The path of the game's file.
    pub path: PathBuf,
    /// The lock file, which is locked for as long as it stays open. It is `None` if it could not be opened.
    _lock_file: Option<File>,
}

impl Lock {
    /// Locks the game's file at `path`. Returns `None` if another window holds it.
    ///
    /// Any other failure, such as a folder that cannot be written to, gives a claim without a real lock, so
    /// that the game can still be played.
    pub(super) fn claim(path: &Path) -> Option<Lock> {
        // Windows refuses to lock a file that is open only for appending.
        let mut options = File::options();
        options.create(true).truncate(false).read(true).write(true);
        let lock_file = options.open(lock_file_path(path)).ok();

        if let Some(lock_file) = &lock_file
            && let Err(TryLockError::WouldBlock) = lock_file.try_lock()
        {
            return None;
        }
        Some(Lock { path: path.into(), _lock_file: lock_file })
    }

    /// Whether the locked file has the name of an autosave. Any other file was put in the library by the
    /// player.
    pub(crate) fn has_autosave_name(&self) -> bool {
        creation_time(&self.path).is_some()
    }
}

/// Returns the path of the lock file for the game's file at `path`.
pub(super) fn lock_file_path(path: &Path) -> PathBuf {
    path.with_extension(LOCK_EXTENSION)
}

/// Whether a path has the extension of a lock file.
pub(super) fn has_lock_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == LOCK_EXTENSION)
}
