//! Receiving a pasted letter: finding the game that it belongs to, and telling the player what it brings.
//!
//! A *letter* is a correspondence move. It holds the whole main line of its game, and the game's id.

use std::time::Instant;

use super::params::FileParams;
use super::reading::{Opened, read_library_file};
use crate::app::board::CameraCommand;
use crate::app::dialog::Dialog;
use crate::library::Library;
use crate::notation::{NotationStyle, describe_node, tag};
use crate::rules::{Action, Game, NodeId};
use crate::session::{LetterComparison, Rejected, describe_game_state};
use crate::text::{capitalised, join_in_words};

/// How many of a letter's new moves a notice names. The rest are only counted.
const MAX_MOVES_NAMED: usize = 3;

impl FileParams<'_> {
    /// Finds the game that a letter belongs to, makes it the current game, and applies the letter to it.
    pub(super) fn receive_letter(&mut self, letter: Game) {
        if self.current.session.is_addressed_by(&letter) {
            self.show_current_game();
            self.apply_letter(letter);
            return;
        }

        let library = self.library();
        let letter_id = letter.tag(tag::LETTER_ID).unwrap_or_default().to_owned();
        let find_game = move || read_game_with_letter_id(&library?, &letter_id);

        self.run_in_background(find_game, move |files, found| match found {
            Some(Opened::Game(opened)) => {
                files.show_game(*opened.game, opened.lock);
                files.apply_letter(letter);
            }
            Some(Opened::InOtherWindow { .. }) => {
                files.notices.warn("The letter's game is open in another window. Paste the letter there.");
            }
            // The letter has the whole game, so it can stand in for a copy that is missing or damaged.
            _ => files.open_letter_as_new_game(letter),
        });
    }

    /// Makes the game in a letter the current one, seen from the side of the player to move.
    fn open_letter_as_new_game(&mut self, letter: Game) {
        self.show_game_without_file(letter);
        if let Some(player_to_move) = self.current.session.player_to_move() {
            self.camera_commands.write(CameraCommand::TurnToPlayerIfNeeded(player_to_move));
        }
        self.replay_last_move();

        let state = describe_game_state(&self.current.session);
        self.notices.announce(format!("A game by letter, now in your library. {state}."));
    }

    /// Adds a letter's new moves to the current game, or tells the player why there are none to add.
    fn apply_letter(&mut self, letter: Game) {
        match self.current.session.compare_with_letter(&letter) {
            LetterComparison::Continues { first_new } => self.add_new_moves(letter, first_new),
            LetterComparison::Same => {
                let state = describe_game_state(&self.current.session);
                self.notices.announce(format!("That letter brings no new move. {state}."));
            }
            LetterComparison::Older => {
                self.notices.announce("That letter is an old one: the game has gone on since.");
            }
            LetterComparison::Differs { in_game, in_letter } => {
                self.ask_about_difference(letter, in_game, in_letter);
            }
            LetterComparison::OtherGame => {
                let reason =
                    "The letter is addressed to this game, but has other rules or another first position.";
                let readable_part = None;
                *self.dialog = Dialog::Unreadable(reason.into(), readable_part);
            }
        }
    }

    /// Continues the current game with the letter's moves from its node `first_new` on. If the game is over,
    /// this asks the player first.
    fn add_new_moves(&mut self, mut letter: Game, first_new: NodeId) {
        let may_reopen = false;
        let result =
            self.current.change_session(|session| session.follow_letter(&letter, may_reopen, Instant::now()));

        match result {
            Ok(()) => {
                self.replay_last_move();
                self.announce_new_moves(&mut letter, first_new);
            }
            Err(Rejected::Finished) => {
                let next_move = describe_node(&mut letter, first_new, self.settings.notation);
                let explanation = format!("Your game is over, but the letter goes on with {next_move}.");
                *self.dialog = Dialog::LetterDiffers(explanation, Box::new(letter));
            }
            Err(reason) => self.warn_of_rejection(reason),
        }
    }

    /// Tells the player which moves a letter has brought, from its node `first_new` on.
    fn announce_new_moves(&mut self, letter: &mut Game, first_new: NodeId) {
        let new_nodes: Vec<NodeId> = letter.main_line().skip_while(|&node| node != first_new).collect();
        let is_move = |node: NodeId| matches!(letter.action(node), Some(Action::Move(_)));
        let new_move_count = new_nodes.iter().filter(|&&node| is_move(node)).count();

        let moves = list_moves(letter, &new_nodes, self.settings.notation);
        let state = describe_game_state(&self.current.session);
        let news = format!("The letter brings {moves}. {state}.");

        // A whole round of new moves includes one that the sender has made in the receiver's name.
        let has_moves_for_every_side = new_move_count >= letter.variant().players().len();
        if has_moves_for_every_side {
            let warning = format!("{news} It has moves for every side, so check that yours are your own.");
            self.notices.warn(warning);
        } else {
            self.notices.announce(news);
        }
    }

    /// Asks the player whether to accept a letter that differs from the game. The two nodes are those at
    /// which the lines part.
    fn ask_about_difference(&mut self, mut letter: Game, in_game: NodeId, in_letter: NodeId) {
        // Describing a move needs a game whose cursor can be moved.
        let mut game = self.current.game().clone();
        let style = self.settings.notation;
        let move_in_game = describe_node(&mut game, in_game, style);
        let move_in_letter = describe_node(&mut letter, in_letter, style);

        let explanation = format!("Your game has {move_in_game}, where the letter has {move_in_letter}.");
        *self.dialog = Dialog::LetterDiffers(explanation, Box::new(letter));
    }

    /// Makes a letter's moves the main line though they differ from the game's, once the player has agreed.
    pub(super) fn accept_differing_letter(&mut self, letter: &Game) {
        // Another game may have been opened since the player was asked.
        if !self.current.session.is_addressed_by(letter) {
            return;
        }

        let may_reopen = true;
        let result =
            self.current.change_session(|session| session.follow_letter(letter, may_reopen, Instant::now()));

        match result {
            Ok(()) => {
                let state = describe_game_state(&self.current.session);
                self.notices.announce(format!("Your own moves stay as a variation. {state}."));
            }
            Err(reason) => self.warn_of_rejection(reason),
        }
    }

    /// Steps to the position before the game's last move and forward again, so that the board shows that move
    /// as one that has just been made.
    fn replay_last_move(&mut self) {
        let live = self.current.session.live();
        if let Some(before_last_move) = self.current.game().parent(live) {
            self.current.go_to(before_last_move);
        }
        self.current.go_to(live);
    }

    /// Tells the player why the game has refused a letter's moves.
    fn warn_of_rejection(&mut self, reason: Rejected) {
        self.notices.warn(capitalised(&format!("{reason}.")));
    }
}

/// Reads from the library the game that a letter belongs to. Returns `None` if the library has no such game.
fn read_game_with_letter_id(library: &Library, letter_id: &str) -> Option<Opened> {
    let path = library.find_by_letter_id(letter_id)?;
    Some(read_library_file(library, &path))
}

/// Lists the moves that lead to these nodes in words. The first few are named, and the rest are counted, as
/// in "… and 2 more".
fn list_moves(game: &mut Game, nodes: &[NodeId], style: NotationStyle) -> String {
    let mut items = Vec::new();
    for &node in nodes.iter().take(MAX_MOVES_NAMED) {
        items.push(describe_node(game, node, style));
    }
    if nodes.len() > MAX_MOVES_NAMED {
        items.push(format!("{} more", nodes.len() - MAX_MOVES_NAMED));
    }
    join_in_words(items, "and")
}
