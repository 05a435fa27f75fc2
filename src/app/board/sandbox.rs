//! A game for lessons, exhibits and exercises. It has no clocks, seats or undo history, so any legal move
//! can be made in it for either side.

use super::input::BoardInput;
use super::interaction::Interaction;
use super::state::BoardState;
use crate::layout::Location;
use crate::models::MarkColours;
use crate::notation::NotationStyle;
use crate::rules::{Game, Move, NodeId, Position};

/// A game that is only for show or for practice, together with what the player has selected in it.
pub(crate) struct SandboxGame {
    /// The tree of moves. Its cursor is the position on the board.
    pub game: Game,
    /// What the player has selected on the board.
    interaction: Interaction,
}

impl SandboxGame {
    /// Wraps a game, with nothing selected.
    pub(crate) fn new(game: Game) -> SandboxGame {
        SandboxGame { game, interaction: Interaction::default() }
    }

    /// Returns the position on the board.
    pub(crate) fn position(&self) -> &Position {
        self.game.position()
    }

    /// Selects what the player to move can pick up at `location`, or nothing if there is no such thing.
    pub(crate) fn select(&mut self, location: Location) {
        self.interaction.select(&self.game, location);
    }

    /// Toggles a drawing, or updates the selection with a click or a drag.
    ///
    /// Returns the move that the input completes. It is not played, so that the caller can judge it first.
    pub(crate) fn handle(&mut self, input: BoardInput) -> Option<Move> {
        if let BoardInput::Draw(drawing) = input
            && input.is_valid_for(self.game.variant())
        {
            let shown = self.game.current();
            self.game.notes_mut(shown).toggle_drawing(drawing);
        }
        self.interaction.handle(&self.game, input)
    }

    /// Plays and animates a move if it is legal, and returns whether it was.
    pub(crate) fn play(&mut self, mv: Move) -> bool {
        let position_before = self.position().clone();
        let is_legal = self.game.try_play(mv).is_some();
        if is_legal {
            self.interaction.follow_cursor(&self.game, &position_before);
        }
        is_legal
    }

    /// Shows the position at a node. If one move leads there from the shown position, it is animated.
    pub(crate) fn go_to(&mut self, node: NodeId) {
        let position_before = self.position().clone();
        self.game.go_to(node);
        self.interaction.follow_cursor(&self.game, &position_before);
    }

    /// Returns everything that the board needs to draw the position and the selection.
    pub(crate) fn describe(&self, style: NotationStyle, colours: MarkColours) -> BoardState {
        self.interaction.describe(&self.game, style, colours)
    }
}
