//! Escaping any text so that it can stand in a tag or a comment, and restoring it.
//!
//! PGN has no way to put `}` in a comment or a line break in a tag. Such a character is written by its
//! number, as a *character reference* in the manner of HTML: `&#125;`. Other programs show a reference as it
//! stands, so one is used only for a character that would otherwise be lost or misread.

use super::comment::{is_read_as_command, starts_like_command};
use super::lexer::{is_double_quote, starts_like_tag};
use crate::notation::names::{self, is_blank, split_first_char};
use crate::rules::Board;

/// The characters that PGN writes with a backslash before them in a tag's value.
const BACKSLASHED_IN_TAGS: [char; 2] = ['"', '\\'];

/// The character reference for `[`.
const ESCAPED_OPENING_BRACKET: &str = "&#91;";

/// Returns a value as it can stand between the quotes of a tag.
pub(super) fn escape_tag(value: &str) -> String {
    let mut escaped = String::new();
    for (offset, character) in value.char_indices() {
        let following_text = &value[offset + character.len_utf8()..];

        // The reader takes a curly quote before `]` for the end of the tag.
        let would_close_tag = character == ']' && ends_with_curly_quote(&value[..offset]);

        if BACKSLASHED_IN_TAGS.contains(&character) {
            escaped.push('\\');
            escaped.push(character);
        } else if would_close_tag || needs_reference(character, following_text) {
            push_reference(&mut escaped, character);
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Whether a text ends, apart from blanks, with a double quote other than the straight `"`.
fn ends_with_curly_quote(text: &str) -> bool {
    text.trim_end_matches(is_blank).ends_with(|c| c != '"' && is_double_quote(c))
}

/// Returns a text as it can stand between the braces of a comment.
///
/// Blanks at its ends are dropped, as every reader of PGN drops them.
pub(super) fn escape_comment(board: &Board, text: &str) -> String {
    let text = text.trim_matches(is_blank);

    let mut escaped = String::new();
    for (offset, character) in text.char_indices() {
        let following_text = &text[offset + character.len_utf8()..];
        let must_be_escaped = match character {
            '}' => true,
            '\n' => false,
            _ => needs_reference(character, following_text),
        };

        if must_be_escaped {
            push_reference(&mut escaped, character);
        } else {
            escaped.push(character);
        }
    }
    escape_opening_brackets(board, &escaped)
}

/// Escapes each `[` in a comment that would be read as a command, or as the first tag of the next game.
///
/// The brackets are visited from the last to the first, because escaping one can change how the one before it
/// is read. In `[%a [%b]`, the second `[` cuts the first command short. Once it is escaped, `[%a &#91;%b]` is
/// a whole command, so the first `[` must be escaped too.
fn escape_opening_brackets(board: &Board, text: &str) -> String {
    let last_opening_brace = text.rfind('{').unwrap_or(0);

    let mut pieces_in_reverse = Vec::new();
    let mut next_bracket = text.len();
    let mut is_next_bracket_escaped = false;

    for (bracket, _) in text.rmatch_indices('[') {
        let from_bracket = &text[bracket..];
        let up_to_next_bracket = &text[bracket + 1..next_bracket];

        let would_become_command =
            is_next_bracket_escaped && starts_like_command(from_bracket) && !up_to_next_bracket.contains(']');

        // If a line starts like a tag and a `{` follows, the lexer concludes that the comment was left open.
        let starts_line = text[..bracket].ends_with('\n');
        let would_end_game = bracket < last_opening_brace && starts_line && starts_like_tag(from_bracket);

        let is_escaped = would_become_command || would_end_game || is_read_as_command(board, from_bracket);
        pieces_in_reverse.push(up_to_next_bracket);
        pieces_in_reverse.push(if is_escaped { ESCAPED_OPENING_BRACKET } else { "[" });

        next_bracket = bracket;
        is_next_bracket_escaped = is_escaped;
    }
    pieces_in_reverse.push(&text[..next_bracket]);

    pieces_in_reverse.into_iter().rev().collect()
}

/// Whether a character must be written as a reference because it is a control character other than a tab, or
/// a `&` that would be misread as the start of a reference.
fn needs_reference(character: char, following_text: &str) -> bool {
    match character {
        '&' => read_reference(following_text).is_some(),
        '\t' => false,
        _ => character.is_control(),
    }
}

/// Appends the reference for a character, such as `&#125;` for `}`.
fn push_reference(text: &mut String, character: char) {
    let code_point = u32::from(character);
    text.push_str(&format!("&#{code_point};"));
}

/// Restores a tag's value from the text between its quotes.
pub(super) fn unescape_tag(text: &str) -> String {
    unescape(text, &BACKSLASHED_IN_TAGS)
}

/// Restores a comment's words from the text between its braces, where a backslash escapes nothing.
pub(super) fn unescape_comment(text: &str) -> String {
    unescape(text, &[])
}

/// Replaces each reference with its character, and drops a backslash before any of `backslashed`.
fn unescape(text: &str, backslashed: &[char]) -> String {
    let mut restored = String::with_capacity(text.len());

    let mut rest = text;
    while let Some((character, after_character)) = split_first_char(rest) {
        let escape_sequence = match character {
            '\\' => split_first_char(after_character).filter(|(next, _)| backslashed.contains(next)),
            '&' => read_reference(after_character),
            _ => None,
        };

        match escape_sequence {
            Some((escaped_character, after_sequence)) => {
                restored.push(escaped_character);
                rest = after_sequence;
            }
            None => {
                restored.push(character);
                rest = after_character;
            }
        }
    }
    restored
}

/// Reads the `#125;` that follows the `&` of a reference. Returns the character and the text after it.
fn read_reference(after_ampersand: &str) -> Option<(char, &str)> {
    let digits_onwards = after_ampersand.strip_prefix('#')?;
    let (code_point, after_digits) = names::parse_number(digits_onwards)?;
    let character = char::from_u32(code_point)?;
    let rest = after_digits.strip_prefix(';')?;
    Some((character, rest))
}
