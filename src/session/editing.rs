//! Changing a game other than by playing it: variations, notes, and the main line on request.

use std::time::Instant;

use super::history::{Change, Edit, push};
use super::{Rejected, Session};
use crate::notation::check_changed_notes;
use crate::rules::{Action, Elimination, Game, Move, NodeId, Notes};

/// A deliberate change to the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rewrite {
    /// The last move or event; and against the computer, its replies too.
    TakeBack,
    /// The same as a step of undoing, so that it is redo that reverses it.
    UndoMove,
    /// The game goes on from this node. The old main line stays as a variation.
    ContinueFrom(NodeId),
    /// This node, with all that follows it.
    Delete(NodeId),
}

impl Session {
    /// Tries moves from the cursor, which follows them. They never join the main line.
    pub(crate) fn try_moves(&mut self, moves: &[Move]) -> Result<(), Rejected> {
        let revision = self.revision;
        let is_new = self.atomically(|session| {
            let game = &mut session.game;
            // A resignation or an agreed draw leaves a position that can still be explored.
            if game.is_closed() {
                game.go_to(game.parent(game.current()).unwrap_or(Game::ROOT));
            }
            let known = game.newest();
            let nodes = moves.iter().map(|&mv| game.try_play(mv)).collect::<Option<Vec<_>>>();
            let first_new = nodes.ok_or(Rejected::Illegal)?.into_iter().find(|&node| node > known);
            session.remember(first_new.map(Edit::Detach).into_iter().collect());
            Ok(first_new.is_some())
        })?;
        self.revision = revision + u64::from(is_new);
        Ok(())
    }

    /// Changes a node's notes, unless that takes them beyond a limit. Only those notes are copied and
    /// checked, so a keystroke costs no more in a long game.
    pub(crate) fn annotate(&mut self, node: NodeId, change: impl FnOnce(&mut Notes)) -> Result<(), Rejected> {
        let is_in_game = node == self.game.current() || self.game.holds(node);
        if !is_in_game {
            return Err(Rejected::NothingToDo);
        }
        let old = self.game.notes(node);
        let mut new = old.clone();
        change(&mut new);
        if new == *old {
            return Ok(());
        }
        check_changed_notes(old, &new)?;
        let goes_on_typing = self.goes_on_typing(node, &new);
        let old = std::mem::replace(self.game.notes_mut(node), new);
        if !goes_on_typing {
            self.remember(vec![Edit::SetNotes(node, old)]);
        }
        self.revision += 1;
        Ok(())
    }

    /// Whether these notes add one more to a run of keystrokes in a comment, which is undone as one.
    fn goes_on_typing(&self, node: NodeId, new: &Notes) -> bool {
        let old = self.game.notes(node);
        let is_keystroke = new.comment.chars().count().abs_diff(old.comment.chars().count()) == 1;
        match self.history.undo.last().map(|change| &change.edits[..]) {
            Some([Edit::SetNotes(last, before)]) => {
                is_keystroke && *last == node && before.comment != old.comment
            }
            _ => false,
        }
    }

    /// Like a clock's reading, it is not undone.
    pub(crate) fn keep_review(&mut self, moves: &[(NodeId, String)]) -> Result<(), Rejected> {
        self.atomically(|session| {
            for (node, review) in
                moves.iter().filter(|(node, _)| *node <= session.game.newest()).collect::<Vec<_>>()
            {
                session.game.notes_mut(*node).review = Some(review.clone());
            }
            Ok(())
        })
    }

    fn remember(&mut self, edits: Vec<Edit>) {
        push(&mut self.history.undo, Change { edits, live: self.live });
    }

    /// Unless `reopens` is set, this refuses to change the moves or the result of a finished game.
    pub(crate) fn rewrite(&mut self, rewrite: Rewrite, reopens: bool, now: Instant) -> Result<(), Rejected> {
        self.check_flag(now);
        let edits = self.edits_for(rewrite).ok_or(Rejected::NothingToDo)?;
        let moves_main_line = matches!(edits[0], Edit::EndMainLine(_));
        if moves_main_line && self.outcome().is_some() && !reopens {
            return Err(Rejected::Finished);
        }
        self.atomically(|session| {
            let change = session.apply(edits, now);
            let history = &mut session.history;
            push(if rewrite == Rewrite::UndoMove { &mut history.redo } else { &mut history.undo }, change);
            Ok(())
        })
    }

