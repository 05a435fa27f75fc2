//! Stores a net: the corners of the cells of White's third, which are called its nodes.
//!
//! A *third* is one player's part of a board for three.

use std::ops::{Index, IndexMut};

use glam::Vec3;

use super::gluing::{COLUMNS, Gluing, MIDDLE_COLUMN, Node};
use super::implicit::ImplicitSurface;

/// A vector at every node: its position, or else its normal, its velocity or the force on it.
pub(super) struct Net {
    pub gluing: Gluing,
    rows: Vec<[Vec3; COLUMNS + 1]>,
}

impl Net {
    /// Returns a net with the zero vector at every node.
    pub(super) fn zero(gluing: Gluing) -> Net {
        let rows = vec![[Vec3::ZERO; COLUMNS + 1]; gluing.rows + 1];
        Net { gluing, rows }
    }

    /// Returns a shape's own rough grid, laid on its surface.
    pub(super) fn sketch(shape: &dyn ImplicitSurface) -> Net {
        let gluing = shape.gluing();
        let mut net = Net::zero(gluing);
        for node in gluing.nodes() {
            let across = node.column as f32 / MIDDLE_COLUMN as f32 - 1.0;
            let along = node.row as f32 / gluing.rows as f32;
            let rough = shape.sketch(across, along);
            // Project twice, because a sketch may be far from the surface.
            net[node] = shape.project(shape.project(rough));
        }
        net
    }

    /// Returns where the grid line from `from` to its neighbour `to` goes next, or `None` if it ends at a
    /// rim or a pole.
    pub(super) fn next_on_line(&self, from: Node, to: Node) -> Option<Vec3> {
        let gluing = self.gluing;
        if gluing.is_pole(to) {
            return None;
        }

        // Across any seam, the line goes on to a copy of the node that mirrors `from`.
        let mirrored = self[from.mirrored()];
        let Some(column) = next_index(from.column, to.column, COLUMNS) else {
            return if gluing.has_closed_ranks { Some(mirrored) } else { None };
        };
        let Some(row) = next_index(from.row, to.row, gluing.rows) else {
            return gluing.rotation_across_end_seam(to).map(|rotation| rotation * mirrored);
        };
        Some(self[Node { column, row }])
    }
}

/// Repeats the step from `from` to `to`, and returns the index reached if it lies in `0..=last`.
fn next_index(from: usize, to: usize, last: usize) -> Option<usize> {
    (2 * to).checked_sub(from).filter(|&next| next <= last)
}

/// The four nodes round a cell. The lower ones are towards the first rank, the left ones the first file.
#[derive(Clone, Copy)]
pub(super) struct CellCorners {
    pub lower_left: Node,
    pub lower_right: Node,
    pub upper_left: Node,
    pub upper_right: Node,
}

impl CellCorners {
    pub(super) fn new(column: usize, row: usize) -> CellCorners {
        CellCorners {
            lower_left: Node { column, row },
            lower_right: Node { column: column + 1, row },
            upper_left: Node { column, row: row + 1 },
            upper_right: Node { column: column + 1, row: row + 1 },
        }
    }
}

impl Index<Node> for Net {
    type Output = Vec3;

    fn index(&self, node: Node) -> &Vec3 {
        &self.rows[node.row][node.column]
    }
}

impl IndexMut<Node> for Net {
    fn index_mut(&mut self, node: Node) -> &mut Vec3 {
        &mut self.rows[node.row][node.column]
    }
}
