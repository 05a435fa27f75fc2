//! The most that a game file may hold.
//!
//! The reader refuses anything larger, so nothing may write more. The checks here let an edit be refused
//! before it makes a game that could be saved but not opened again.

use super::write::ChildGroups;
use crate::rules::{Action, Game, NodeId, Notes};

/// The bytes in a megabyte, as messages count them.
pub(super) const BYTES_PER_MEGABYTE: usize = 1024 * 1024;

/// The most bytes in a file.
pub(super) const MAX_FILE_BYTES: usize = 64 * BYTES_PER_MEGABYTE;

/// The most games in a file.
pub(super) const MAX_GAMES: usize = 1_000_000;

/// The most tags in a game, besides one of each that the program itself may add.
pub(super) const MAX_TAGS: usize = 1000;

/// The most moves in a game, with those of its variations.
const MAX_MOVES: usize = 100_000;

/// The most events in a game, such as resignations and agreed draws. They are counted apart from the moves,
/// so that the longest game can still be resigned.
const MAX_EVENTS: usize = 100_000;

/// The most variations that may be nested within each other.
const MAX_VARIATION_DEPTH: usize = 200;

/// The most arrows, circles and glyphs on one move. All of them are drawn or printed whenever it is shown.
const MAX_ANNOTATIONS: usize = 1000;

/// The most characters that an edit may bring a comment to. A longer comment in a file is read
/// and saved whole.
pub(crate) const MAX_COMMENT_CHARS: usize = 50_000;

/// The limit that a game exceeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TooLarge {
    #[error("a game may have at most {MAX_MOVES} moves")]
    Moves,
    #[error("a game may have at most {MAX_EVENTS} resignations and draws in its variations")]
    Events,
    #[error("variations may be nested at most {MAX_VARIATION_DEPTH} deep")]
    Depth,
    #[error("a move may have at most {MAX_ANNOTATIONS} arrows, circles and glyphs")]
    Annotations,
    #[error("a comment may have at most {MAX_COMMENT_CHARS} characters")]
    Comment,
}

/// Checks that a game's tree, once written, would be small enough to be read again.
pub(crate) fn check_limits(game: &Game) -> Result<(), TooLarge> {
    let main_line_end = game.main_line_end();
    let mut size = TreeSize::default();

    let mut pending = vec![PendingNode { node: Game::ROOT, depth: 0 }];
    while let Some(PendingNode { node, depth }) = pending.pop() {
        size.count_action(game.action(node));
        size.count_annotations(game.notes(node));
        size.variation_depth = size.variation_depth.max(depth);

        let children = ChildGroups::of_node(game, node, main_line_end);
        push_alternatives(&mut pending, children.direct, depth);

        if !children.after_repeat.is_empty() {
            // The node is written a second time, to open the variation that holds these children.
            size.count_action(game.action(node));
            push_alternatives(&mut pending, children.after_repeat, depth + 1);
        }
    }
    size.check()
}

/// A node that [`check_limits`] has yet to count.
struct PendingNode {
    node: NodeId,
    /// The number of variations within which the node is written.
    depth: usize,
}

/// Adds sibling nodes to `pending`. The first continues a line at `depth`, and each other opens a variation.
fn push_alternatives(pending: &mut Vec<PendingNode>, alternatives: &[NodeId], depth: usize) {
    let Some((&continuation, variations)) = alternatives.split_first() else { return };

    pending.push(PendingNode { node: continuation, depth });
    for &variation in variations {
        pending.push(PendingNode { node: variation, depth: depth + 1 });
    }
}

/// Checks that one move's notes may be changed from `old` to `new`.
pub(crate) fn check_changed_notes(old: &Notes, new: &Notes) -> Result<(), TooLarge> {
    check_changed_comment(&old.comment, &new.comment)?;
    check_changed_comment(old.preface_comment(), new.preface_comment())?;

    let mut size = TreeSize::default();
    size.count_annotations(new);
    size.check()
}

/// Checks that a comment may be changed from `old` to `new`. One that is too long already may stay or shrink.
fn check_changed_comment(old: &str, new: &str) -> Result<(), TooLarge> {
    let allowed_chars = MAX_COMMENT_CHARS.max(old.chars().count());
    if new.chars().count() > allowed_chars {
        return Err(TooLarge::Comment);
    }
    Ok(())
}

/// The size of a game's movetext, in each of the measures that have a limit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TreeSize {
    /// The number of moves, null moves included.
    pub moves: usize,
    /// The number of events, such as resignations and agreed draws.
    pub events: usize,
    /// How deeply variations are nested.
    pub variation_depth: usize,
    /// The most arrows, circles and glyphs on any one move.
    most_annotations: usize,
}

impl TreeSize {
    /// Returns the size of a game that has this many moves and nothing else.
    pub(super) fn with_moves(moves: usize) -> TreeSize {
        TreeSize { moves, ..TreeSize::default() }
    }

    /// Fails with the first limit that this size exceeds.
    pub(super) fn check(self) -> Result<(), TooLarge> {
        if self.moves > MAX_MOVES {
            return Err(TooLarge::Moves);
        }
        if self.events > MAX_EVENTS {
            return Err(TooLarge::Events);
        }
        if self.variation_depth > MAX_VARIATION_DEPTH {
            return Err(TooLarge::Depth);
        }
        if self.most_annotations > MAX_ANNOTATIONS {
            return Err(TooLarge::Annotations);
        }
        Ok(())
    }

    /// Counts the arrows, circles and glyphs of one move, with those that stand before it.
    pub(super) fn count_annotations(&mut self, notes: &Notes) {
        let mut annotations = notes.drawings.len() + notes.glyphs.len();
        if let Some(preface) = &notes.preface {
            annotations += preface.drawings.len() + preface.glyphs.len();
        }
        self.most_annotations = self.most_annotations.max(annotations);
    }

    /// Counts a node's move or event. The root has neither.
    fn count_action(&mut self, action: Option<Action>) {
        match action {
            Some(Action::Move(_) | Action::NullMove(..)) => self.moves += 1,
            Some(_event) => self.events += 1,
            None => {}
        }
    }
}
