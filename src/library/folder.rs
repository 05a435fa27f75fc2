//! The library: a folder with an ordinary game file for each game that has been played or opened.
//!
//! Several windows may share the folder, so a window *claims* a file, by taking its [`Lock`], before it
//! writes to it. Autosaves go through the writer's thread, and a game that is still in its queue, perhaps
//! because the disk is full, is listed and read as if it had been written.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use super::WriterHandle;
use super::autosave::{Autosave, creation_time, new_autosave_name};
use super::entry::GameEntry;
use super::inspect::describe_file_error;
use super::known_contents::{DiscardGame, KnownContents, StoreGame};
use super::lock::{Lock, has_lock_extension};
use crate::notation::{FileError, GameFile, GameSummary, read_game_file_bytes, tag};
use crate::session::{Session, date_tags};
use crate::storage::{describe_io_error, is_draft, numbered_path};

/// The age from which a lock file or a draft may be removed. A younger one may belong to a window that is
/// only about to lock it, or to rename it.
const STALE_FILE_AGE: Duration = Duration::from_secs(600);

/// The name of the folder, inside the library's, to which deleted games are moved.
const DELETED_FOLDER: &str = "deleted";

/// The reason that the player is given when a game's file is locked.
const IN_USE_REASON: &str = "that game is open in a window";

/// The folder of autosaves. A clone stands for the same library, and can be sent to another thread.
#[derive(Clone)]
pub(crate) struct Library {
    /// The path of the folder, which need not exist yet.
    pub folder: PathBuf,
    writer: WriterHandle,
    /// What the files held when this window last read or wrote them.
    known_contents: KnownContents,
}

// Finding and reading games.
impl Library {
    /// Returns the library in `folder`, whose autosaves `writer` will write.
    pub(crate) fn new(folder: &Path, writer: &WriterHandle) -> Library {
        Library { folder: folder.into(), writer: writer.clone(), known_contents: KnownContents::default() }
    }

    /// Returns the paths of the game files, including those that could not be written yet.
    ///
    /// They are in reverse order of their names, which puts the newest autosave first.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.writer.flush();
        let failures = self.writer.failures();

        let mut paths = self.list_folder();
        for failure in failures {
            // The writer also serves files outside the library, such as the settings.
            if failure.path.starts_with(&self.folder) {
                paths.push(failure.path);
            }
        }

