//! Turning a file's bytes into text, and new text into bytes that fit an existing file.
//!
//! `encoding_rs` does all decoding, and `chardetng` names the encoding of text that is not UTF-8.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::text::with_plain_line_ends;

/// Decodes a file that only this program writes. It is UTF-8, unless an editor has put another
/// encoding's byte-order mark in front. Nothing is guessed, so a damaged byte spoils only itself.
pub(crate) fn decode_own_file(bytes: &[u8]) -> String {
    let (text, _, _) = UTF_8.decode(bytes);
    with_plain_line_ends(&text)
}

/// The encoding of a file, and what its new text must be written in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FileEncoding {
    /// UTF-8, or the encoding that a byte-order mark declares.
    Known(&'static Encoding),
    /// The whole file is in an older encoding, which had to be guessed.
    Guessed(&'static Encoding),
    /// The file is UTF-8, apart from some lines or bytes in an older encoding, which had to be guessed.
    Mixed(&'static Encoding),
}

/// A character that a file's encoding cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("it is in {}, which has no `{character}`", encoding.name())]
pub(crate) struct Unencodable {
    pub encoding: &'static Encoding,
    pub character: char,
}

/// A stretch of a file's bytes that is in one encoding.
struct Run<'a> {
    bytes: &'a [u8],
    encoding: &'static Encoding,
}

impl FileEncoding {
    pub(crate) const UTF_8: FileEncoding = FileEncoding::Known(UTF_8);

    /// Finds the encoding of a file that a user may have written with any program.
    pub(crate) fn of_user_file(bytes: &[u8]) -> FileEncoding {
        if Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok() {
            return FileEncoding::of_own_file(bytes);
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let mut has_utf8_line = false;
        for line in lines(bytes) {
            if is_mostly_utf8(line) {
                has_utf8_line = true;
            } else {
                detector.feed(line, false);
            }
        }
        let guess = detector.guess(None, Utf8Detection::Deny);
        // A short line in an East Asian encoding can be UTF-8 by chance, so there the whole file decides.
        let is_mixed = if guess.is_single_byte() { has_utf8_line } else { is_mostly_utf8(bytes) };
        if is_mixed { FileEncoding::Mixed(guess) } else { FileEncoding::Guessed(guess) }
    }

    /// Returns the encoding in which [`decode_own_file`] reads these bytes.
    pub(crate) fn of_own_file(bytes: &[u8]) -> FileEncoding {
        match Encoding::for_bom(bytes) {
            Some((declared, _)) => FileEncoding::Known(declared),
            None => FileEncoding::UTF_8,
        }
    }

    /// Returns a warning that names the encoding, if it had to be guessed.
    pub(crate) fn warning(self, file_name: &str) -> Option<String> {
        let (subject, guess) = match self {
            FileEncoding::Known(_) => return None,
            FileEncoding::Guessed(guess) => ("this file", guess),
            FileEncoding::Mixed(guess) => ("a part of this file", guess),
        };
        Some(format!(
            "{file_name}: warning: {subject} is not UTF-8, so it is read as {}, which is a guess",
            guess.name()
        ))
    }

    /// Returns the file's text, with `\n` for every kind of line ending.
    pub(crate) fn decode(self, bytes: &[u8]) -> String {
        with_plain_line_ends(&self.decode_with_line_ends(bytes))
    }

    /// Returns the file's text, with its line endings as they are.
    pub(crate) fn decode_with_line_ends(self, bytes: &[u8]) -> String {
        let mut text = String::with_capacity(bytes.len());
        for run in self.runs(bytes) {
            let (decoded, _) = run.encoding.decode_without_bom_handling(run.bytes);
            text.push_str(&decoded);
        }
        text
    }

    /// Returns the place in `bytes` of the character at this offset in the text that
    /// [`FileEncoding::decode`] gives.
    pub(crate) fn offset_in_bytes(self, bytes: &[u8], offset_in_text: usize) -> usize {
        let mut bytes_read = byte_order_mark_length(bytes);
        let mut character_start = bytes_read;
        let mut text_length = 0;
        let mut follows_return = false;
        let mut decoded = String::with_capacity(16);
        for run in self.runs(bytes) {
            let mut decoder = run.encoding.new_decoder_without_bom_handling();
            for byte in run.bytes.chunks(1) {
                decoded.clear();
                let _ = decoder.decode_to_string(byte, &mut decoded, false);
                for character in decoded.chars() {
                    // The text has one `\n` for a `\r\n`.
                    let is_in_text = !(follows_return && character == '\n');
                    if is_in_text && text_length >= offset_in_text {
                        return character_start.min(bytes_read);
                    }
                    if is_in_text {
                        text_length += character.len_utf8();
                    }
                    follows_return = character == '\r';
                    character_start = bytes_read + 1;
                }
                bytes_read += 1;
            }
        }
        bytes.len()
    }

    /// Encodes new text for the file.
    pub(crate) fn encode(self, text: &str) -> Result<Vec<u8>, Unencodable> {
        let encoding = match self {
            FileEncoding::Known(encoding) | FileEncoding::Guessed(encoding) => encoding,
            FileEncoding::Mixed(_) => UTF_8,
        };
        // `encoding_rs` reads UTF-16 but does not write it.
        if encoding == UTF_16LE {
            return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if encoding == UTF_16BE {
            return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let is_unencodable = |character: &char| encoding.encode(character.encode_utf8(&mut [0; 4])).2;
        if let Some(character) = text.chars().filter(|character| !character.is_ascii()).find(is_unencodable) {
            return Err(Unencodable { encoding, character });
        }
        let (bytes, _, _) = encoding.encode(text);
        Ok(bytes.into_owned())
    }

    /// Returns the line ending that new text in the file should have.
    pub(crate) fn line_ending(self, bytes: &[u8]) -> &'static str {
        let is_from_windows = bytes.contains(&b'\r') && self.decode_with_line_ends(bytes).contains("\r\n");
        if is_from_windows { "\r\n" } else { "\n" }
    }

    /// Splits the bytes after the byte-order mark wherever the encoding changes.
    fn runs(self, bytes: &[u8]) -> Box<dyn Iterator<Item = Run<'_>> + '_> {
        match self {
            FileEncoding::Known(encoding) | FileEncoding::Guessed(encoding) => {
                let bytes = &bytes[byte_order_mark_length(bytes)..];
                Box::new(std::iter::once(Run { bytes, encoding }))
            }
            FileEncoding::Mixed(older) => {
                Box::new(lines(bytes).flat_map(move |line| runs_of_line(line, older)))
            }
        }
    }
}

/// Splits a line of a mixed file into its UTF-8 and the bytes that are in the older encoding.
fn runs_of_line<'a>(line: &'a [u8], older: &'static Encoding) -> Vec<Run<'a>> {
    if !is_mostly_utf8(line) {
        return vec![Run { bytes: line, encoding: older }];
    }
    let mut runs = Vec::new();
    for chunk in line.utf8_chunks() {
        runs.push(Run { bytes: chunk.valid().as_bytes(), encoding: UTF_8 });
        runs.push(Run { bytes: chunk.invalid(), encoding: older });
    }
    runs
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'))
}

/// Whether the bytes hold UTF-8 beyond ASCII, and no more faults than such characters.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let mut characters = 0;
    let mut faults = 0;
    for chunk in bytes.utf8_chunks() {
        characters += chunk.valid().chars().filter(|character| !character.is_ascii()).count();
        faults += usize::from(!chunk.invalid().is_empty());
    }
    characters > 0 && characters >= faults
}

fn byte_order_mark_length(bytes: &[u8]) -> usize {
    Encoding::for_bom(bytes).map_or(0, |(_, length)| length)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    fn decode(bytes: &[u8]) -> String {
        FileEncoding::of_user_file(bytes).decode(bytes)
    }

    fn warning(bytes: &[u8]) -> Option<String> {
        FileEncoding::of_user_file(bytes).warning("a.pgn")
    }

    fn game_between(white: &str, black: &str) -> String {
        format!("[Event \"Club\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 e5 *\n\n")
    }

    #[test]
    fn unicode_is_read_without_a_warning_whatever_its_line_ends() {
        let files: [&[u8]; 5] = [
            b"a\xc3\xbc\n",
            b"a\xc3\xbc\r",
            b"\xef\xbb\xbfa\xc3\xbc\r\n",
            b"\xff\xfea\0\xfc\0\r\0\n\0",
            b"\xfe\xff\0a\0\xfc\0\n",
        ];
        for bytes in files {
            assert_eq!(decode(bytes), "aü\n", "{bytes:?}");
            assert_eq!(decode_own_file(bytes), "aü\n", "{bytes:?}");
            assert_eq!(warning(bytes), None);
        }
    }

    #[test]
    fn an_older_encoding_is_recognised_and_named() {
        for (encoding, white, black) in [
            (WINDOWS_1252, "Müller, Jürgen", "Peña, José"),
            (WINDOWS_1250, "Kozłowski, Paweł", "Dąbrowska, Małgorzata (białe mają przewagę)"),
            (WINDOWS_1250, "Dvořák, Jiří", "Černý, Tomáš"),
            (WINDOWS_1251, "Иванов, Пётр", "Семёнова, Ольга"),
            (GBK, "侯逸凡", "丁立人"),
            (SHIFT_JIS, "こじま しんや", "なんじょう りょうすけ"),
        ] {
            let text = game_between(white, black);
            let (bytes, _, _) = encoding.encode(&text);
            assert_eq!(decode(&bytes), text);
            assert!(warning(&bytes).unwrap().ends_with(encoding.name()), "{:?}", warning(&bytes));
        }
    }

    #[test]
    fn bytes_in_another_encoding_do_not_spoil_the_utf8_around_them() {
        let bytes =
            ["[White \"Müller\"]\n{γ ist schön} {caf".as_bytes(), b"\xe9}\n{White\x92s plan}"].concat();
        assert_eq!(decode(&bytes), "[White \"Müller\"]\n{γ ist schön} {café}\n{White’s plan}");
        assert!(warning(&bytes).unwrap().contains("a part of this file"));

        let newer = game_between("Kovačević", "Иванов");
        let older = game_between("Müller, Jürgen", "Peña, José").repeat(5);
        let (older_bytes, _, _) = WINDOWS_1252.encode(&older);
        assert_eq!(decode(&[newer.as_bytes(), &older_bytes].concat()), format!("{newer}{older}"));
        assert_eq!(decode(&[&older_bytes, newer.as_bytes()].concat()), format!("{older}{newer}"));
    }

    #[test]
    fn nothing_is_guessed_about_our_own_files() {
        assert_eq!(decode_own_file(b"\xce\xb1a1\n\xce"), "αa1\n\u{fffd}");
    }

    #[test]
    fn a_character_that_the_encoding_lacks_is_refused() {
        let western = FileEncoding::Guessed(WINDOWS_1252);
        assert_eq!(western.encode("Müller"), Ok(b"M\xfcller".to_vec()));
        assert_eq!(western.encode("Müller Ерванд").unwrap_err().character, 'Е');
    }
}
