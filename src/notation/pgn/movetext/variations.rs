//! Opening and closing variations, and adding their nodes to the tree.
//!
//! A variation replaces the move before it: in `1. e4 e5 (1... c5) 2. Nf3`, the move `c5` is a sibling of
//! `e5`. It may also begin by repeating moves that the tree has already, as in `1. e4 (1. e4 c5) 1... e5`.
//! Then it *diverges* only at its first new move.

use std::ops::Range;

use super::MovetextReader;
use crate::notation::pgn::lexer::Token;
use crate::rules::{Game, NodeId, Notes};

/// A variation whose `(` has been read, but not yet its `)`.
pub(super) struct OpenVariation {
    /// The node from which the interrupted line goes on, once the variation is closed.
    pub resume_at: NodeId,
    /// Where the `(` stands in the text.
    pub bracket_span: Range<usize>,
    /// The notes between the `(` and the first move. They are held here until the variation diverges, and
    /// then go to its first new move.
    pub preface: Notes,
    /// Whether the variation has had a move or an event, even one that the tree had already.
    pub has_begun: bool,
    /// Whether the variation has added a node to the tree.
    has_diverged: bool,
}

impl MovetextReader<'_> {
    /// Opens a variation, and steps back to the position before the move that it replaces.
    pub(super) fn open_variation(&mut self, bracket_span: &Range<usize>) -> Result<(), String> {
        let replaced_node = self.game.current();
        let is_at_start_of_variation = self.open_variations.last().is_some_and(|outer| !outer.has_begun);
        let parent = match self.game.parent(replaced_node) {
            Some(parent) if !is_at_start_of_variation => parent,
            _ => return Err("a variation must follow the move that it replaces".into()),
        };

        self.open_variations.push(OpenVariation {
            resume_at: replaced_node,
            bracket_span: bracket_span.clone(),
            preface: Notes::default(),
            has_begun: false,
            has_diverged: false,
        });
        self.size.variation_depth = self.open_variations.len();
        self.check_size()?;

        self.game.go_to(parent);
        Ok(())
    }

    /// Closes the innermost variation, and returns to the line that it interrupted. Fails in the main line.
    pub(super) fn close_variation(&mut self) -> Result<(), String> {
        let Some(variation) = self.open_variations.pop() else {
            return Err("this closes no variation".into());
        };
        self.game.go_to(variation.resume_at);

        // A variation without a new move still has its preface, which goes to the move before the variation.
        self.add_notes(variation.preface);
        Ok(())
    }

    /// Skips the rest of the innermost variation after a fault at `faulty_token`, and closes the variation.
    ///
    /// Returns whether reading can go on. It cannot after a fault in the main line, or if the
    /// text ends first.
    pub(super) fn abandon_variation(&mut self, faulty_token: Token) -> bool {
        if !self.is_in_variation() {
            return false;
        }

        // A `(` that was refused has opened no variation, but its `)` must be skipped too.
        let mut unclosed_brackets: usize = if faulty_token == Token::OpenBracket { 2 } else { 1 };
        while unclosed_brackets > 0 {
            match self.lexer.next_token() {
                Some(Token::OpenBracket) => unclosed_brackets += 1,
                Some(Token::CloseBracket) => unclosed_brackets -= 1,
                Some(_) => {}
                None => return false,
            }
        }
        self.close_variation().is_ok()
    }

    /// Advances the current line by one move or event, and keeps track of where a variation diverges.
    ///
    /// `apply` makes that move or event in the game, and returns its node or `None` if the game refuses it.
    /// The same is returned from here.
    pub(super) fn advance_line(&mut self, apply: impl FnOnce(&mut Game) -> Option<NodeId>) -> Option<NodeId> {
        let newest_node_before = self.game.newest_node();
        let node = apply(self.game)?;

        let Some(variation) = self.open_variations.last_mut() else { return Some(node) };
        variation.has_begun = true;

        // Nodes are numbered in the order in which they are made.
        let is_new_node = node > newest_node_before;

        if variation.has_diverged {
            // The node continues its line, so it belongs first among its siblings. An inner variation that
            // repeats the previous move may have taken that place.
            self.game.make_first_child(node);
        } else if is_new_node {
            variation.has_diverged = true;
            let preface = std::mem::take(&mut variation.preface);
            if preface != Notes::default() {
                self.add_notes(Notes { preface: Some(Box::new(preface)), ..Notes::default() });
            }
        }
        Some(node)
    }
}
