//! The library's folder: an ordinary game file for each game that has been in hand.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::autosave::{begun, fresh_name};
use super::known_contents::{DiscardGame, KnownContents, StoreGame};
use super::{Autosave, GameEntry, Lock, WriterHandle};
use crate::notation::{FileError, GameFile, GameSummary, read_bytes, tag};
use crate::session::{Session, date_tags};
use crate::storage::{describe, is_draft, numbered_path};

const LITTER_AGE: Duration = Duration::from_secs(600);
const DELETED: &str = "deleted";
const IN_USE: &str = "a window has that game in hand";

#[derive(Clone)]
pub(crate) struct Library {
    pub folder: PathBuf,
    writer: WriterHandle,
    known: KnownContents,
}

impl Library {
    pub(crate) fn new(folder: &Path, writer: &WriterHandle) -> Library {
        Library { folder: folder.into(), writer: writer.clone(), known: KnownContents::default() }
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path())
    }

    /// Clears away the locks and drafts of windows that have closed or crashed.
    pub(crate) fn sweep(&self) {
        for path in self.files() {
            let Ok(metadata) = path.metadata() else {
                continue;
            };
            let is_lock = path.extension().is_some_and(|ending| ending == "lock") && metadata.len() == 0;
            // A young one may belong to a window that is only about to lock it, or to rename it.
            let age = metadata.modified().ok().and_then(|time| time.elapsed().ok());
            let is_old = age.is_some_and(|age| age > LITTER_AGE);
            if metadata.is_file()
                && is_old
                && (is_lock || is_draft(&path))
                && let Ok(file) = File::open(&path)
                && file.try_lock().is_ok()
            {
                let _ = fs::remove_file(&path);
            }
        }
    }

    /// The game files, with those that wait for room on the disk. Autosaves come newest first.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.writer.flush();
        let waiting = self
            .writer
            .failures()
            .into_iter()
            .map(|failure| failure.path)
            .filter(|path| path.starts_with(&self.folder));
        let is_game =
            |path: &PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pgn"));
        let mut paths: Vec<_> = self.files().chain(waiting).filter(is_game).collect();
        paths.sort_unstable_by(|a, b| b.as_os_str().cmp(a.as_os_str()));
        paths.dedup();
        paths
    }

    pub(crate) fn last_written(&self) -> Option<PathBuf> {
        self.paths().into_iter().max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok())
    }

    /// The path by which the library knows a file, if the file is in its folder.
    pub(crate) fn own_path(&self, path: &Path) -> Option<PathBuf> {
        let path = path.canonicalize().ok()?;
        (path.parent()? == self.folder.canonicalize().ok()?).then_some(self.folder.join(path.file_name()?))
    }

    /// A game that could not be written yet is read as it will be, not as it was.
    pub(crate) fn read(&self, path: &Path) -> Result<GameFile, FileError> {
        match self.writer.unwritten(path) {
            Some(text) => GameFile::from_text(&path.display().to_string(), &text),
            None => GameFile::open(path),
        }
    }

    /// None for a game that was left before it began. A file that cannot be read is listed by its name.
    pub(crate) fn entries(&self, path: &Path) -> Vec<GameEntry> {
        let mut summary = match self.read(path) {
            Ok(file) if file.len() > 1 => {
                return GameEntry::all_in(&Arc::new(file), Some(path.into())).collect();
            }
            Ok(file) => file.summary(0),
            Err(_) if !path.is_file() => return Vec::new(),
            Err(_) => GameSummary {
                title: path.file_name().unwrap_or_default().to_string_lossy().into(),
                ..Default::default()
            },
        };
        if let Some(begun) = summary.date.is_empty().then(|| begun(path)).flatten() {
            [summary.date, summary.time] = date_tags(begun);
        }
        (!summary.is_blank).then(|| GameEntry::new(summary, Some(path.into()), None)).into_iter().collect()
    }

    /// Of the games that a letter may belong to, the one that was played last.
    pub(crate) fn find_by_letter_id(&self, id: &str) -> Option<PathBuf> {
        let has_id = |path: &PathBuf| {
            self.read(path).is_ok_and(|file| file.len() == 1 && file.summary(0).letter_id == id)
        };
        let found = self.paths().into_iter().filter(has_id);
        found.max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok())
    }

    /// The latest game of a match, if it comes after the game of this number.
    pub(crate) fn find_sequel(&self, match_id: &str, number: u32) -> Option<PathBuf> {
        let numbered = |path: PathBuf| {
            let summary = self.read(&path).ok().filter(|file| file.len() == 1)?.summary(0);
            let later = summary.round.parse::<u32>().ok().filter(|&later| later > number)?;
            (summary.match_id == match_id && !summary.is_blank).then_some((later, path))
        };
        self.paths().into_iter().filter_map(numbered).max().map(|(_, path)| path)
    }

    /// Locks a library file against other windows, and takes note of what it holds. Returns `None` if
    /// another window has it.
    pub(crate) fn claim(&self, path: &Path) -> Option<Lock> {
        let lock = Lock::claim(path)?;
        // A write of our own that is still queued must not look like another program's.
        self.writer.flush();
        if let Ok(bytes) = read_bytes(path) {
            self.known.remember(path, &bytes);
        }
        Some(lock)
    }

    /// Claims a place for a game that has none yet.
    pub(crate) fn claim_fresh(&self) -> Option<Lock> {
        let _ = fs::create_dir_all(&self.folder);
        Lock::claim(&self.folder.join(fresh_name()))
    }

    /// Queues the game to be written to the file that `lock` holds.
    pub(crate) fn store(&self, lock: &Lock, autosave: Autosave) {
        self.writer.write(&lock.path, StoreGame { autosave, known: self.known.clone() });
    }

    /// Removes an autosave that nobody would miss. A file that the player has named stays.
    pub(crate) fn discard(&self, lock: Lock) {
        if lock.is_on_autosave() {
            self.writer.write(&lock.path, DiscardGame { known: self.known.clone() });
        }
    }

    /// Gives a game that is not in hand a title.
    pub(crate) fn rename(&self, path: &Path, title: &str) -> Result<(), String> {
        let _lock = self.claim_written(path)?;
        let file = GameFile::open(path).map_err(|error| format!("it {}", error.problem))?;
        if file.len() > 1 {
            return Err("its file holds other games".into());
        }
        let mut autosave = Autosave::read(path, &file).map_err(|error| error.to_string())?;
        autosave.game.set_tag(tag::EVENT, title.trim());
        autosave.game = Session::new(autosave.game).record(Instant::now());
        autosave.source.iter_mut().for_each(|source| source.untouched = false);
        self.known.replace(path, &autosave.text()?).map_err(|error| describe(&error))?;
        Ok(())
    }

    /// Moves a game to the folder of deleted ones, and says where it now is.
    pub(crate) fn delete(&self, path: &Path) -> Result<PathBuf, String> {
        let _lock = self.claim_written(path)?;
        move_into(path, &self.folder.join(DELETED))
    }

    /// Takes what [`Library::delete`] returned.
    pub(crate) fn restore(&self, deleted: &Path) -> Result<PathBuf, String> {
        move_into(deleted, &self.folder)
    }

    /// Fails unless the file on the disk is the whole game, and no window will write to it.
    pub(crate) fn claim_written(&self, path: &Path) -> Result<Lock, String> {
        self.writer.flush();
        match self.writer.failures().into_iter().find(|failure| failure.path == path) {
            Some(failure) => Err(failure.reason),
            None => self.claim(path).ok_or(IN_USE.into()),
        }
    }
}

/// Moves a file into a folder, under another name if its own is in use there. Returns its new path.
fn move_into(path: &Path, folder: &Path) -> Result<PathBuf, String> {
    let mut destination = folder.join(path.file_name().unwrap_or_default());
    if destination.exists() {
        destination = numbered_path(&destination);
    }
    fs::create_dir_all(folder).map_err(|error| describe(&error))?;
    fs::rename(path, &destination).map_err(|error| describe(&error))?;
    Ok(destination)
}
