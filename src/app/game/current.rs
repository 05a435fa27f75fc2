//! The game that the Play screen shows: its session, the player's selection, and the file that it came from.
//!
//! Two nodes of the game's tree matter throughout. The *live* node is the end of the main line, where play
//! goes on. The *shown* node, the game's cursor, is the one on the board, and the player can move it freely.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use bevy::prelude::*;

use super::seat_state::RemoteSeat;
use crate::app::board::{BoardInput, BoardState, Interaction};
use crate::engine::SkillLevel;
use crate::library::{Autosave, SourceFile};
use crate::models::MarkColours;
use crate::notation::{NotationStyle, tag};
use crate::rules::{Game, Move, NodeId, Player, Position};
use crate::session::{Session, local_time, set_date};

/// The serial that the next [`CurrentGame`] will get.
static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);

/// The game that is being played or looked through.
#[derive(Resource)]
pub(crate) struct CurrentGame {
    /// The game itself, with its clocks and its undo history.
    pub session: Session,
    /// A number that tells this game from every other that has been current since the program started.
    pub serial: u64,
    /// The player's seat, if the game is played by link.
    pub remote: Option<RemoteSeat>,
    /// What the player has selected on the board.
    interaction: Interaction,
    /// The player's file that the game was opened from or last saved to.
    source: Option<SourceFile>,
    /// How often the game has been saved to a file of the player's.
    save_count: u64,
    /// Whether a move becomes a variation even when it is made in the live position.
    is_trying_moves: bool,
}

/// A node of one particular game. Unlike a bare [`NodeId`], it cannot be mistaken for a node of a game that
/// is opened later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameNode {
    /// The [`CurrentGame::serial`] of the game.
    pub serial: u64,
    pub node: NodeId,
}

impl CurrentGame {
    /// Opens a stored game, and gives it a fresh serial.
    pub(crate) fn new(stored: Autosave) -> CurrentGame {
        CurrentGame {
            session: Session::new(stored.game),
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            remote: None,
            interaction: Interaction::default(),
            source: stored.source,
            save_count: 0,
            is_trying_moves: false,
        }
    }

    /// Begins a game that belongs to no file. It is dated today, unless it has a date already.
    pub(crate) fn begin(mut game: Game) -> CurrentGame {
        if game.tag(tag::DATE).is_none() {
            set_date(&mut game, local_time());
        }
        CurrentGame::new(Autosave::new(game, None))
    }

    /// Returns the game's tree of moves, whose cursor is the shown node.
    pub(crate) fn game(&self) -> &Game {
        self.session.game()
    }

    /// Returns the shown position, which need not be the live one.
    pub(crate) fn position(&self) -> &Position {
        self.game().position()
    }

    /// Returns the node whose position is on the board.
    pub(crate) fn shown_node(&self) -> GameNode {
        GameNode { serial: self.serial, node: self.game().current() }
    }

    /// Returns the node at the end of the main line.
    pub(crate) fn live_node(&self) -> GameNode {
        GameNode { serial: self.serial, node: self.session.live() }
    }

    /// Returns whether a move on the board would be a move in the game itself, rather than a variation.
    pub(crate) fn is_live(&self) -> bool {
        self.shows_live_node() && !self.is_trying_moves
    }

    /// Returns whether the board shows a variation, or shows the live position while moves are only tried.
    pub(crate) fn is_analysing(&self) -> bool {
        if self.shows_live_node() {
            return self.is_trying_moves;
        }
        let shown = self.game().current();
        !self.game().is_on_main_line(shown)
    }

    /// Returns whether the board shows the end of the main line.
    fn shows_live_node(&self) -> bool {
        self.game().current() == self.session.live()
    }

    /// Returns the skill level of the computer player who should be thinking about a move, if there is one.
    ///
    /// In a game without clocks, the computer waits while the player looks at other moves. In a game by link,
    /// it is the server's computer that thinks.
    pub(crate) fn computer_to_move(&self) -> Option<SkillLevel> {
        let has_clocks = self.session.clocks().is_some();
        let play_goes_on = !self.session.is_paused() && (self.is_live() || has_clocks);
        if !play_goes_on || self.remote.is_some() {
            return None;
        }

        let player = self.session.player_to_move()?;
        self.session.computer_level(player)
    }

    /// Returns whether the board is live and the move is not this window's to make, so that the player must wait.
    pub(crate) fn awaits_opponent(&self) -> bool {
        let Some(player) = self.session.player_to_move() else {
            return false;
        };
        let is_own_turn = match &self.remote {
            Some(remote) => remote.is_own_turn(),
            None => self.session.computer_level(player).is_none(),
        };
        self.is_live() && !is_own_turn
    }

