//! Clears a text of what mail and chat programs add to a correspondence letter: quoting, markup and invisible
//! characters.
//!
//! The result is a [`Transcript`], which keeps the white space apart from the other characters, because it
//! may have been added or lost anywhere. For example, `> 1. Bc2` and on the next line `> Cc2` become the
//! text `1.Bc2Cc2`, with a space before the `B` and a line break before the `C`.

use std::ops::Range;

use super::format::OPENING_WORD;
use crate::notation::names::is_dash;

/// The HTML that may be left over from a mail or a web page, each with the text that it stands for.
const HTML_REPLACEMENTS: [(&str, &str); 9] = [
    ("<br>", "\n"),
    ("<br/>", "\n"),
    ("<br />", "\n"),
    ("<p>", "\n"),
    ("</p>", "\n"),
    ("<wbr>", ""),
    ("&shy;", ""),
    ("&nbsp;", " "),
    ("&gt;", ">"),
];

/// The escapes of the quoted-printable encoding that a letter gets in the source of a mail, each with the
/// text that it stands for.
const QUOTED_PRINTABLE_REPLACEMENTS: [(&str, &str); 4] =
    [("=\r\n", ""), ("=\n", ""), ("=20", " "), ("=3D", "=")];

/// The signs that end the name of a person who is quoted: `AM>`, `Anna|`, `Anna:`, `[Anna]`, `«Anna»`.
const NAME_ENDINGS: [char; 5] = ['>', '|', ':', ']', '»'];

/// The characters of a text that a letter can hold, with the white space kept apart from them.
#[derive(Default, PartialEq)]
pub(super) struct Transcript {
    /// The characters, which are all ASCII and include no white space.
    text: String,
    /// The gap before each character of `text`.
    gaps: Vec<Gap>,
}

/// The white space before a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    /// The character follows the one before it within a word.
    None,
    /// The character starts a word, but not a line.
    Space,
    /// The character starts a line.
    LineBreak,
}

/// How the lines of a letter may have been quoted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    /// With signs alone, such as `> >`, or not at all.
    Signs,
    /// With initials such as `AM>`, which rewrapping may have moved into the middle of the lines.
    Initials,
    /// With any words at the start of each line, such as `[19:15] Anna Müller:`.
    LinePrefix,
}

/// Returns a transcript for each way in which `text` may have been encoded and quoted, without repeats.
///
/// Only a letter's checksum can tell which of them is right.
pub(super) fn possible_transcripts(text: &str) -> Vec<Transcript> {
    let mut sources = vec![replace_all(text, &HTML_REPLACEMENTS)];

    // Every letter has an `=`, which quoted-printable writes as `=3D`.
    let may_be_quoted_printable = text.contains("=3D");
    if may_be_quoted_printable {
        let decoded = replace_all(text, &QUOTED_PRINTABLE_REPLACEMENTS);
        sources.push(replace_all(&decoded, &HTML_REPLACEMENTS));
    }

    let mut transcripts = Vec::new();
    for source in &sources {
        for quoting in [Quoting::Signs, Quoting::Initials, Quoting::LinePrefix] {
            let transcript = Transcript::new(source, quoting);
            if !transcripts.contains(&transcript) {
                transcripts.push(transcript);
            }
        }
    }
    transcripts
}

impl Transcript {
    /// Transcribes `text`, on the assumption that it was quoted as `quoting` says.
    fn new(text: &str, quoting: Quoting) -> Transcript {
        let mut transcript = Transcript::default();
        for line in text.split(is_line_break) {
            transcript.push_line(line, quoting);
        }
        transcript
    }

    /// Appends those characters of one line that a letter can hold.
    fn push_line(&mut self, line: &str, quoting: Quoting) {
        let line = if quoting == Quoting::LinePrefix { without_line_prefix(line) } else { line };

        let mut next_gap = Gap::LineBreak;
        for word in line.split_whitespace() {
            let word = if quoting == Quoting::Initials { without_initials(word) } else { word };

            // Some programs turn three full stops into an ellipsis.
            let word = word.replace('…', "...");
            for character in word.chars().filter_map(to_letter_character) {
                self.text.push(character);
                self.gaps.push(next_gap);
                next_gap = Gap::None;
            }

            // If the whole word was dropped, the gap before it is still waiting for a character.
            if next_gap == Gap::None {
                next_gap = Gap::Space;
            }
        }
    }

