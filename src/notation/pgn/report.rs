//! The faults and warnings that reading a game finds, and the messages that show them to the user.

use std::ops::Range;

use crate::notation::place::LineColumn;
use crate::rules::Game;
use crate::text::excerpt;

/// The outcome of reading one game's text.
pub(super) struct ParsedGame {
    /// As much of the game as could be read, or `None` if not even its first position could be set up.
    pub game: Option<Game>,
    pub report: PgnReport,
}

impl ParsedGame {
    /// Returns the outcome for a game whose first position could not be set up because of `fault`.
    pub(super) fn failed(fault: PgnFault) -> ParsedGame {
        let report = PgnReport { faults: vec![fault], warnings: Vec::new() };
        ParsedGame { game: None, report }
    }
}

/// The faults and warnings of one game, in the order in which they were found.
#[derive(Default)]
pub(super) struct PgnReport {
    /// The parts of the text that could not be read.
    pub faults: Vec<PgnFault>,
    /// The parts of the text that were read, but perhaps not as their writer meant them.
    pub warnings: Vec<PgnFault>,
}

/// Something that is wrong or doubtful in a part of one game's text.
#[derive(Clone, Debug)]
pub(super) struct PgnFault {
    /// The part in question, in bytes from the game's start. It is empty if no one part is to blame.
    pub span: Range<usize>,
    /// What is wrong, in words for the user.
    pub reason: String,
}

impl PgnFault {
    /// Returns a fault in the part of the game's text that `span` covers.
    pub(super) fn new(span: &Range<usize>, reason: impl ToString) -> PgnFault {
        PgnFault { span: span.clone(), reason: reason.to_string() }
    }

    /// Returns a fault of the game as a whole, for which no one part of its text is to blame.
    pub(super) fn in_whole_game(reason: impl ToString) -> PgnFault {
        PgnFault { span: 0..0, reason: reason.to_string() }
    }
}

/// A game's text with its place in a file, which is all that it takes to turn a [`PgnFault`] into a message.
pub(super) struct SourceText<'a> {
    /// What messages call the file.
    pub file_name: &'a str,
    /// The text that the spans of faults refer to.
    pub text: &'a str,
    /// The line and column of the file at which `text` begins.
    pub start: LineColumn,
}

impl SourceText<'_> {
    /// Returns the message for a fault: the file, the line, the column, the faulty text and the reason.
    ///
    /// ```text
    /// game.pgn:1:11: `δc4–c1`: Black's move 1 is illegal: the pawn does not move that way
    /// ```
    pub(super) fn describe_fault(&self, fault: &PgnFault) -> String {
        self.message(&fault.span, &fault.reason)
    }

    /// Returns the message for a warning, which is that of a fault with `warning:` before the reason.
    pub(super) fn describe_warning(&self, warning: &PgnFault) -> String {
        self.message(&warning.span, &format!("warning: {}", warning.reason))
    }

    /// Returns a message that points at `span`, or at the start of the text if `span` is empty.
    fn message(&self, span: &Range<usize>, reason: &str) -> String {
        if span.is_empty() {
            return format!("{}:{}: {reason}", self.file_name, self.start);
        }

        let line_and_column = self.start.after(&self.text[..span.start]);
        let quoted_text = excerpt(&self.text[span.clone()]);
        format!("{}:{line_and_column}: `{quoted_text}`: {reason}", self.file_name)
    }
}
