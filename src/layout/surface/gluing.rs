//! Says how the edges of White's third are glued to the other thirds, and to each other.
//!
//! The last rank always ends in a seam, and the first rank may. At such an *end seam* one half of the files
//! meets Black's third and the other half meets Red's, in mirrored order. The thirds are turned copies of
//! each other, so a node on an end seam has a *twin* in White's own third, in the mirrored column.
//!
//! A *third* is one player's part of a board for three. A *node* is a corner of a cell, and a *net* is the
//! grid of all nodes of a third. A *seam* is an edge that is glued, and a *rim* is an edge that is not.

use std::f32::consts::TAU;

use glam::Quat;

/// The number of files of every net, as on the built-in boards. Other sizes are read off between its nodes.
pub(super) const COLUMNS: usize = 8;
/// The column of nodes that runs up the middle of a third.
pub(super) const MIDDLE_COLUMN: usize = COLUMNS / 2;

/// The number of Black's third.
const BLACKS_THIRD: usize = 1;
/// The number of Red's third.
const REDS_THIRD: usize = 2;

/// The size of White's third, and which of its edges are glued.
#[derive(Clone, Copy)]
pub(super) struct Gluing {
    /// The number of ranks. There is one more row of nodes.
    pub rows: usize,
    pub outer_edge: OuterEdge,
    /// Whether each rank is a ring, because the first file is glued to the last.
    pub has_closed_ranks: bool,
}

/// What lies beyond the first rank.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OuterEdge {
    /// The board ends there.
    Rim,
    /// A seam, at which each file meets the same third as at the last rank.
    PlainSeam,
    /// A seam, at which each file meets the third that it does not meet at the last rank.
    TwistedSeam,
}

/// A corner of a cell of White's third.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub column: usize,
    pub row: usize,
}

impl Node {
    /// Returns the node of the same row that is as far from the other side.
    pub(super) fn mirrored(self) -> Node {
        Node { column: COLUMNS - self.column, row: self.row }
    }

    /// Returns whether the node is in the first or the last column.
    fn is_at_side(self) -> bool {
        self.column == 0 || self.column == COLUMNS
    }
}

/// Two nodes that are the same point of the board, once `twin` is turned by `rotation`.
pub(super) struct GluedPair {
    pub node: Node,
    pub twin: Node,
    pub rotation: Quat,
}

impl Gluing {
    /// Returns every node, row by row.
    pub(super) fn nodes(self) -> impl Iterator<Item = Node> {
        (0..=self.rows).flat_map(|row| (0..=COLUMNS).map(move |column| Node { column, row }))
    }

    /// Returns whether a node lies where the board ends.
    pub(super) fn is_on_rim(self, node: Node) -> bool {
        let is_on_outer_rim = node.row == 0 && self.outer_edge == OuterEdge::Rim;
        let is_on_side_rim = node.is_at_side() && !self.has_closed_ranks;
        is_on_outer_rim || is_on_side_rim
    }

    fn is_on_end_seam(self, node: Node) -> bool {
        node.row == self.rows || (node.row == 0 && self.outer_edge != OuterEdge::Rim)
    }

    /// Returns whether six cells meet at a node, which then lies on the y axis.
    pub(super) fn is_pole(self, node: Node) -> bool {
        let is_between_halves = node.column == MIDDLE_COLUMN || (node.is_at_side() && self.has_closed_ranks);
        self.is_on_end_seam(node) && is_between_halves
    }

    /// Returns the rotation onto the third that lies across the end seam at a node, or `None` if the node
    /// is on no end seam.
    pub(super) fn rotation_across_end_seam(self, node: Node) -> Option<Quat> {
        if !self.is_on_end_seam(node) {
            return None;
        }
        let is_in_right_half = node.column > MIDDLE_COLUMN;
        let are_halves_swapped = node.row == 0 && self.outer_edge == OuterEdge::TwistedSeam;
        let neighbour = if is_in_right_half != are_halves_swapped { BLACKS_THIRD } else { REDS_THIRD };
        Some(rotation_to_third(neighbour))
    }

    /// Returns each glued pair of nodes once, leaving out the poles.
    pub(super) fn glued_pairs(self) -> Vec<GluedPair> {
        let mut pairs = Vec::new();
        for node in self.nodes() {
            if node.column <= MIDDLE_COLUMN || self.is_pole(node) {
                continue;
            }
            let twin = node.mirrored();
            if let Some(rotation) = self.rotation_across_end_seam(node) {
                pairs.push(GluedPair { node, twin, rotation });
            } else if self.has_closed_ranks && node.column == COLUMNS {
                pairs.push(GluedPair { node, twin, rotation: Quat::IDENTITY });
            }
        }
        pairs
    }
}

/// Returns the rotation that carries White's third onto another.
pub(super) fn rotation_to_third(third: usize) -> Quat {
    Quat::from_rotation_y(third as f32 * TAU / 3.0)
}
