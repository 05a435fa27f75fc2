//! Small questions about moves: which ones a piece has, and what position one leads to.

use std::collections::HashSet;

use crate::rules::{Cell, Move, Origin, Position};

/// Returns the position that follows `mv`, which must be legal.
pub(crate) fn position_after(position: &Position, mv: Move) -> Position {
    let mut next = position.clone();
    next.play_unchecked(mv);
    next
}

/// Returns the legal moves that the piece on `from` would have if it were its owner's turn.
///
/// There are none if the cell is empty, or if the owner is out of the game.
pub(crate) fn legal_moves_of_piece(position: &Position, from: Cell) -> Vec<Move> {
    let Some(piece) = position.piece_on(from) else {
        return Vec::new();
    };
    if position.is_out(piece.owner) {
        return Vec::new();
    }

    let mut moves = position.with_turn(piece.owner).legal_moves();
    moves.retain(|mv| mv.from() == Origin::Cell(from));
    moves
}

/// Keeps only the first of a piece's moves to each cell. A pawn has several to one cell if it can choose
/// what to promote to.
pub(crate) fn one_move_per_cell(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut seen_cells = HashSet::new();
    let mut kept_moves = Vec::new();
    for mv in moves {
        let is_first_to_its_cell = seen_cells.insert(mv.to());
        if is_first_to_its_cell {
            kept_moves.push(mv);
        }
    }
    kept_moves
}
