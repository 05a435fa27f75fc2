//! A game that is only for show or for practice, so that any move may be made in it.

use super::input::BoardInput;
use super::interaction::Interaction;
use super::state::BoardState;
use crate::layout::Location;
use crate::models::MarkColours;
use crate::notation::Style;
use crate::rules::{Game, Move, NodeId, Position};

pub(crate) struct SandboxGame {
    pub game: Game,
    interaction: Interaction,
}

impl SandboxGame {
    pub(crate) fn new(game: Game) -> SandboxGame {
        SandboxGame { game, interaction: Interaction::default() }
    }

    pub(crate) fn position(&self) -> &Position {
        self.game.position()
    }

    pub(crate) fn select(&mut self, location: Location) {
        self.interaction.select(&self.game, location);
    }

    /// The move that an input completes, if it does.
    pub(crate) fn handle(&mut self, input: BoardInput) -> Option<Move> {
        if let BoardInput::Draw(drawing) = input
            && input.fits(self.game.variant())
        {
            self.game.notes_mut(self.game.current()).toggle_drawing(drawing);
        }
        self.interaction.handle(&self.game, input)
    }

    /// Whether the move was legal.
    pub(crate) fn play(&mut self, mv: Move) -> bool {
        let before = self.position().clone();
        self.game.try_play(mv).inspect(|_| self.interaction.follow(&self.game, &before)).is_some()
    }

    pub(crate) fn go_to(&mut self, node: NodeId) {
        let before = self.position().clone();
        self.game.go_to(node);
        self.interaction.follow(&self.game, &before);
    }

    pub(crate) fn describe(&self, style: Style, signals: MarkColours) -> BoardState {
        self.interaction.describe(&self.game, style, signals)
    }
}
