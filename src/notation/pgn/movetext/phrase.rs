//! Joining the words of a move that has spaces in it, such as `Q βc1 – εc1`.
//!
//! The words are joined by their look alone: `Q` names no cell yet, and `–` can only be the middle of a move.
//! A *link* is such a sign between a move's origin and its destination, like `-`, `x`, `:` or `@`.

use std::ops::Range;

use crate::notation::marks::{read_suffixes, split_suffixes};
use crate::notation::names::{self, is_blank, skip_blanks, split_first_char};
use crate::notation::pgn::lexer::{Lexer, SpannedToken, Token};
use crate::notation::read_move::MAX_MOVE_LENGTH;
use crate::notation::readings::{is_null_move, read_castling, separator_for_char};
use crate::rules::Position;

/// The most words in one move. `Q gamma d2 × N delta d3 = Q` has nine.
const MAX_WORDS: usize = 9;

/// A sign that is a link after a move's origin, as in `e2 → e4`, and a glyph anywhere else.
const ARROW: &str = "→";

/// One or more words in a row that may spell a move.
#[derive(Clone)]
pub(super) struct Phrase<'a> {
    /// The bytes from the start of the first word to the end of the last.
    pub span: Range<usize>,
    /// The lexer as it stands after the last word. Reading goes on from it if the phrase is accepted.
    pub lexer_after: Lexer<'a>,
}

impl<'a> Phrase<'a> {
    /// Returns the phrase at `span`, which `lexer_after` has just passed.
    pub(super) fn new(span: Range<usize>, lexer_after: Lexer<'a>) -> Phrase<'a> {
        Phrase { span, lexer_after }
    }

    /// Returns the phrase's words, with the spaces between them.
    pub(super) fn text(&self) -> &'a str {
        &self.lexer_after.text()[self.span.clone()]
    }

    /// Returns the word after this phrase, as a phrase of its own.
    ///
    /// Returns `None` if the next token is no word, or is longer than any move.
    pub(super) fn next_word(&self) -> Option<Phrase<'a>> {
        let mut lexer = self.lexer_after.clone();
        let SpannedToken { token, span } = lexer.next()?;
        match token {
            Token::Word(word) if word.len() <= MAX_MOVE_LENGTH => Some(Phrase::new(span, lexer)),
            _ => None,
        }
    }

    /// Returns the word after this phrase if it could be part of a move, which no mark, glyph or
    /// null move can.
    pub(super) fn next_move_word(&self) -> Option<Phrase<'a>> {
        let next = self.next_word()?;
        let is_mark_or_glyph = read_suffixes(next.text()).is_some();
        if is_mark_or_glyph || is_null_move(next.text()) {
            return None;
        }
        Some(next)
    }

    /// Returns the phrase that runs from the start of this one to the end of `last`.
    pub(super) fn extended_through(&self, last: Phrase<'a>) -> Phrase<'a> {
        Phrase::new(self.span.start..last.span.end, last.lexer_after)
    }

    /// Returns this phrase with all following words that cannot be anything but more of the same move.
    pub(super) fn completed(self, position: &Position) -> Phrase<'a> {
        let mut phrase = self;
        for _ in 1..MAX_WORDS {
            let Some(next) = phrase.next_word_of_same_move(position) else { break };
            phrase = phrase.extended_through(next);
        }
        phrase
    }

    /// Returns the word after this phrase, if it must belong to the same move.
    fn next_word_of_same_move(&self, position: &Position) -> Option<Phrase<'a>> {
        let text = self.text();

        if let Some(next) = self.next_word()
            && next.text() == ARROW
            && is_origin_before_arrow(position, text)
        {
            return Some(next);
        }

        let next = self.next_move_word()?;
        let ends_in_linking_arrow =
            text.strip_suffix(ARROW).is_some_and(|origin| is_origin_before_arrow(position, origin));
        if is_unfinished_move(text) || ends_in_linking_arrow || can_only_continue_move(position, next.text())
        {
            return Some(next);
        }
        None
    }
}

/// Whether the text before an arrow could be a move's origin, which makes the arrow a link.
fn is_origin_before_arrow(position: &Position, text: &str) -> bool {
    could_be_origin(position, text.trim_end_matches(is_blank))
}

/// Whether a text could be only the first half of a move, as `e2` and `Ng1` are in `e2 e4` and `Ng1 f3`.
///
/// That is so if it names a single cell, and the player to move has a piece there.
pub(super) fn could_be_origin(position: &Position, text: &str) -> bool {
    let text = text.strip_suffix(':').unwrap_or(text);
    if text.len() > MAX_MOVE_LENGTH {
        return false;
    }

    // A piece's name may stand before the cell, so the cell may begin anywhere before the first digit.
    for (offset, character) in text.char_indices() {
        if character.is_ascii_digit() {
            break;
        }
        if is_cell_of_own_piece(position, &text[offset..]) {
            return true;
        }
    }
    false
}

/// Whether a text is exactly the name of a cell on which the player to move has a piece.
fn is_cell_of_own_piece(position: &Position, text: &str) -> bool {
    let Some((cell, rest)) = names::parse_cell(&position.variant().board, text) else { return false };
    rest.is_empty() && position.piece_on(cell).is_some_and(|piece| piece.owner == position.turn())
}

/// Whether a text cannot be a whole move yet, as `Q`, `Q βc1 –` and `γd2 × N` cannot.
fn is_unfinished_move(text: &str) -> bool {
    if text.len() > MAX_MOVE_LENGTH {
        return false;
    }
    let (text, _glyphs) = split_suffixes(text);

    // Every move but a castling names a rank. The zeros of `0-0` are none.
    let has_rank = text.contains(|c: char| c.is_ascii_digit() && c != '0');
    let lacks_cell = !has_rank && read_castling(text).is_none();

    lacks_cell || ends_in_link(text) || lacks_cell_after_link(text)
}

/// Whether a text ends in a link that awaits its destination, as `e2-` and `c7 :` do.
fn ends_in_link(text: &str) -> bool {
    // German books put the colon of a capture last, as in `Sd5:`. So only a colon that stands
    // apart is a link.
    if text.ends_with(':') {
        return text.ends_with(" :");
    }
    // This is a promotion to a piece with the letter X.
    if text.ends_with("=X") {
        return false;
    }
    text.ends_with(is_link)
}

/// Whether a text's last cell is followed by a link and the start of a destination: `γd2 × N`, `γd2 – delta`.
fn lacks_cell_after_link(text: &str) -> bool {
    let Some((_up_to_rank, after_rank)) = text.rsplit_once(|c: char| c.is_ascii_digit()) else {
        return false;
    };
    let Some((sign, after_sign)) = split_first_char(skip_blanks(after_rank)) else { return false };
    is_link(sign) && !after_sign.is_empty()
}

/// Whether a word can continue a move but not begin one, as `x`, `-e4`, `=Q` and `(Q)` do.
fn can_only_continue_move(position: &Position, word: &str) -> bool {
    // Where a piece has the letter X, that is no sign of capture.
    if word == "X" && position.variant().kind_with_letter('X').is_some() {
        return false;
    }

    // `x` is also a file, and `X` a level. So either letter counts as a link only if it stands alone.
    if word.eq_ignore_ascii_case("x") {
        return true;
    }
    let starts_with_link = word.starts_with(|c: char| is_link(c) && !c.is_alphabetic());
    let starts_like_promotion = word.starts_with(['=', '(']);
    starts_with_link || starts_like_promotion
}

/// Whether a character can stand between a move's origin and its destination.
fn is_link(character: char) -> bool {
    separator_for_char(character).is_some()
}
