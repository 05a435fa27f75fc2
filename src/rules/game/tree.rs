//! The main line and the variations of a game's tree.

use super::{Game, NodeId};

impl Game {
    /// What follows the node in its own line.
    pub(crate) fn next(&self, node: NodeId) -> Option<NodeId> {
        self.children(node).first().copied().filter(|_| self.end != Some(node))
    }

    /// The first nodes of the other lines that leave the node.
    pub(crate) fn variations(&self, node: NodeId) -> &[NodeId] {
        &self.children(node)[usize::from(self.next(node).is_some())..]
    }

    fn onward(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.next(node), |&node| self.next(node))
    }

    /// Every node of the main line but the root.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.onward(Game::ROOT)
    }

    /// The last node of the line that this node is in.
    pub(crate) fn line_end(&self, node: NodeId) -> NodeId {
        self.onward(node).last().unwrap_or(node)
    }

    pub(crate) fn main_line_end(&self) -> NodeId {
        self.line_end(Game::ROOT)
    }

    /// The nodes after the root that lead to the cursor, and the rest of its line.
    pub(crate) fn line(&self) -> Vec<NodeId> {
        let mut line: Vec<_> = self.ancestry(self.line_end(self.current)).collect();
        line.pop();
        line.reverse();
        line
    }

    /// Whether the node begins a variation.
    pub(crate) fn is_branch(&self, node: NodeId) -> bool {
        self.parent(node).is_some_and(|parent| self.next(parent) != Some(node))
    }

    pub(crate) fn is_on_main_line(&self, node: NodeId) -> bool {
        !self.ancestry(node).any(|node| self.is_branch(node))
    }

    /// Whether the node is in the tree, rather than detached.
    pub(crate) fn holds(&self, node: NodeId) -> bool {
        let is_linked = |node| self.parent(node).is_none_or(|parent| self.children(parent).contains(&node));
        node.0 < self.nodes.len() && self.ancestry(node).all(is_linked)
    }

    /// Makes the way to the cursor the main line, which goes on with whatever is played there.
    pub(crate) fn promote_line(&mut self) {
        self.end_main_line_at(self.current);
        self.end = None;
    }

    /// Makes the way to `end` the main line, and whatever is played there a variation.
    pub(crate) fn end_main_line_at(&mut self, end: NodeId) {
        let mut node = end;
        while let Some(parent) = self.parent(node) {
            self.put_first(node);
            node = parent;
        }
        self.end = Some(end);
    }

    /// Makes a node the continuation of its parent's line, and its siblings the variations.
    pub(crate) fn put_first(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            self.nodes[parent.0].children.sort_by_key(|&child| child != node);
        }
    }

    /// Takes a node out of the tree with all that follows it, and says where it stood among its siblings.
    pub(crate) fn detach(&mut self, node: NodeId) -> Option<usize> {
        let parent = self.parent(node)?;
        let place = self.children(parent).iter().position(|&child| child == node)?;
        if self.ancestry(self.current).any(|above| above == node) {
            self.go_to(parent);
        }
        self.nodes[parent.0].children.remove(place);
        Some(place)
    }

    /// Puts a detached node back, where it never displaces the main line. If the same move has been made
    /// there since, the two are merged. Returns the node that now stands for it.
    pub(crate) fn attach(&mut self, node: NodeId, place: usize) -> Option<NodeId> {
        let parent = self.parent(node).filter(|&parent| !self.children(parent).contains(&node))?;
        if let Some(&twin) =
            self.children(parent).iter().find(|&&child| self.action(child) == self.action(node))
        {
            self.copy_tree(node, twin);
            return Some(twin);
        }
        let first_free = usize::from(self.next(parent).is_some_and(|next| self.is_on_main_line(next)));
        let siblings = &mut self.nodes[parent.0].children;
        siblings.insert(place.clamp(first_free, siblings.len()), node);
        Some(node)
    }

    fn copy_tree(&mut self, from: NodeId, to: NodeId) {
        let (cursor, mut waiting) = (self.current, vec![(from, to)]);
        while let Some((from, to)) = waiting.pop() {
            let notes = self.notes(from).clone();
            self.notes_mut(to).append(notes);
            for child in self.children(from).to_vec() {
                self.go_to(to);
                waiting.extend(self.action(child).and_then(|action| Some((child, self.enact(action)?))));
            }
        }
        self.go_to(cursor);
    }

    /// Steps back, and forgets the node that was at the cursor with all that follows it.
    pub(crate) fn take_back(&mut self) {
        self.detach(self.current);
    }
}
