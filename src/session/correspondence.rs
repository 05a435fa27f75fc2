//! Playing by letter, which is correspondence chess over any channel that can carry text.
//!
//! A *letter* is a short text with the whole main line of a game. A player copies one after each move and
//! sends it, and the opponent pastes it into their own window. The id in the letter finds the opponent's copy
//! of the game, which is compared with the letter and then brought up to date.

use std::time::Instant;

use super::random_id::{is_valid_id, random_id};
use super::{Rejected, Rewrite, Seat, Session, distinct_title};
use crate::notation::{NotationStyle, describe_node, tag, write_letter};
use crate::rules::{Action, Game, NodeId, Variant};
use crate::text::excerpt;

/// How the moves in a letter relate to the main line of the receiver's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LetterComparison {
    /// The letter has all of the game's moves, and more. `first_new` is a node of the letter.
    Continues { first_new: NodeId },
    /// The letter has exactly the game's moves.
    Same,
    /// The game has gone on since the letter was written.
    Older,
    /// The two lines part. These are their nodes at the first difference.
    Differs { in_game: NodeId, in_letter: NodeId },
    /// The letter has other rules or another starting position.
    OtherGame,
}

impl Session {
    /// Writes the game as a letter, and gives the game an id if it has none yet. This stops the clocks, which
    /// cannot run on two computers.
    pub(crate) fn compose_letter(&mut self, now: Instant) -> String {
        let has_id = self.game.tag(tag::LETTER_ID).is_some_and(is_valid_id);
        if !has_id {
            self.game.set_tag(tag::LETTER_ID, &random_id());
            self.revision += 1;
        }

        self.stop_clocks(now);
        write_letter(&self.game)
    }

    /// Returns whether a letter belongs to this game, which it does if both have the same id.
    pub(crate) fn is_addressed_by(&self, letter: &Game) -> bool {
        let Some(letter_id) = letter.tag(tag::LETTER_ID) else {
            return false;
        };
        self.game.tag(tag::LETTER_ID) == Some(letter_id)
    }

    /// Compares the moves in a letter with the game's main line.
    pub(crate) fn compare_with_letter(&self, letter: &Game) -> LetterComparison {
        let game = &self.game;
        let has_same_start = game.key_at(Game::ROOT) == letter.key_at(Game::ROOT);
        if !have_same_rules(game.variant(), letter.variant()) || !has_same_start {
            return LetterComparison::OtherGame;
        }

        let mut game_nodes = game.main_line();
        let mut letter_nodes = letter.main_line();
        loop {
            match (game_nodes.next(), letter_nodes.next()) {
                (Some(in_game), Some(in_letter)) => {
                    if game.action(in_game) != letter.action(in_letter) {
                        return LetterComparison::Differs { in_game, in_letter };
                    }
                }
                (None, Some(first_new)) => return LetterComparison::Continues { first_new },
                (Some(_), None) => return LetterComparison::Older,
                (None, None) => return LetterComparison::Same,
            }
        }
    }

    /// Makes the letter's moves the main line. Any other moves of the game stay as a variation.
    ///
    /// Unless `may_reopen` is set, a finished game refuses with [`Rejected::Finished`].
    pub(crate) fn follow_letter(
        &mut self,
        letter: &Game,
        may_reopen: bool,
        now: Instant,
    ) -> Result<(), Rejected> {
        self.change_atomically(|session| {
            session.stop_clocks(now);

            let letter_end = copy_main_line(letter, &mut session.game).ok_or(Rejected::Illegal)?;
            session.rewrite(Rewrite::ContinueFrom(letter_end), may_reopen, now)?;

            // The letter's moves count as played, so undo must not take them out of the main line.
            session.history.forget_main_line_edits();

            copy_missing_names(letter, &mut session.game);
            Ok(())
        })
    }
}

/// Returns whether two variants have the same id, the same options and the same files.
pub(super) fn have_same_rules(first: &Variant, second: &Variant) -> bool {
    if first.id() != second.id() || first.choices() != second.choices() {
        return false;
    }

    // The files are compared word by word, since an editor may have changed the line ends of one copy.
    let first_words = first.definition.user_texts().flat_map(str::split_whitespace);
    let second_words = second.definition.user_texts().flat_map(str::split_whitespace);
    first_words.eq(second_words)
}

/// Plays the main line of `source` in `game`, from the start. Returns the node of `game` at which it ends, or
/// `None` if one of its moves is illegal there.
pub(super) fn copy_main_line(source: &Game, game: &mut Game) -> Option<NodeId> {
    game.go_to(Game::ROOT);

    let mut end = Game::ROOT;
    for action in source.main_line().filter_map(|node| source.action(node)) {
        end = game.apply_action(action)?;
    }
    Some(end)
}

/// Gives each player who has no name in `game` the name that they have in the letter.
fn copy_missing_names(letter: &Game, game: &mut Game) {
    for &player in letter.variant().players() {
        if Seat::from_tags(game, player).name.is_empty() {
            let name = Seat::from_tags(letter, player).name;
            game.set_tag(player.name(), &name);
        }
    }
}

/// Says how a game stands, such as "Anna to move" or "Anna wins: Ben resigns".
pub(crate) fn describe_game_state(session: &Session) -> String {
    if let Some(ending) = session.ending() {
        return ending.to_string();
    }
    let player_to_move = session.live_position().turn();
    format!("{} to move", distinct_title(session.game(), player_to_move))
}

/// Returns the text that goes above a letter for the opponent to read. It names the players, the variant and
/// the last move, says how the game stands, and explains what to do with the letter.
pub(crate) fn letter_introduction(session: &Session, style: NotationStyle) -> String {
    // Describing a move needs a game whose cursor can be moved.
    let mut game = session.game().clone();

    let order_of_play = &game.variant().turn_order;
    let titles: Vec<String> = order_of_play.iter().map(|&player| distinct_title(&game, player)).collect();
    let players = titles.join(" – ");
    let variant = excerpt(&game.variant().about.name);

    let last_move = match game.action(session.live()) {
        Some(Action::Move(_)) => describe_node(&mut game, session.live(), style) + ". ",
        _ => String::new(),
    };
    let state = describe_game_state(session);

    format!("{players}, {variant}: {last_move}{state}.\nPaste this message into Raumschach to see the game.")
}
