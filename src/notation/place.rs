//! Saying where in a text something is wrong.

use std::fmt;

/// A line and a column, counted in characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    line: u32,
    column: u32,
}

impl Place {
    pub(super) const START: Place = Place { line: 1, column: 1 };

    /// Where one stands after reading `text` from here.
    pub(super) fn after(self, text: &str) -> Place {
        text.chars().fold(self, |Place { line, column }, c| match c {
            '\n' => Place { line: line + 1, column: 1 },
            _ => Place { line, column: column + 1 },
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}
