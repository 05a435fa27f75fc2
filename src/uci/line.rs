//! Reading lines of a bounded length, and taking them apart into words.

use std::io::{self, BufRead, ErrorKind};

/// The longest line in bytes, with room for a game of 100,000 moves.
pub(super) const MAX_LINE: usize = 1 << 20;

/// A line of the protocol, without its end.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct ProtocolLine {
    pub text: String,
    /// Whether the line was longer than [`MAX_LINE`], so that the text is only its beginning.
    pub is_cut: bool,
}

/// Reads up to a line feed or a carriage return, since the protocol allows either, and returns None at
/// the end of the input. Bytes that are not UTF-8 become U+FFFD.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<ProtocolLine>> {
    let mut bytes = Vec::new();
    let mut is_cut = false;
    loop {
        let available = match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            available => available?,
        };
        if available.is_empty() {
            if bytes.is_empty() {
                return Ok(None);
            }
            break;
        }
        let line_end = available.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let length = line_end.unwrap_or(available.len());
        let room = MAX_LINE - bytes.len();
        bytes.extend_from_slice(&available[..length.min(room)]);
        is_cut |= length > room;
        input.consume(length);
        if line_end.is_some() {
            input.consume(1);
            break;
        }
    }
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().into();
    Ok(Some(ProtocolLine { text, is_cut }))
}

/// A text, parted at one of its words.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct KeywordSplit<'a> {
    pub before: &'a str,
    pub keyword: &'a str,
    pub after: &'a str,
}

/// Finds the first word that is one of the keywords. The texts to either side are trimmed, and keep
/// the white space within them.
pub(super) fn find_keyword<'a>(text: &'a str, keywords: &[&str]) -> Option<KeywordSplit<'a>> {
    let mut start = 0;
    for piece in text.split_inclusive(char::is_whitespace) {
        let end = start + piece.len();
        let word = piece.trim_end();
        if keywords.contains(&word) {
            return Some(KeywordSplit {
                before: text[..start].trim(),
                keyword: word,
                after: text[end..].trim(),
            });
        }
        start = end;
    }
    None
}

/// Parts a text at a keyword that may be missing. Without it, all of the text comes `before`.
pub(super) fn split_at_keyword<'a>(text: &'a str, keyword: &str) -> KeywordSplit<'a> {
    find_keyword(text, &[keyword]).unwrap_or(KeywordSplit { before: text.trim(), keyword: "", after: "" })
}

/// The words of a text, with one space between each two.
pub(super) fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
