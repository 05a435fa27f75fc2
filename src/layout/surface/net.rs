//! The corners of the cells of White's third, and how its edges are glued to the other thirds.

use std::ops::{Index, IndexMut};

use glam::{Quat, Vec3};

use super::model::ImplicitSurface;
use super::turn_to;

/// The net always has the cells of the shipped board; other sizes are read off between its nodes.
pub(super) const COLUMNS: usize = 8;
const MIDDLE: usize = COLUMNS / 2;

/// What lies beyond the first rank.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outer {
    Rim,
    Plain,
    Twisted,
}

/// A corner of a cell, as column and row.
pub(super) type NetNode = (usize, usize);

#[derive(Clone, Copy)]
pub(super) struct Gluing {
    pub(super) rows: usize,
    pub(super) outer: Outer,
    pub(super) closed_ranks: bool,
}

impl Gluing {
    pub(super) fn nodes(self) -> impl Iterator<Item = NetNode> {
        (0..=self.rows).flat_map(|row| (0..=COLUMNS).map(move |column| (column, row)))
    }

    pub(super) fn on_rim(self, (column, row): NetNode) -> bool {
        (row == 0 && self.outer == Outer::Rim) || (column % COLUMNS == 0 && !self.closed_ranks)
    }

    fn on_end_seam(self, row: usize) -> bool {
        row == self.rows || (row == 0 && self.outer != Outer::Rim)
    }

    /// Whether six cells meet at the node, which is then on the axis.
    pub(super) fn is_pole(self, (column, row): NetNode) -> bool {
        self.on_end_seam(row) && (column == MIDDLE || (column % COLUMNS == 0 && self.closed_ranks))
    }

    /// The rotation onto the third that lies across the end seam at a node. The node's twin
    /// there is in the mirrored column.
    fn across_end_seam(self, (column, row): NetNode) -> Option<Quat> {
        let swapped = row == 0 && self.outer == Outer::Twisted;
        let neighbour = if (column > MIDDLE) != swapped { 1 } else { 2 };
        self.on_end_seam(row).then(|| turn_to(neighbour))
    }

    /// Each glued pair of nodes but the poles, with the rotation that lays the second on the first.
    pub(super) fn twins(self) -> Vec<(NetNode, NetNode, Quat)> {
        self.nodes()
            .filter(|&node| node.0 > MIDDLE && !self.is_pole(node))
            .filter_map(|node @ (column, row)| {
                let closing = (self.closed_ranks && column == COLUMNS).then_some(Quat::IDENTITY);
                let turn = self.across_end_seam(node).or(closing)?;
                Some((node, (COLUMNS - column, row), turn))
            })
            .collect()
    }
}

/// A vector at every node.
pub(super) struct Net {
    pub(super) gluing: Gluing,
    rows: Vec<[Vec3; COLUMNS + 1]>,
}

impl Net {
    pub(super) fn zero(gluing: Gluing) -> Net {
        let rows = vec![[Vec3::ZERO; COLUMNS + 1]; gluing.rows + 1];
        Net { gluing, rows }
    }

    /// The model's own rough grid, laid on its surface.
    pub(super) fn sketch(model: &dyn ImplicitSurface) -> Net {
        let gluing = model.gluing();
        let mut net = Net::zero(gluing);
        for node @ (column, row) in gluing.nodes() {
            let across = column as f32 / MIDDLE as f32 - 1.0;
            let along = row as f32 / gluing.rows as f32;
            // Twice, because a sketch may be far from the surface.
            net[node] = model.project(model.project(model.sketch(across, along)));
        }
        net
    }

    /// Where the grid line from `from` to its neighbour `to` goes next, unless it ends at a rim
    /// or a pole.
    pub(super) fn beyond(&self, from: NetNode, to: NetNode) -> Option<Vec3> {
        let gluing = self.gluing;
        if gluing.is_pole(to) {
            return None;
        }
        let column = (2 * to.0).checked_sub(from.0).filter(|&c| c <= COLUMNS);
        let row = (2 * to.1).checked_sub(from.1).filter(|&r| r <= gluing.rows);
        let mirrored = self[(COLUMNS - from.0, from.1)];
        match (column, row) {
            (Some(column), Some(row)) => Some(self[(column, row)]),
            (None, _) => gluing.closed_ranks.then_some(mirrored),
            (_, None) => gluing.across_end_seam(to).map(|turn| turn * mirrored),
        }
    }
}

impl Index<NetNode> for Net {
    type Output = Vec3;

    fn index(&self, (column, row): NetNode) -> &Vec3 {
        &self.rows[row][column]
    }
}

impl IndexMut<NetNode> for Net {
    fn index_mut(&mut self, (column, row): NetNode) -> &mut Vec3 {
        &mut self.rows[row][column]
    }
}
