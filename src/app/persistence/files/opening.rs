//! Taking a game from a file, from the library or from the clipboard.

use std::path::PathBuf;

use super::params::FileParams;
use super::reading::{Opened, open_autosave, open_file, pick, read_pasted};
use crate::app::dialog::Dialog;
use crate::library::GameEntry;
use crate::notation::StartOptions;
use crate::storage::is_variant_file;

impl FileParams<'_> {
    pub(crate) fn open(&mut self, path: PathBuf) {
        let (path, library) = (std::path::absolute(&path).unwrap_or(path), self.library());
        let own_path = {
            let path = path.clone();
            move || library?.own_path(&path).filter(|own| !is_variant_file(own))
        };
        self.in_background(own_path, |files, own| match own {
            Some(own) => files.open_from_library(own),
            None => {
                let file = path.clone();
                files.in_background(
                    || open_file(file),
                    move |files, opened| {
                        if matches!(opened, Opened::Game(..) | Opened::Games(..)) {
                            files.profile.remember_file(&path);
                        }
                        files.show(opened);
                    },
                );
            }
        });
    }

    fn open_from_library(&mut self, path: PathBuf) {
        match self.library() {
            Some(library) if !self.is_in_hand(&path) => {
                self.in_background(
                    move || open_autosave(&library, &path),
                    |files, opened| files.show(opened),
                );
            }
            _ => self.show_game(),
        }
    }

    pub(crate) fn open_entry(&mut self, entry: GameEntry) {
        match (entry.part_of, entry.path) {
            (Some((file, index)), path) => {
                self.in_background(
                    move || pick(&file, path.as_deref(), index, &StartOptions::default()),
                    |files, opened| files.show(opened),
                );
            }
            (None, Some(path)) => self.open_from_library(path),
            (None, None) => {}
        }
    }

    pub(crate) fn paste(&mut self, text: String) {
        let variant = self.current.game().variant().clone();
        self.in_background(move || read_pasted(&text, &variant), |files, opened| files.show(opened));
    }

    pub(crate) fn show(&mut self, opened: Opened) {
        match opened {
            Opened::Game(current, lock, warnings) => {
                self.take(*current, lock);
                // Only the newest few notices stay, and the first warning matters most.
                warnings.iter().rev().for_each(|warning| self.notices.warn(warning));
            }
            Opened::Start(game) => self.play_from(*game),
            Opened::InOtherWindow(copy) => {
                self.show(*copy);
                self.notices.announce("That game is open in another window, so this is a copy of it.");
            }
            Opened::Games(file, path) => {
                if let Some(warning) = file.encoding_warning() {
                    self.notices.warn(warning);
                }
                self.browser.list_file(file, path, &self.waker);
                *self.dialog = Dialog::Browser;
            }
            Opened::Letter(letter) => self.receive_letter(*letter),
            Opened::Unreadable(reason, part) => *self.dialog = Dialog::Unreadable(reason, part),
        }
    }
}