        paths.retain(|path| has_pgn_extension(path));
        paths.sort_unstable_by(|a, b| b.as_os_str().cmp(a.as_os_str()));
        paths.dedup();
        paths
    }

    /// Returns the path of the game file that was written last, or `None` if the library is empty.
    pub(crate) fn last_written(&self) -> Option<PathBuf> {
        self.paths().into_iter().max_by_key(|path| modification_time(path))
    }

    /// Returns the form of `path` that [`Library::paths`] uses, or `None` if it leads to no file in the
    /// library.
    pub(crate) fn path_in_library(&self, path: &Path) -> Option<PathBuf> {
        let real_path = path.canonicalize().ok()?;
        let real_folder = self.folder.canonicalize().ok()?;
        if real_path.parent()? != real_folder {
            return None;
        }
        Some(self.folder.join(real_path.file_name()?))
    }

    /// Reads a file of the library. If a write to it is still queued, this gives the contents that it will
    /// have.
    pub(crate) fn read(&self, path: &Path) -> Result<GameFile, FileError> {
        match self.writer.pending_text(path) {
            Some(text) => GameFile::from_text(&path.display().to_string(), &text),
            None => GameFile::open(path),
        }
    }

    /// Returns a list entry for each game in a file of the library.
    ///
    /// An autosave in which nothing has been played gets no entry. A file that cannot be read is listed by
    /// its name.
    pub(crate) fn entries(&self, path: &Path) -> Vec<GameEntry> {
        let mut summary = match self.read(path) {
            Ok(file) if file.game_count() > 1 => {
                return GameEntry::for_games_in(&Arc::new(file), Some(path.into())).collect();
            }
            Ok(file) => file.summary(0),
            Err(_) if path.is_file() => summary_of_unreadable_file(path),
            Err(_) => return Vec::new(),
        };
        if summary.is_blank {
            return Vec::new();
        }

        if summary.date.is_empty()
            && let Some(created) = creation_time(path)
        {
            let [date, time] = date_tags(created);
            summary.date = date;
            summary.time = time;
        }
        vec![GameEntry::for_whole_file(&summary, path)]
    }

    /// Finds the game that a letter, which is a move sent by correspondence, belongs to.
    ///
    /// If several games have the letter's id, this returns the one that was written last.
    pub(crate) fn find_by_letter_id(&self, letter_id: &str) -> Option<PathBuf> {
        let mut candidates = self.paths();
        candidates
            .retain(|path| self.summary_of_only_game(path).is_some_and(|game| game.letter_id == letter_id));
        candidates.into_iter().max_by_key(|path| modification_time(path))
    }

    /// Finds the latest game of a match, or returns `None` if the match has no game after number
    /// `game_number`.
    pub(crate) fn find_later_game_of_match(&self, match_id: &str, game_number: u32) -> Option<PathBuf> {
        let mut later_games = Vec::new();
        for path in self.paths() {
            if let Some(number) = self.number_in_match(&path, match_id)
                && number > game_number
            {
                later_games.push((number, path));
            }
        }

        let (_highest_number, path) = later_games.into_iter().max()?;
        Some(path)
    }

    /// Returns the number that the game at `path` has in a match, or `None` if it is blank or no part of that
    /// match.
    fn number_in_match(&self, path: &Path, match_id: &str) -> Option<u32> {
        let summary = self.summary_of_only_game(path)?;
        if summary.match_id != match_id || summary.is_blank {
            return None;
        }
        summary.round.parse().ok()
    }

    /// Returns the summary of the game at `path`, or `None` if the file cannot be read or holds several
    /// games.
    fn summary_of_only_game(&self, path: &Path) -> Option<GameSummary> {
        let file = self.read(path).ok()?;
        if file.game_count() == 1 { Some(file.summary(0)) } else { None }
    }

    /// Returns the path of everything in the library's folder. A folder that cannot be read counts as empty.
    fn list_folder(&self) -> Vec<PathBuf> {
        let Ok(entries) = fs::read_dir(&self.folder) else {
            return Vec::new();
        };
        entries.filter_map(Result::ok).map(|entry| entry.path()).collect()
    }
}

// Claiming files, and changing them.
impl Library {
    /// Locks a file of the library against other windows, and takes note of what it holds.
    ///
    /// Returns `None` if another window holds it.
    pub(crate) fn claim(&self, path: &Path) -> Option<Lock> {
        let lock = Lock::claim(path)?;

        // A write of this window's that is still queued must not look like another program's.
        self.writer.flush();
        if let Ok(bytes) = read_game_file_bytes(path) {
            self.known_contents.remember(path, &bytes);
        }
        Some(lock)
    }

    /// Claims the name of a new autosave, for a game that has none yet.
    pub(crate) fn claim_new_autosave(&self) -> Option<Lock> {
        // If this fails, so does the first write, and that is reported.
        let _ = fs::create_dir_all(&self.folder);
        Lock::claim(&self.folder.join(new_autosave_name()))
    }

    /// Claims a file in order to change it directly, and not through the writer's queue.
    ///
    /// Fails with the reason if the game's latest version could not be written, or if a window holds the
    /// file.
    pub(crate) fn claim_if_up_to_date(&self, path: &Path) -> Result<Lock, String> {
        self.writer.flush();
        let failures = self.writer.failures();
        if let Some(failure) = failures.into_iter().find(|failure| failure.path == path) {
            return Err(failure.reason);
        }
        self.claim(path).ok_or_else(|| IN_USE_REASON.into())
    }

