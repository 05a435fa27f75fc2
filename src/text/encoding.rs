//! Turning a file's bytes into text, and new text into bytes that fit an existing file.
//!
//! Most files are UTF-8, or declare their encoding with a byte-order mark. Old game files are often in a
//! *legacy* encoding such as Windows-1252, which nothing declares, so `chardetng` guesses it. A file that
//! several programs have added to may mix UTF-8 with a legacy encoding, and is decoded line by line.
//! `encoding_rs` does all of the decoding.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::text::with_plain_line_ends;

/// More bytes of text than a decoder ever gives for one byte of input, counting what it has held back.
const DECODER_BUFFER_SIZE: usize = 16;

/// The encoding in which a file is read, and in which new text for it must be written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FileEncoding {
    /// UTF-8, or the encoding that a byte-order mark declares.
    Known(&'static Encoding),
    /// The whole file is in this legacy encoding, which had to be guessed.
    Guessed(&'static Encoding),
    /// The file is UTF-8, apart from some lines or bytes in this legacy encoding, which had to be guessed.
    Mixed(&'static Encoding),
}

/// The error for a character that a file's encoding cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("it is in {}, which has no `{character}`", encoding.name())]
pub(crate) struct Unencodable {
    pub encoding: &'static Encoding,
    pub character: char,
}

/// A stretch of a file's bytes that is in one encoding.
struct Segment<'a> {
    bytes: &'a [u8],
    encoding: &'static Encoding,
}

impl FileEncoding {
    /// The encoding of every file that the program creates.
    pub(crate) const UTF_8: FileEncoding = FileEncoding::Known(UTF_8);

    /// Finds the encoding of a file that a user may have written with any program.
    pub(crate) fn detect(bytes: &[u8]) -> FileEncoding {
        let has_byte_order_mark = Encoding::for_bom(bytes).is_some();
        if has_byte_order_mark || str::from_utf8(bytes).is_ok() {
            return FileEncoding::from_byte_order_mark(bytes);
        }

        // Lines of UTF-8 would mislead the detector, so it sees only the others.
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let mut has_utf8_line = false;
        for line in split_lines(bytes) {
            if is_mostly_utf8(line) {
                has_utf8_line = true;
            } else {
                let is_end_of_input = false;
                detector.feed(line, is_end_of_input);
            }
        }
        let top_level_domain = None;
        let legacy = detector.guess(top_level_domain, Utf8Detection::Deny);

        // A short line in a multi-byte, East Asian encoding can be valid UTF-8 by chance, so for those
        // encodings the file as a whole decides.
        let is_mixed = if legacy.is_single_byte() { has_utf8_line } else { is_mostly_utf8(bytes) };
        if is_mixed { FileEncoding::Mixed(legacy) } else { FileEncoding::Guessed(legacy) }
    }

    /// Returns the encoding that a byte-order mark declares, or UTF-8 if the bytes begin with no mark.
    ///
    /// This is the encoding in which [`decode_own_file`] reads them.
    pub(crate) fn from_byte_order_mark(bytes: &[u8]) -> FileEncoding {
        match Encoding::for_bom(bytes) {
            Some((declared, _mark_length)) => FileEncoding::Known(declared),
            None => FileEncoding::UTF_8,
        }
    }

    /// Returns a warning that names the file and its encoding, or `None` if the encoding is no guess.
    pub(crate) fn warning(self, file_name: &str) -> Option<String> {
        let (subject, legacy) = match self {
            FileEncoding::Known(_) => return None,
            FileEncoding::Guessed(legacy) => ("this file", legacy),
            FileEncoding::Mixed(legacy) => ("a part of this file", legacy),
        };
        Some(format!(
            "{file_name}: warning: {subject} is not UTF-8, so it is read as {}, which is a guess",
            legacy.name()
        ))
    }

    /// Returns the text of a file's bytes, with `\n` for every kind of line ending.
    pub(crate) fn decode(self, bytes: &[u8]) -> String {
        with_plain_line_ends(&self.decode_keeping_line_ends(bytes))
    }

    /// Returns the text of a file's bytes, with its line endings as they are.
    pub(crate) fn decode_keeping_line_ends(self, bytes: &[u8]) -> String {
        let mut text = String::with_capacity(bytes.len());
        for segment in self.segments(bytes) {
            let (decoded, _had_errors) = segment.encoding.decode_without_bom_handling(segment.bytes);
            text.push_str(&decoded);
        }
        text
    }

    /// Converts an offset in the text that [`FileEncoding::decode`] gives into an offset in the file's
    /// `bytes`.
    ///
    /// The bytes are decoded again, one at a time, until the character at `offset_in_text` comes out. If the
    /// text ends before that, the result is the length of the file.
    pub(crate) fn offset_in_bytes(self, bytes: &[u8], offset_in_text: usize) -> usize {
        // The offset of the byte that is being decoded, and that of the first byte of the coming character.
        let mut byte_offset = byte_order_mark_length(bytes);
        let mut character_start = byte_offset;

        let mut text_length = 0;
        let mut follows_carriage_return = false;
        let mut buffer = String::with_capacity(DECODER_BUFFER_SIZE);

        for segment in self.segments(bytes) {
            let mut decoder = segment.encoding.new_decoder_without_bom_handling();
            for &byte in segment.bytes {
                for character in decode_byte(&mut decoder, byte, &mut buffer).chars() {
                    // The text has only one character for a `\r\n`.
                    let is_left_out = follows_carriage_return && character == '\n';
                    if !is_left_out {
                        if text_length >= offset_in_text {
                            // One byte can end a malformed sequence and be a character too. That second
                            // character starts at the byte itself, and not after it.
                            return character_start.min(byte_offset);
                        }
                        text_length += character.len_utf8();
                    }
                    follows_carriage_return = character == '\r';
                    character_start = byte_offset + 1;
                }
                byte_offset += 1;
            }
        }
        bytes.len()
    }

    /// Encodes new text for the file. A file of mixed encodings gets its new text in UTF-8.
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

        // `encoding_rs` would write a character that the encoding lacks as an HTML escape, such as `&#1045;`.
        for character in text.chars() {
            if !character.is_ascii() && !can_encode(encoding, character) {
                return Err(Unencodable { encoding, character });
            }
        }
        let (bytes, _encoding_used, _had_errors) = encoding.encode(text);
        Ok(bytes.into_owned())
    }

    /// Returns the line ending that new text should have in the file with these bytes.
    pub(crate) fn line_ending(self, bytes: &[u8]) -> &'static str {
        // The first test is cheap, and spares most files the decoding.
        let has_windows_line_ends =
            bytes.contains(&b'\r') && self.decode_keeping_line_ends(bytes).contains("\r\n");
        if has_windows_line_ends { "\r\n" } else { "\n" }
    }

    /// Splits a file's bytes into stretches of one encoding each, and leaves out the byte-order mark.
    fn segments(self, bytes: &[u8]) -> Box<dyn Iterator<Item = Segment<'_>> + '_> {
        match self {
            FileEncoding::Known(encoding) | FileEncoding::Guessed(encoding) => {
                let after_mark = &bytes[byte_order_mark_length(bytes)..];
                Box::new(std::iter::once(Segment { bytes: after_mark, encoding }))
            }
            FileEncoding::Mixed(legacy) => {
                Box::new(split_lines(bytes).flat_map(move |line| segments_of_mixed_line(line, legacy)))
            }
        }
    }
}

