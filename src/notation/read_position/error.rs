//! The error for a text that is no playable position.

use std::fmt;
use std::ops::Range;

use crate::notation::place::LineColumn;
use crate::text::excerpt;

/// Why a text is no playable position. It is shown with the line and column, where there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionError {
    /// The part that could not be read: its range of bytes, its line and column, and an excerpt of it.
    /// This is `None` if the fault lies in the position as a whole.
    pub(in crate::notation) faulty_part: Option<(Range<usize>, LineColumn, String)>,
    /// What is wrong, in words for the user.
    pub(in crate::notation) reason: String,
}

impl PositionError {
    /// Creates an error that points at no particular part of the text.
    pub(in crate::notation) fn in_whole_text(reason: String) -> PositionError {
        PositionError { faulty_part: None, reason }
    }

    /// Creates an error that points at `part`, which must be a slice of `text`.
    pub(in crate::notation) fn in_part(text: &str, part: &str, reason: String) -> PositionError {
        // Since the part lies within the text, the distance between their addresses is its offset.
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        let bytes = start..start + part.len();
        let line_and_column = LineColumn::START.after(&text[..start]);
        PositionError { faulty_part: Some((bytes, line_and_column, excerpt(part))), reason }
    }
}

impl fmt::Display for PositionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((_, line_and_column, part)) = &self.faulty_part {
            write!(f, "{line_and_column}: `{part}`: ")?;
        }
        f.write_str(&self.reason)
    }
}

impl std::error::Error for PositionError {}
