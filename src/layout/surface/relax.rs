//! Slides a net over its surface until the cells are even and square, with space for pieces.
//!
//! This is gradient descent with momentum. In each round, every cell and every edge pushes on its nodes.
//! The nodes then move along the surface, and are put back onto it.
//!
//! A *net* is the grid of the corners, or *nodes*, of White's cells on a curved board. A *pole* is a node at
//! which six cells meet.

use glam::Vec3;

use super::gluing::{COLUMNS, Node};
use super::implicit::{ImplicitSurface, newton_step};
use super::net::{CellCorners, Net};

/// The number of rounds. It is fixed, so that the result is always the same.
const ROUNDS: usize = 200;
/// How far a force of 1 moves a node in one round, in cells.
const STEP_SIZE: f32 = 0.012;
/// The share of a node's velocity that it keeps from one round to the next.
const MOMENTUM: f32 = 0.85;
/// The longest move in a round, in cells. It keeps nodes from jumping past each other while the net is
/// still far from rest.
const LONGEST_MOVE: f32 = 0.1;

/// The strength of the force that gives every cell the mean area.
const EQUAL_AREA: f32 = 2.5;
/// The strength of the force that makes files and ranks cross at right angles.
const RIGHT_ANGLES: f32 = 0.6;
/// The strength of the force that makes a cell's opposite edges equal and parallel.
const PARALLEL_EDGES: f32 = 0.8;
/// The strength of the force that shortens the edges along a rank.
const RANK_TENSION: f32 = 1.0;
/// The strength of the force that shortens the edges along a file.
const FILE_TENSION: f32 = 0.5;
/// The strength of the force that lengthens edges in hollows, where pieces lean together.
const HEADROOM: f32 = 6.0;

/// The height above the surface at which the pieces' heads need space, in cells.
const HEAD_HEIGHT: f32 = 0.95;
/// An edge is pushed longer while it would be shorter than this at [`HEAD_HEIGHT`], in cells.
const HEAD_SPACING: f32 = 0.8;

/// Evens out a net that lies on `shape`. The poles stay where they are, and nodes on the rim stay on it.
pub(super) fn relax(net: &mut Net, shape: &dyn ImplicitSurface) {
    let gluing = net.gluing;
    let glued_pairs = gluing.glued_pairs();
    let mut velocities = Net::zero(gluing);
    let mut normals = Net::zero(gluing);

    for _ in 0..ROUNDS {
        for node in gluing.nodes() {
            normals[node] = shape.normal(net[node]);
        }

        let mut forces = Net::zero(gluing);
        add_cell_forces(&mut forces, net);
        add_edge_forces(&mut forces, net, &normals);
        // A glued node feels the cells on both sides of its seam.
        for pair in &glued_pairs {
            let force_across_seam = pair.rotation * forces[pair.twin];
            forces[pair.node] += force_across_seam;
        }

        for node in gluing.nodes().filter(|&node| !gluing.is_pole(node)) {
            let push = velocities[node] * MOMENTUM + forces[node] * STEP_SIZE;
            let along_surface = push.reject_from_normalized(normals[node]);
            let mut moved = net[node] + along_surface.clamp_length_max(LONGEST_MOVE);
            if gluing.is_on_rim(node) {
                moved = newton_step(|point| shape.rim_field(point), moved);
            }
            moved = newton_step(|point| shape.field(point), moved);
            velocities[node] = moved - net[node];
            net[node] = moved;
        }

        // Each twin follows its node, which keeps the seams closed.
        for pair in &glued_pairs {
            net[pair.twin] = pair.rotation.inverse() * net[pair.node];
        }
    }
}

/// Pushes every cell towards a rectangle of the mean area.
fn add_cell_forces(forces: &mut Net, net: &Net) {
    let areas = cells(net).map(|cell| {
        let CellAxes { across, along } = CellAxes::measure(net, cell);
        across.cross(along).length()
    });
    let mean_area = areas.sum::<f32>() / (COLUMNS * net.gluing.rows) as f32;

    for cell in cells(net) {
        let CellAxes { across, along } = CellAxes::measure(net, cell);
        let (normal, area) = across.cross(along).normalize_and_length();
        let excess_area = EQUAL_AREA * (area / mean_area).ln();
        let shear = RIGHT_ANGLES * across.dot(along) / mean_area;

        // `narrow` acts on the left corners and `shorten` on the lower ones, each with its opposite on the
        // other two. `taper` is zero for a parallelogram.
        let CellCorners { lower_left, lower_right, upper_left, upper_right } = cell;
        let narrow = along.cross(normal) * excess_area + along * shear;
        let shorten = normal.cross(across) * excess_area + across * shear;
        let taper =
            (net[lower_left] - net[lower_right] - net[upper_left] + net[upper_right]) * PARALLEL_EDGES;

        forces[lower_left] += narrow + shorten - taper;
        forces[lower_right] += shorten - narrow + taper;
        forces[upper_left] += narrow - shorten + taper;
        forces[upper_right] -= narrow + shorten + taper;
    }
}

/// Pulls the grid lines taut, except where pieces need space.
fn add_edge_forces(forces: &mut Net, net: &Net, normals: &Net) {
    for CellCorners { lower_left, lower_right, upper_left, upper_right } in cells(net) {
        let edges = [
            (lower_left, lower_right, RANK_TENSION),
            (upper_left, upper_right, RANK_TENSION),
            (lower_left, upper_left, FILE_TENSION),
            (lower_right, upper_right, FILE_TENSION),
        ];
        for (from, to, tension) in edges {
            let pull = edge_pull(net, normals, from, to, tension);
            forces[from] += pull;
            forces[to] -= pull;
        }
    }
}

/// Returns the force with which an edge pulls the node `from` towards the node `to`.
fn edge_pull(net: &Net, normals: &Net, from: Node, to: Node, tension: f32) -> Vec3 {
    let (direction, length) = (net[to] - net[from]).normalize_and_length();
    let lean_together = (normals[from] - normals[to]).dot(direction).max(0.0);
    let length_at_heads = length - lean_together * HEAD_HEIGHT;
    let crowding = (HEAD_SPACING - length_at_heads).max(0.0);
    direction * (tension * length - HEADROOM * crowding)
}

/// Returns the corners of every cell, row by row.
fn cells(net: &Net) -> impl Iterator<Item = CellCorners> {
    (0..net.gluing.rows).flat_map(|row| (0..COLUMNS).map(move |column| CellCorners::new(column, row)))
}

/// The two vectors that span a cell, each the mean of two opposite edges.
struct CellAxes {
    /// The vector from the left edge to the right.
    across: Vec3,
    /// The vector from the lower edge to the upper.
    along: Vec3,
}

impl CellAxes {
    fn measure(net: &Net, cell: CellCorners) -> CellAxes {
        let rising_diagonal = net[cell.upper_right] - net[cell.lower_left];
        let falling_diagonal = net[cell.lower_right] - net[cell.upper_left];
        CellAxes {
            across: (rising_diagonal + falling_diagonal) / 2.0,
            along: (rising_diagonal - falling_diagonal) / 2.0,
        }
    }
}
