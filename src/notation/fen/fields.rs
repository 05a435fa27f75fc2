//! Taking a FEN apart into its fields.

use crate::notation::names::{before, is_blank};

/// A pasted FEN often stands in quotation marks, and so do the strings of EPD.
pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”')
}

pub(super) fn is_padding(c: char) -> bool {
    is_blank(c) || is_quote(c)
}

/// A cursor over the fields of a FEN. It stops at a semicolon, which belongs to the operations of EPD.
pub(super) struct Fields<'a> {
    /// What has not been taken yet.
    pub rest: &'a str,
}

impl<'a> Fields<'a> {
    /// Starts after any label `FEN:`.
    pub(super) fn of(text: &'a str) -> Fields<'a> {
        let mut fields = Fields { rest: text.trim_start_matches(is_padding) };
        let is_label = |word: &str| word.trim_end_matches(':').eq_ignore_ascii_case("fen");
        while fields.take_if(is_label).is_some() {}
        fields
    }

    pub(super) fn peek(&self) -> Option<&'a str> {
        let after = self.rest.trim_start_matches(|c| !is_padding(c) && c != ';');
        let field = before(self.rest, after);
        if field.is_empty() { None } else { Some(field) }
    }

    pub(super) fn take(&mut self) -> Option<&'a str> {
        self.take_if(|_| true)
    }

    pub(super) fn take_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let field = self.peek()?;
        if !is_wanted(field) {
            return None;
        }
        self.rest = self.rest[field.len()..].trim_start_matches(is_padding);
        Some(field)
    }
}
