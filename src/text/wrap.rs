//! Breaking text into paragraphs and lines.
//!
//! Lines are filled greedily: each takes as many words as fit. Chinese and Japanese have no spaces, and may
//! break between almost any two characters, so the unit that is placed is an unbreakable *fragment* of a
//! word. A fragment that is wider than a whole line is cut. No text is ever left out, and the cost is linear
//! in its length.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthChar;

/// The line lengths, in characters, at which programs and editors usually break the text in a file.
const HARD_WRAP_LENGTHS: RangeInclusive<usize> = 60..=100;

/// The characters with which a sentence may end.
const SENTENCE_ENDS: [char; 9] = ['.', '!', '?', ':', '…', '"', '”', '。', ')'];

/// The newline, and Unicode's line separator and paragraph separator.
const LINE_BREAKS: [char; 3] = ['\n', '\u{2028}', '\u{2029}'];

/// The spaces at which a line must not break: the no-break space, the figure space and the narrow no-break
/// space.
const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

/// The characters before which Chinese and Japanese text must not break.
const NEVER_STARTS_A_LINE: &str = "、。，．：；！？）］｝」』】〉》ー々・…,.:;!?)]}”’";

/// The characters after which Chinese and Japanese text must not break.
const NEVER_ENDS_A_LINE: &str = "（［｛「『【〈《([{“‘";

/// Breaks a text into lines of at most `max_columns` terminal columns, keeping its paragraphs.
pub(crate) fn wrap_to_columns(text: &str, max_columns: usize) -> Vec<String> {
    wrap_to_width(text, max_columns as f32, width_in_columns)
}

/// Breaks a text into lines of at most `max_columns` terminal columns, treating its own line breaks as
/// spaces.
pub(crate) fn wrap_as_one_paragraph(text: &str, max_columns: usize) -> Vec<String> {
    wrap_paragraph(text, max_columns as f32, &width_in_columns)
}

/// Breaks a text into lines of at most `max_width`, keeping its paragraphs.
///
/// `character_width` measures a character, in the same unit as `max_width`.
pub(crate) fn wrap_to_width(
    text: &str,
    max_width: f32,
    character_width: impl Fn(char) -> f32,
) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in paragraphs(text) {
        if paragraph.is_empty() {
            lines.push(String::new());
        } else {
            lines.extend(wrap_paragraph(&paragraph, max_width, &character_width));
        }
    }
    lines
}

/// Returns a text's paragraphs, with one empty string wherever blank lines separate two of them.
///
/// Each line counts as a paragraph. But if the lines were only broken to fit the width of a file, they are
/// joined again, and only a blank line ends a paragraph.
pub(crate) fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.trim().split(LINE_BREAKS).map(str::trim).collect();
    let should_join_lines = is_hard_wrapped(&lines);

    let mut paragraphs: Vec<String> = Vec::new();
    for line in lines {
        // There is no current paragraph at the start of the text, or after a blank line.
        let current_paragraph = paragraphs.last_mut().filter(|last| !last.is_empty());

        if line.is_empty() {
            if current_paragraph.is_some() {
                paragraphs.push(String::new());
            }
        } else if should_join_lines && let Some(paragraph) = current_paragraph {
            paragraph.push(' ');
            paragraph.push_str(line);
        } else {
            paragraphs.push(line.into());
        }
    }
    paragraphs
}

/// Whether the lines seem to have been broken only to fit the width of a file: none is longer than is usual
/// for that, and at least one full line stops in the middle of a sentence.
fn is_hard_wrapped(lines: &[&str]) -> bool {
    let max_length = *HARD_WRAP_LENGTHS.end();
    if lines.iter().any(|line| line.chars().count() > max_length) {
        return false;
    }
    lines.windows(2).any(|pair| is_broken_mid_sentence(pair[0], pair[1]))
}

/// Whether `line` is a full line whose sentence goes on in `next_line`.
fn is_broken_mid_sentence(line: &str, next_line: &str) -> bool {
    let is_full = HARD_WRAP_LENGTHS.contains(&line.chars().count());
    is_full && !line.ends_with(SENTENCE_ENDS) && !next_line.is_empty()
}

/// Returns how many columns a character takes in a terminal. A control character counts as one.
fn width_in_columns(character: char) -> f32 {
    character.width().unwrap_or(1) as f32
}

/// Breaks one paragraph into lines of at most `max_width`.
fn wrap_paragraph(text: &str, max_width: f32, character_width: &impl Fn(char) -> f32) -> Vec<String> {
    let mut filler = LineFiller { max_width, character_width, lines: Vec::new(), last_line_width: 0.0 };
    for word in text.split(is_breaking_space) {
        for (index, fragment) in unbreakable_fragments(word).into_iter().enumerate() {
            // A space goes before each word, but not between the fragments of one word.
            let separator = if index == 0 { " " } else { "" };
            filler.add(separator, fragment);
        }
    }
    filler.lines
}

/// Whether a character is white space at which a line may break.
fn is_breaking_space(character: char) -> bool {
    character.is_whitespace() && !NO_BREAK_SPACES.contains(&character)
}

