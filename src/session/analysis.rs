//! Analysing a game: trying variations and writing notes. Neither ever changes the main line.

use super::history::Edit;
use super::{Rejected, Session};
use crate::notation::check_changed_notes;
use crate::rules::{Game, Move, NodeId, Notes};

impl Session {
    /// Tries a line of moves from the cursor, and leaves the cursor at its end. The moves never extend the
    /// main line.
    pub(crate) fn try_moves(&mut self, moves: &[Move]) -> Result<(), Rejected> {
        let old_revision = self.revision;
        let first_new_node = self.change_atomically(|session| play_variation(&mut session.game, moves))?;

        match first_new_node {
            Some(node) => self.push_undo_step(Edit::Detach(node)),
            // The game had all of these moves already. Only the cursor has moved, which is not worth saving.
            None => self.revision = old_revision,
        }
        Ok(())
    }

    /// Changes a node's notes, unless that takes them beyond a limit on their size.
    ///
    /// Only those notes are copied and checked, not the whole game, so a keystroke costs no more in a long
    /// game than in a short one.
    pub(crate) fn annotate(&mut self, node: NodeId, change: impl FnOnce(&mut Notes)) -> Result<(), Rejected> {
        // The cursor is always in the game, and testing for it spares the walk to the root.
        let is_in_game = node == self.game.current() || self.game.contains_node(node);
        if !is_in_game {
            return Err(Rejected::NothingToDo);
        }

        let old_notes = self.game.notes(node);
        let mut new_notes = old_notes.clone();
        change(&mut new_notes);
        if new_notes == *old_notes {
            return Ok(());
        }
        check_changed_notes(old_notes, &new_notes)?;

        let continues_typing = self.continues_typing(node, &new_notes);
        let replaced_notes = std::mem::replace(self.game.notes_mut(node), new_notes);
        if !continues_typing {
            self.push_undo_step(Edit::SetNotes(node, replaced_notes));
        }
        self.revision += 1;
        Ok(())
    }

    /// Returns whether `new_notes` add one more keystroke to a comment that is being typed. Such a run of
    /// keystrokes is undone as one step.
    fn continues_typing(&self, node: NodeId, new_notes: &Notes) -> bool {
        let Some(last_change) = self.history.undo.newest() else {
            return false;
        };
        let [Edit::SetNotes(last_node, notes_before_last_change)] = last_change.edits.as_slice() else {
            return false;
        };

        let comment = &self.game.notes(node).comment;
        let was_editing_this_comment = *last_node == node && notes_before_last_change.comment != *comment;

        let old_length = comment.chars().count();
        let new_length = new_notes.comment.chars().count();
        let is_one_keystroke = new_length.abs_diff(old_length) == 1;

        was_editing_this_comment && is_one_keystroke
    }

    /// Stores the coach's review of the game, which is a text for each reviewed node. Like a clock's reading,
    /// a review cannot be undone.
    pub(crate) fn store_review(&mut self, reviews: &[(NodeId, String)]) -> Result<(), Rejected> {
        self.change_atomically(|session| {
            for (node, review) in reviews {
                let node_exists = *node <= session.game.newest_node();
                if node_exists {
                    session.game.notes_mut(*node).review = Some(review.clone());
                }
            }
            Ok(())
        })
    }
}

/// Plays moves from the game's cursor. Returns the first node that this adds to the tree, or `None` if the
/// tree had all of the moves already.
fn play_variation(game: &mut Game, moves: &[Move]) -> Result<Option<NodeId>, Rejected> {
    // Nothing can follow a resignation or an agreed draw, but its position can still be explored from the
    // node before it.
    if game.is_closed() {
        let node_before = game.parent(game.current()).unwrap_or(Game::ROOT);
        game.go_to(node_before);
    }

    // Nodes are numbered as they are made, so any node greater than this one is new.
    let newest_old_node = game.newest_node();
    let mut first_new_node = None;
    for &mv in moves {
        let node = game.try_play(mv).ok_or(Rejected::Illegal)?;
        if first_new_node.is_none() && node > newest_old_node {
            first_new_node = Some(node);
        }
    }
    Ok(first_new_node)
}
