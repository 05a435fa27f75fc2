//! The annotations of a move: comments, glyphs such as `!?`, arrows and circles, and what else a PGN file
//! may say beside the move.
//!
//! PGN keeps much of this in *embedded commands* inside a comment, such as `[%clk 0:05:00]`.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::rules::Cell;

/// Everything that is written or drawn on one node of a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Notes {
    /// The text after the move, without any embedded commands.
    pub comment: String,
    /// PGN's numeric annotation glyphs (NAGs). The numbers 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub glyphs: Vec<u8>,
    /// The arrows and circles on the board.
    pub drawings: Vec<Drawing>,
    /// This program's embedded commands that mean nothing to the rules. Maps a command's name to its
    /// arguments.
    pub commands: BTreeMap<&'static str, String>,
    /// Other programs' embedded commands, each stored whole: `[%eval 0.17]`.
    pub foreign_commands: Vec<String>,
    /// The time that the player had left after the move.
    pub clock: Option<Duration>,
    /// The computer's judgement of the move, in the form that `coach::MoveReview` writes.
    pub review: Option<String>,
    /// PGN's escape lines, which are meant for other programs, from after the move. Each is stored without
    /// its `%`.
    pub escape_lines: Vec<String>,
    /// The notes that stand before the move where it opens a variation: `({Many prefer} 3. Bc4)`.
    pub preface: Option<Box<Notes>>,
}

/// An arrow on the board, or a circle if both its ends are the same cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Drawing {
    pub from: Cell,
    pub to: Cell,
    pub brush: Brush,
}

/// The colour of a [`Drawing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Brush {
    Green,
    Red,
    Blue,
    Yellow,
}

impl Notes {
    /// The name of the embedded command that holds a review.
    pub(crate) const REVIEW_COMMAND: &str = "review";

    /// Creates notes that consist of this comment only.
    pub(crate) fn from_comment(comment: impl Into<String>) -> Notes {
        Notes { comment: comment.into(), ..Notes::default() }
    }

    /// Returns the comment that stands before the move, or an empty string.
    pub(crate) fn preface_comment(&self) -> &str {
        match &self.preface {
            Some(preface) => &preface.comment,
            None => "",
        }
    }

    /// Sets the comment that stands before the move. If that leaves the preface empty, it is removed.
    pub(crate) fn set_preface_comment(&mut self, comment: String) {
        let mut preface = self.preface.take().unwrap_or_default();
        preface.comment = comment;

        let is_empty = *preface == Notes::default();
        if !is_empty {
            self.preface = Some(preface);
        }
    }

    /// Returns the comments before and after the move as one caption.
    pub(crate) fn caption(&self) -> String {
        let mut parts = vec![self.preface_comment(), &self.comment];
        parts.retain(|part| !part.is_empty());
        parts.join(" … ")
    }

    /// Returns whether nobody has written or drawn anything. The clock's reading and the computer's review
    /// do not count, since they are no person's work.
    pub(crate) fn is_unannotated(&self) -> bool {
        let automatic_notes = Notes { clock: self.clock, review: self.review.clone(), ..Notes::default() };
        *self == automatic_notes
    }

    /// Adds `drawing`, or erases it if it is there already. It replaces a drawing of another colour
    /// between the same cells.
    pub(crate) fn toggle_drawing(&mut self, drawing: Drawing) {
        let was_drawn = self.drawings.contains(&drawing);

        let has_same_cells = |other: &Drawing| other.from == drawing.from && other.to == drawing.to;
        self.drawings.retain(|other| !has_same_cells(other));
        if !was_drawn {
            self.drawings.push(drawing);
        }
    }

    /// Adds everything in `more` to these notes. If both have a clock reading or a review, the one in
    /// these notes stays. If both have the same command, the one in `more` wins.
    pub(crate) fn append(&mut self, more: Notes) {
        if !self.comment.is_empty() && !more.comment.is_empty() {
            self.comment.push(' ');
        }
        self.comment += &more.comment;

        self.glyphs.extend(more.glyphs);
        self.drawings.extend(more.drawings);
        self.commands.extend(more.commands);
        self.foreign_commands.extend(more.foreign_commands);
        self.escape_lines.extend(more.escape_lines);

        if self.clock.is_none() {
            self.clock = more.clock;
        }
        if self.review.is_none() {
            self.review = more.review;
        }
        if let Some(more_preface) = more.preface {
            let preface = self.preface.get_or_insert_default();
            preface.append(*more_preface);
        }
    }
}
