//! Carrying any text through a tag or a comment.
//!
//! PGN has no way to put `}` in a comment or a line break in a tag. We write such a character by
//! its number, as `&#125;`. Other programs show that as it stands, so it is kept for what would
//! otherwise be lost or misread.

use super::comment::{is_read_as_command, starts_command};
use super::lexer::{is_double_quote, opens_tag};
use crate::notation::names::{first_char, is_blank, number};
use crate::rules::Board;

fn push_reference(out: &mut String, c: char) {
    *out += &format!("&#{};", u32::from(c));
}

/// Whether a character needs its number in tags and comments alike. `rest` is what follows it.
fn is_never_plain(c: char, rest: &str) -> bool {
    match c {
        '&' => reference(rest).is_some(),
        '\t' => false,
        _ => c.is_control(),
    }
}

pub(super) fn escape_tag(value: &str) -> String {
    let mut out = String::new();
    for (at, c) in value.char_indices() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            // A curly quote before `]` would close the tag.
            ']' if value[..at].trim_end_matches(is_blank).ends_with(|c| c != '"' && is_double_quote(c)) => {
                push_reference(&mut out, c);
            }
            _ if is_never_plain(c, &value[at + c.len_utf8()..]) => push_reference(&mut out, c),
            _ => out.push(c),
        }
    }
    out
}

/// The text as it can stand between braces. Blanks at its ends are dropped, as every reader of PGN drops them.
pub(super) fn escape_comment(board: &Board, text: &str) -> String {
    let text = text.trim_matches(is_blank);
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        if c == '}' || (c != '\n' && is_never_plain(c, &text[at + c.len_utf8()..])) {
            push_reference(&mut out, c);
        } else {
            out.push(c);
        }
    }
    escape_brackets(board, &out)
}

/// Escapes each `[` that would be read as a command, or as the first tag of the next game.
fn escape_brackets(board: &Board, text: &str) -> String {
    let last_brace = text.rfind('{').unwrap_or(0);
    // From the last backwards, since a command that was cut short by a `[` is whole once that is escaped.
    let mut parts = Vec::new();
    let mut next_bracket = text.len();
    let mut next_is_escaped = false;
    for (at, _) in text.rmatch_indices('[') {
        let ahead = &text[at..];
        let part = &text[at + 1..next_bracket];
        let becomes_command = next_is_escaped && starts_command(ahead) && !part.contains(']');
        let ends_game = at < last_brace && text[..at].ends_with('\n') && opens_tag(ahead);
        let is_escaped = becomes_command || ends_game || is_read_as_command(board, ahead);
        parts.push(part);
        parts.push(if is_escaped { "&#91;" } else { "[" });
        next_bracket = at;
        next_is_escaped = is_escaped;
    }
    parts.push(&text[..next_bracket]);
    parts.into_iter().rev().collect()
}

pub(super) fn unescape_tag(text: &str) -> String {
    unescape(text, &['"', '\\'])
}

pub(super) fn unescape_comment(text: &str) -> String {
    unescape(text, &[])
}

fn unescape(mut text: &str, after_backslash: &[char]) -> String {
    let mut out = String::with_capacity(text.len());
    while let Some((c, rest)) = first_char(text) {
        let escaped = match c {
            '\\' => first_char(rest).filter(|(next, _)| after_backslash.contains(next)),
            '&' => reference(rest),
            _ => None,
        };
        let (c, rest) = escaped.unwrap_or((c, rest));
        out.push(c);
        text = rest;
    }
    out
}

fn reference(text: &str) -> Option<(char, &str)> {
    let (code, rest) = number(text.strip_prefix('#')?)?;
    Some((char::from_u32(code)?, rest.strip_prefix(';')?))
}
