//! Showing the library, and renaming, deleting and restoring its games.

use std::path::{Path, PathBuf};

use super::params::FileParams;
use crate::app::dialog::Dialog;
use crate::app::game::CurrentGame;
use crate::library::{GameEntry, Library};
use crate::rules::{Game, Position};

impl FileParams<'_> {
    /// Opens the dialog that lists the library, in which the current game is up to date.
    pub(super) fn show_library(&mut self) {
        if let Some(storage) = &mut self.storage {
            storage.autosave_now(&self.current);
        }

        let library = self.library();
        let hidden_path = self.path_to_hide_from_list();
        self.browser.list_library(library, hidden_path, &self.waker);
        *self.dialog = Dialog::Browser;
    }

    /// Returns the path of the current game's autosave, if the game is an unchanged copy from a file of the
    /// player's. Such a game belongs to that file, and leaves the library when another game is opened.
    fn path_to_hide_from_list(&self) -> Option<PathBuf> {
        if !self.current.is_untouched_copy() {
            return None;
        }
        let storage = self.storage.as_ref()?;
        storage.current_game_path().map(Path::to_path_buf)
    }

    /// Gives the library's game at `path` a new title.
    pub(super) fn rename_game(&mut self, path: PathBuf, title: String) {
        // The current game is renamed in its session, since its autosave would undo a change to its file.
        let is_current_game = self.is_current_game(&path);
        if is_current_game && let Some(storage) = &mut self.storage {
            self.current.session.set_title(&title);
            storage.autosave_now(&self.current);
        }

        self.change_library("The game was not renamed", move |library| {
            if !is_current_game {
                library.rename(&path, &title)?;
            }
            Ok(path)
        });
    }

    /// Moves a game to the library's folder of deleted games. If it is the current game, its players get a
    /// fresh board.
    pub(super) fn delete_game(&mut self, entry: GameEntry) {
        let Some(library) = self.library() else {
            return;
        };
        let Some(path) = entry.path.clone() else {
            return;
        };

        // Replacing the current game also releases the lock on its file.
        if self.is_current_game(&path) {
            let mut fresh_game = Game::new(Position::start(self.current.game().variant()));
            self.current.session.setup().write_tags(&mut fresh_game);
            self.replace_current_game(CurrentGame::begin(fresh_game), None);
        }

        let delete = move || library.delete(&path);
        self.run_in_background(delete, move |files, result| match result {
            Ok(moved_to) => files.browser.remove_deleted(&entry, moved_to),
            Err(reason) => files.browser.error = Some(format!("The game was not deleted: {reason}.")),
        });
    }

    /// Brings back the game that was deleted last, if there is one.
    pub(super) fn restore_deleted_game(&mut self) {
        let Some((_name, moved_to)) = self.browser.deleted.pop() else {
            return;
        };
        self.change_library("The game was not restored", move |library| library.restore(&moved_to));
    }

    /// Runs `change` on another thread, and then lists afresh the file whose path it returns. If it fails,
    /// the list's status bar shows `failure_text` with the reason.
    fn change_library(
        &mut self,
        failure_text: &'static str,
        change: impl FnOnce(&Library) -> Result<PathBuf, String> + Send + 'static,
    ) {
        let Some(library) = self.library() else {
            return;
        };

        let change_and_list = move || -> Result<Vec<GameEntry>, String> {
            let changed_path = change(&library)?;
            Ok(library.entries(&changed_path))
        };
        self.run_in_background(change_and_list, move |files, result| match result {
            Ok(entries) => files.browser.add_or_replace(entries),
            Err(reason) => files.browser.error = Some(format!("{failure_text}: {reason}.")),
        });
    }
}
