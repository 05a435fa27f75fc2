//! The convex hull of a set of cells: the solid that a skin stretched round them would form.
//!
//! The hull is found by brute force, since a piece has few targets. Any three points that are not in line
//! span a plane, and that plane holds a face of the hull if no two points lie on opposite sides of it. The
//! coordinates are whole numbers, so every test is exact.

use std::collections::{BTreeSet, HashSet};

use crate::rules::{Board, Cell};

/// A point in space, or the offset between two, as a file, a rank and a level.
pub(crate) type LatticePoint = [i32; 3];

/// The offset between a point and itself.
const ZERO: LatticePoint = [0; 3];

/// One face of the convex hull of some points.
pub(crate) struct HullFace {
    /// The indices of all points in the face's plane, in rising order. Not all need be corners of the face.
    pub point_indices: Vec<usize>,
    /// A vector at right angles to the face. It may point into the hull or out of it.
    normal: LatticePoint,
}

/// Returns the edges of the convex hull of `cells`, or those of their polygon if they lie in one plane. An
/// edge is the pair of cells at its ends.
///
/// There are none on a glued or a four-dimensional board, where the cells have no place in a common space.
pub(super) fn hull_edges(board: &Board, cells: &[Cell]) -> Vec<(Cell, Cell)> {
    // The axes are counted from 0.
    let has_fourth_axis = board.extent(3) > 1;
    if board.has_seams() || board.patches() > 1 || has_fourth_axis {
        return Vec::new();
    }
    let points: Vec<LatticePoint> = cells.iter().map(|&cell| lattice_point(board, cell)).collect();

    // Two faces share each edge. It is kept with its lower cell first, so that the set holds it once.
    let mut edges = BTreeSet::new();
    for face in hull_faces(&points) {
        for (position, &start) in face.point_indices.iter().enumerate() {
            for &end in &face.point_indices[..position] {
                if is_edge_of_face(&face, &points, points[start], points[end]) {
                    let lower_cell = cells[start].min(cells[end]);
                    let higher_cell = cells[start].max(cells[end]);
                    edges.insert((lower_cell, higher_cell));
                }
            }
        }
    }
    edges.into_iter().collect()
}

/// Returns the faces of the convex hull of `points`. Points that all lie in one plane make a single face.
pub(crate) fn hull_faces(points: &[LatticePoint]) -> Vec<HullFace> {
    let mut faces = Vec::new();
    // A face with more than three points is found once for every three of them.
    let mut known_faces = HashSet::new();
    for i in 0..points.len() {
        for j in 0..i {
            for k in 0..j {
                let Some(face) = face_through(points, [points[i], points[j], points[k]]) else { continue };
                let is_new = known_faces.insert(face.point_indices.clone());
                if is_new {
                    faces.push(face);
                }
            }
        }
    }
    faces
}

/// Returns the face of the hull of `points` in which a triangle lies, or `None` if the triangle's corners
/// are in line or its plane cuts through the hull.
fn face_through(points: &[LatticePoint], triangle: [LatticePoint; 3]) -> Option<HullFace> {
    let [a, b, c] = triangle;
    let normal = cross(subtract(b, a), subtract(c, a));
    let offsets = points.iter().map(|&point| subtract(point, a));
    if normal == ZERO || !are_on_one_side(normal, offsets) {
        return None;
    }

    let is_in_plane = |index: usize| dot(normal, subtract(points[index], a)) == 0;
    let point_indices = (0..points.len()).filter(|&index| is_in_plane(index)).collect();
    Some(HullFace { point_indices, normal })
}

/// Returns whether the segment from `start` to `end`, two points of a face, is one whole edge of that face.
fn is_edge_of_face(face: &HullFace, points: &[LatticePoint], start: LatticePoint, end: LatticePoint) -> bool {
    let along = subtract(end, start);
    if along == ZERO {
        return false;
    }

    // The whole face lies on one side of an edge, which is not so for a diagonal.
    let across = cross(face.normal, along);
    let mut offsets = face.point_indices.iter().map(|&index| subtract(points[index], start));
    if !are_on_one_side(across, offsets.clone()) {
        return false;
    }

    // If a point lies on the same line but beyond either end, the segment is only a part of the edge.
    let is_on_line = |offset| dot(across, offset) == 0;
    let is_between_ends = |offset| (0..=dot(along, along)).contains(&dot(along, offset));
    !offsets.any(|offset| is_on_line(offset) && !is_between_ends(offset))
}

/// Returns whether no two offsets lead to opposite sides of the plane that has this normal.
fn are_on_one_side(normal: LatticePoint, offsets: impl Iterator<Item = LatticePoint>) -> bool {
    // A side is 1 or -1. An offset within the plane has 0, and does not count.
    let mut sides = offsets.map(|offset| dot(normal, offset).signum()).filter(|&side| side != 0);
    match sides.next() {
        Some(first_side) => sides.all(|side| side == first_side),
        None => true,
    }
}

/// Returns where a cell lies in space.
fn lattice_point(board: &Board, cell: Cell) -> LatticePoint {
    let [file, rank, level, _fourth_axis] = board.coordinates(cell).by_axis;
    [file, rank, level].map(i32::from)
}

fn subtract(a: LatticePoint, b: LatticePoint) -> LatticePoint {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: LatticePoint, b: LatticePoint) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: LatticePoint, b: LatticePoint) -> LatticePoint {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
