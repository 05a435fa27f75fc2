//! Opening the last game again, from its file in the library, when the program starts.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::persistence::storage::{AutosaveSlot, Storage};
use crate::app::profile::{LastGame, Profile};
use crate::library::{Autosave, Lock, decode_cursor};
use crate::notation::GameFile;
use crate::rules::Game;
use crate::session::local_time;
use crate::storage::rename_as_damaged;

impl Storage {
    /// Opens the game that the profile names, or else the game in the library that was written last.
    ///
    /// Returns `None` if there is no game to resume. If that is because another window has it, or because it
    /// cannot be read, a notice says so.
    pub(crate) fn resume_last_game(
        &mut self,
        profile: &Profile,
        notices: &mut Notices,
    ) -> Option<CurrentGame> {
        let remembered = self.find_remembered_game(profile);
        let path = match &remembered {
            Some(remembered) => remembered.path.clone(),
            None => self.library.last_written()?,
        };

        let Some(lock) = self.claim_patiently(&path) else {
            self.is_game_a_stand_in = true;
            notices.announce("The last game is open in another window, so this is a new one.");
            return None;
        };

        let mut autosave = read_last_game(&path, notices)?;
        if let Some(remembered) = remembered {
            restore_cursor(&mut autosave.game, remembered.cursor);
        }
        let mut current = CurrentGame::new(autosave);

        // A game that the program set up and that nobody began is, to the player, a game of today.
        let is_unbegun = lock.has_autosave_name() && current.session.is_blank() && current.source().is_none();
        if is_unbegun {
            current.session.set_date(local_time());
        }

        self.autosave_slot = Some(AutosaveSlot::up_to_date(lock));
        Some(current)
    }

    /// Claims a game's file. A window that has just been killed keeps its lock for a moment, so this waits a little.
    fn claim_patiently(&self, path: &Path) -> Option<Lock> {
        const ATTEMPTS: usize = 10;
        const PAUSE: Duration = Duration::from_millis(50);

        for _ in 1..ATTEMPTS {
            if let Some(lock) = self.library.claim(path) {
                return Some(lock);
            }
            std::thread::sleep(PAUSE);
        }
        self.library.claim(path)
    }

    /// Returns the game that the profile names, or `None` if it names none that is still in the library.
    fn find_remembered_game<'a>(&self, profile: &'a Profile) -> Option<RememberedGame<'a>> {
        let LastGame { file, cursor } = profile.last_game.as_ref()?;
        let path = self.library.path_in_library(&self.library.folder.join(file))?;
        Some(RememberedGame { path, cursor: cursor.as_deref() })
    }
}

/// The game that the profile names as the last one.
struct RememberedGame<'a> {
    path: PathBuf,
    /// Names the position that was shown, or is `None` if that was the live position.
    cursor: Option<&'a str>,
}

/// Reads the one game in a file of the library. Returns `None` if the file holds several, or if it cannot be
/// read, which a notice then explains.
fn read_last_game(path: &Path, notices: &mut Notices) -> Option<Autosave> {
    let file = match GameFile::open(path) {
        Ok(file) => file,
        Err(error) => {
            give_up_unreadable_game(path, &error.to_string(), notices);
            return None;
        }
    };

    // The player has put a collection of their own here, which an autosave would cut down to one game.
    if file.game_count() > 1 {
        return None;
    }
    if let Some(warning) = file.encoding_warning() {
        notices.warn(warning);
    }

    match Autosave::read(path, &file) {
        Ok(autosave) => Some(autosave),
        Err(error) => {
            give_up_unreadable_game(path, &error.to_string(), notices);
            None
        }
    }
}

/// Warns that the last game cannot be read, and renames its file out of the way. A file that a newer release
/// wrote stays in its place, since that release will want it back.
fn give_up_unreadable_game(path: &Path, reason: &str, notices: &mut Notices) {
    let game_index = 0;
    let is_from_newer_release = GameFile::open(path).is_ok_and(|file| file.is_from_newer_release(game_index));

    if !is_from_newer_release && let Ok(kept_at) = rename_as_damaged(path) {
        let kept_at = kept_at.display();
        notices.warn(format!("The last game cannot be resumed. It is kept as {kept_at}.\n{reason}"));
    } else {
        notices.warn(format!("The last game cannot be resumed.\n{reason}"));
    }
}

/// Moves a game's cursor to the position that `cursor` names, or else to the end of the main line.
fn restore_cursor(game: &mut Game, cursor: Option<&str>) {
    let named_node = cursor.and_then(|cursor| decode_cursor(game, cursor));
    let node = named_node.unwrap_or_else(|| game.main_line_end());
    game.go_to(node);
}
