//! Breaking text into paragraphs and lines. Nothing is ever left out, and the cost is linear.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthChar;

/// The lengths at which programs and editors break the lines of a file.
const FILE_WIDTHS: RangeInclusive<usize> = 60..=100;
const SENTENCE_ENDS: [char; 9] = ['.', '!', '?', ':', '…', '"', '”', '。', ')'];
const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];
/// Chinese and Japanese may break between any two characters, but not before or after these.
const NEVER_STARTS_A_LINE: &str = "、。，．：；！？）］｝」』】〉》ー々・…,.:;!?)]}”’";
const NEVER_ENDS_A_LINE: &str = "（［｛「『【〈《([{“‘";

/// Breaks a text into lines of at most `width` columns, keeping its paragraphs.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    wrapped_by(text, width as f32, columns)
}

/// Breaks a text into lines of at most `width` columns, as one paragraph.
pub(crate) fn wrapped_whole(text: &str, width: usize) -> Vec<String> {
    paragraph_lines(text, width as f32, &columns)
}

/// Breaks a text into lines whose characters' widths add up to at most `room`, keeping its paragraphs.
pub(crate) fn wrapped_by(text: &str, room: f32, width_of: impl Fn(char) -> f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in paragraphs(text) {
        if paragraph.is_empty() {
            lines.push(paragraph);
        } else {
            lines.extend(paragraph_lines(&paragraph, room, &width_of));
        }
    }
    lines
}

/// Returns a text's paragraphs, with one empty string wherever blank lines part two of them.
/// Each line is a paragraph, unless the lines were only broken to fit a file.
pub(crate) fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.trim().split(['\n', '\u{2028}', '\u{2029}']).map(str::trim).collect();
    let joins_lines = is_broken_to_fit(&lines);
    let mut paragraphs: Vec<String> = Vec::new();
    for line in lines {
        let open = paragraphs.last_mut().filter(|last| !last.is_empty());
        match open {
            None if line.is_empty() => {}
            Some(open) if joins_lines && !line.is_empty() => {
                open.push(' ');
                open.push_str(line);
            }
            _ => paragraphs.push(line.into()),
        }
    }
    paragraphs
}

/// Whether no line is wider than a file's, and some full line stops in the middle of a sentence.
fn is_broken_to_fit(lines: &[&str]) -> bool {
    let length = |line: &str| line.chars().count();
    let runs_on = |pair: &[&str]| {
        FILE_WIDTHS.contains(&length(pair[0])) && !pair[0].ends_with(SENTENCE_ENDS) && !pair[1].is_empty()
    };
    lines.iter().all(|line| length(line) <= *FILE_WIDTHS.end()) && lines.windows(2).any(runs_on)
}

fn columns(c: char) -> f32 {
    c.width().unwrap_or(1) as f32
}

fn paragraph_lines(text: &str, room: f32, width_of: &impl Fn(char) -> f32) -> Vec<String> {
    let mut filler = LineFiller { room, width_of, lines: Vec::new(), used: 0.0 };
    for word in text.split(|c: char| c.is_whitespace() && !NO_BREAK_SPACES.contains(&c)) {
        let mut space = " ";
        for run in unbreakable_runs(word) {
            filler.add(space, run);
            space = "";
        }
    }
    filler.lines
}

/// Cuts a word at each place where a line may break, which is only beside wide characters.
fn unbreakable_runs(word: &str) -> Vec<&str> {
    let may_break = |left: char, right: char| {
        (left.width() == Some(2) || right.width() == Some(2))
            && left.width() != Some(0)
            && right.width() != Some(0)
            && !NEVER_ENDS_A_LINE.contains(left)
            && !NEVER_STARTS_A_LINE.contains(right)
    };
    let mut runs = Vec::new();
    let mut start = 0;
    for (left, (at, right)) in word.chars().zip(word.char_indices().skip(1)) {
        if may_break(left, right) {
            runs.push(&word[start..at]);
            start = at;
        }
    }
    if start < word.len() {
        runs.push(&word[start..]);
    }
    runs
}

struct LineFiller<'a, F> {
    room: f32,
    width_of: &'a F,
    lines: Vec<String>,
    /// The width of the last line.
    used: f32,
}

impl<F: Fn(char) -> f32> LineFiller<'_, F> {
    /// Adds a run to the last line after `space`, or else starts a line with it.
    fn add(&mut self, space: &str, run: &str) {
        let width: f32 = space.chars().chain(run.chars()).map(self.width_of).sum();
        match self.lines.last_mut() {
            Some(line) if self.used + width <= self.room => {
                line.push_str(space);
                line.push_str(run);
                self.used += width;
            }
            _ => self.start_line(run),
        }
    }

    /// A run that is wider than a line goes on in the next. An accent stays with its letter.
    fn start_line(&mut self, run: &str) {
        let mut line = String::new();
        self.used = 0.0;
        for c in run.chars() {
            let width = (self.width_of)(c);
            if width > 0.0 && self.used + width > self.room && !line.is_empty() {
                self.lines.push(std::mem::take(&mut line));
                self.used = 0.0;
            }
            line.push(c);
            self.used += width;
        }
        self.lines.push(line);
    }
}

#[cfg(test)]
mod tests {
    use super::{paragraphs, wrapped, wrapped_whole};

    #[test]
    fn lines_break_between_words_and_within_a_word_that_is_too_long() {
        assert_eq!(wrapped("one two  three", 7), ["one two", "three"]);
        assert_eq!(wrapped("a abcdefghij b", 4), ["a", "abcd", "efgh", "ij b"]);
        assert_eq!(wrapped("e\u{301}e\u{301}e\u{301}", 2), ["e\u{301}e\u{301}", "e\u{301}"]);
        assert_eq!(wrapped("so 1.\u{a0}e4", 6), ["so", "1.\u{a0}e4"]);
        assert_eq!(wrapped("ab", 0), ["a", "b"]);
        assert!(wrapped(" \n ", 10).is_empty());
    }

    #[test]
    fn wide_characters_count_twice_and_a_full_stop_never_starts_a_line() {
        assert_eq!(wrapped("白の勝ち。黒は", 8), ["白の勝", "ち。黒は"]);
    }

    #[test]
    fn paragraphs_are_kept() {
        assert_eq!(wrapped("One.\nTwo.\n\n\n Three four.\n", 6), ["One.", "Two.", "", "Three", "four."]);
        assert_eq!(wrapped_whole("One.\n\nTwo.", 20), ["One. Two."]);
    }

    #[test]
    fn lines_that_were_broken_to_fit_a_file_are_joined() {
        let full_line = "word ".repeat(15);
        let text = format!("It is a\n{full_line}\nand ends.\n\nNext.");
        assert_eq!(paragraphs(&text), [&format!("It is a {full_line}and ends."), "", "Next."]);
    }

    #[test]
    fn a_long_text_is_kept_whole() {
        let text = "unicorn ".repeat(20_000);
        assert_eq!(wrapped(&text, 34).join(" "), text.trim());
    }
}
