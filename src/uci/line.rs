//! Reading lines of a bounded length, and splitting them at keywords.

use std::io::{self, BufRead, ErrorKind};

/// The longest line that is read in full: 1 MiB, which is enough for a game of 100,000 moves.
pub(super) const MAX_LINE_BYTES: usize = 1 << 20;

/// The byte-order mark, with which some programs begin their text.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A line of the protocol.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct ProtocolLine {
    /// The line without its line break and without white space at either end.
    pub text: String,
    /// Whether the line was longer than [`MAX_LINE_BYTES`], so that the text is only its beginning.
    pub is_truncated: bool,
}

/// Reads the next line, or returns `None` at the end of the input.
///
/// A line ends at a line feed or a carriage return, since the protocol allows either. Bytes that are
/// not UTF-8 become U+FFFD.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<ProtocolLine>> {
    let mut bytes = Vec::new();
    let mut is_truncated = false;
    loop {
        let buffered = match input.fill_buf() {
            Ok(buffered) => buffered,
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        };
        let is_end_of_input = buffered.is_empty();
        if is_end_of_input {
            if bytes.is_empty() {
                return Ok(None);
            }
            break;
        }

        // Keep as much of the line as fits, but consume all of it.
        let line_break = buffered.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let length = line_break.unwrap_or(buffered.len());
        let space_left = MAX_LINE_BYTES - bytes.len();
        bytes.extend_from_slice(&buffered[..length.min(space_left)]);
        if length > space_left {
            is_truncated = true;
        }
        input.consume(length);

        if line_break.is_some() {
            input.consume(1);
            break;
        }
    }

    let decoded = String::from_utf8_lossy(&bytes);
    let text = decoded.trim_start_matches(BYTE_ORDER_MARK).trim();
    Ok(Some(ProtocolLine { text: text.into(), is_truncated }))
}

/// A text that is split at one of its words. `Hash value 16`, split at `value`, has `Hash` before the
/// keyword and `16` after it.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct KeywordSplit<'a> {
    pub before: &'a str,
    pub keyword: &'a str,
    pub after: &'a str,
}

/// Splits a text at the first word that is one of the keywords, or returns `None` if there is none.
///
/// The texts to either side are trimmed, and keep the white space within them.
pub(super) fn find_keyword<'a>(text: &'a str, keywords: &[&str]) -> Option<KeywordSplit<'a>> {
    let mut start = 0;
    for word_and_space in text.split_inclusive(char::is_whitespace) {
        let end = start + word_and_space.len();
        let word = word_and_space.trim_end();
        if keywords.contains(&word) {
            let before = text[..start].trim();
            let after = text[end..].trim();
            return Some(KeywordSplit { before, keyword: word, after });
        }
        start = end;
    }
    None
}

/// Splits a text at a keyword that may be missing. Without the keyword, all of the text comes `before`.
pub(super) fn split_at_keyword<'a>(text: &'a str, keyword: &str) -> KeywordSplit<'a> {
    match find_keyword(text, &[keyword]) {
        Some(split) => split,
        None => KeywordSplit { before: text.trim(), keyword: "", after: "" },
    }
}

/// Returns the word that follows a keyword, or `None` if the keyword is missing or is the last word.
pub(super) fn word_after<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    split_at_keyword(text, keyword).after.split_whitespace().next()
}

/// Returns the words of a text, joined by single spaces.
pub(super) fn collapse_white_space(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ")
}
