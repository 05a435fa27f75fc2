//! Writing and removing the library's files without losing what somebody else has put in them.
//!
//! The library's locks stop other windows, but not a text editor or a file synchroniser. So a window
//! remembers a hash of each file as it last read or wrote it, and compares that with the disk before it
//! changes the file.
//!
//! The two jobs that change a game's file are here too. The writer's thread, which does all writing in the
//! background, carries them out: [`StoreGame`] writes a game, and [`DiscardGame`] removes one.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use super::autosave::Autosave;
use super::lock::lock_file_path;
use super::writer::{PendingWrite, WriteOutcome};
use crate::storage::{describe_io_error, keep_old_copy, numbered_path, write_safely};

/// The start of the tag that this program writes in every game file.
const FORMAT_TAG: &str = "[RaumschachFormat ";

/// What this window knows of the contents of the library's files. All clones share that knowledge.
#[derive(Clone, Default)]
pub(super) struct KnownContents {
    /// A hash of each file's bytes, as this window last read or wrote them.
    hashes: Arc<Mutex<HashMap<PathBuf, u64>>>,
}

impl KnownContents {
    /// Records that the file at `path` holds these bytes.
    pub(super) fn remember(&self, path: &Path, bytes: &[u8]) {
        self.lock_hashes().insert(path.into(), hash(bytes));
    }

    /// Writes `text` to a file of the library, after making a copy of anything there that would be lost.
    ///
    /// Returns a remark for the player if another program had changed the file.
    pub(super) fn write_keeping_other_versions(&self, path: &Path, text: &str) -> io::Result<Option<String>> {
        let remark = self.copy_aside_if_needed(path)?;

        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        write_safely(path, text.as_bytes())?;
        self.remember(path, text.as_bytes());
        Ok(remark)
    }

    /// Copies the file at `path` if what it holds is not this program's own work.
    ///
    /// Returns a remark for the player if another program has changed the file.
    fn copy_aside_if_needed(&self, path: &Path) -> io::Result<Option<String>> {
        let bytes = match fs::read(path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(error),
        };

        // A version that another program has saved meanwhile stays in the library as a game of its own.
        if !self.is_known(path, &bytes) {
            let copy_path = numbered_path(path);
            fs::copy(path, &copy_path)?;
            // If the write that follows fails, the next attempt must not make a second copy.
            self.remember(path, &bytes);
            return Ok(Some(remark_on_two_versions(path, &copy_path)));
        }

        // The player has brought this file from elsewhere. Saving rewrites all of it in this program's layout
        // and notation, so a copy of the original is kept.
        if !has_format_tag(&bytes) {
            keep_old_copy(path)?;
        }
        Ok(None)
    }

    /// Whether these are the bytes that the file at `path` held when this window last read or wrote it.
    fn is_known(&self, path: &Path, bytes: &[u8]) -> bool {
        self.lock_hashes().get(path) == Some(&hash(bytes))
    }

    /// Locks the map of hashes, even if a thread has panicked while holding it.
    fn lock_hashes(&self) -> MutexGuard<'_, HashMap<PathBuf, u64>> {
        self.hashes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Hashes a file's bytes. The hash is never stored, so it may differ between releases.
fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

/// Whether a file's bytes are UTF-8 with the [`FORMAT_TAG`], which shows that this program wrote them.
fn has_format_tag(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| text.contains(FORMAT_TAG))
}

/// Tells the player that another program's version of the file at `path` has been kept at `copy_path`.
fn remark_on_two_versions(path: &Path, copy_path: &Path) -> String {
    let file_name = path.file_name().unwrap_or_default().display();
    format!(
        "Another program has changed {file_name} while it was open here. \
         Both versions are in the library; the other one is {}",
        copy_path.display()
    )
}

/// A job for the writer's thread: write a game to its file in the library.
pub(super) struct StoreGame {
    pub autosave: Autosave,
    pub known_contents: KnownContents,
}

impl PendingWrite for StoreGame {
    fn carry_out(&self, path: &Path) -> WriteOutcome {
        let text = self.autosave.text()?;
        self.known_contents
            .write_keeping_other_versions(path, &text)
            .map_err(|error| describe_io_error(&error))
    }

    fn text(&self) -> Option<String> {
        self.autosave.text().ok()
    }
}

/// A job for the writer's thread: remove an autosave and its lock file. The autosave stays if another program
/// has changed it.
pub(super) struct DiscardGame {
    pub known_contents: KnownContents,
}

impl PendingWrite for DiscardGame {
    fn carry_out(&self, path: &Path) -> WriteOutcome {
        let is_unchanged = fs::read(path).is_ok_and(|bytes| self.known_contents.is_known(path, &bytes));

        // A file that stays behind does no harm, so a failure is not reported.
        if is_unchanged {
            let _ = fs::remove_file(path);
        }
        let _ = fs::remove_file(lock_file_path(path));
        Ok(None)
    }
}
