//! Following the main line and the variations of a game's tree.
//!
//! A *line* goes on from each node to its first child, and every other child begins a *variation*. The
//! *main line* is the line that starts at the root. It can be made to stop at a node that has children, so
//! that a player can try moves at the end of a game in progress without playing them.

use super::{Game, NodeId};

impl Game {
    /// Returns the node that follows `node` in its own line, or `None` at the end of the line.
    pub(crate) fn next_in_line(&self, node: NodeId) -> Option<NodeId> {
        if self.main_line_stop == Some(node) {
            return None;
        }
        self.children(node).first().copied()
    }

    /// Returns the first node of each variation that branches off after `node`.
    pub(crate) fn variations(&self, node: NodeId) -> &[NodeId] {
        let children = self.children(node);
        let first_child_continues_line = self.next_in_line(node).is_some();
        if first_child_continues_line { &children[1..] } else { children }
    }

    /// Returns the nodes that follow `node` in its own line, to the end of that line.
    fn rest_of_line(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.next_in_line(node), |&node| self.next_in_line(node))
    }

    /// Returns the nodes of the main line in the order of play, without the root.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.rest_of_line(Game::ROOT)
    }

    /// Returns the last node of the line that `node` is in.
    pub(crate) fn line_end(&self, node: NodeId) -> NodeId {
        self.rest_of_line(node).last().unwrap_or(node)
    }

    /// Returns the last node of the main line, which is the root if nothing has been played.
    pub(crate) fn main_line_end(&self) -> NodeId {
        self.line_end(Game::ROOT)
    }

    /// Returns the nodes that lead to the cursor and on to the end of the cursor's line. They are in the
    /// order of play, without the root.
    pub(crate) fn current_line(&self) -> Vec<NodeId> {
        let end = self.line_end(self.current);
        let mut line: Vec<NodeId> = self.ancestry(end).filter(|&node| node != Game::ROOT).collect();
        line.reverse();
        line
    }

    /// Returns whether `node` is the first node of a variation.
    pub(crate) fn starts_variation(&self, node: NodeId) -> bool {
        match self.parent(node) {
            Some(parent) => self.next_in_line(parent) != Some(node),
            None => false,
        }
    }

    /// Returns whether `node` is reached from the root without entering a variation.
    pub(crate) fn is_on_main_line(&self, node: NodeId) -> bool {
        !self.ancestry(node).any(|ancestor| self.starts_variation(ancestor))
    }
}
