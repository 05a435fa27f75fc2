//! What a player writes and draws on a move.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::rules::Cell;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Notes {
    pub comment: String,
    /// PGN's numeric glyphs; 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub glyphs: Vec<u8>,
    pub drawings: Vec<Drawing>,
    /// Embedded commands that mean nothing to the rules: the arguments, by the command's name.
    pub commands: BTreeMap<&'static str, String>,
    /// Other programs' embedded commands, each whole: `[%eval 0.17]`.
    pub foreign_commands: Vec<String>,
    /// The time that the mover had left after the move.
    pub clock: Option<Duration>,
    /// What the computer made of the move, as `coach::MoveReview` writes it.
    pub review: Option<String>,
    /// The lines that a file has after the move for other programs, each without its `%`.
    pub escape_lines: Vec<String>,
    /// What stands before the move where it opens a variation: `({Many prefer} 3. Bc4)`.
    pub preface: Option<Box<Notes>>,
}

impl Notes {
    /// The name of the command that holds a review.
    pub(crate) const REVIEW: &str = "review";

    pub(crate) fn of_comment(comment: impl Into<String>) -> Notes {
        Notes { comment: comment.into(), ..Notes::default() }
    }

    /// Returns the comment that stands before the move, or an empty string.
    pub(crate) fn preface_comment(&self) -> &str {
        self.preface.as_ref().map_or("", |preface| &preface.comment)
    }

    pub(crate) fn set_preface_comment(&mut self, comment: String) {
        let mut preface = self.preface.take().unwrap_or_default();
        preface.comment = comment;
        if *preface != Notes::default() {
            self.preface = Some(preface);
        }
    }

    /// Returns the comments before and after the move as one caption.
    pub(crate) fn caption(&self) -> String {
        let parts = [self.preface_comment(), &self.comment];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" … ")
    }

    /// Nobody has written or drawn anything. The clock's reading and a review are nobody's work.
    pub(crate) fn is_bare(&self) -> bool {
        *self == Notes { clock: self.clock, review: self.review.clone(), ..Notes::default() }
    }

    /// Drawing the same again erases it, and another colour takes its place.
    pub(crate) fn toggle_drawing(&mut self, drawing: Drawing) {
        let erases = self.drawings.contains(&drawing);
        self.drawings.retain(|other| (other.from, other.to) != (drawing.from, drawing.to));
        self.drawings.extend((!erases).then_some(drawing));
    }

    pub(crate) fn append(&mut self, more: Notes) {
        if !self.comment.is_empty() && !more.comment.is_empty() {
            self.comment.push(' ');
        }
        self.comment += &more.comment;
        self.glyphs.extend(more.glyphs);
        self.drawings.extend(more.drawings);
        self.commands.extend(more.commands);
        self.foreign_commands.extend(more.foreign_commands);
        self.clock = self.clock.or(more.clock);
        self.review = self.review.take().or(more.review);
        self.escape_lines.extend(more.escape_lines);
        if let Some(preface) = more.preface {
            self.preface.get_or_insert_default().append(*preface);
        }
    }
}

/// An arrow, or a circle if both ends are one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Drawing {
    pub from: Cell,
    pub to: Cell,
    pub brush: Brush,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Brush {
    Green,
    Red,
    Blue,
    Yellow,
}
