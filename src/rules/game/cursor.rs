//! Moving the cursor through a game's tree, and looking back over the moves that led to it.
//!
//! The game keeps only the position at the cursor. To reach another node, it unmakes moves up to the
//! common ancestor of the two nodes, and then makes the moves that lead down to the other node.

use super::{Action, Game, NodeId};
use crate::rules::{Move, Piece, Player, Position};

impl Game {
    /// Returns the node at the cursor.
    pub(crate) fn current(&self) -> NodeId {
        self.current
    }

    /// Moves the cursor to `target`. The cost grows with the length of the path between the two nodes.
    pub(crate) fn go_to(&mut self, target: NodeId) {
        // Climb from both ends until they meet at the common ancestor. A child is always newer than its
        // parent, so the newer of two different nodes is not that ancestor, and is the one to climb from.
        let mut path_up_from_target = Vec::new();
        let mut target_side = target;
        while target_side != self.current {
            if self.current > target_side {
                self.step_back();
            } else {
                path_up_from_target.push(target_side);
                target_side = self.parent(target_side).expect("the root is older than every other node");
            }
        }

        for child in path_up_from_target.into_iter().rev() {
            self.step_forward(child);
        }
    }

    /// Moves the cursor to its parent. The cursor must not be at the root.
    fn step_back(&mut self) {
        let node = &self.nodes[self.current.index()];
        let edge = node.edge.as_ref().expect("only the root has no parent");

        if let Some(undo) = &edge.undo {
            self.position.undo(undo);
        }
        *self.occurrences.entry(node.key).or_default() -= 1;
        self.current = edge.parent;
    }

    /// Moves the cursor to one of its children.
    fn step_forward(&mut self, child: NodeId) {
        let edge = self.nodes[child.index()].edge.as_ref().expect("a child has a parent");

        // An action without an `Undo` has left the position as it was. Replaying one of the others gives
        // the same `Undo` as the node has already.
        if edge.undo.is_some() {
            match edge.action {
                Action::Move(played) => {
                    self.position.play_unchecked(played.mv);
                }
                Action::NullMove(..) => {
                    self.position.pass();
                }
                Action::Retire(player, elimination) => {
                    self.position.retire(player, elimination);
                }
                Action::AgreeDraw | Action::Award(_) => {}
            }
        }
        self.enter_child(child);
    }

    /// Puts the cursor on one of its children, and counts the child's position for the repetition rule.
    /// The child's action must have been applied to the position already.
    pub(super) fn enter_child(&mut self, child: NodeId) {
        let key = self.key_at(child);
        *self.occurrences.entry(key).or_default() += 1;
        self.current = child;
    }

    /// Returns the position at `node`. The cursor goes there and back, so the cost grows with the distance.
    pub(crate) fn position_at(&mut self, node: NodeId) -> Position {
        let cursor = self.current;
        self.go_to(node);
        let position = self.position.clone();
        self.go_to(cursor);
        position
    }

    /// Returns the moves that led to the cursor, the latest first. Each comes with the position in which
    /// it was played.
    pub(crate) fn moves_latest_first(&self) -> impl Iterator<Item = (Move, Position)> {
        let mut position = self.position.clone();
        self.ancestry(self.current).filter_map(move |node| {
            // Null moves and retirements are not listed, but they must be undone too.
            let edge = self.nodes[node.index()].edge.as_ref()?;
            let undo = edge.undo.as_ref()?;
            position.undo(undo);

            let Action::Move(played) = edge.action else { return None };
            Some((played.mv, position.clone()))
        })
    }

    /// Returns the captures that led to the cursor as `(captor, captured piece)`, in the order of play.
    pub(crate) fn captures(&self) -> Vec<(Player, Piece)> {
        let mut captures = Vec::new();
        for node in self.ancestry(self.current) {
            if let Some(played) = self.move_leading_to(node)
                && let Some(victim) = played.captured
            {
                captures.push((played.player, victim));
            }
        }
        captures.reverse();
        captures
    }
}
