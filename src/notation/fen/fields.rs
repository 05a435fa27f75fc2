//! Cuts a FEN into its fields, also if it was pasted with quotation marks or a label: `FEN: "8/8/… w"`.

use crate::notation::names::{is_blank, text_before};

/// A cursor over the fields of a FEN. It stops at a semicolon, which belongs to the operations of EPD.
pub(super) struct Fields<'a> {
    /// The text that has not been taken yet, from the next field on.
    pub rest: &'a str,
}

impl<'a> Fields<'a> {
    /// Creates a cursor at the first field of `text`, after any label `FEN` or `FEN:`.
    pub(super) fn new(text: &'a str) -> Fields<'a> {
        let mut fields = Fields { rest: text.trim_start_matches(is_padding) };
        while fields.peek().is_some_and(is_fen_label) {
            fields.take();
        }
        fields
    }

    /// Returns the next field without taking it, or `None` at the end or at a semicolon.
    pub(super) fn peek(&self) -> Option<&'a str> {
        let field = leading_word(self.rest);
        if field.is_empty() { None } else { Some(field) }
    }

    /// Takes the next field, or returns `None` at the end or at a semicolon.
    pub(super) fn take(&mut self) -> Option<&'a str> {
        let field = self.peek()?;
        self.rest = self.rest[field.len()..].trim_start_matches(is_padding);
        Some(field)
    }

    /// Takes the next field if `is_wanted` accepts it, and otherwise leaves it.
    pub(super) fn take_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let field = self.peek()?;
        if is_wanted(field) { self.take() } else { None }
    }
}

/// Returns whether `word` is `FEN` or `FEN:`, in any case.
fn is_fen_label(word: &str) -> bool {
    word.trim_end_matches(':').eq_ignore_ascii_case("fen")
}

/// Returns `text` up to its first blank, quotation mark or semicolon.
pub(super) fn leading_word(text: &str) -> &str {
    let rest = text.trim_start_matches(|c| !is_padding(c) && c != ';');
    text_before(text, rest)
}

/// Returns whether a character can stand between fields: a blank or a quotation mark.
pub(super) fn is_padding(character: char) -> bool {
    is_blank(character) || is_quote(character)
}

/// Returns whether a character is a straight or curly double quotation mark.
///
/// A pasted FEN often stands in quotation marks, and so do the strings of EPD.
pub(super) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”')
}