/// Decodes a file that only this program writes, with `\n` for every kind of line ending.
///
/// Such a file is UTF-8, unless an editor has put another encoding's byte-order mark in front. Nothing is
/// guessed, so a damaged byte spoils only itself.
pub(crate) fn decode_own_file(bytes: &[u8]) -> String {
    let (text, _encoding_used, _had_errors) = UTF_8.decode(bytes);
    with_plain_line_ends(&text)
}

/// Splits a line of a mixed file into its UTF-8 and the bytes that are in the `legacy` encoding.
fn segments_of_mixed_line<'a>(line: &'a [u8], legacy: &'static Encoding) -> Vec<Segment<'a>> {
    if !is_mostly_utf8(line) {
        return vec![Segment { bytes: line, encoding: legacy }];
    }

    let mut segments = Vec::new();
    for chunk in line.utf8_chunks() {
        segments.push(Segment { bytes: chunk.valid().as_bytes(), encoding: UTF_8 });
        segments.push(Segment { bytes: chunk.invalid(), encoding: legacy });
    }
    segments
}

/// Splits bytes after each `\n` and each `\r`.
fn split_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'))
}

/// Whether the bytes hold UTF-8 characters beyond ASCII, and at least as many of those as invalid sequences.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let mut non_ascii_characters = 0;
    let mut invalid_sequences = 0;
    for chunk in bytes.utf8_chunks() {
        non_ascii_characters += chunk.valid().chars().filter(|character| !character.is_ascii()).count();
        if !chunk.invalid().is_empty() {
            invalid_sequences += 1;
        }
    }
    non_ascii_characters > 0 && non_ascii_characters >= invalid_sequences
}

/// Returns the length of the byte-order mark with which the bytes begin, or 0 if there is none.
fn byte_order_mark_length(bytes: &[u8]) -> usize {
    match Encoding::for_bom(bytes) {
        Some((_encoding, length)) => length,
        None => 0,
    }
}

/// Feeds one byte to a decoder, and returns the characters that this completes, which may be none.
///
/// `buffer` must have a capacity of [`DECODER_BUFFER_SIZE`], since the decoder never makes it grow.
fn decode_byte<'a>(decoder: &mut encoding_rs::Decoder, byte: u8, buffer: &'a mut String) -> &'a str {
    buffer.clear();
    let is_end_of_input = false;
    let (_status, _bytes_read, _had_errors) = decoder.decode_to_string(&[byte], buffer, is_end_of_input);
    buffer
}

