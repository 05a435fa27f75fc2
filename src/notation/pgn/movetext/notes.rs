//! Attaching comments, commands, glyphs and `%` lines to the moves that they are about.

use std::ops::Range;

use super::MovetextReader;
use crate::notation::pgn::comment::{self, CommentPart, merge_notes};
use crate::rules::{NodeId, Notes};

impl MovetextReader<'_> {
    /// Acts on each part of a comment. `text` is its contents, and `span` covers its `;` or its braces too.
    pub(super) fn read_comment(&mut self, text: &str, span: &Range<usize>) -> Result<(), String> {
        if self.text_in(span).starts_with(';') {
            self.warn_if_comment_hides_moves(text, span);
        }

        for part in comment::read_comment(&self.game.variant().board, text)? {
            self.apply_comment_part(part)?;
        }
        Ok(())
    }

    /// Adds one part of a comment to the current move's notes, or carries it out if it affects the game.
    fn apply_comment_part(&mut self, part: CommentPart) -> Result<(), String> {
        let mut notes = Notes::default();
        match part {
            CommentPart::Text(words) => notes.comment = words,
            CommentPart::Drawings(drawings) => notes.drawings = drawings,
            CommentPart::Review(review) => notes.review = Some(review),
            CommentPart::Camera(viewpoint) => notes.set_camera(Some(viewpoint)),
            CommentPart::Clock(time_left) => notes.clock = Some(time_left),
            CommentPart::ForeignCommand(command) => notes.foreign_commands.push(command),
            CommentPart::AnalysisFollows => {
                self.start_analysis();
                return Ok(());
            }
            CommentPart::Event(event) => {
                self.size.events += 1;
                self.check_size()?;
                return self.apply_event(event);
            }
        }
        self.add_notes(notes);
        Ok(())
    }

    /// Ends the main line at the cursor, for an `[%analysis]` command. Only the first in the
    /// main line counts.
    fn start_analysis(&mut self) {
        if !self.is_in_variation() && self.analysis_start.is_none() {
            self.analysis_start = Some(self.game.current());
        }
    }

    /// Adds glyphs, by their numbers in PGN, to the current move.
    pub(super) fn add_glyphs(&mut self, glyphs: Vec<u8>) {
        self.add_notes(Notes { glyphs, ..Notes::default() });
    }

    /// Adds a line for other programs, without its `%`, to the current move.
    pub(super) fn add_escape_line(&mut self, line: &str) {
        self.add_notes(Notes { escape_lines: vec![line.into()], ..Notes::default() });
    }

    /// Adds notes to the current move or, before a variation's first move, to that variation's preface.
    pub(super) fn add_notes(&mut self, mut new_notes: Notes) {
        if let Some(variation) = self.open_variations.last_mut()
            && !variation.has_begun
        {
            merge_notes(&mut variation.preface, new_notes);
            return;
        }

        let node = self.node_for_notes();

        // `insert` returns false for a drawing that the node has already, so that one is dropped.
        new_notes.drawings.retain(|&drawing| self.seen_drawings.insert((node, drawing)));

        merge_notes(self.game.notes_mut(node), new_notes);
        self.size.count_annotations(self.game.notes(node));
    }

    /// Returns the node that notes at this point of the text are about.
    ///
    /// That is the cursor, except that a comment after the result, as in `Qh5 1-0 {Wins}`, is about
    /// the last move.
    fn node_for_notes(&self) -> NodeId {
        let cursor = self.game.current();
        if self.result_node == Some(cursor) {
            return self.game.parent(cursor).unwrap_or(cursor);
        }
        cursor
    }
}
