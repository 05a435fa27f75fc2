//! Telling a letter that is an annotator's sign from a letter that names a piece.
//!
//! Annotators put `N` after a move for a novelty, and `D` for a diagram. But in `1. e4 N f6` the same
//! letter is the knight of the next move. A legal move always wins, so only a letter that begins none is
//! classified here.

use super::phrase::Phrase;
use super::read_phrase::read_move_phrase;
use crate::notation::names;
use crate::notation::read_move::{MoveError, Resolver};
use crate::notation::readings::read_machine_form;
use crate::rules::{Kind, Move, Position, Variant};

/// What a letter after a move is taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LetterRole {
    /// A glyph, since nothing after the letter could be a move of its piece.
    Glyph,
    /// A glyph, since what follows is a legal move without the letter. But the letter may also have been
    /// meant as the piece of an illegal move.
    DoubtfulGlyph,
    /// The start of a faulty move.
    PartOfMove,
}

/// Decides what a letter is that could be a glyph. `error` says why the move that it would begin is refused.
pub(super) fn classify_letter(resolver: &Resolver, letter: &Phrase, error: &MoveError) -> LetterRole {
    let Some(next_word) = letter.next_move_word() else { return LetterRole::Glyph };
    let following = read_move_phrase(resolver, next_word);
    let following_text = following.phrase.text();

    // Nonsense with a digit in it is probably a mistyped move, and the letter may belong to that.
    if following.is_malformed() && following_text.contains(char::is_numeric) {
        return LetterRole::PartOfMove;
    }

    match (error, &following.resolved) {
        (MoveError::Malformed(_), _) => LetterRole::Glyph,
        (MoveError::Illegal(_), &Ok(mv))
            if is_complete_without_letter(resolver.position, following_text, mv) =>
        {
            LetterRole::DoubtfulGlyph
        }
        _ => LetterRole::PartOfMove,
    }
}

/// Whether the text of the move `mv` needs no piece's letter before it: it is a pawn's move, it is in machine
/// form, or it names its piece itself.
fn is_complete_without_letter(position: &Position, move_text: &str, mv: Move) -> bool {
    let variant = position.variant();
    let moving_kind = position.moving_piece(mv.from()).map(|piece| piece.kind);

    let is_pawn_move = moving_kind.is_some_and(|kind| variant.piece(kind).is_pawn);
    let is_in_machine_form = read_machine_form(variant, move_text).is_some();
    let names_own_piece = leading_piece(variant, move_text) == moving_kind;
    is_pawn_move || is_in_machine_form || names_own_piece
}

/// Returns the kind of piece with which a move's text begins. The `B` of `Bc2` is none if it is
/// a cell's level.
fn leading_piece(variant: &Variant, move_text: &str) -> Option<Kind> {
    let starts_with_cell = names::parse_cell(&variant.board, move_text).is_some();
    if starts_with_cell {
        return None;
    }
    let found = names::parse_piece(variant, move_text)?;
    Some(found.value)
}
