//! Works out which surface a glued board forms, from nothing but its graph of cells.
//!
//! The cells are the faces of a mesh of squares. Where two cells share a side, they also share the corners at
//! its two ends, so joining corners across every side gives the mesh's vertices. The sides that no other cell
//! shares form the *rims*: a chessboard has one, a cylinder two and a torus none.

use std::collections::{BTreeMap, BTreeSet};

use super::queries::cell_names;
use crate::rules::{Board, Cell, Side, Variant, Vector};

/// The facts that tell one glued board from another.
#[derive(Debug, PartialEq)]
pub(crate) struct Topology {
    pub cell_count: usize,
    /// The number of separate closed boundaries.
    pub rim_count: usize,
    /// Vertices − edges + faces: 1 for a disc, and 0 for a cylinder, a torus or a Möbius band.
    pub euler_characteristic: i32,
    /// For each vertex where more than four cells meet, the names of those cells.
    pub crowded_vertices: BTreeSet<BTreeSet<String>>,
}

/// One of the four corners of a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Corner {
    cell: Cell,
    /// Points from the centre of the cell to the corner.
    diagonal: Vector,
}

/// Two corners that belong to the same group.
type Link = [Corner; 2];

/// Works out the topology of a variant's board, which must be flat.
pub(crate) fn topology_of(variant: &Variant) -> Topology {
    let board = &variant.board;

    // Pairs of corners that are the same vertex, and the two ends of each side that lies on a rim.
    let mut shared_corners: Vec<Link> = Vec::new();
    let mut rim_sides: Vec<Link> = Vec::new();
    for cell in board.cells() {
        for side in Side::ALL {
            let [first, second] = side_diagonals(side).map(|diagonal| Corner { cell, diagonal });
            match corners_beyond(board, cell, side) {
                Some([beyond_first, beyond_second]) => {
                    shared_corners.push([first, beyond_first]);
                    shared_corners.push([second, beyond_second]);
                }
                None => rim_sides.push([first, second]),
            }
        }
    }

    let vertices = cells_round_each_vertex(board, &shared_corners);
    // An edge is the side of two cells, or of one on a rim. Adding the rim sides counts every edge twice.
    let edge_count = (4 * board.cell_count() + rim_sides.len()) / 2;
    let euler_characteristic = (vertices.len() + board.cell_count()) as i32 - edge_count as i32;

    let crowded = vertices.into_iter().filter(|cells| cells.len() > 4);
    Topology {
        cell_count: board.cell_count(),
        rim_count: count_rims(board, &shared_corners, &rim_sides),
        euler_characteristic,
        crowded_vertices: crowded.map(|cells| cell_names(variant, cells)).collect(),
    }
}

/// Returns the diagonals that point from a cell's centre to the two ends of one of its sides.
fn side_diagonals(side: Side) -> [Vector; 2] {
    // The side runs at right angles to the outward direction (x, y), which is along (y, x) or against it.
    let [x, y, ..] = side.outward();
    [[x + y, y + x, 0, 0], [x - y, y - x, 0, 0]]
}

/// Returns the two ends of a cell's side as corners of the neighbour beyond it, in the order of
/// [`side_diagonals`], or `None` if the side lies on a rim.
fn corners_beyond(board: &Board, cell: Cell, side: Side) -> Option<[Corner; 2]> {
    // The neighbour sees the same two ends from the other side, so the outward part of each is reversed.
    let [x, y, ..] = side.outward();
    let diagonals: [Vector; 2] = [[-x + y, -y + x, 0, 0], [-x - y, -y - x, 0, 0]];

    if let Some(neighbour) = board.cell_at_offset(cell, side.outward()) {
        return Some(diagonals.map(|diagonal| Corner { cell: neighbour, diagonal }));
    }
    let crossing = board.crossing(cell, side)?;
    Some(diagonals.map(|diagonal| Corner { cell: crossing.to, diagonal: crossing.turn(diagonal) }))
}

/// Returns, for each vertex, the cells that meet there.
fn cells_round_each_vertex(board: &Board, shared_corners: &[Link]) -> Vec<Vec<Cell>> {
    let mut cells_by_vertex: BTreeMap<Corner, Vec<Cell>> = BTreeMap::new();
    for (corner, vertex) in label_connected_corners(board, shared_corners) {
        cells_by_vertex.entry(vertex).or_default().push(corner.cell);
    }
    cells_by_vertex.into_values().collect()
}

/// Counts the rims. Joining the two ends of every side on a rim makes one group of each rim's corners.
fn count_rims(board: &Board, shared_corners: &[Link], rim_sides: &[Link]) -> usize {
    let links = [shared_corners, rim_sides].concat();
    let labels = label_connected_corners(board, &links);
    let rim_labels: BTreeSet<Corner> = rim_sides.iter().map(|[corner, _]| labels[corner]).collect();
    rim_labels.len()
}

/// Finds the connected components: labels every corner with the least corner that the links connect it to.
fn label_connected_corners(board: &Board, links: &[Link]) -> BTreeMap<Corner, Corner> {
    let mut labels = BTreeMap::new();
    for cell in board.cells() {
        for [x, y] in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
            let corner = Corner { cell, diagonal: [x, y, 0, 0] };
            labels.insert(corner, corner);
        }
    }

    // Each link merges the groups of its two corners, under the lesser label.
    for [first, second] in links {
        let kept_label = labels[first].min(labels[second]);
        let replaced_label = labels[first].max(labels[second]);
        if kept_label == replaced_label {
            continue;
        }
        for label in labels.values_mut() {
            if *label == replaced_label {
                *label = kept_label;
            }
        }
    }
    labels
}

/// Returns whether the board can be crossed at every seam without being mirrored, unlike a Möbius band.
pub(crate) fn keeps_handedness(board: &Board) -> bool {
    for cell in board.cells() {
        for side in Side::ALL {
            let Some(crossing) = board.crossing(cell, side) else {
                continue;
            };
            let right = crossing.turn(Side::Right.outward());
            let up = crossing.turn(Side::Top.outward());
            // The determinant is 1 for a rotation and −1 for a reflection.
            let determinant = right[0] * up[1] - right[1] * up[0];
            if determinant != 1 {
                return false;
            }
        }
    }
    true
}
