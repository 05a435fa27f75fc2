//! Finding the game that a pasted letter belongs to, and saying what the letter brings.

use std::time::Instant;

use super::params::FileParams;
use super::reading::{Opened, open_autosave};
use crate::app::board::CameraCommand;
use crate::app::dialog::Dialog;
use crate::app::game::CurrentGame;
use crate::library::Autosave;
use crate::notation::{describe_node, tag};
use crate::rules::{Action, Game, NodeId};
use crate::session::{Comparison, Rejected, describe_standing};
use crate::text::{capitalised, listed};

/// Of a letter's new moves, so many are named.
const MOST_NAMED: usize = 3;

impl FileParams<'_> {
    pub(crate) fn receive_letter(&mut self, letter: Game) {
        if self.current.session.is_addressed_by(&letter) {
            self.show_game();
            return self.deliver(letter);
        }
        let (library, id) = (self.library(), letter.tag(tag::LETTER_ID).unwrap_or_default().to_owned());
        let find = move || {
            library.and_then(|library| Some(open_autosave(&library, &library.find_by_letter_id(&id)?)))
        };
        self.in_background(find, |files, found| match found {
            Some(Opened::Game(current, lock, _)) => {
                files.take(*current, lock);
                files.deliver(letter);
            }
            Some(Opened::InOtherWindow(_)) => {
                files.notices.warn("The letter's game is open in another window. Paste the letter there.");
            }
            // The letter has the whole game, so it can stand in for a copy that is lost or damaged.
            _ => {
                files.take(CurrentGame::new(Autosave::new(letter, None)), None);
                files.camera.write_batch(files.current.session.turn().map(CameraCommand::Face));
                files.show_last_move();
                files.notices.announce(format!(
                    "A game by letter, now in your library. {}.",
                    describe_standing(&files.current.session)
                ));
            }
        });
    }

    fn deliver(&mut self, mut letter: Game) {
        let style = self.settings.notation;
        match self.current.session.compare(&letter) {
            Comparison::Continues(first) => {
                match self.current.change(|session| session.follow(&letter, false, Instant::now())) {
                    Ok(()) => self.announce(&mut letter, first),
                    Err(Rejected::Finished) => {
                        let theirs = describe_node(&mut letter, first, style);
                        let text = format!("Your game is over, but the letter goes on with {theirs}.");
                        *self.dialog = Dialog::LetterDiffers(text, Box::new(letter));
                    }
                    Err(reason) => self.notices.warn(capitalised(&format!("{reason}."))),
                }
            }
            Comparison::Same => self.notices.announce(format!(
                "That letter brings no new move. {}.",
                describe_standing(&self.current.session)
            )),
            Comparison::Older => {
                self.notices.announce("That letter is an old one: the game has gone on since.")
            }
            Comparison::Differs { ours, theirs } => {
                let ours = describe_node(&mut self.current.game().clone(), ours, style);
                let text = format!(
                    "Your game has {ours}, where the letter has {}.",
                    describe_node(&mut letter, theirs, style)
                );
                *self.dialog = Dialog::LetterDiffers(text, Box::new(letter));
            }
            Comparison::OtherGame => {
                let reason =
                    "The letter is addressed to this game, but has other rules or another first position.";
                *self.dialog = Dialog::Unreadable(reason.into(), None);
            }
        }
    }

    fn announce(&mut self, letter: &mut Game, first: NodeId) {
        self.show_last_move();
        let new: Vec<_> = letter.main_line().skip_while(|&node| node != first).collect();
        let moves = new.iter().filter(|&&node| matches!(letter.action(node), Some(Action::Move(_)))).count();
        let named =
            new.iter().take(MOST_NAMED).map(|&node| describe_node(letter, node, self.settings.notation));
        let more = (new.len() > MOST_NAMED).then(|| format!("{} more", new.len() - MOST_NAMED));
        let news = format!(
            "The letter brings {}. {}.",
            listed(named.chain(more), "and"),
            describe_standing(&self.current.session)
        );
        if moves < letter.variant().players().len() {
            self.notices.announce(news);
        } else {
            self.notices
                .warn(format!("{news} It has moves for every side, so check that yours are your own."));
        }
    }

    fn show_last_move(&mut self) {
        let live = self.current.session.live();
        self.current.game().parent(live).into_iter().chain([live]).for_each(|node| self.current.go_to(node));
    }

    pub(crate) fn follow_letter(&mut self, letter: &Game) {
        if self.current.session.is_addressed_by(letter) {
            match self.current.change(|session| session.follow(letter, true, Instant::now())) {
                Ok(()) => self.notices.announce(format!(
                    "Your own moves stay as a variation. {}.",
                    describe_standing(&self.current.session)
                )),
                Err(reason) => self.notices.warn(capitalised(&format!("{reason}."))),
            }
        }
    }
}
