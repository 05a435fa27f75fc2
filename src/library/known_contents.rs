//! Writing and removing the library's files without losing what somebody else has put in them.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use super::{Autosave, Lock, PendingWrite, WriteOutcome};
use crate::storage::{describe, keep_old_copy, numbered_path, write_safely};

/// The start of the tag that every game file has which this program wrote.
const FORMAT_TAG: &str = "[RaumschachFormat ";

/// A hash of each library file as this window last read or wrote it.
#[derive(Clone, Default)]
pub(super) struct KnownContents(Arc<Mutex<HashMap<PathBuf, u64>>>);

impl KnownContents {
    fn hashes(&self) -> MutexGuard<'_, HashMap<PathBuf, u64>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes note of what a file holds now.
    pub(super) fn remember(&self, path: &Path, bytes: &[u8]) {
        self.hashes().insert(path.into(), hash(bytes));
    }

    fn is_known(&self, path: &Path, bytes: &[u8]) -> bool {
        self.hashes().get(path) == Some(&hash(bytes))
    }

    /// Replaces a library file's text. A version that another program has saved meanwhile stays in the
    /// library as a game of its own, and the remark says so. A file that the player brought from
    /// elsewhere is kept as it came, since writing it in our own form changes more than the new move.
    pub(super) fn replace(&self, path: &Path, text: &str) -> io::Result<Option<String>> {
        let mut remark = None;
        match fs::read(path) {
            Ok(old) if !self.is_known(path, &old) => {
                let kept = numbered_path(path);
                fs::copy(path, &kept)?;
                // If the write below fails, the next attempt must not make a second copy.
                self.remember(path, &old);
                remark = Some(format!(
                    "Another program has changed {} while it was open here. Both versions are in the library; the other one is {}",
                    path.file_name().unwrap_or_default().display(),
                    kept.display()
                ));
            }
            Ok(old) if !is_in_our_form(&old) => {
                keep_old_copy(path)?;
            }
            Ok(_) => {}
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        write_safely(path, text.as_bytes())?;
        self.remember(path, text.as_bytes());
        Ok(remark)
    }
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

fn is_in_our_form(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| text.contains(FORMAT_TAG))
}

/// Writes a game to its file in the library.
pub(super) struct StoreGame {
    pub autosave: Autosave,
    pub known: KnownContents,
}

impl PendingWrite for StoreGame {
    fn carry_out(&self, path: &Path) -> WriteOutcome {
        let text = self.autosave.text()?;
        self.known.replace(path, &text).map_err(|error| describe(&error))
    }

    fn text(&self) -> Option<String> {
        self.autosave.text().ok()
    }
}

/// Removes an autosave and its lock file, unless somebody else has written to it.
pub(super) struct DiscardGame {
    pub known: KnownContents,
}

impl PendingWrite for DiscardGame {
    fn carry_out(&self, path: &Path) -> WriteOutcome {
        // A file that stays behind does no harm, so a failure is not reported.
        if fs::read(path).is_ok_and(|bytes| self.known.is_known(path, &bytes)) {
            let _ = fs::remove_file(path);
        }
        let _ = fs::remove_file(Lock::file_for(path));
        Ok(None)
    }
}
