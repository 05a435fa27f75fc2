//! Filling the lines of a game's movetext to PGN's width.

/// The most characters in a line. PGN's export format asks for fewer than 80.
const MAX_LINE_CHARS: usize = 79;

/// Text that grows word by word, with a line break wherever the next word would not fit.
///
/// A whole comment is pushed as one word, since a line break would become a part of what it says. So a
/// comment that is too long has its lines to itself.
#[derive(Default)]
pub(super) struct LineFiller {
    text: String,
    /// The number of characters in the last line.
    column: usize,
    /// Whether a variation has been opened whose `(` is still to be written, together with the next word.
    is_bracket_pending: bool,
}

impl LineFiller {
    /// Adds a word, after a space or on a new line.
    pub(super) fn push_word(&mut self, word: &str) {
        if self.is_bracket_pending {
            self.is_bracket_pending = false;
            self.push_after(" ", &format!("({word}"));
        } else {
            self.push_after(" ", word);
        }
    }

    /// Opens a variation. The bracket is held back, so that no line break parts it from the next word.
    pub(super) fn open_variation(&mut self) {
        self.is_bracket_pending = true;
    }

    /// Adds the bracket that closes a variation, with no space before it.
    pub(super) fn close_variation(&mut self) {
        self.push_after("", ")");
    }

    /// Adds a line of its own for other programs, with `%` in its first column.
    pub(super) fn push_escape_line(&mut self, line: &str) {
        // The line belongs inside the variation, so the bracket cannot wait for a word.
        if self.is_bracket_pending {
            self.is_bracket_pending = false;
            self.push_after(" ", "(");
        }
        self.end_line();
        self.text += &format!("%{line}\n");
    }

    /// Ends the last line, and returns the whole text.
    pub(super) fn finish(mut self) -> String {
        self.end_line();
        self.text
    }

    /// Adds `word` after `separator` or, if the two would not fit, at the start of a new line.
    ///
    /// The word may have line breaks of its own.
    fn push_after(&mut self, separator: &str, word: &str) {
        let first_line_of_word = word.split('\n').next().unwrap_or(word);
        let column_after_word = self.column + separator.len() + first_line_of_word.chars().count();
        if column_after_word > MAX_LINE_CHARS {
            self.end_line();
        }

        if self.column > 0 {
            self.text += separator;
            self.column += separator.len();
        }

        self.text += word;
        match word.rsplit_once('\n') {
            Some((_earlier_lines, last_line)) => self.column = last_line.chars().count(),
            None => self.column += word.chars().count(),
        }
    }

    /// Starts a new line, unless the current one is empty.
    fn end_line(&mut self) {
        if self.column > 0 {
            self.text.push('\n');
            self.column = 0;
        }
    }
}
