//! Slides a net over its surface until the cells are even and square, with room for pieces.

use glam::Vec3;

use super::model::{ImplicitSurface, newton_step};
use super::net::{COLUMNS, Net, NetNode};

const ROUNDS: usize = 200;
const STEP: f32 = 0.012;
const MOMENTUM: f32 = 0.85;
/// Keeps nodes from jumping past each other while the net is still far from rest.
const LONGEST_MOVE: f32 = 0.1;

// The strengths of the forces.
const EQUAL_AREA: f32 = 2.5;
const RIGHT_ANGLES: f32 = 0.6;
const PARALLEL_EDGES: f32 = 0.8;
const RANK_TENSION: f32 = 1.0;
const FILE_TENSION: f32 = 0.5;
const HEADROOM: f32 = 6.0;

/// An edge is pushed longer while it would be shorter than `HEAD_SPACING` at `HEAD_HEIGHT` above
/// the surface. That happens in hollows, where pieces lean together.
const HEAD_HEIGHT: f32 = 0.95;
const HEAD_SPACING: f32 = 0.8;

pub(super) fn relax(net: &mut Net, model: &dyn ImplicitSurface) {
    let gluing = net.gluing;
    let twins = gluing.twins();
    let mut velocity = Net::zero(gluing);
    let mut normals = Net::zero(gluing);
    for _ in 0..ROUNDS {
        for node in gluing.nodes() {
            normals[node] = model.normal(net[node]);
        }
        let mut force = Net::zero(gluing);
        add_cell_forces(&mut force, net);
        add_edge_forces(&mut force, net, &normals);
        // A glued node feels the cells on both sides of its seam, and its twin follows it.
        for &(node, twin, turn) in &twins {
            let pull = turn * force[twin];
            force[node] += pull;
        }
        for node in gluing.nodes().filter(|&node| !gluing.is_pole(node)) {
            let push = velocity[node] * MOMENTUM + force[node] * STEP;
            let slide = push.reject_from_normalized(normals[node]);
            let mut moved = net[node] + slide.clamp_length_max(LONGEST_MOVE);
            if gluing.on_rim(node) {
                moved = newton_step(|p| model.rim_level(p), moved);
            }
            moved = newton_step(|p| model.level(p), moved);
            velocity[node] = moved - net[node];
            net[node] = moved;
        }
        for &(node, twin, turn) in &twins {
            net[twin] = turn.inverse() * net[node];
        }
    }
}

/// Pushes every cell towards a rectangle of the mean area.
fn add_cell_forces(force: &mut Net, net: &Net) {
    let areas = cells(net).map(|cell| {
        let (across, along) = extents(net, cell);
        across.cross(along).length()
    });
    let mean_area = areas.sum::<f32>() / (COLUMNS * net.gluing.rows) as f32;
    for cell @ [a, b, c, d] in cells(net) {
        let (across, along) = extents(net, cell);
        let (normal, area) = across.cross(along).normalize_and_length();
        let excess = EQUAL_AREA * (area / mean_area).ln();
        let shear = RIGHT_ANGLES * across.dot(along) / mean_area;
        let narrow = along.cross(normal) * excess + along * shear;
        let shorten = normal.cross(across) * excess + across * shear;
        let taper = (net[a] - net[b] - net[c] + net[d]) * PARALLEL_EDGES;
        force[a] += narrow + shorten - taper;
        force[b] += shorten - narrow + taper;
        force[c] += narrow - shorten + taper;
        force[d] -= narrow + shorten + taper;
    }
}

/// Pulls the grid lines taut, except where pieces need room.
fn add_edge_forces(force: &mut Net, net: &Net, normals: &Net) {
    for [a, b, c, d] in cells(net) {
        for (from, to, tension) in
            [(a, b, RANK_TENSION), (c, d, RANK_TENSION), (a, c, FILE_TENSION), (b, d, FILE_TENSION)]
        {
            let (direction, length) = (net[to] - net[from]).normalize_and_length();
            let lean = (normals[from] - normals[to]).dot(direction).max(0.0);
            let crowding = (HEAD_SPACING - (length - lean * HEAD_HEIGHT)).max(0.0);
            let pull = direction * (tension * length - HEADROOM * crowding);
            force[from] += pull;
            force[to] -= pull;
        }
    }
}

/// The corners of every cell: the two on its lower rank line, then the two on its upper.
fn cells(net: &Net) -> impl Iterator<Item = [NetNode; 4]> {
    (0..net.gluing.rows)
        .flat_map(|row| (0..COLUMNS).map(move |c| [(c, row), (c + 1, row), (c, row + 1), (c + 1, row + 1)]))
}

/// A cell's mean extent across the files and along the ranks.
fn extents(net: &Net, [a, b, c, d]: [NetNode; 4]) -> (Vec3, Vec3) {
    let (rising, falling) = (net[d] - net[a], net[b] - net[c]);
    ((rising + falling) / 2.0, (rising - falling) / 2.0)
}
