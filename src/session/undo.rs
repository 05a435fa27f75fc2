//! Undo and redo, and the applying of edits on which they are built.
//!
//! Applying an [`Edit`] yields the edit that reverses it. So undo applies the top of one stack and pushes the
//! reverse on to the other, and redo does the same in the opposite direction.

use std::time::Instant;

use super::history::{Change, Edit};
use super::{Rejected, Session};
use crate::rules::{NodeId, Notes};

impl Session {
    /// Returns whether there is a change to undo.
    pub(crate) fn can_undo(&self) -> bool {
        self.history.undo.newest().is_some()
    }

    /// Returns whether there is a change to undo that is newer than the game's last move.
    pub(crate) fn has_change_since_last_move(&self) -> bool {
        self.history.undo.newest().is_some_and(|change| change.live == self.live)
    }

    /// Reverses the newest change, and moves the cursor to show it.
    pub(crate) fn undo(&mut self, now: Instant) -> Result<(), Rejected> {
        self.check_flag(now);
        self.change_atomically(|session| {
            let change = session.history.undo.pop().ok_or(Rejected::NothingToDo)?;
            let reverse = session.apply_edits(change.edits, now);
            session.history.redo.push(reverse);
            Ok(())
        })
    }

    /// Makes again the change that was undone last, and moves the cursor to show it.
    pub(crate) fn redo(&mut self, now: Instant) -> Result<(), Rejected> {
        self.check_flag(now);
        self.change_atomically(|session| {
            let change = session.history.redo.pop().ok_or(Rejected::NothingToDo)?;
            let reverse = session.apply_edits(change.edits, now);
            session.history.undo.push(reverse);
            Ok(())
        })
    }

    /// Records the edit that undoes a change which has just been made.
    pub(super) fn push_undo_step(&mut self, reverse_edit: Edit) {
        self.history.undo.push(Change { edits: vec![reverse_edit], live: self.live });
    }

    /// Applies edits in order, and returns the change that reverses them. The cursor moves to show what has
    /// changed.
    pub(super) fn apply_edits(&mut self, edits: Vec<Edit>, now: Instant) -> Change {
        let mut reverse_edits = Vec::new();
        for edit in edits {
            if let Some(reverse_edit) = self.apply_edit(edit, now) {
                reverse_edits.push(reverse_edit);
            }
        }

        // The last edit must be the first to be reversed.
        reverse_edits.reverse();
        Change { edits: reverse_edits, live: self.live }
    }

    /// Applies one edit, and returns the edit that reverses it.
    ///
    /// Returns `None` if there is nothing to reverse. The tree may have changed since the edit was recorded,
    /// and an edit that does not fit it any more is skipped.
    fn apply_edit(&mut self, edit: Edit, now: Instant) -> Option<Edit> {
        match edit {
            Edit::EndMainLineAt(node) => {
                if !self.game.contains_node(node) {
                    return None;
                }
                let old_live = self.live;
                self.continue_play_from(node, now);
                Some(Edit::EndMainLineAt(old_live))
            }
            Edit::Detach(node) => {
                if self.game.is_on_main_line(node) {
                    return None;
                }
                let sibling_index = self.game.detach(node)?;
                Some(Edit::Attach { node, sibling_index })
            }
            Edit::Attach { node, sibling_index } => self.attach_node(node, sibling_index),
            Edit::SetNotes(node, notes) => {
                let old_notes = self.restore_notes(node, notes);
                Some(Edit::SetNotes(node, old_notes))
            }
        }
    }

    /// Makes `node` the end of the main line, where play goes on. The clocks keep their readings, except for
    /// fallen flags.
    fn continue_play_from(&mut self, node: NodeId, now: Instant) {
        self.set_live(node);
        self.game.go_to(node);
        self.agreed_to_draw.clear();

        // Computers that play among themselves would otherwise move on at once.
        self.are_computers_halted = self.has_only_computers();

        self.hand_over_clocks(now);
        self.match_flags_to_main_line();
    }

    /// Puts a detached node back into the tree, and returns the edit that reverses this, if there is one.
    fn attach_node(&mut self, node: NodeId, sibling_index: usize) -> Option<Edit> {
        let attached = self.game.attach(node, sibling_index)?;
        self.go_to(attached);

        // If the same move has been made there since, the two lines are merged, and cannot be parted again.
        let was_merged = attached != node;
        if was_merged {
            return None;
        }
        Some(Edit::Detach(node))
    }

    /// Gives a node the notes that it once had, and returns those that they replace.
    fn restore_notes(&mut self, node: NodeId, mut notes: Notes) -> Notes {
        // The clock's reading and the review are not the player's work, so undo leaves them as they are.
        let present_notes = self.game.notes(node);
        notes.clock = present_notes.clock;
        notes.review = present_notes.review.clone();

        let replaced = std::mem::replace(self.game.notes_mut(node), notes);
        self.go_to(node);
        replaced
    }
}
