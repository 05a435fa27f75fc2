//! Interpolates smoothly between the nodes of a *net*: the grid of cell corners that is stretched over
//! White's part of a curved board for three players.
//!
//! Each cell is a Coons patch, which is a surface blended from its four edges. The edges depend only on the
//! nodes of their own grid lines, so two cells that share an edge agree on it, even across a *seam*,
//! where two edges of the board are glued together.

use glam::Vec3;

use super::gluing::{COLUMNS, Node};
use super::net::{CellCorners, Net};

/// Returns a point close to the surface, at these shares, from 0 to 1, of the files and of the ranks.
pub(super) fn interpolate(net: &Net, file_share: f32, rank_share: f32) -> Vec3 {
    let fractional_column = file_share * COLUMNS as f32;
    let fractional_row = rank_share * net.gluing.rows as f32;
    let column = (fractional_column as usize).min(COLUMNS - 1);
    let row = (fractional_row as usize).min(net.gluing.rows - 1);
    let CellCorners { lower_left, lower_right, upper_left, upper_right } = CellCorners::new(column, row);

    // Within the cell, `u` runs from left to right and `v` upwards, both from 0 to 1.
    let u = fractional_column - column as f32;
    let v = fractional_row - row as f32;

    let on_lower_edge = point_on_edge(net, lower_left, lower_right, u);
    let on_upper_edge = point_on_edge(net, upper_left, upper_right, u);
    let on_left_edge = point_on_edge(net, lower_left, upper_left, v);
    let on_right_edge = point_on_edge(net, lower_right, upper_right, v);

    // Blending both pairs of edges counts the corners twice, so their own blend is taken off.
    let between_lower_corners = net[lower_left].lerp(net[lower_right], u);
    let between_upper_corners = net[upper_left].lerp(net[upper_right], u);
    let between_corners = between_lower_corners.lerp(between_upper_corners, v);
    on_lower_edge.lerp(on_upper_edge, v) + on_left_edge.lerp(on_right_edge, u) - between_corners
}

/// Returns the point at `t`, from 0 to 1, on the Catmull-Rom curve between two neighbouring nodes.
///
/// Where the grid line ends at one of the nodes, the curve is a parabola.
fn point_on_edge(net: &Net, from: Node, to: Node, t: f32) -> Vec3 {
    let start = net[from];
    let end = net[to];

    // The bend at a node is the second difference of the grid line there. Following the line backwards, from
    // `to` through `from`, gives the node before the start.
    let known_start_bend = net.next_on_line(to, from).map(|before| before - 2.0 * start + end);
    let known_end_bend = net.next_on_line(from, to).map(|after| after - 2.0 * end + start);
    let start_bend = known_start_bend.or(known_end_bend).unwrap_or_default();
    let end_bend = known_end_bend.unwrap_or(start_bend);

    // This is the Catmull-Rom cubic, written as the straight line minus a bulge that is zero at both ends.
    let bend = start_bend.lerp(end_bend, t);
    start.lerp(end, t) - bend * (t * (1.0 - t) / 2.0)
}
