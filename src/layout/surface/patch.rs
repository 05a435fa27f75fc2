//! Smooth interpolation between the nodes of a net.

use glam::Vec3;

use super::net::{COLUMNS, Net, NetNode};

/// A point close to the surface, at fractions `across` of the files and `along` of the ranks.
///
/// Each cell is a Coons patch. Its edges depend only on the nodes of their own grid lines, so
/// two cells that share an edge agree on it, across a seam too.
pub(super) fn interpolate(net: &Net, across: f32, along: f32) -> Vec3 {
    let (column, u) = split(across, COLUMNS);
    let (row, v) = split(along, net.gluing.rows);
    let (a, b) = ((column, row), (column + 1, row));
    let (c, d) = ((column, row + 1), (column + 1, row + 1));
    let between_ranks = edge(net, a, b, u).lerp(edge(net, c, d, u), v);
    let between_files = edge(net, a, c, v).lerp(edge(net, b, d, v), u);
    let between_corners = net[a].lerp(net[b], u).lerp(net[c].lerp(net[d], u), v);
    between_ranks + between_files - between_corners
}

/// Which of `cells` a fraction falls in, and how far into it.
fn split(fraction: f32, cells: usize) -> (usize, f32) {
    let place = fraction * cells as f32;
    let cell = (place as usize).min(cells - 1);
    (cell, place - cell as f32)
}

/// The Catmull-Rom curve between two neighbouring nodes; a parabola where the line ends.
fn edge(net: &Net, from: NetNode, to: NetNode, t: f32) -> Vec3 {
    let (start, end) = (net[from], net[to]);
    let start_bend = net.beyond(to, from).map(|p| p - 2.0 * start + end);
    let end_bend = net.beyond(from, to).map(|p| p - 2.0 * end + start);
    let start_bend = start_bend.or(end_bend).unwrap_or_default();
    let bend = start_bend.lerp(end_bend.unwrap_or(start_bend), t);
    start.lerp(end, t) - bend * (t * (1.0 - t) / 2.0)
}