/// Whether an encoding has this character.
fn can_encode(encoding: &'static Encoding, character: char) -> bool {
    let mut utf8_buffer = [0; 4];
    let (_bytes, _encoding_used, had_errors) = encoding.encode(character.encode_utf8(&mut utf8_buffer));
    !had_errors
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    /// Decodes the bytes in the encoding that is detected for them.
    fn decode(bytes: &[u8]) -> String {
        FileEncoding::detect(bytes).decode(bytes)
    }

    /// Returns the warning about the encoding that is detected for the bytes.
    fn warning(bytes: &[u8]) -> Option<String> {
        FileEncoding::detect(bytes).warning("a.pgn")
    }

    /// Returns the PGN of a short game, in which only the players' names go beyond ASCII.
    fn game_between(white: &str, black: &str) -> String {
        format!("[Event \"Club\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 e5 *\n\n")
    }

    #[test]
    fn unicode_is_read_without_a_warning_whatever_its_line_ends() {
        let utf8: &[u8] = b"a\xc3\xbc\n";
        let utf8_with_carriage_return = b"a\xc3\xbc\r";
        let utf8_with_mark = b"\xef\xbb\xbfa\xc3\xbc\r\n";
        let utf16_little_endian = b"\xff\xfea\0\xfc\0\r\0\n\0";
        let utf16_big_endian = b"\xfe\xff\0a\0\xfc\0\n";

        let files = [utf8, utf8_with_carriage_return, utf8_with_mark, utf16_little_endian, utf16_big_endian];
        for bytes in files {
            assert_eq!(decode(bytes), "aü\n", "{bytes:?}");
            assert_eq!(decode_own_file(bytes), "aü\n", "{bytes:?}");
            assert_eq!(warning(bytes), None);
        }
    }

    #[test]
    fn an_older_encoding_is_recognised_and_named() {
        let games = [
            (WINDOWS_1252, "Müller, Jürgen", "Peña, José"),
            (WINDOWS_1250, "Kozłowski, Paweł", "Dąbrowska, Małgorzata (białe mają przewagę)"),
            (WINDOWS_1250, "Dvořák, Jiří", "Černý, Tomáš"),
            (WINDOWS_1251, "Иванов, Пётр", "Семёнова, Ольга"),
            (GBK, "侯逸凡", "丁立人"),
            (SHIFT_JIS, "こじま しんや", "なんじょう りょうすけ"),
        ];
        for (encoding, white, black) in games {
            let text = game_between(white, black);
            let (bytes, _, _) = encoding.encode(&text);
            assert_eq!(decode(&bytes), text);

            let message = warning(&bytes).unwrap();
            assert!(message.ends_with(&format!("{}, which is a guess", encoding.name())), "{message:?}");
        }
    }

    #[test]
    fn bytes_in_another_encoding_do_not_spoil_the_utf8_around_them() {
        // In Windows-1252, the byte E9 is é and 92 is ’.
        let utf8_start = "[White \"Müller\"]\n{γ ist schön} {caf".as_bytes();
        let legacy_end = b"\xe9}\n{White\x92s plan}";
        let bytes = [utf8_start, legacy_end].concat();
        assert_eq!(decode(&bytes), "[White \"Müller\"]\n{γ ist schön} {café}\n{White’s plan}");
        assert!(warning(&bytes).unwrap().contains("a part of this file"));

        let utf8_game = game_between("Kovačević", "Иванов");
        let legacy_games = game_between("Müller, Jürgen", "Peña, José").repeat(5);
        let (legacy_bytes, _, _) = WINDOWS_1252.encode(&legacy_games);

        let utf8_first = [utf8_game.as_bytes(), &legacy_bytes].concat();
        assert_eq!(decode(&utf8_first), format!("{utf8_game}{legacy_games}"));

        let utf8_last = [&legacy_bytes, utf8_game.as_bytes()].concat();
        assert_eq!(decode(&utf8_last), format!("{legacy_games}{utf8_game}"));
    }

    #[test]
    fn nothing_is_guessed_about_our_own_files() {
        // The last byte is half of an α, and becomes the replacement character.
        assert_eq!(decode_own_file(b"\xce\xb1a1\n\xce"), "αa1\n\u{fffd}");
    }

    #[test]
    fn a_character_that_the_encoding_lacks_is_refused() {
        let western = FileEncoding::Guessed(WINDOWS_1252);
        assert_eq!(western.encode("Müller"), Ok(b"M\xfcller".to_vec()));

        let error = western.encode("Müller Ерванд").unwrap_err();
        assert_eq!(error.character, 'Е');
    }
}
