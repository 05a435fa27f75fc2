//! The cells that a single piece reaches, with no regard to whose turn it is or whether a king is
//! safe. The explorer, the aids and the coach use this to show and explain what a piece does.

use super::reference::empty_board;
use crate::rules::{Cell, Modality, MoveRule, Piece, Player, Position, Variant};

impl Variant {
    /// Returns the cells that `piece` sees from `from`, in rising order. Each ray runs up to and
    /// including its first piece, of whichever side.
    ///
    /// `modality` chooses the piece's quiet moves, its captures or both. `piece_on` says what stands
    /// on each cell.
    pub(crate) fn sight(
        &self,
        piece: Piece,
        from: Cell,
        modality: Modality,
        piece_on: impl Fn(Cell) -> Option<Piece>,
    ) -> Vec<Cell> {
        let mut cells = Vec::new();
        for rule in self.move_rules(piece) {
            let is_wanted =
                modality == Modality::Both || rule.modality == Modality::Both || rule.modality == modality;
            if is_wanted {
                self.walk_rule(piece, from, rule, &piece_on, |to| cells.push(to));
            }
        }
        if modality != Modality::Capture {
            self.walk_double_steps(piece, from, &piece_on, |double_step| cells.push(double_step.pawn));
        }

        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Returns the cells that `piece` sees from `from` on an empty board, in rising order.
    pub(crate) fn reach(&self, piece: Piece, from: Cell, modality: Modality) -> Vec<Cell> {
        self.sight(piece, from, modality, empty_board)
    }

    /// Returns the move rules that `piece` may use while it stands on `from`.
    pub(crate) fn move_rules_from(&self, piece: Piece, from: Cell) -> impl Iterator<Item = &MoveRule> {
        self.move_rules(piece).filter(move |rule| self.army(piece.owner).is_within(&rule.from, from))
    }

    /// Returns the cells that one move rule of `piece` reaches from `from` on an empty board.
    pub(crate) fn reach_by_rule(&self, piece: Piece, from: Cell, rule: &MoveRule) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.walk_rule(piece, from, rule, empty_board, |to| cells.push(to));
        cells
    }
}

impl Position {
    /// Returns a copy of the position with `player` to move, to see what that player could do.
    ///
    /// The copy is for looking at, not for playing on: a king may be open to capture in it.
    pub(crate) fn with_turn(&self, player: Player) -> Position {
        let mut copy = self.clone();
        copy.state.turn = player;
        // A player's double step can be answered en passant only until their next turn.
        copy.state.en_passant_rights[player.index()] = None;
        copy
    }
}
