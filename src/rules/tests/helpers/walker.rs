//! Lists the legal moves slowly and simply, as a check on the fast move generator.
//!
//! The reference walker (`movegen/reference.rs`) follows each piece's move rules step by step. Every move
//! that it finds is then tried on the board, to see whether the king is safe.

use std::collections::HashSet;

use crate::rules::{Kind, Move, MoveType, Origin, Piece, Position};

/// Returns the legal moves of the player to move, as the reference walker finds them.
pub(crate) fn legal_moves_by_walker(position: &Position) -> HashSet<Move> {
    let mut moves = piece_moves(position);

    // Castlings and platform moves use no tables, so they are taken from the generator as they are.
    moves.extend(position.legal_castlings());
    moves.extend(position.legal_moves().into_iter().filter(|mv| mv.is(MoveType::Platform)));

    for (kind, _count) in position.reserve(position.turn()) {
        let is_king = position.variant().king() == Some(kind);
        if is_king || !position.must_place_king() {
            moves.extend(placements(position, kind));
        }
    }

    moves.retain(|&mv| position.test_legality(mv).is_ok());

    let is_capture = |mv: &Move| position.captured_by(*mv).is_some();
    if position.variant().game_rules.has_forced_capture && moves.iter().any(is_capture) {
        moves.retain(is_capture);
    }
    moves.into_iter().collect()
}

/// Returns the moves of the pieces on the board, whether or not they leave the king safe.
fn piece_moves(position: &Position) -> Vec<Move> {
    let mut moves = Vec::new();
    // A king in reserve has to be placed before anything else is done.
    if position.must_place_king() {
        return moves;
    }

    for (from, piece) in position.pieces() {
        if piece.owner == position.turn() && position.freezer_of(from).is_none() {
            position.push_piece_moves(from, piece, &mut moves);
        }
    }
    moves
}

/// Returns the placements of one kind from the reserve, whether or not they leave the king safe.
fn placements(position: &Position, kind: Kind) -> Vec<Move> {
    let piece = Piece::new(position.turn(), kind);
    let mut moves = Vec::new();
    for cell in position.variant().board.cells() {
        let is_free = position.piece_on(cell).is_none() && position.has_cell(cell);
        if is_free && !position.promotes_on(piece, cell) && !position.drop_gives_check(kind, cell) {
            moves.push(Move::plain(Origin::Reserve(kind), cell));
        }
    }
    moves
}
