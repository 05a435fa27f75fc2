//! The game in progress. Players, the computer and letters (moves that arrive by mail or chat) all change it
//! through a [`Session`].
//!
//! A game is a tree of moves, whose main line is the game as it has been played. The end of the main line is
//! the *live* position, and play moves it only through [`Session::submit`]. Any other change to the main line
//! takes a deliberate [`Session::rewrite`]. The game's cursor can be anywhere in the tree, and whatever is
//! tried at the cursor becomes a variation.
//!
//! This file holds the type and its simple queries. The other files each add the methods for one topic:
//!
//! - `playing`: moves, resignations and draws in the live position.
//! - `analysis`: variations and notes, which leave the main line alone.
//! - `rewriting`: taking moves back, deleting them, and continuing from another position.
//! - `undo`: undo and redo, with `history` for the two stacks of changes.
//! - `timing`: fallen flags and pauses, with `clock` for the clocks themselves.
//! - `seat`: who plays which side.
//! - `date`: when the game began.
//! - `rematch`: matches of several games, and their score.
//! - `correspondence`: playing by letter.
//! - `remote`: following a game whose moves and clocks a server keeps.

mod analysis;
mod clock;
mod correspondence;
mod date;
mod history;
mod playing;
mod random_id;
mod rematch;
mod remote;
mod rewriting;
mod seat;
#[cfg(test)]
mod tests;
mod timing;
mod undo;

pub(crate) use clock::{Clocks, TimeControl, format_clock_time};
pub(crate) use correspondence::{LetterComparison, describe_game_state, letter_introduction};
pub(crate) use date::{date_tags, local_time, set_date};
pub(crate) use playing::{PlayerAction, round_down_to_tenths};
pub(crate) use random_id::{is_valid_id, random_id};
pub(crate) use rewriting::Rewrite;
pub(crate) use seat::{GameSetup, Seat, distinct_title};
pub(crate) use timing::RunState;

use std::time::Instant;

use history::UndoHistory;

use crate::notation::{Ending, TooLarge, check_limits, describe_ending, tag};
use crate::rules::{Game, NodeId, Outcome, Player, Position};

/// A game in progress, with its clocks, any offer of a draw, and its undo history.
#[derive(Clone, Debug)]
pub(crate) struct Session {
    game: Game,
    /// The end of the main line, where play goes on.
    live: NodeId,
    /// The position at `live`. It is kept here because the game itself has only the position at its cursor.
    live_position: Position,
    /// The clocks, or `None` if the game is played without.
    clocks: Option<Clocks>,
    /// The players who have agreed to a draw, starting with the one who offered it. It is empty if no offer
    /// stands.
    agreed_to_draw: Vec<Player>,
    /// Whether computers that play among themselves, without clocks, have been told to wait.
    are_computers_halted: bool,
    history: UndoHistory,
    /// The newest node that the game had when it was opened. Nodes are numbered as they are made, so any
    /// greater node was made in this session.
    newest_node_when_opened: NodeId,
    /// Counts the changes that are worth saving.
    revision: u64,
}

/// The reason why a [`Session`] has refused a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Rejected {
    #[error("the game is over")]
    Finished,
    #[error("it is not that player's turn")]
    OutOfTurn,
    /// The player has been eliminated from a game of three, which the other two play on.
    #[error("that player is out of the game")]
    Eliminated,
    #[error("that move is not legal here")]
    Illegal,
    #[error("there is nothing to change")]
    NothingToDo,
    /// The game would grow so large that its file could not be read again.
    #[error("{0}")]
    TooLarge(#[from] TooLarge),
}

impl Session {
    /// Opens a game for play. The clocks are stopped, and the cursor stays where the game has it.
    pub(crate) fn new(mut game: Game) -> Session {
        let live = game.main_line_end();
        // Mark where the main line ends, so that a move that is only tried there becomes a variation.
        game.end_main_line_at(live);

        Session {
            live,
            live_position: game.position_at(live),
            clocks: Clocks::from_tags(&game),
            agreed_to_draw: Vec::new(),
            are_computers_halted: false,
            history: UndoHistory::default(),
            newest_node_when_opened: game.newest_node(),
            revision: 0,
            game,
        }
    }

    /// Returns the game's tree of moves, with its cursor and its tags.
    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// Returns the node at the end of the main line, where play goes on.
    pub(crate) fn live(&self) -> NodeId {
        self.live
    }

    /// Returns the position at the end of the main line, wherever the cursor is.
    pub(crate) fn live_position(&self) -> &Position {
        &self.live_position
    }

    /// Returns how the game has ended, or `None` if it is still going on.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.game.outcome_at(self.live)
    }

    /// Describes how the game has ended, or returns `None` if it is still going on.
    pub(crate) fn ending(&self) -> Option<Ending> {
        describe_ending(&self.game, self.live, |player| distinct_title(&self.game, player))
    }

    /// Returns the player to move, or `None` if the game is over.
    pub(crate) fn player_to_move(&self) -> Option<Player> {
        if self.outcome().is_some() {
            return None;
        }
        Some(self.live_position.turn())
    }

    /// Returns a counter that grows with every change that is worth saving.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// Returns whether the game is still at its variant's usual start, with no moves and no notes. A game by
    /// link is never blank, since somebody may be waiting for it.
    pub(crate) fn is_blank(&self) -> bool {
        let game = &self.game;
        game.children(Game::ROOT).is_empty()
            && !self.is_by_link()
            && game.notes(Game::ROOT).is_unannotated()
            && *game.start() == Position::start(game.variant())
    }

    /// Returns a copy of the game as it is saved: with the clocks' readings in its tags, and with the seven
    /// tags that PGN requires (the Seven Tag Roster) first.
    pub(crate) fn record(&self, now: Instant) -> Game {
        let mut game = self.game.clone();
        if let Some(clocks) = &self.clocks {
            clocks.write_tags(&mut game, now);
        }
        tag::complete_roster(&mut game);
        game
    }

    /// Moves the cursor, which changes nothing in the game. A node that has been deleted is ignored.
    pub(crate) fn go_to(&mut self, node: NodeId) {
        if self.game.contains_node(node) {
            self.game.go_to(node);
        }
    }

    /// Sets the game's title, which is stored in its `Event` tag.
    pub(crate) fn set_title(&mut self, title: &str) {
        self.set_tag(tag::EVENT, title.trim());
    }

    /// Sets one of the game's tags. An empty value removes the tag.
    pub(crate) fn set_tag(&mut self, name: &str, value: &str) {
        self.game.set_tag(name, value);
        self.revision += 1;
    }

    /// Makes the path to `node` the main line, and `node` its end.
    fn set_live(&mut self, node: NodeId) {
        self.game.end_main_line_at(node);
        self.live = node;
        self.live_position = self.game.position_at(node);
    }

    /// Makes a change whole or not at all, and counts it as one revision.
    ///
    /// The change is made on a copy of the session. The copy is dropped if the change fails, or if it leaves
    /// a game that is too large to be read again.
    fn change_atomically<T>(
        &mut self,
        change: impl FnOnce(&mut Session) -> Result<T, Rejected>,
    ) -> Result<T, Rejected> {
        let mut copy = self.clone();
        let result = change(&mut copy)?;
        check_limits(&copy.game)?;

        copy.revision = self.revision + 1;
        *self = copy;
        Ok(result)
    }
}