    /// Queues a game to be written to the file that `lock` holds.
    pub(crate) fn store(&self, lock: &Lock, autosave: Autosave) {
        self.writer.write(&lock.path, StoreGame { autosave, known_contents: self.known_contents.clone() });
    }

    /// Queues the removal of an autosave that nobody would miss. A file that the player has named stays.
    pub(crate) fn discard(&self, lock: Lock) {
        if lock.has_autosave_name() {
            self.writer.write(&lock.path, DiscardGame { known_contents: self.known_contents.clone() });
        }
    }

    /// Sets the title of a game that no window holds. The file keeps its name.
    pub(crate) fn rename(&self, path: &Path, title: &str) -> Result<(), String> {
        let _lock = self.claim_if_up_to_date(path)?;
        let file = GameFile::open(path).map_err(describe_file_error)?;
        if file.game_count() > 1 {
            return Err("its file holds other games".into());
        }

        let mut autosave = Autosave::read(path, &file).map_err(|error| error.to_string())?;
        autosave.game.set_tag(tag::EVENT, title.trim());
        // A session's record has the tags in the order of every other saved game.
        autosave.game = Session::new(autosave.game).record(Instant::now());
        // With its new title, the game is more than a copy of the one in the player's file.
        if let Some(source) = &mut autosave.source {
            source.untouched = false;
        }

        let text = autosave.text()?;
        self.known_contents
            .write_keeping_other_versions(path, &text)
            .map_err(|error| describe_io_error(&error))?;
        Ok(())
    }

    /// Moves a game that no window holds to the folder of deleted games, and returns its new path.
    pub(crate) fn delete(&self, path: &Path) -> Result<PathBuf, String> {
        let _lock = self.claim_if_up_to_date(path)?;
        move_into_folder(path, &self.folder.join(DELETED_FOLDER))
    }

    /// Moves a game back from the path that [`Library::delete`] returned, and returns its new path.
    pub(crate) fn restore(&self, deleted_path: &Path) -> Result<PathBuf, String> {
        move_into_folder(deleted_path, &self.folder)
    }

    /// Removes the lock files and drafts that closed or crashed windows have left behind.
    pub(crate) fn remove_stale_files(&self) {
        for path in self.list_folder() {
            // Taking the file's lock shows that no window is using it.
            if is_old_lock_file_or_draft(&path)
                && let Ok(file) = File::open(&path)
                && file.try_lock().is_ok()
            {
                // A file that stays behind does no harm.
                let _ = fs::remove_file(&path);
            }
        }
    }
}

/// Whether a path ends in `.pgn`, in small letters or capitals.
fn has_pgn_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"))
}

/// Returns the time at which a file was last written, or `None` if that cannot be found out.
fn modification_time(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// Returns a summary that has the file's name as its title, and nothing else.
fn summary_of_unreadable_file(path: &Path) -> GameSummary {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    GameSummary { title: file_name.into(), ..GameSummary::default() }
}

/// Whether `path` is a lock file, or the draft of a safe write, that is older than [`STALE_FILE_AGE`].
fn is_old_lock_file_or_draft(path: &Path) -> bool {
    let Ok(metadata) = path.metadata() else {
        return false;
    };
    let age = metadata.modified().ok().and_then(|time| time.elapsed().ok());
    let is_old = age.is_some_and(|age| age > STALE_FILE_AGE);

    // The program's lock files are empty, so one with contents is somebody else's.
    let is_lock_file = has_lock_extension(path) && metadata.len() == 0;
    metadata.is_file() && is_old && (is_lock_file || is_draft(path))
}

/// Moves a file into a folder, under another name if its own is in use there. Returns its new path.
fn move_into_folder(path: &Path, folder: &Path) -> Result<PathBuf, String> {
    let mut destination = folder.join(path.file_name().unwrap_or_default());
    if destination.exists() {
        destination = numbered_path(&destination);
    }

    fs::create_dir_all(folder).map_err(|error| describe_io_error(&error))?;
    fs::rename(path, &destination).map_err(|error| describe_io_error(&error))?;
    Ok(destination)
}
