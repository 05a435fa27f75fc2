//! The nodes of a game's tree, and what can be read from each without moving the cursor.
//!
//! A node's *key* is the Zobrist hash of its position, by which repetitions are recognised.

use super::{Action, Game, Notes, PlayedMove};
use crate::rules::{Outcome, Position, Undo};

/// Identifies a node of one game's tree.
///
/// The nodes are numbered as they are made. So a newer node compares greater, and a child is always
/// greater than its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(usize);

impl NodeId {
    /// Returns the node's index in the game's list of nodes.
    pub(super) fn index(self) -> usize {
        self.0
    }
}

/// A node of a game's tree, which stands for one position of the game or of a variation.
#[derive(Clone, Debug)]
pub(super) struct TreeNode {
    /// How the node is reached from its parent, or `None` for the root.
    pub edge: Option<Edge>,
    /// The nodes that follow. The first continues the line, and the others begin variations.
    pub children: Vec<NodeId>,
    /// The [`Position::key`] of the position at this node.
    pub key: u64,
    /// How the game has ended at this node, or `None` if it goes on.
    pub outcome: Option<Outcome>,
    pub notes: Notes,
}

/// The step from a parent node to its child.
#[derive(Clone, Debug)]
pub(super) struct Edge {
    pub parent: NodeId,
    pub action: Action,
    /// What restores the parent's position, or `None` if the action left the position as it was.
    pub undo: Option<Undo>,
}

impl TreeNode {
    /// Creates the root of a game that starts from `position`.
    pub(super) fn root(position: &Position) -> TreeNode {
        TreeNode {
            edge: None,
            children: Vec::new(),
            key: position.key(),
            outcome: position.outcome(),
            notes: Notes::default(),
        }
    }
}

impl Game {
    /// The node of the starting position.
    pub(crate) const ROOT: NodeId = NodeId(0);

    /// Adds a node as the last child of `edge.parent`, and returns it.
    pub(super) fn add_node(&mut self, edge: Edge, key: u64, outcome: Option<Outcome>) -> NodeId {
        let node = NodeId(self.nodes.len());
        self.children_mut(edge.parent).push(node);
        self.nodes.push(TreeNode {
            edge: Some(edge),
            children: Vec::new(),
            key,
            outcome,
            notes: Notes::default(),
        });
        node
    }

    /// Returns the node that was made last, even if it has been taken out of the tree since.
    pub(crate) fn newest_node(&self) -> NodeId {
        NodeId(self.nodes.len() - 1)
    }

    /// Returns the node before `node`, or `None` for the root.
    pub(crate) fn parent(&self, node: NodeId) -> Option<NodeId> {
        let edge = self.nodes[node.index()].edge.as_ref()?;
        Some(edge.parent)
    }

    /// Returns `node`, its parent, and so on back to the root.
    pub(crate) fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// Returns the nodes that follow `node` directly, in its own line and in variations.
    pub(crate) fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.index()].children
    }

    /// Returns the list of the children of `node`, to change it.
    pub(super) fn children_mut(&mut self, node: NodeId) -> &mut Vec<NodeId> {
        &mut self.nodes[node.index()].children
    }

    /// Returns the child of `parent` that `action` leads to, or `None` if the tree has no such child.
    pub(super) fn find_child(&self, parent: NodeId, action: Action) -> Option<NodeId> {
        self.children(parent).iter().copied().find(|&child| self.action(child) == Some(action))
    }

    /// Returns the action that led to `node`, or `None` for the root.
    pub(crate) fn action(&self, node: NodeId) -> Option<Action> {
        let edge = self.nodes[node.index()].edge.as_ref()?;
        Some(edge.action)
    }

    /// Returns the move that led to `node`, or `None` for the root and for any other action.
    pub(crate) fn move_leading_to(&self, node: NodeId) -> Option<PlayedMove> {
        match self.action(node)? {
            Action::Move(played) => Some(played),
            _ => None,
        }
    }

    /// Returns how the game has ended at `node`, or `None` if it goes on there.
    pub(crate) fn outcome_at(&self, node: NodeId) -> Option<Outcome> {
        self.nodes[node.index()].outcome
    }

    /// Returns the [`Position::key`] of the position at `node`.
    pub(crate) fn key_at(&self, node: NodeId) -> u64 {
        self.nodes[node.index()].key
    }

    /// Returns the comments and drawings on `node`.
    pub(crate) fn notes(&self, node: NodeId) -> &Notes {
        &self.nodes[node.index()].notes
    }

    /// Returns the comments and drawings on `node`, to change them.
    pub(crate) fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        &mut self.nodes[node.index()].notes
    }
}
