//! Showing the library, and renaming, deleting and restoring its games.

use std::path::PathBuf;
use std::time::Duration;

use super::params::FileParams;
use crate::app::dialog::Dialog;
use crate::app::game::CurrentGame;
use crate::library::{GameEntry, Library};
use crate::rules::{Game, Position};

impl FileParams<'_> {
    pub(crate) fn show_library(&mut self) {
        if let Some(storage) = &mut self.storage {
            storage.save(&self.current, Duration::ZERO);
        }
        // That one belongs to its file, and leaves the library when another game is opened.
        let copy = self
            .storage
            .as_ref()
            .and_then(|storage| storage.path_in_hand())
            .filter(|_| self.current.is_untouched_copy());
        let (library, copy) = (self.library(), copy.map(PathBuf::from));
        self.browser.list_library(library, copy, &self.waker);
        *self.dialog = Dialog::Browser;
    }

    /// `change` says which file to list afresh.
    fn change_library(
        &mut self,
        failed: &'static str,
        change: impl FnOnce(&Library) -> Result<PathBuf, String> + Send + 'static,
    ) {
        let Some(library) = self.library() else { return };
        self.in_background(
            move || change(&library).map(|path| library.entries(&path)),
            move |files, entries| match entries {
                Ok(entries) => files.browser.put(entries),
                Err(reason) => files.browser.fault = Some(format!("{failed}: {reason}.")),
            },
        );
    }

    pub(crate) fn rename(&mut self, path: PathBuf, title: String) {
        let is_in_hand = self.is_in_hand(&path);
        if let Some(storage) = self.storage.as_mut().filter(|_| is_in_hand) {
            self.current.session.set_title(&title);
            storage.save(&self.current, Duration::ZERO);
        }
        self.change_library("The game was not renamed", move |library| {
            if is_in_hand { Ok(path) } else { library.rename(&path, &title).map(|()| path) }
        });
    }

    /// If it is the game in hand, its players get a fresh board.
    pub(crate) fn delete(&mut self, entry: GameEntry) {
        let Some((library, path)) = self.library().zip(entry.path.clone()) else { return };
        if self.is_in_hand(&path) {
            let mut game = Game::new(Position::start(self.current.game().variant()));
            self.current.session.arrangements().write_tags(&mut game);
            self.swap(CurrentGame::begin(game), None);
        }
        self.in_background(
            move || library.delete(&path),
            move |files, moved| match moved {
                Ok(moved) => files.browser.remove(&entry, moved),
                Err(reason) => files.browser.fault = Some(format!("The game was not deleted: {reason}.")),
            },
        );
    }

    pub(crate) fn restore(&mut self) {
        if let Some((_, moved)) = self.browser.deleted.pop() {
            self.change_library("The game was not restored", move |library| library.restore(&moved));
        }
    }
}
