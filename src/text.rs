//! Plain text: reading it whichever editor saved it, and shaping it for messages.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A byte-order mark decides. Without one, a zero in the first two bytes means UTF-16; all else is
/// UTF-8 if it can be, and Windows-1252 if not. Every kind of line ending becomes `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let guess = match bytes {
        [1..=u8::MAX, 0, ..] => UTF_16LE,
        [0, 1..=u8::MAX, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    with_plain_line_ends(&guess.decode(bytes).0)
}

pub(crate) fn with_plain_line_ends(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

/// In lines of at most `width` letters. A very long text is cut short.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    const LONGEST: usize = 2000;
    let letters: Vec<_> = text.chars().take(LONGEST).collect();
    let mut lines: Vec<String> = Vec::new();
    for word in letters.split(|letter| letter.is_whitespace()).flat_map(|word| word.chunks(width.max(1))) {
        match lines.last_mut().filter(|line| line.chars().count() + word.len() < width) {
            Some(line) => line.extend(std::iter::once(&' ').chain(word)),
            None => lines.push(word.iter().collect()),
        }
    }
    lines
}

/// "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item = String>, link: &str) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {link} {last}", items.join(", ")) }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Messages quote with backticks, as is the custom of a terminal but not of a window.
pub(crate) fn quoted(message: &str) -> String {
    let parts = message.split('`').enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { format!("“{part}”") } else { part.into() }).collect()
}

/// A user's text, cut to one short line that cannot steer a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut short: String =
        text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}

/// "1 cell", "2 cells".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let files: [&[u8]; 7] = [
            b"a\xc3\xbc\n",
            b"\xef\xbb\xbfa\xc3\xbc\r\n",
            b"a\xfc\r",
            b"\xff\xfea\0\xfc\0\n\0",
            b"\xfe\xff\0a\0\xfc\0\n",
            b"a\0\xfc\0\r\0\n\0",
            b"\0a\0\xfc\0\n",
        ];
        for bytes in files {
            assert_eq!(decode(bytes), "aü\n", "{bytes:?}");
        }
    }
}
