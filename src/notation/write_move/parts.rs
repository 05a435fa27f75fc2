//! Writes the single parts of a move: a cell, a piece, a promotion, a castling and a check mark.

use super::NotationStyle;
use crate::notation::names::figurine_for;
use crate::notation::readings::Wing;
use crate::rules::{Cell, CheckMark, Kind, Move, Position, Variant};

/// Returns a cell's name for people: `γc3` with the variant's own labels, or `Cc3` with Latin levels.
pub(crate) fn cell_name(variant: &Variant, cell: Cell, style: NotationStyle) -> String {
    let board = &variant.board;
    if style.latin_levels && board.levels() > 1 { board.machine_name(cell) } else { board.display_name(cell) }
}

/// Returns the mark that follows a move that gives check or mate, or an empty text if there is none.
///
/// A board mate is a check from which the king can escape only to another level.
pub(in crate::notation) fn mark_text(mark: Option<CheckMark>, style: NotationStyle) -> &'static str {
    let Some(mark) = mark else { return "" };
    if style.plus_marks {
        match mark {
            CheckMark::Check | CheckMark::BoardMate => "+",
            CheckMark::Mate => "#",
        }
    } else {
        match mark {
            CheckMark::Check => "†",
            CheckMark::BoardMate => "††",
            CheckMark::Mate => "†††",
        }
    }
}

/// Returns the figurine of `kind` if the style asks for one and there is one, and else its letter.
pub(super) fn piece_symbol(variant: &Variant, kind: Kind, style: NotationStyle) -> char {
    if style.figurines
        && let Some(figurine) = figurine_for(variant, kind)
    {
        return figurine;
    }
    variant.piece(kind).letter
}

/// Returns the symbol of the piece that makes `mv`, or `None` for a pawn, which is written without one.
pub(super) fn mover_symbol(position: &Position, mv: Move, style: NotationStyle) -> Option<char> {
    let variant = position.variant();
    let kind = position.moving_piece(mv.from())?.kind;
    if variant.piece(kind).is_pawn {
        return None;
    }
    Some(piece_symbol(variant, kind, style))
}

/// Returns the promotion of `mv`, such as `=Q`, or an empty text if it has none.
pub(super) fn promotion_text(variant: &Variant, mv: Move, style: NotationStyle) -> String {
    match mv.promotion() {
        Some(kind) => format!("={}", piece_symbol(variant, kind, style)),
        None => String::new(),
    }
}

/// Returns `O-O` or `O-O-O`.
pub(super) fn castling_text(wing: Wing) -> &'static str {
    match wing {
        Wing::Short => "O-O",
        Wing::Long => "O-O-O",
    }
}

/// Returns the name of the place to which `mv` takes a platform (a board that moves), such as `QL3`.
pub(super) fn destination_plate_name(variant: &Variant, mv: Move) -> &str {
    match variant.board.plate_of(mv.to()) {
        Some(plate) => &variant.board.plate(plate).name,
        None => "",
    }
}
