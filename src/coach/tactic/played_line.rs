//! A line of the engine's, played out so that every position in it can be looked at.

use super::MAX_LINE_PLIES;
use crate::aids::{Pawns, best_exchange_gain, material_balance, position_after};
use crate::rules::{Cell, Move, Player, Position};

/// A line of at least one move, with the position before each move and after the last.
pub(super) struct PlayedLine {
    /// The player who makes the first move, and whose tactic is looked for.
    pub player: Player,
    pub moves: Vec<Move>,
    /// `positions[ply]` is the position in which `moves[ply]` is made. One more follows the last move.
    pub positions: Vec<Position>,
}

impl PlayedLine {
    /// Plays `moves` from `start`, until one is illegal or [`MAX_LINE_PLIES`] have been played. Returns
    /// `None` if no move could be played.
    pub(super) fn new(start: &Position, moves: &[Move]) -> Option<PlayedLine> {
        let mut played_moves = Vec::new();
        let mut positions = vec![start.clone()];
        for (ply, &mv) in moves.iter().take(MAX_LINE_PLIES).enumerate() {
            let position = &positions[ply];
            if !position.legal_moves().contains(&mv) {
                break;
            }
            positions.push(position_after(position, mv));
            played_moves.push(mv);
        }

        if played_moves.is_empty() {
            return None;
        }
        Some(PlayedLine { player: start.turn(), moves: played_moves, positions })
    }

    pub(super) fn first_move(&self) -> Move {
        self.moves[0]
    }

    /// Returns the position before the first move.
    pub(super) fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// Returns the position after the first move.
    pub(super) fn after_first_move(&self) -> &Position {
        &self.positions[1]
    }

    /// Returns the material that the player has won after so many plies.
    pub(super) fn gain_after(&self, plies: usize) -> Pawns {
        let end = &self.positions[plies];
        let gain_so_far = material_balance(end, self.player) - material_balance(self.start(), self.player);

        // The line may stop in the middle of an exchange, so whoever is to move gets their best capture.
        let pending_capture = best_exchange_gain(end);
        if end.turn() == self.player { gain_so_far + pending_capture } else { gain_so_far - pending_capture }
    }

    /// Returns the plies at which the player moves, counted from 0.
    pub(super) fn own_plies(&self) -> impl Iterator<Item = usize> {
        (0..self.moves.len()).filter(|&ply| self.positions[ply].turn() == self.player)
    }

    /// Returns the cells of the player's pieces after the first move.
    pub(super) fn own_cells(&self) -> impl Iterator<Item = Cell> {
        let own_pieces = self.after_first_move().pieces().filter(|(_, piece)| piece.owner == self.player);
        own_pieces.map(|(cell, _)| cell)
    }

    /// Returns the cell on which the piece that makes the first move stands after it.
    pub(super) fn moved_piece_cell(&self) -> Option<Cell> {
        let holds_own_piece =
            |cell| self.after_first_move().piece_on(cell).is_some_and(|piece| piece.owner == self.player);

        let destination = self.first_move().to();
        if holds_own_piece(destination) {
            return Some(destination);
        }
        // A piece that captures from afar stays where it is.
        let origin = self.first_move().from().cell()?;
        holds_own_piece(origin).then_some(origin)
    }
}
