//! Finding the end of a word among the moves.
//!
//! A word normally ends at a blank or a bracket. But some brackets belong to a move and open no variation, as
//! in `e8(Q)`, `Nf3(!)` and `exd6(e.p.)`.

use super::{Scanned, Token};
use crate::notation::marks::parse_glyph_sign;
use crate::notation::names::{is_blank, split_first_char, strip_prefix_any_case, text_before};
use crate::notation::score::without_joined_score;

/// Finds the word or the round bracket with which a text begins. Every other token must have been ruled out.
pub(super) fn scan_word_or_bracket(text: &str) -> Scanned<'_> {
    // The result in `Qh4#0-1` is left for the next token.
    let word = without_joined_score(leading_word(text));
    if !word.is_empty() {
        return Scanned { token: Token::Word(word), length: word.len() };
    }

    let bracket = if text.starts_with('(') { Token::OpenBracket } else { Token::CloseBracket };
    Scanned { token: bracket, length: 1 }
}

/// Returns the glyph with which a text begins, if it is one that looks like a tag or a
/// variation: `[]`, `(!?)`.
pub(super) fn leading_bracketed_glyph(text: &str) -> Option<&str> {
    if !text.starts_with(['[', '(']) {
        return None;
    }
    let (_glyph, rest) = parse_glyph_sign(text)?;
    Some(text_before(text, rest))
}

/// Returns the word with which a text begins. It is empty if the text begins with the bracket of a variation.
fn leading_word(text: &str) -> &str {
    // The remark `e. p.`, for en passant, is one word in spite of its space.
    let mut rest = strip_prefix_any_case(text, "e. p.").unwrap_or(text);
    loop {
        rest = rest.trim_start_matches(|c| !ends_word(c));
        match after_bracketed_suffix(rest) {
            Some(after_suffix) => rest = after_suffix,
            None => return text_before(text, rest),
        }
    }
}

/// Whether a character ends a word, unless it opens a suffix in brackets.
fn ends_word(character: char) -> bool {
    is_blank(character) || matches!(character, '{' | '}' | '(' | ')' | '[' | ';' | ',')
}

/// Returns what follows the `(Q)`, `(e.p.)` or `(!)` with which a text begins, or `None` if there is no such
/// suffix.
fn after_bracketed_suffix(text: &str) -> Option<&str> {
    let inside_bracket = text.strip_prefix('(')?;

    let (symbol, after_symbol) = split_first_char(inside_bracket)?;
    let is_letter_or_figurine = symbol.is_alphabetic() || matches!(symbol, '♔'..='♟');
    if is_letter_or_figurine && let Some(rest) = after_symbol.strip_prefix(')') {
        return Some(rest);
    }

    if let Some(rest) = strip_prefix_any_case(text, "(e.p.)") {
        return Some(rest);
    }

    let (_glyph, rest) = parse_glyph_sign(text)?;
    Some(rest)
}
