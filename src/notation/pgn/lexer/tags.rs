//! Finding the name, the value and the end of a tag such as `[Event "Club night"]`.
//!
//! Tags are often typed by hand or have been through a word processor, so forms such as
//! `[Event: “Club night”]` and `[Event 'Club night']` are read too.

use super::{Scanned, Token, first_line};
use crate::notation::names::{skip_blanks, split_first_char, text_before};

/// The part of a tag up to its opening quote.
struct TagOpening<'a> {
    name: &'a str,
    /// The quotation mark that opens the value.
    quote: char,
    /// All the text after that mark, which begins with the value.
    after_quote: &'a str,
}

/// Finds the tag with which `text` begins. If it is malformed, the rest of its line is skipped.
///
/// The text must start with `[`, and `offset` is its place in the lexer's text.
pub(super) fn scan_tag(text: &str, offset: usize) -> Scanned<'_> {
    match scan_well_formed_tag(text, offset) {
        Some(tag) => tag,
        None => Scanned {
            token: Token::Malformed("a tag looks like `[Name \"value\"]`"),
            length: first_line(text).len(),
        },
    }
}

/// Finds the tag with which `text` begins, or returns `None` if it is malformed.
///
/// The value ends only at a quote before `]`, so that quotes which nobody has escaped do no harm. It may run
/// over several lines, but not into an empty line or another tag.
fn scan_well_formed_tag(text: &str, offset: usize) -> Option<Scanned<'_>> {
    let TagOpening { name, quote, after_quote } = read_tag_opening(text)?;
    let value_offset = offset + text.len() - after_quote.len();
    let is_closing_quote = if is_double_quote(quote) { is_double_quote } else { is_single_quote };

    let mut rest = after_quote;
    let mut is_past_first_line = false;
    loop {
        let (character, after_character) = split_first_char(rest)?;

        if is_closing_quote(character)
            && let Some(after_tag) = skip_blanks(after_character).strip_prefix(']')
        {
            let value = text_before(after_quote, rest);
            let token = Token::Tag { name, value, value_offset };
            return Some(Scanned { token, length: text.len() - after_tag.len() });
        }

        let runs_into_next_tag = character == '[' && is_past_first_line;
        let runs_into_empty_line = character == '\n' && after_character.starts_with('\n');
        if runs_into_next_tag || runs_into_empty_line {
            return None;
        }

        if character == '\n' {
            is_past_first_line = true;
        }
        rest = if character == '\\' { skip_escaped_character(after_character) } else { after_character };
    }
}

/// Skips the `"` or `\` that a backslash escapes, if the text after that backslash begins with one.
fn skip_escaped_character(after_backslash: &str) -> &str {
    // In `[Site "C:\games\"]` the last backslash escapes nothing, or the tag would have no end.
    if after_backslash.starts_with("\"]\n") {
        return after_backslash;
    }
    after_backslash.strip_prefix(['"', '\\']).unwrap_or(after_backslash)
}

/// Whether a text begins as a tag does: with `[`, a name and a quotation mark.
pub(in crate::notation::pgn) fn starts_like_tag(text: &str) -> bool {
    read_tag_opening(text).is_some()
}

/// Reads the `[`, the name and the quotation mark with which a tag begins.
fn read_tag_opening(text: &str) -> Option<TagOpening<'_>> {
    let from_name = skip_blanks(text.strip_prefix('[')?);
    let after_name = from_name.trim_start_matches(is_tag_name_char);

    // Some people put a `:` or `=` between the name and the value.
    let name = text_before(from_name, after_name).trim_end_matches([':', '=']);
    if name.is_empty() {
        return None;
    }

    let (quote, after_quote) = split_first_char(skip_blanks(after_name))?;
    if !is_double_quote(quote) && !is_single_quote(quote) {
        return None;
    }
    Some(TagOpening { name, quote, after_quote })
}

/// Whether a character may be part of a tag's name.
pub(in crate::notation::pgn) fn is_tag_name_char(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-' | '.' | '+' | '#' | '=' | ':')
}

/// Whether a character is a double quotation mark, straight or typographic.
pub(in crate::notation::pgn) fn is_double_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„' | '«' | '»')
}

/// Whether a character is a single quotation mark, straight or typographic.
fn is_single_quote(character: char) -> bool {
    matches!(character, '\'' | '‘' | '’' | '‚')
}