    /// Returns the letters in this transcript: what follows each opening word, up to the next one.
    pub(super) fn letters(&self) -> Vec<TranscriptSlice<'_>> {
        let whole = TranscriptSlice { text: &self.text, gaps: &self.gaps };
        let mut opening_offsets = Vec::new();
        for (offset, _) in self.text.match_indices(OPENING_WORD) {
            if whole.is_opening_word_at(offset) {
                opening_offsets.push(offset);
            }
        }

        let mut letters = Vec::new();
        for (index, &offset) in opening_offsets.iter().enumerate() {
            let start = offset + OPENING_WORD.len();
            let end = opening_offsets.get(index + 1).copied().unwrap_or(self.text.len());
            letters.push(whole.slice(start..end));
        }
        letters
    }
}

/// A borrowed part of a [`Transcript`], such as one letter in it.
#[derive(Clone, Copy)]
pub(super) struct TranscriptSlice<'a> {
    /// The characters, which are all ASCII and include no white space.
    pub text: &'a str,
    /// The gap before each character of `text`.
    gaps: &'a [Gap],
}

impl<'a> TranscriptSlice<'a> {
    /// Returns the part of this slice that lies in a range of offsets.
    pub(super) fn slice(self, range: Range<usize>) -> TranscriptSlice<'a> {
        TranscriptSlice { text: &self.text[range.clone()], gaps: &self.gaps[range] }
    }

    /// Returns the gap before the character at `offset`. The end of the text counts as a line break.
    pub(super) fn gap_before(self, offset: usize) -> Gap {
        self.gaps.get(offset).copied().unwrap_or(Gap::LineBreak)
    }

    /// Returns the words as the white space parts them.
    pub(super) fn words(self) -> impl Iterator<Item = &'a str> {
        let word_ends = (1..=self.text.len()).filter(move |&offset| self.gap_before(offset) != Gap::None);
        let mut word_start = 0;
        word_ends.map(move |word_end| {
            let word = &self.text[word_start..word_end];
            word_start = word_end;
            word
        })
    }

    /// Returns whether the characters of the opening word at `offset` really are that word, rather than
    /// prose such as "Raumschach - letter" or "Raumschach-letters".
    fn is_opening_word_at(self, offset: usize) -> bool {
        let hyphen = offset + OPENING_WORD.find('-').unwrap_or_default();
        let has_spaced_hyphen =
            self.gap_before(hyphen) == Gap::Space && self.gap_before(hyphen + 1) == Gap::Space;
        let ends_word = self.gap_before(offset + OPENING_WORD.len()) != Gap::None;
        !has_spaced_hyphen && ends_word
    }
}

/// Returns `text` with each of the `replacements`, a pattern and its substitute, made in turn.
fn replace_all(text: &str, replacements: &[(&str, &str)]) -> String {
    let mut replaced = text.to_owned();
    for (pattern, substitute) in replacements {
        replaced = replaced.replace(pattern, substitute);
    }
    replaced
}

/// Returns whether a character is one of the seven that end a line in Unicode.
fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Returns whether a character is among those with which a letter is written.
fn is_written_in_letters(character: char) -> bool {
    character.is_ascii_alphanumeric() || "%+=.,-".contains(character)
}

/// Returns a character as a letter has it, or `None` if it cannot be part of a letter.
///
/// Any dash becomes `-`. A `)` is kept, since a renumbered list may have `1)` for `1.`
fn to_letter_character(character: char) -> Option<char> {
    if is_dash(character) {
        Some('-')
    } else if is_written_in_letters(character) || character == ')' {
        Some(character)
    } else {
        None
    }
}

/// Returns a line without the name and time, or the bullet, that a chat program has put before it.
///
/// The sign that ends the name stays, and is dropped with all other signs that no letter has.
fn without_line_prefix(line: &str) -> &str {
    // A sign after the line's last real character is markup, and ends no name.
    let last_character = line.rfind(is_written_in_letters).unwrap_or(0);
    let name_end = line[..last_character].rfind(NAME_ENDINGS).unwrap_or(0);
    let line = line[name_end..].trim_start();

    if let Some(after_bullet) = line.strip_prefix(|c| is_dash(c) || c == '+')
        && let Some(after_space) = after_bullet.strip_prefix(' ')
    {
        return after_space;
    }
    line
}

/// Returns a word without the initials that quote it: `Bc2Cc2` for `AM>Bc2Cc2`, and nothing for `AM>`.
fn without_initials(word: &str) -> &str {
    match word.rsplit_once(NAME_ENDINGS) {
        Some((_initials, rest)) => rest,
        None => word,
    }
}