    fn edits_for(&self, rewrite: Rewrite) -> Option<Vec<Edit>> {
        let game = &self.game;
        match rewrite {
            Rewrite::ContinueFrom(node) | Rewrite::Delete(node) if !game.holds(node) => None,
            Rewrite::ContinueFrom(node) => (node != self.live).then(|| vec![Edit::EndMainLine(node)]),
            Rewrite::Delete(node) if game.is_on_main_line(node) => {
                Some(vec![Edit::EndMainLine(game.parent(node)?), Edit::Detach(node)])
            }
            Rewrite::Delete(node) => Some(vec![Edit::Detach(node)]),
            Rewrite::TakeBack | Rewrite::UndoMove => {
                let taken = self.taken_back();
                let first = *taken.last()?;
                // Only a slip of the moment goes without a trace. All else stays as a variation.
                let is_slip = |(later, &node): (usize, &NodeId)| {
                    node > self.opened_with
                        && game.notes(node).is_bare()
                        && game.children(node).len() == later.min(1)
                };
                let is_slip = self.outcome().is_none() && taken.iter().enumerate().all(is_slip);
                let end = Edit::EndMainLine(game.parent(first)?);
                Some([end].into_iter().chain(is_slip.then_some(Edit::Detach(first))).collect())
            }
        }
    }

    /// From the last backwards.
    fn taken_back(&self) -> Vec<NodeId> {
        let has_humans = self.game.variant().players().iter().any(|&player| self.computer(player).is_none());
        let is_reply = |&node: &NodeId| matches!(self.game.action(node), Some(Action::Move(played)) if has_humans && self.computer(played.player).is_some());
        let replies = self.game.ancestry(self.live).take_while(is_reply).count();
        self.game.ancestry(self.live).take(replies + 1).filter(|&node| node != Game::ROOT).collect()
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.history.undo.is_empty()
    }

    /// Whether there is a change to undo that is newer than the game's last move.
    pub(crate) fn has_fresh_change(&self) -> bool {
        self.history.undo.last().is_some_and(|change| change.live == self.live)
    }

    pub(crate) fn undo(&mut self, now: Instant) -> Result<(), Rejected> {
        self.check_flag(now);
        self.atomically(|session| {
            let change = session.history.undo.pop().ok_or(Rejected::NothingToDo)?;
            let reverse = session.apply(change.edits, now);
            push(&mut session.history.redo, reverse);
            Ok(())
        })
    }

    pub(crate) fn redo(&mut self, now: Instant) -> Result<(), Rejected> {
        self.check_flag(now);
        self.atomically(|session| {
            let change = session.history.redo.pop().ok_or(Rejected::NothingToDo)?;
            let reverse = session.apply(change.edits, now);
            push(&mut session.history.undo, reverse);
            Ok(())
        })
    }

    /// Shows what it has changed, and returns the change that reverses it.
    fn apply(&mut self, edits: Vec<Edit>, now: Instant) -> Change {
        let mut edits: Vec<_> = edits.into_iter().filter_map(|edit| self.apply_edit(edit, now)).collect();
        edits.reverse();
        Change { edits, live: self.live }
    }

    fn apply_edit(&mut self, edit: Edit, now: Instant) -> Option<Edit> {
        let game = &mut self.game;
        match edit {
            Edit::EndMainLine(node) => {
                let old = game.holds(node).then_some(self.live)?;
                self.move_live(node, now);
                Some(Edit::EndMainLine(old))
            }
            Edit::Detach(node) if game.is_on_main_line(node) => None,
            Edit::Detach(node) => Some(Edit::Attach(node, game.detach(node)?)),
            Edit::Attach(node, place) => {
                let shown = game.attach(node, place)?;
                self.go_to(shown);
                (shown == node).then_some(Edit::Detach(node))
            }
            Edit::SetNotes(node, notes) => {
                let notes =
                    Notes { clock: game.notes(node).clock, review: game.notes(node).review.clone(), ..notes };
                let old = std::mem::replace(game.notes_mut(node), notes);
                self.go_to(node);
                Some(Edit::SetNotes(node, old))
            }
        }
    }

    /// Play goes on from another node. The clocks keep their readings.
    fn move_live(&mut self, node: NodeId, now: Instant) {
        self.set_live(node);
        self.game.go_to(node);
        self.draw_offer.clear();
        self.halted = self.is_demonstration();
        self.hand_over_clocks(now);
        let game = &self.game;
        for &player in game.variant().players() {
            let flag = Some(Action::Retire(player, Elimination::OutOfTime));
            let has_fallen = game.ancestry(node).any(|node| game.action(node) == flag);
            self.clocks.iter_mut().for_each(|clocks| clocks.set_flag(player, has_fallen));
        }
    }
}