/// Cuts a word at each place where a line may break. A word without wide characters stays in one piece.
fn unbreakable_fragments(word: &str) -> Vec<&str> {
    let mut fragments = Vec::new();
    let mut fragment_start = 0;
    let mut previous_character = None;
    for (offset, character) in word.char_indices() {
        if let Some(previous) = previous_character
            && may_break_between(previous, character)
        {
            fragments.push(&word[fragment_start..offset]);
            fragment_start = offset;
        }
        previous_character = Some(character);
    }

    if fragment_start < word.len() {
        fragments.push(&word[fragment_start..]);
    }
    fragments
}

/// Whether a line may break between two neighbouring characters of a word.
fn may_break_between(left: char, right: char) -> bool {
    (is_wide(left) || is_wide(right))
        && !is_zero_width(left)
        && !is_zero_width(right)
        && !NEVER_ENDS_A_LINE.contains(left)
        && !NEVER_STARTS_A_LINE.contains(right)
}

/// Whether a character takes two columns, as those of Chinese and Japanese do.
fn is_wide(character: char) -> bool {
    character.width() == Some(2)
}

/// Whether a character takes no column of its own, like a combining accent or a joiner.
fn is_zero_width(character: char) -> bool {
    character.width() == Some(0)
}

/// The lines of a paragraph, while fragments are being added to them.
struct LineFiller<'a, F> {
    /// The greatest width that a line may have.
    max_width: f32,
    /// Measures a character, in the unit of `max_width`.
    character_width: &'a F,
    /// The lines so far. Only the last can still grow.
    lines: Vec<String>,
    last_line_width: f32,
}

impl<F: Fn(char) -> f32> LineFiller<'_, F> {
    /// Adds `separator` and `fragment` to the last line if they fit, or else starts a line with the fragment
    /// alone.
    fn add(&mut self, separator: &str, fragment: &str) {
        let added_characters = separator.chars().chain(fragment.chars());
        let added_width: f32 = added_characters.map(self.character_width).sum();
        let fits = self.last_line_width + added_width <= self.max_width;

        if fits && let Some(line) = self.lines.last_mut() {
            line.push_str(separator);
            line.push_str(fragment);
            self.last_line_width += added_width;
        } else {
            self.start_line(fragment);
        }
    }

    /// Starts a new line with `fragment`. If the fragment is wider than a line, it goes on in further lines.
    fn start_line(&mut self, fragment: &str) {
        let mut line = String::new();
        let mut line_width = 0.0;
        for character in fragment.chars() {
            let width = (self.character_width)(character);

            // An accent has no width, so it stays with its letter. A line always takes at least one
            // character.
            let overflows = width > 0.0 && line_width + width > self.max_width;
            if overflows && !line.is_empty() {
                self.lines.push(line);
                line = String::new();
                line_width = 0.0;
            }
            line.push(character);
            line_width += width;
        }

        self.lines.push(line);
        self.last_line_width = line_width;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_within_a_word_that_is_too_long() {
        assert_eq!(wrap_to_columns("one two  three", 7), ["one two", "three"]);
        assert_eq!(wrap_to_columns("a abcdefghij b", 4), ["a", "abcd", "efgh", "ij b"]);

        // U+0301 is a combining accent, which takes no column.
        assert_eq!(wrap_to_columns("e\u{301}e\u{301}e\u{301}", 2), ["e\u{301}e\u{301}", "e\u{301}"]);
        // U+00A0 is the no-break space.
        assert_eq!(wrap_to_columns("so 1.\u{a0}e4", 6), ["so", "1.\u{a0}e4"]);

        assert_eq!(wrap_to_columns("ab", 0), ["a", "b"]);
        assert!(wrap_to_columns(" \n ", 10).is_empty());
    }

    #[test]
    fn wide_characters_count_twice_and_a_full_stop_never_starts_a_line() {
        // "ち" would fit on the first line, but the full stop that follows it would not.
        assert_eq!(wrap_to_columns("白の勝ち。黒は", 8), ["白の勝", "ち。黒は"]);
    }

    #[test]
    fn paragraphs_are_kept() {
        assert_eq!(
            wrap_to_columns("One.\nTwo.\n\n\n Three four.\n", 6),
            ["One.", "Two.", "", "Three", "four."]
        );
        assert_eq!(wrap_as_one_paragraph("One.\n\nTwo.", 20), ["One. Two."]);
    }

    #[test]
    fn lines_that_were_broken_to_fit_a_file_are_joined() {
        let full_line = "word ".repeat(15);
        let text = format!("It is a\n{full_line}\nand ends.\n\nNext.");

        let joined = format!("It is a {full_line}and ends.");
        assert_eq!(paragraphs(&text), [joined.as_str(), "", "Next."]);
    }

    #[test]
    fn a_long_text_is_kept_whole() {
        let text = "unicorn ".repeat(20_000);
        let lines = wrap_to_columns(&text, 34);
        assert_eq!(lines.join(" "), text.trim());
    }
}
