//! Filling the lines of a game's moves to PGN's width.

/// PGN's export format wants fewer than 80 characters in a line.
const LONGEST_LINE: usize = 79;

/// Text that is broken into lines between its words. A comment is one word, since a line break would
/// become a part of what it says. So one that is too long has its lines to itself.
#[derive(Default)]
pub(super) struct Lines {
    text: String,
    /// The characters in the last line.
    column: usize,
    /// A variation has been opened, and its bracket goes with the next word.
    owes_bracket: bool,
}

impl Lines {
    pub(super) fn word(&mut self, word: &str) {
        if std::mem::take(&mut self.owes_bracket) {
            self.push(" ", &format!("({word}"));
        } else {
            self.push(" ", word);
        }
    }

    pub(super) fn open_variation(&mut self) {
        self.owes_bracket = true;
    }

    pub(super) fn close_variation(&mut self) {
        self.push("", ")");
    }

    /// Adds a line that starts with `%`.
    pub(super) fn escape_line(&mut self, line: &str) {
        if self.owes_bracket {
            self.word("");
        }
        self.end_line();
        self.text += &format!("%{line}\n");
    }

    pub(super) fn finish(mut self) -> String {
        self.end_line();
        self.text
    }

    fn end_line(&mut self) {
        if self.column > 0 {
            self.text.push('\n');
            self.column = 0;
        }
    }

    fn push(&mut self, separator: &str, word: &str) {
        let first_line = word.split('\n').next().unwrap_or(word);
        if self.column + separator.len() + first_line.chars().count() > LONGEST_LINE {
            self.end_line();
        }
        if self.column > 0 {
            self.text += separator;
            self.column += separator.len();
        }
        self.text += word;
        match word.rsplit_once('\n') {
            Some((_, last_line)) => self.column = last_line.chars().count(),
            None => self.column += word.chars().count(),
        }
    }
}
