//! Beginning the next game of a match.
//!
//! The player may ask for a rematch while looking at an old game of the match. So the library is searched for
//! the latest game first, and the match goes on from there.

use super::params::FileParams;
use super::reading::{Opened, read_library_file};
use crate::library::Library;
use crate::notation::tag;

impl FileParams<'_> {
    /// Begins the next game of the current match, or opens its latest game if that is unfinished.
    pub(super) fn begin_rematch(&mut self) {
        let session = &self.current.session;
        if session.outcome().is_none() {
            self.notices.tell("A rematch follows a game that is over.");
            return;
        }

        let match_id = session.game().tag(tag::MATCH_ID).map(String::from);
        let game_number = session.game_number();
        let library = self.library();

        let find_latest = move || read_latest_game_after(&library?, &match_id?, game_number);
        self.run_in_background(find_latest, |files, later_game| files.continue_match(later_game));
    }

    /// Goes on with the match, once it is known whether the library has a later game than the current one.
    fn continue_match(&mut self, later_game: Option<Opened>) {
        match later_game {
            Some(Opened::InOtherWindow { .. }) => {
                self.notices.warn("This match has gone on, and its latest game is open in another window.");
                return;
            }
            Some(Opened::Game(latest)) => {
                self.show_game(*latest.game, latest.lock);
                let number = self.current.session.game_number();
                self.notices.announce(format!("This match has already reached game {number}."));
            }
            _ => {}
        }

        // If the latest game is unfinished, that is the one to play.
        if self.current.session.outcome().is_none() {
            return;
        }

        // The tags of a match would count as a change to a game that has only been looked at, and the library
        // would then keep a copy of it.
        if !self.current.is_untouched_copy() {
            self.current.session.start_match();
        }
        let next_game = self.current.session.rematch();
        self.begin_game(next_game);
    }
}

/// Reads the latest game of a match from the library. Returns `None` if none comes after `game_number`.
fn read_latest_game_after(library: &Library, match_id: &str, game_number: u32) -> Option<Opened> {
    let path = library.find_later_game_of_match(match_id, game_number)?;
    Some(read_library_file(library, &path))
}
