//! Writing a position as FEN.

use super::{CastlingRight, cell_at, has_fen, symbol};
use crate::notation::names::portable_name;
use crate::rules::{Cell, Player, Position};

/// Returns None for three players, four axes, missing cells or platforms, or once a player is out.
/// FEN cannot say that a pawn has come back to its first cell.
pub(crate) fn write_fen(position: &Position) -> Option<String> {
    let variant = position.variant();
    if !has_fen(variant) || position.eliminations().next().is_some() {
        return None;
    }
    let turn = if position.turn() == Player::White { "w" } else { "b" };
    let mut fields = vec![placement(position), turn.into()];
    if variant.board.levels() == 1 || variant.has_castling() || variant.game_rules.en_passant {
        fields.push(castling_rights(position));
        fields.push(en_passant(position));
    }
    fields.push(position.quiet_turns().to_string());
    fields.push(position.round().to_string());
    Some(fields.join(" "))
}

fn placement(position: &Position) -> String {
    let variant = position.variant();
    let board = &variant.board;
    let mut levels = Vec::new();
    for level in 0..board.levels() {
        let mut ranks: Vec<_> = (0..board.ranks()).map(|rank| rank_text(position, level, rank)).collect();
        if board.levels() == 1 {
            ranks.reverse();
        }
        levels.push(ranks.join("/"));
    }
    let mut text = levels.join("|");
    if variant.has_reserves() {
        text.push('[');
        for (owner, kind, count) in position.reserves() {
            let letter = symbol(owner, variant.piece(kind).letter);
            text.extend(std::iter::repeat_n(letter, count.into()));
        }
        text.push(']');
    }
    text
}

fn rank_text(position: &Position, level: usize, rank: usize) -> String {
    let variant = position.variant();
    let piece_on_file = |file| position.piece_on(cell_at(&variant.board, level, rank, file)?);
    let pieces: Vec<_> = (0..variant.board.files()).map(piece_on_file).collect();
    let mut text = String::new();
    for run in pieces.chunk_by(|left, right| left.is_none() && right.is_none()) {
        match run[0] {
            Some(piece) => text.push(symbol(piece.owner, variant.piece(piece.kind).letter)),
            None => text += &run.len().to_string(),
        }
    }
    text
}

fn castling_rights(position: &Position) -> String {
    let is_unmoved = |cell: Cell| position.piece_on(cell).is_some_and(|piece| piece.unmoved);
    let letters: String = CastlingRight::all(position.variant())
        .filter(|right| right.cells().into_iter().all(is_unmoved))
        .map(CastlingRight::letter)
        .collect();
    if letters.is_empty() { "-".into() } else { letters }
}

fn en_passant(position: &Position) -> String {
    match position.to_setup().en_passant_rights.last() {
        Some(right) => portable_name(&position.variant().board, right.skipped),
        None => "-".into(),
    }
}