    /// Returns the sides that are still in the game and that people at this desk play.
    pub(crate) fn sides_at_this_desk(&self) -> Vec<Player> {
        let is_here = |side: &Player| self.remote.as_ref().is_none_or(|remote| remote.sides.contains(side));
        self.session.humans().filter(is_here).collect()
    }

    /// Returns whether the game has a result, or was called off.
    pub(crate) fn is_over(&self) -> bool {
        self.session.outcome().is_some() || self.remote.as_ref().is_some_and(RemoteSeat::is_aborted)
    }

    /// Returns whether hints, warnings and analysis are available. They are not while the player is in a game
    /// against a person elsewhere, unless its invitation allows them.
    pub(crate) fn allows_help(&self) -> bool {
        let Some(remote) = &self.remote else {
            return true;
        };
        let is_playing = !self.is_over() && !self.sides_at_this_desk().is_empty();
        let has_person_elsewhere = self.session.humans().any(|side| !remote.sides.contains(&side));
        remote.allows_help || !is_playing || !has_person_elsewhere
    }
}

// Saving the game.
impl CurrentGame {
    /// Returns a copy of the game as it is written to a file, with the clocks' present readings.
    pub(crate) fn record(&self) -> Game {
        self.session.record(Instant::now())
    }

    /// Returns what the autosave stores: the game, and the file that it belongs to.
    pub(crate) fn autosave(&self) -> Autosave {
        let mut source = self.source.clone();
        if let Some(source) = &mut source {
            source.untouched = self.is_untouched_copy();
        }
        Autosave { game: self.record(), source }
    }

    /// Returns the player's file that the game was opened from or last saved to, if there is one.
    pub(crate) fn source(&self) -> Option<&SourceFile> {
        self.source.as_ref()
    }

    /// Notes that the game has been saved to a file of the player's.
    pub(crate) fn mark_saved_to(&mut self, source: SourceFile) {
        self.source = Some(source);
        self.save_count += 1;
    }

    /// Returns whether the game was opened from a file of the player's, and has only been looked at since.
    pub(crate) fn is_untouched_copy(&self) -> bool {
        let was_untouched_when_opened = self.source.as_ref().is_some_and(|source| source.untouched);
        was_untouched_when_opened && self.revision() == 0
    }

    /// Returns a counter that grows whenever the autosave needs to be written again.
    pub(crate) fn revision(&self) -> u64 {
        self.session.revision() + self.save_count
    }
}

// Changing the game, and what the board shows of it.
impl CurrentGame {
    /// Runs `edit` on the session, brings the board up to date with it, and returns the result of `edit`.
    pub(crate) fn change_session<T>(&mut self, edit: impl FnOnce(&mut Session) -> T) -> T {
        let shown_before = self.game().current();
        let live_before = self.session.live();
        let position_before = self.position().clone();

        let result = edit(&mut self.session);

        let live = self.session.live();
        if live != live_before {
            // The end of the game is always shown, even to a player who was looking at other moves.
            if self.session.outcome().is_some() {
                self.session.go_to(live);
            }
            if self.shows_live_node() {
                self.stop_trying_moves();
            }
        }

        if self.game().current() != shown_before {
            self.interaction.follow_cursor(self.session.game(), &position_before);
        }
        result
    }

    /// Shows a node. If that is the live node, moves on the board count in the game again.
    pub(crate) fn go_to(&mut self, node: NodeId) {
        self.change_session(|session| session.go_to(node));
        if node == self.session.live() {
            self.stop_trying_moves();
        }
    }

    /// Makes every move a variation, even in the live position, until the player returns to the game.
    pub(super) fn start_trying_moves(&mut self) {
        self.is_trying_moves = true;
    }

    /// Lets a move in the live position count in the game again.
    pub(super) fn stop_trying_moves(&mut self) {
        self.is_trying_moves = false;
    }

    /// Updates the selection with a click or a drag. Returns the move that this completes, not yet played.
    pub(super) fn handle_input(&mut self, input: BoardInput) -> Option<Move> {
        self.interaction.handle(self.session.game(), input)
    }

    /// Returns whether a piece or a platform is selected, or a piece is showing its reach.
    pub(super) fn has_selection(&self) -> bool {
        self.interaction.has_selection()
    }

    /// Drops the selection, and any open promotion choice or explanation of an illegal move.
    pub(super) fn clear_selection(&mut self) {
        self.interaction.clear();
    }

    /// Returns everything that the board needs to draw the shown position and the selection.
    pub(crate) fn describe(&self, style: NotationStyle, colours: MarkColours) -> BoardState {
        let mut state = self.interaction.describe(self.game(), style, colours);
        if self.awaits_opponent() {
            state.movable.clear();
        }
        state
    }
}
