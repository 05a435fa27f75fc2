//! Resolves `O-O` and `O-O-O`, and tells which of the two a castling is.

use super::{MoveError, Resolver};
use crate::notation::readings::Wing;
use crate::rules::{Board, Cell, IllegalMove, Move, MoveType, Origin};

impl Resolver<'_> {
    /// Returns the legal castling on `wing`, or an error that says what forbids it.
    pub(super) fn resolve_castling(&self, wing: Wing) -> Result<Move, MoveError> {
        for &mv in &self.legal_moves {
            if castling_wing(self.board(), mv) == Some(wing) {
                return Ok(mv);
            }
        }

        if !self.variant().has_castling() {
            return Err(MoveError::Illegal("this variant has no castling".into()));
        }
        let reason = match self.why_castling_is_illegal(wing) {
            // "The king does not move that way" would not help a player who has asked to castle.
            None | Some(IllegalMove::NotItsMove(_)) => IllegalMove::CastlingRightLost,
            Some(reason) => reason,
        };
        Err(self.illegal_move_error(reason))
    }

    /// Asks the rules what forbids the king's part of the castling on `wing`.
    fn why_castling_is_illegal(&self, wing: Wing) -> Option<IllegalMove> {
        let player = self.position.turn();
        for [king_start, king_end, _rook_end] in self.variant().castling_moves(player) {
            if wing_of_king_move(self.board(), king_start, king_end) == wing {
                return self.position.why_illegal(Origin::Cell(king_start), king_end);
            }
        }
        None
    }
}

/// Returns the wing on which `mv` castles, or `None` if it is no castling.
pub(in crate::notation) fn castling_wing(board: &Board, mv: Move) -> Option<Wing> {
    if !mv.is(MoveType::Castling) {
        return None;
    }
    let king_start = mv.from().cell()?;
    Some(wing_of_king_move(board, king_start, mv.to()))
}

/// Returns the short wing if the king goes towards the nearer edge of the board, and else the long wing.
fn wing_of_king_move(board: &Board, king_start: Cell, king_end: Cell) -> Wing {
    let start_file = board.coordinates(king_start).file();
    let end_file = board.coordinates(king_end).file();

    let moves_right = end_file > start_file;
    // A king on the middle file counts as standing in the right half.
    let starts_in_right_half = start_file >= board.files() / 2;
    if moves_right == starts_in_right_half { Wing::Short } else { Wing::Long }
}
