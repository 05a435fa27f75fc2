//! Carrying any text through a tag or a comment.
//!
//! PGN has no way to put `}` in a comment or a line break in a tag. We write such a character by
//! its number, as `&#125;`, which other programs pass through unharmed.

use super::comment::starts_command;
use super::lexer::is_double_quote;
use crate::notation::names::{first_char, is_blank, number};

fn push_reference(out: &mut String, c: char) {
    *out += &format!("&#{};", u32::from(c));
}

pub(super) fn escape_tag(value: &str) -> String {
    let mut out = String::new();
    for (at, c) in value.char_indices() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '&' if value[at..].starts_with("&#") => push_reference(&mut out, c),
            // A curly quote before `]` would close the tag.
            ']' if value[..at].trim_end_matches(is_blank).ends_with(|c| c != '"' && is_double_quote(c)) => {
                push_reference(&mut out, c);
            }
            _ if c.is_control() => push_reference(&mut out, c),
            _ => out.push(c),
        }
    }
    out
}

pub(super) fn escape_comment(text: &str) -> String {
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        let (ahead, opens_line) = (&text[at..], text[..at].ends_with('\n'));
        let at_edge = at == 0 || ahead.len() == c.len_utf8();
        let is_unsafe = match c {
            '}' => true,
            '&' => ahead.starts_with("&#"),
            '[' => opens_line || starts_command(ahead),
            '%' => opens_line,
            _ => at_edge && is_blank(c) || c.is_control() && c != '\n',
        };
        if is_unsafe { push_reference(&mut out, c) } else { out.push(c) }
    }
    out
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
