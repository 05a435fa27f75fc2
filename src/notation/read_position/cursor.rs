//! Takes phrases, numbers and cells from the front of a list of pieces.
//!
//! Punctuation is optional in such a list, so it counts as a separator just as a blank does. The phrase
//! `e p` therefore matches `e.p.`, and `s move` matches the end of `White's move`.

use crate::notation::names::{self, is_blank, is_dash, strip_prefix_any_case, text_before};
use crate::rules::{Board, Cell};

/// A place in the text of a position.
pub(super) struct Cursor<'a> {
    /// The text that has not been read yet.
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    /// Returns whether nothing but separators is left.
    pub(super) fn is_at_end(&self) -> bool {
        skip_separators(self.rest).is_empty()
    }

    /// Moves past the separators that come next, and returns them.
    pub(super) fn take_separators(&mut self) -> &'a str {
        let after_separators = skip_separators(self.rest);
        let separators = text_before(self.rest, after_separators);
        self.rest = after_separators;
        separators
    }

    /// Moves past the first of `phrases` that comes next, and returns whether there was one.
    ///
    /// The text may have the phrase in any case, and with any separators before and between its words.
    pub(super) fn take_phrase(&mut self, phrases: &[&str]) -> bool {
        for phrase in phrases {
            if let Some(rest) = after_phrase(self.rest, phrase) {
                self.rest = rest;
                return true;
            }
        }
        false
    }

    /// Takes the number that comes next, after any blanks or colons. The error is a message for the user.
    pub(super) fn take_number(&mut self) -> Result<u32, String> {
        let text = self.rest.trim_start_matches(|c| is_blank(c) || c == ':');
        let Some((number, rest)) = names::parse_number(text) else {
            return Err(format!("expected a number from 0 to {}", u32::MAX));
        };
        self.rest = rest;
        Ok(number)
    }

    /// Takes the cell that comes next, after any separators. The error is a message for the user.
    pub(super) fn take_cell(&mut self, board: &Board) -> Result<Cell, String> {
        let Some((cell, rest)) = names::parse_cell(board, skip_separators(self.rest)) else {
            return Err(format!("expected a cell; {}", names::describe_cell_range(board)));
        };
        self.rest = rest;
        Ok(cell)
    }
}

/// Returns what follows `phrase` at the front of `text`, or `None` if the text does not start with it.
fn after_phrase<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    let mut rest = text;
    for word in phrase.split(' ') {
        rest = strip_prefix_any_case(skip_separators(rest), word)?;
    }

    // The phrase must end a word. A capital may follow it directly, as in `WhiteKe1`.
    let is_within_word = rest.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit());
    if is_within_word { None } else { Some(rest) }
}

/// Returns `text` without the blanks, dashes and punctuation at its front.
fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(|c| is_blank(c) || is_dash(c) || ",.;:/()'’\"“”".contains(c))
}
