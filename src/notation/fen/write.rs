//! Writes a position as FEN.

use std::iter::repeat_n;

use super::castling::CastlingRight;
use super::{cell_at, letter_for_owner, supports_fen};
use crate::notation::names::portable_cell_name;
use crate::rules::{Cell, Player, Position};

/// Writes a position as FEN, such as `4k3/8/8/8/8/8/8/4K2R w K - 0 1`.
///
/// Returns `None` for three players, four axes, missing cells or platforms, or once a player is out.
/// One detail is lost: FEN cannot say that a pawn has moved and then come back to its first cell.
pub(crate) fn write_fen(position: &Position) -> Option<String> {
    let variant = position.variant();
    let is_someone_out = position.eliminations().next().is_some();
    if !supports_fen(variant) || is_someone_out {
        return None;
    }

    let turn = if position.turn() == Player::White { "w" } else { "b" };
    let mut fields = vec![placement_field(position), turn.into()];

    // The standard form always has these two fields. A stack has them only if its rules need one.
    let is_flat = variant.board.levels() == 1;
    if is_flat || variant.has_castling() || variant.game_rules.has_en_passant {
        fields.push(castling_field(position));
        fields.push(en_passant_field(position));
    }

    fields.push(position.quiet_turns().to_string());
    fields.push(position.round().to_string());
    Some(fields.join(" "))
}

/// Writes the first field: the pieces level by level, and then the reserves in brackets.
fn placement_field(position: &Position) -> String {
    let variant = position.variant();
    let levels: Vec<String> = (0..variant.board.levels()).map(|level| level_text(position, level)).collect();
    let mut text = levels.join("|");

    if variant.has_reserves() {
        text.push('[');
        for (owner, kind, count) in position.reserves() {
            let letter = letter_for_owner(owner, variant.piece(kind).letter);
            text.extend(repeat_n(letter, count.into()));
        }
        text.push(']');
    }
    text
}

/// Writes the ranks of one level, parted by `/`.
fn level_text(position: &Position, level: usize) -> String {
    let board = &position.variant().board;
    let mut ranks: Vec<String> = (0..board.ranks()).map(|rank| rank_text(position, level, rank)).collect();

    // The standard form starts with the last rank, but that of a stack starts with the first.
    if board.levels() == 1 {
        ranks.reverse();
    }
    ranks.join("/")
}

/// Writes one rank, with a letter for each piece and a number for each run of empty cells: `4K2R`.
fn rank_text(position: &Position, level: usize, rank: usize) -> String {
    let variant = position.variant();
    let mut text = String::new();
    let mut empty_cells = 0;
    for file in 0..variant.board.files() {
        let cell = cell_at(&variant.board, level, rank, file);
        let Some(piece) = cell.and_then(|cell| position.piece_on(cell)) else {
            empty_cells += 1;
            continue;
        };

        if empty_cells > 0 {
            text += &empty_cells.to_string();
            empty_cells = 0;
        }
        text.push(letter_for_owner(piece.owner, variant.piece(piece.kind).letter));
    }

    if empty_cells > 0 {
        text += &empty_cells.to_string();
    }
    text
}

/// Writes a letter for each castling whose king and rook are unmoved, or `-` if there is none.
fn castling_field(position: &Position) -> String {
    let has_unmoved_piece = |cell: Cell| position.piece_on(cell).is_some_and(|piece| piece.unmoved);
    let letters: String = CastlingRight::all(position.variant())
        .filter(|right| right.cells().into_iter().all(has_unmoved_piece))
        .map(CastlingRight::wing_letter)
        .collect();
    if letters.is_empty() { "-".into() } else { letters }
}

/// Writes the cell that a pawn has just stepped over, or `-` if there is no en passant right.
fn en_passant_field(position: &Position) -> String {
    match position.to_setup().en_passant_rights.last() {
        Some(right) => portable_cell_name(&position.variant().board, right.skipped),
        None => "-".into(),
    }
}
