//! Changing a game's moves on request: taking them back, deleting them, or continuing from another position.

use std::time::Instant;

use super::history::Edit;
use super::{Rejected, Session};
use crate::rules::{Action, Game, NodeId};

/// A deliberate change to a game's tree of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rewrite {
    /// Takes back the last move, resignation, fallen flag or draw. Against the computer, this takes back its
    /// replies together with the move that they answered.
    TakeBack,
    /// Does what `TakeBack` does, but as a step of undoing, so it is redo that reverses it.
    UndoMove,
    /// Continues the game from this node. The old main line stays as a variation.
    ContinueFrom(NodeId),
    /// Deletes this node, with all that follows it.
    Delete(NodeId),
}

impl Session {
    /// Carries out a rewrite, and records how to reverse it.
    ///
    /// Unless `may_reopen` is set, a rewrite that would change the moves or the result of a finished game is
    /// refused with [`Rejected::Finished`].
    pub(crate) fn rewrite(
        &mut self,
        rewrite: Rewrite,
        may_reopen: bool,
        now: Instant,
    ) -> Result<(), Rejected> {
        self.check_flag(now);
        let edits = self.plan_rewrite(rewrite).ok_or(Rejected::NothingToDo)?;

        let moves_main_line = edits.iter().any(Edit::moves_main_line);
        let reopens_game = moves_main_line && self.outcome().is_some();
        if reopens_game && !may_reopen {
            return Err(Rejected::Finished);
        }

        self.change_atomically(|session| {
            let reverse = session.apply_edits(edits, now);
            if rewrite == Rewrite::UndoMove {
                session.history.redo.push(reverse);
            } else {
                session.history.undo.push(reverse);
            }
            Ok(())
        })
    }

    /// Returns the edits that carry out a rewrite, or `None` if it has nothing to change.
    fn plan_rewrite(&self, rewrite: Rewrite) -> Option<Vec<Edit>> {
        match rewrite {
            Rewrite::TakeBack | Rewrite::UndoMove => self.plan_take_back(),
            Rewrite::ContinueFrom(node) => self.plan_continuation(node),
            Rewrite::Delete(node) => self.plan_deletion(node),
        }
    }

    /// Returns the edits that make `node` the end of the main line, or `None` if it is so already or has been
    /// deleted.
    fn plan_continuation(&self, node: NodeId) -> Option<Vec<Edit>> {
        if !self.game.contains_node(node) || node == self.live {
            return None;
        }
        Some(vec![Edit::EndMainLineAt(node)])
    }

    /// Returns the edits that delete `node`, or `None` if it is the root or has been deleted already.
    fn plan_deletion(&self, node: NodeId) -> Option<Vec<Edit>> {
        if !self.game.contains_node(node) {
            return None;
        }

        let mut edits = Vec::new();
        if self.game.is_on_main_line(node) {
            let parent = self.game.parent(node)?;
            edits.push(Edit::EndMainLineAt(parent));
        }
        edits.push(Edit::Detach(node));
        Some(edits)
    }

    /// Returns the edits that take back the last move, or `None` if no move has been played.
    fn plan_take_back(&self) -> Option<Vec<Edit>> {
        let taken_back = self.nodes_to_take_back();
        let earliest = *taken_back.last()?;
        let new_live = self.game.parent(earliest)?;

        // The moves are deleted only if they are a mere slip (see `is_mere_slip`). Otherwise they stay as a
        // variation.
        let mut edits = vec![Edit::EndMainLineAt(new_live)];
        if self.is_mere_slip(&taken_back) {
            edits.push(Edit::Detach(earliest));
        }
        Some(edits)
    }

    /// Returns the nodes that taking back removes from the main line, the latest first: any replies of the
    /// computer, and the one node before them.
    fn nodes_to_take_back(&self) -> Vec<NodeId> {
        // In a game among computers, every move is a computer's, and they are taken back one at a time.
        let has_humans = !self.has_only_computers();

        let mut nodes = Vec::new();
        for node in self.game.ancestry(self.live) {
            if node == Game::ROOT {
                break;
            }
            nodes.push(node);

            let is_reply = has_humans && self.is_computer_move(node);
            if !is_reply {
                break;
            }
        }
        nodes
    }

    /// Returns whether `node` was reached by a move of a side that the computer plays.
    fn is_computer_move(&self, node: NodeId) -> bool {
        match self.game.action(node) {
            Some(Action::Move(played)) => self.computer_level(played.player).is_some(),
            _ => false,
        }
    }

    /// Returns whether these nodes at the end of the main line are not worth keeping: they were played since
    /// the game was opened, have neither notes nor variations, and did not end the game.
    fn is_mere_slip(&self, taken_back: &[NodeId]) -> bool {
        if self.outcome().is_some() {
            return false;
        }

        taken_back.iter().all(|&node| {
            let is_new = node > self.newest_node_when_opened;
            let has_notes = !self.game.notes(node).is_unannotated();
            let has_variations = !self.game.variations(node).is_empty();
            is_new && !has_notes && !has_variations
        })
    }
}
