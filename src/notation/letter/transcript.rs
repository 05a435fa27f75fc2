//! Clearing a text of what mail and chat programs add to a letter: quoting, markup and unseen characters.

use std::ops::Range;

use super::OPENING;
use crate::notation::names::is_dash;

/// HTML that is left over from a mail or a web page, with what it stands for.
const HTML: [(&str, &str); 9] = [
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

/// The escapes of quoted-printable that a letter gets in the source of a mail.
const QUOTED_PRINTABLE: [(&str, &str); 4] = [("=\r\n", ""), ("=\n", ""), ("=20", " "), ("=3D", "=")];

/// The signs that end a quoted person's name: `AM>`, `Anna|`, `Anna:`, `[Anna]`.
const AFTER_A_NAME: [char; 5] = ['>', '|', ':', ']', '»'];

/// How the lines of a letter may have been quoted. Only the checksum can tell which is right.
#[derive(Clone, Copy)]
enum Quoting {
    /// With signs alone, or not at all.
    Signs,
    /// With initials such as `AM>`, which rewrapping may have moved into the lines.
    Initials,
    /// With any words at the start of each line, such as `[19:15] Anna Müller:`.
    LinePrefix,
}

/// The white space before a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Space,
    LineBreak,
}

/// The characters of a text that a letter can hold, with the white space kept apart from them.
#[derive(Default, PartialEq)]
pub(super) struct Transcript {
    /// ASCII without white space.
    text: String,
    /// The gap before each character of `text`.
    gaps: Vec<Gap>,
}

/// A stretch of a [`Transcript`].
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    pub text: &'a str,
    gaps: &'a [Gap],
}

/// Returns a transcript for each way in which the text may have been quoted, without repeats.
pub(super) fn transcripts(text: &str) -> Vec<Transcript> {
    let mut sources = vec![replaced(text, &HTML)];
    if text.contains("=3D") {
        sources.push(replaced(&replaced(text, &QUOTED_PRINTABLE), &HTML));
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

fn replaced(text: &str, replacements: &[(&str, &str)]) -> String {
    replacements.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new))
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Returns the character as a letter has it, or None if no letter has it. A renumbered list may have `)`.
fn letter_character(c: char) -> Option<char> {
    if is_dash(c) {
        Some('-')
    } else if c.is_ascii_alphanumeric() || "%+=.,)".contains(c) {
        Some(c)
    } else {
        None
    }
}

/// Drops the name, time and bullet that open a line.
fn without_prefix(line: &str) -> &str {
    let last_word = line.rfind(|c: char| c.is_ascii_alphanumeric() || "%+=.,-".contains(c)).unwrap_or(0);
    let name_end = line[..last_word].rfind(AFTER_A_NAME).unwrap_or(0);
    let line = line[name_end..].trim_start();
    let after_bullet = line.strip_prefix(|c| is_dash(c) || c == '+').and_then(|rest| rest.strip_prefix(' '));
    after_bullet.unwrap_or(line)
}

fn without_initials(word: &str) -> &str {
    word.rsplit(AFTER_A_NAME).next().unwrap_or(word)
}

impl Transcript {
    fn new(text: &str, quoting: Quoting) -> Transcript {
        let mut transcript = Transcript::default();
        for line in text.split(is_line_break) {
            let line = if let Quoting::LinePrefix = quoting { without_prefix(line) } else { line };
            let mut gap = Gap::LineBreak;
            for word in line.split_whitespace() {
                let word = if let Quoting::Initials = quoting { without_initials(word) } else { word };
                for c in word.replace('…', "...").chars().filter_map(letter_character) {
                    transcript.text.push(c);
                    transcript.gaps.push(gap);
                    gap = Gap::None;
                }
                gap = gap.max(Gap::Space);
            }
        }
        transcript
    }

    /// Returns what follows each opening word, up to the next.
    pub(super) fn letters(&self) -> Vec<Stretch<'_>> {
        let whole = Stretch { text: &self.text, gaps: &self.gaps };
        let matches = self.text.match_indices(OPENING).map(|(start, _)| start);
        let starts: Vec<_> = matches.filter(|&start| whole.is_opening_at(start)).collect();
        let ends = starts.iter().skip(1).copied().chain([self.text.len()]);
        starts.iter().zip(ends).map(|(start, end)| whole.part(start + OPENING.len()..end)).collect()
    }
}

impl<'a> Stretch<'a> {
    pub(super) fn part(self, range: Range<usize>) -> Stretch<'a> {
        Stretch { text: &self.text[range.clone()], gaps: &self.gaps[range] }
    }

    /// The end of the text counts as a line break.
    pub(super) fn gap_before(self, index: usize) -> Gap {
        self.gaps.get(index).copied().unwrap_or(Gap::LineBreak)
    }

    /// Returns the words as the white space parts them.
    pub(super) fn words(self) -> impl Iterator<Item = &'a str> {
        let ends = (1..=self.text.len()).filter(move |&index| self.gap_before(index) != Gap::None);
        let mut start = 0;
        ends.map(move |end| &self.text[std::mem::replace(&mut start, end)..end])
    }

    /// Tells the opening word from prose such as "Raumschach - letter" or "Raumschach-letters".
    fn is_opening_at(self, start: usize) -> bool {
        let hyphen = start + OPENING.find('-').unwrap_or_default();
        let is_spaced = self.gap_before(hyphen) == Gap::Space && self.gap_before(hyphen + 1) == Gap::Space;
        !is_spaced && self.gap_before(start + OPENING.len()) != Gap::None
    }
}
