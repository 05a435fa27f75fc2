//! The next game of a match, which follows its latest one, whichever is in hand.

use super::params::FileParams;
use super::reading::{Opened, open_autosave};
use crate::notation::tag;

impl FileParams<'_> {
    pub(crate) fn rematch(&mut self) {
        let session = &self.current.session;
        if session.outcome().is_none() {
            return self.notices.tell("A rematch follows a game that is over.");
        }
        let (id, number) = (session.game().tag(tag::MATCH_ID).map(String::from), session.game_number());
        let library = self.library();
        let sequel = move || {
            let library = library?;
            Some(open_autosave(&library, &library.find_sequel(&id?, number)?))
        };
        self.in_background(sequel, |files, sequel| {
            if let Some(Opened::InOtherWindow(_)) = sequel {
                files.notices.warn("This match has gone on, and its latest game is open in another window.");
                return;
            }
            if let Some(Opened::Game(latest, lock, _)) = sequel {
                files.take(*latest, lock);
                let number = files.current.session.game_number();
                files.notices.announce(format!("This match has gone on as far as game {number}."));
            }
            if files.current.session.outcome().is_some() {
                if !files.current.is_untouched_copy() {
                    files.current.session.open_match();
                }
                files.begin(files.current.session.rematch());
            }
        });
    }
}
