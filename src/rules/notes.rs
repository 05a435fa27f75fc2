//! What a player writes and draws on a move.

use super::Cell;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub comment: String,
    /// PGN's numeric glyphs; 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub glyphs: Vec<u8>,
    pub drawings: Vec<Drawing>,
}

impl Notes {
    pub(crate) fn append(&mut self, more: Notes) {
        if !self.comment.is_empty() && !more.comment.is_empty() {
            self.comment.push(' ');
        }
        self.comment += &more.comment;
        self.glyphs.extend(more.glyphs);
        self.drawings.extend(more.drawings);
    }
}

/// An arrow, or a circle if both ends are one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Drawing {
    pub from: Cell,
    pub to: Cell,
    pub brush: Brush,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brush {
    Green,
    Red,
    Blue,
    Yellow,
}
