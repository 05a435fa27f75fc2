//! A line and a column in a text, with which an error message says where the fault is.

use std::fmt;

/// A place in a text. It is displayed as `line:column`, such as `3:14`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LineColumn {
    /// The line, counted from 1.
    line: u32,
    /// The column, counted from 1 in characters rather than in bytes.
    column: u32,
}

impl LineColumn {
    /// The place of a text's first character.
    pub(super) const START: LineColumn = LineColumn { line: 1, column: 1 };

    /// Returns the place just after `text`, given that `text` starts at this place.
    pub(super) fn after(self, text: &str) -> LineColumn {
        let mut place = self;
        for character in text.chars() {
            if character == '\n' {
                place.line += 1;
                place.column = 1;
            } else {
                place.column += 1;
            }
        }
        place
    }
}

impl fmt::Display for LineColumn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}
