//! The rule of castling, in words.

use crate::rules::{Board, Cell, Player, Variant};

/// The number of files that the king moves when it castles in ordinary chess.
const USUAL_KING_DISTANCE: usize = 2;

/// Returns the paragraph on castling, for a variant that has it.
pub(super) fn describe_castling(variant: &Variant) -> String {
    let mut paragraph = String::from(
        "To castle, neither king nor rook has moved, the cells between are empty, \
         and the king is not in, through or into check. ",
    );
    paragraph += &describe_how_to_castle(variant);

    let first_allowed_move = variant.game_rules.first_castling_round;
    if first_allowed_move > 1 {
        paragraph += &format!(" It is barred before move {first_allowed_move}.");
    }
    paragraph
}

/// Says where the king and the rook go. The files are those of White's castling.
fn describe_how_to_castle(variant: &Variant) -> String {
    let board = &variant.board;
    let is_usual = variant.castling_moves(Player::White).all(|[king_start, king_end, _rook_end]| {
        files_apart(board, king_start, king_end) == USUAL_KING_DISTANCE
    });
    if is_usual {
        return "Move the king two cells.".into();
    }

    let mut alternatives = Vec::new();
    for [_king_start, king_end, rook_end] in variant.castling_moves(Player::White) {
        let king_file = board.file_letter(king_end);
        let rook_file = board.file_letter(rook_end);
        alternatives.push(format!("to file {king_file}, and the rook goes to {rook_file}"));
    }
    format!("Move the king {}. They may swap places.", alternatives.join("; or "))
}

/// Returns by how many files two cells differ.
fn files_apart(board: &Board, first: Cell, second: Cell) -> usize {
    board.coordinates(first).file().abs_diff(board.coordinates(second).file())
}
