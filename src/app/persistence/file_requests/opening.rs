//! Opening a game from a file, from the list of games or from the clipboard.
//!
//! Each is read on another thread, and [`FileParams::show_opened`] then acts on what it holds.

use std::path::{Path, PathBuf};

use super::params::FileParams;
use super::reading::{Opened, read_file, read_game_in_file, read_library_file, read_pasted_text};
use crate::app::dialog::Dialog;
use crate::app::requests::LinkRequest;
use crate::library::{GameEntry, Library};
use crate::notation::{StartOptions, has_letter};
use crate::online::links_in;
use crate::storage::is_variant_file;

impl FileParams<'_> {
    /// Opens the file at `path`, which may hold one game, many games or a variant.
    pub(super) fn open_path(&mut self, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        let library = self.library();

        // Even finding out whether the file is in the library may wait for the disk.
        let path_to_look_up = path.clone();
        let look_up = move || find_game_in_library(&library?, &path_to_look_up);
        self.run_in_background(look_up, move |files, path_in_library| match path_in_library {
            Some(path_in_library) => files.open_library_file(path_in_library),
            None => files.open_outside_file(path),
        });
    }

    /// Opens a file that is not one of the library's games. If it holds games, it joins the recent files.
    fn open_outside_file(&mut self, path: PathBuf) {
        let path_to_read = path.clone();
        let read = move || read_file(path_to_read);

        self.run_in_background(read, move |files, opened| {
            if matches!(opened, Opened::Game(_) | Opened::Collection { .. }) {
                files.profile.remember_file(&path);
            }
            files.show_opened(opened);
        });
    }

    /// Opens a file of the library. If that is the current game's, the game is merely shown.
    fn open_library_file(&mut self, path: PathBuf) {
        if !self.is_current_game(&path)
            && let Some(library) = self.library()
        {
            self.read_and_show(move || read_library_file(&library, &path));
        } else {
            self.show_current_game();
        }
    }

    /// Opens a game that the player has chosen from the list of games.
    pub(super) fn open_entry(&mut self, entry: GameEntry) {
        let path = entry.path;

        // A game is either one of several in a file that has been read already, or has a file in the library.
        if let Some((file, index)) = entry.file_and_index {
            let start = StartOptions::default();
            self.read_and_show(move || read_game_in_file(&file, path.as_deref(), index, &start));
        } else if let Some(path) = path {
            self.open_library_file(path);
        }
    }

    /// Opens a text from the clipboard, which may be a link, a letter, a position, one game or many.
    pub(super) fn open_pasted_text(&mut self, text: String) {
        if is_message_with_link(&text) {
            self.link_requests.write(LinkRequest::Join(text));
            return;
        }

        let current_variant = self.current.game().variant().clone();
        self.read_and_show(move || read_pasted_text(&text, &current_variant));
    }

    /// Runs `read` on another thread, and then shows what it has found.
    fn read_and_show(&mut self, read: impl FnOnce() -> Opened + Send + 'static) {
        self.run_in_background(read, |files, opened| files.show_opened(opened));
    }

    /// Shows what a file or a text has turned out to hold.
    fn show_opened(&mut self, opened: Opened) {
        match opened {
            Opened::Game(opened) => {
                self.show_game(*opened.game, opened.lock);
                // Only the newest few notices stay, and the first warning matters most.
                for warning in opened.warnings.iter().rev() {
                    self.notices.warn(warning);
                }
            }
            Opened::StartingPosition(game) => self.begin_game_with_same_players(*game),
            Opened::InOtherWindow { copy } => {
                self.show_opened(*copy);
                self.notices.announce("That game is open in another window, so this is a copy of it.");
            }
            Opened::Collection { file, path } => {
                if let Some(warning) = file.encoding_warning() {
                    self.notices.warn(warning);
                }
                self.browser.list_file(file, path, &self.waker);
                *self.dialog = Dialog::Browser;
            }
            Opened::Letter(letter) => self.receive_letter(*letter),
            Opened::Unreadable { reason, readable_part } => {
                *self.dialog = Dialog::Unreadable(reason, readable_part);
            }
        }
    }
}

/// Returns the path by which the library knows a game file, or `None` if `path` is not one of its games.
fn find_game_in_library(library: &Library, path: &Path) -> Option<PathBuf> {
    library.path_in_library(path).filter(|own_path| !is_variant_file(own_path))
}

/// Whether a pasted text is a link, or a short message with one. A game or a letter may mention a link too.
fn is_message_with_link(text: &str) -> bool {
    const MAX_MESSAGE_BYTES: usize = 4000;

    let has_tag_or_comment = text.contains("\"]") || text.contains('{');
    text.len() <= MAX_MESSAGE_BYTES && !has_tag_or_comment && !has_letter(text) && !links_in(text).is_empty()
}
