//! The stacks of changes that undo and redo can make.
//!
//! A game's nodes are never freed: deleting a move only unlinks its node from the tree. So no copy of the
//! game is needed, and a change is stored as the few edits that reverse it.

use crate::rules::{NodeId, Notes};

/// How many changes a stack holds. Beyond that, the oldest is forgotten.
const MAX_CHANGES: usize = 500;

/// The changes that can be undone, and those that can be redone.
#[derive(Clone, Debug, Default)]
pub(super) struct UndoHistory {
    pub undo: ChangeStack,
    /// Unlike in most editors, a new change does not empty this stack, so what was taken back can always
    /// return.
    pub redo: ChangeStack,
}

impl UndoHistory {
    /// Drops every edit that would move the end of the main line.
    ///
    /// This is called when play goes on, so that undo and redo cannot discard the new moves. Whatever they
    /// restore after that becomes a variation.
    pub(super) fn forget_main_line_edits(&mut self) {
        self.undo.forget_main_line_edits();
        self.redo.forget_main_line_edits();
    }
}

/// A stack of changes, none of which is empty.
#[derive(Clone, Debug, Default)]
pub(super) struct ChangeStack {
    /// The changes, the oldest first.
    changes: Vec<Change>,
}

impl ChangeStack {
    /// Puts a change on top of the stack, unless it has no edits.
    pub(super) fn push(&mut self, change: Change) {
        if change.edits.is_empty() {
            return;
        }
        if self.changes.len() >= MAX_CHANGES {
            self.changes.remove(0);
        }
        self.changes.push(change);
    }

    /// Removes the newest change, and returns it.
    pub(super) fn pop(&mut self) -> Option<Change> {
        self.changes.pop()
    }

    /// Returns the newest change, or `None` if the stack is empty.
    pub(super) fn newest(&self) -> Option<&Change> {
        self.changes.last()
    }

    /// Drops every edit that would move the end of the main line, and every change that this leaves empty.
    fn forget_main_line_edits(&mut self) {
        for change in &mut self.changes {
            change.edits.retain(|edit| !edit.moves_main_line());
        }
        self.changes.retain(|change| !change.edits.is_empty());
    }
}

/// One step of undo or redo.
#[derive(Clone, Debug)]
pub(super) struct Change {
    /// The edits that make the step, in the order in which they are applied.
    pub edits: Vec<Edit>,
    /// The end of the main line at the time when this step was recorded.
    pub live: NodeId,
}

/// The smallest unit of change to a game's tree. Each edit has another that reverses it.
#[derive(Clone, Debug)]
pub(super) enum Edit {
    /// Makes the path to this node the main line, and the node its end.
    EndMainLineAt(NodeId),
    /// Unlinks this node from its parent, with all that follows it.
    Detach(NodeId),
    /// Links a detached node to its parent again, at this index among its siblings.
    Attach { node: NodeId, sibling_index: usize },
    /// Replaces the notes of this node.
    SetNotes(NodeId, Notes),
}

impl Edit {
    /// Returns whether this edit moves the end of the main line.
    pub(super) fn moves_main_line(&self) -> bool {
        matches!(self, Edit::EndMainLineAt(_))
    }
}
