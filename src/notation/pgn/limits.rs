//! The most that a game file may hold. The reader refuses more, so nothing may write more.

use super::write::repeated_sequel;
use crate::rules::{Action, Game, Notes};

pub(super) const MAX_BYTES: usize = 64 << 20;
pub(super) const MAX_GAMES: usize = 1_000_000;
/// Besides one of each that the program itself may add.
pub(super) const MAX_TAGS: usize = 1000;
const MAX_MOVES: usize = 100_000;
/// Counted apart from the moves, so that the longest game can still be resigned.
const MAX_EVENTS: usize = 100_000;
const MAX_DEPTH: usize = 200;
/// Every one of them is drawn or printed whenever its move is on show.
const MAX_ANNOTATIONS: usize = 1000;
/// The most characters that an edit may bring a comment to. A longer comment in a file is read and saved whole.
pub(crate) const MAX_COMMENT_CHARS: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TooLarge {
    #[error("a game may have at most {MAX_MOVES} moves")]
    Moves,
    #[error("a game may have at most {MAX_EVENTS} resignations and draws in its variations")]
    Events,
    #[error("variations may be nested at most {MAX_DEPTH} deep")]
    Depth,
    #[error("a move may have at most {MAX_ANNOTATIONS} arrows, circles and glyphs")]
    Annotations,
    #[error("a comment may have at most {MAX_COMMENT_CHARS} characters")]
    Comment,
}

/// The size of a game's movetext.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TreeSize {
    pub moves: usize,
    pub events: usize,
    pub depth: usize,
    /// The most on any one move.
    annotations: usize,
}

impl TreeSize {
    pub(super) fn of_moves(moves: usize) -> TreeSize {
        TreeSize { moves, ..TreeSize::default() }
    }

    pub(super) fn check(self) -> Result<(), TooLarge> {
        match self {
            _ if self.moves > MAX_MOVES => Err(TooLarge::Moves),
            _ if self.events > MAX_EVENTS => Err(TooLarge::Events),
            _ if self.depth > MAX_DEPTH => Err(TooLarge::Depth),
            _ if self.annotations > MAX_ANNOTATIONS => Err(TooLarge::Annotations),
            _ => Ok(()),
        }
    }

    pub(super) fn count_annotations(&mut self, notes: &Notes) {
        let count = |notes: &Notes| notes.drawings.len() + notes.glyphs.len();
        let on_move = count(notes) + notes.preface.as_deref().map_or(0, count);
        self.annotations = self.annotations.max(on_move);
    }

    fn count(&mut self, action: Option<Action>) {
        match action {
            Some(Action::Move(_) | Action::NullMove(..)) => self.moves += 1,
            Some(_) => self.events += 1,
            None => {}
        }
    }
}

/// Whether the game's tree, once written, could be read again.
pub(crate) fn check_limits(game: &Game) -> Result<(), TooLarge> {
    let mut size = TreeSize::default();
    let end = game.main_line_end();
    let mut waiting = vec![(Game::ROOT, 0)];
    while let Some((node, depth)) = waiting.pop() {
        size.count(game.action(node));
        size.count_annotations(game.notes(node));
        size.depth = size.depth.max(depth);
        let children = game.children(node);
        let repeated = repeated_sequel(game, node, end);
        if !repeated.is_empty() {
            size.count(game.action(node));
        }
        let direct = &children[..children.len() - repeated.len()];
        for (alternatives, depth) in [(direct, depth), (repeated, depth + 1)] {
            for (place, &child) in alternatives.iter().enumerate() {
                let is_variation = place > 0;
                waiting.push((child, depth + usize::from(is_variation)));
            }
        }
    }
    size.check()
}

/// Whether one move's notes may be changed so. A comment that is too long already may stay or shrink.
pub(crate) fn check_changed_notes(old: &Notes, new: &Notes) -> Result<(), TooLarge> {
    let longest = MAX_COMMENT_CHARS.max(old.comment.chars().count());
    let longest_preface = MAX_COMMENT_CHARS.max(old.preface_comment().chars().count());
    if new.comment.chars().count() > longest || new.preface_comment().chars().count() > longest_preface {
        return Err(TooLarge::Comment);
    }
    let mut size = TreeSize::default();
    size.count_annotations(new);
    size.check()
}
