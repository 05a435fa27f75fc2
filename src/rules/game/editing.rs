//! Changing the shape of a game's tree: choosing the main line, and removing and restoring lines.
//!
//! A node is never freed. To remove a line, its first node is *detached*: it is taken off its parent's
//! list of children, but keeps its id, its link to the parent and its own children. So it can be attached
//! again, which is how a deletion is undone.

use super::{Game, NodeId};

/// A node of a detached line, and the node in the tree that it is to be merged into.
struct PendingMerge {
    source: NodeId,
    destination: NodeId,
}

impl Game {
    /// Makes the path to the cursor the main line. The main line then goes on with whatever is played at
    /// the cursor.
    pub(crate) fn promote_line(&mut self) {
        self.put_path_first(self.current);
        self.main_line_stop = None;
    }

    /// Makes the path to `end` the whole main line. Whatever is played at `end` is then a variation.
    pub(crate) fn end_main_line_at(&mut self, end: NodeId) {
        self.put_path_first(end);
        self.main_line_stop = Some(end);
    }

    /// Makes `end` and each of its ancestors the first child of its parent.
    fn put_path_first(&mut self, end: NodeId) {
        let mut node = end;
        while let Some(parent) = self.parent(node) {
            self.make_first_child(node);
            node = parent;
        }
    }

    /// Makes `node` the first child of its parent, so that it continues the parent's line. Its siblings
    /// keep their order, and begin variations.
    pub(crate) fn make_first_child(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return };
        let siblings = self.children_mut(parent);
        if let Some(index) = siblings.iter().position(|&sibling| sibling == node) {
            siblings.remove(index);
            siblings.insert(0, node);
        }
    }

    /// Returns whether `node` is in the tree: it exists, and neither it nor an ancestor is detached.
    pub(crate) fn contains_node(&self, node: NodeId) -> bool {
        let exists = node.index() < self.nodes.len();
        exists && !self.ancestry(node).any(|ancestor| self.is_detached(ancestor))
    }

    /// Returns whether `node` itself has been taken off its parent's list of children.
    fn is_detached(&self, node: NodeId) -> bool {
        match self.parent(node) {
            Some(parent) => !self.children(parent).contains(&node),
            None => false,
        }
    }

    /// Moves the cursor back one step, and takes the node that it was on out of the tree, with all that
    /// follows that node. Does nothing at the root.
    pub(crate) fn take_back(&mut self) {
        self.detach(self.current);
    }

    /// Takes `node` out of the tree with all that follows it. If the cursor is in that part, it moves to
    /// the node's parent.
    ///
    /// Returns the index that the node had among its siblings, for [`Game::attach`]. Returns `None` for
    /// the root, and for a node that is detached already.
    pub(crate) fn detach(&mut self, node: NodeId) -> Option<usize> {
        let parent = self.parent(node)?;
        let index = self.children(parent).iter().position(|&sibling| sibling == node)?;

        let takes_cursor_along = self.ancestry(self.current).any(|ancestor| ancestor == node);
        if takes_cursor_along {
            self.go_to(parent);
        }
        self.children_mut(parent).remove(index);
        Some(index)
    }

    /// Puts the detached `node` back at `index` among its siblings, but never in place of the main line.
    /// If the same action has been taken there since, the node's line is merged into the newer one.
    ///
    /// Returns the node that stands for `node` in the tree, or `None` if `node` was not detached.
    pub(crate) fn attach(&mut self, node: NodeId, index: usize) -> Option<NodeId> {
        if !self.is_detached(node) {
            return None;
        }
        let parent = self.parent(node)?;
        let action = self.action(node)?;

        if let Some(twin) = self.find_child(parent, action) {
            self.merge_subtree(node, twin);
            return Some(twin);
        }

        let main_line_goes_on = self.next_in_line(parent).is_some_and(|next| self.is_on_main_line(next));
        let lowest_index = if main_line_goes_on { 1 } else { 0 };
        let siblings = self.children_mut(parent);
        siblings.insert(index.clamp(lowest_index, siblings.len()), node);
        Some(node)
    }

    /// Copies the notes of `source` to `destination`, and replays there all that follows `source`, with
    /// its notes too. Both nodes must stand for the same position. The cursor ends where it began.
    fn merge_subtree(&mut self, source: NodeId, destination: NodeId) {
        let cursor = self.current;

        let mut pending = vec![PendingMerge { source, destination }];
        while let Some(PendingMerge { source, destination }) = pending.pop() {
            let notes = self.notes(source).clone();
            self.notes_mut(destination).append(notes);

            for source_child in self.children(source).to_vec() {
                self.go_to(destination);
                if let Some(action) = self.action(source_child)
                    && let Some(destination_child) = self.apply_action(action)
                {
                    pending.push(PendingMerge { source: source_child, destination: destination_child });
                }
            }
        }

        self.go_to(cursor);
    }
}
