//! Plain text: reading it whichever editor saved it, and shaping it for messages.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// With the length of the byte-order mark. The detector is Firefox's, which knows no UTF-16 without one.
fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        [1..=u8::MAX, 0, ..] => (UTF_16LE, 0),
        [0, 1..=u8::MAX, ..] => (UTF_16BE, 0),
        _ => (detected(bytes), 0),
    })
}

/// The detector reads 3 MB a second, so it gets a sample. A western domain makes it favour Windows-1252.
fn detected(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE: usize = 10_000;
    let words = bytes.split_inclusive(u8::is_ascii_whitespace).filter(|word| !word.is_ascii()).take(SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&words.collect::<Vec<_>>().concat(), true);
    detector.guess(Some(b"de"), Utf8Detection::Allow)
}

/// Every kind of line ending becomes `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    with_plain_line_ends(&encoding_of(bytes).0.decode(bytes).0)
}

/// Where the character at this offset of `decode(bytes)` begins.
pub(crate) fn offset_in_bytes(bytes: &[u8], offset: usize) -> usize {
    let (encoding, mark) = encoding_of(bytes);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut start, mut length, mut after_return, mut piece) = (mark, 0, false, String::with_capacity(16));
    for at in mark..bytes.len() {
        piece.clear();
        let _ = decoder.decode_to_string(&bytes[at..=at], &mut piece, false);
        for c in piece.chars() {
            let is_dropped = std::mem::replace(&mut after_return, c == '\r') && c == '\n';
            if length >= offset && !is_dropped {
                return start.min(at);
            }
            (start, length) = (at + 1, length + if is_dropped { 0 } else { c.len_utf8() });
        }
    }
    bytes.len()
}

/// With the encoding and the line ends of `file`. A character that the encoding lacks becomes its
/// number, as in `&#1045;`.
pub(crate) fn encode_like(file: &[u8], text: &str) -> Vec<u8> {
    let (encoding, _) = encoding_of(file);
    let text = if file.contains(&b'\r') && encoding.decode(file).0.contains("\r\n") {
        &text.replace('\n', "\r\n")
    } else {
        text
    };
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into(),
    }
}

pub(crate) fn with_plain_line_ends(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

// The benchmarks include this file by its path, and would look for the module elsewhere.
#[path = "text/wrap.rs"]
mod wrap;
pub(crate) use wrap::{paragraphs, wrapped, wrapped_by, wrapped_whole};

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
