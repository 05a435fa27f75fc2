//! The convex solid that a set of cells spans.

use std::collections::{BTreeSet, HashSet};

use crate::rules::{Board, Cell};

pub(crate) type LatticePoint = [i32; 3];

/// The edges of the convex hull of `cells`, or of their polygon if they lie in one plane. There are
/// none on a glued or four-dimensional board, where cells have no place in a common space.
pub(crate) fn solid_edges(board: &Board, cells: &[Cell]) -> Vec<(Cell, Cell)> {
    if board.has_seams() || board.patches() > 1 || board.extent(3) > 1 {
        return Vec::new();
    }
    let point =
        |cell: Cell| -> LatticePoint { std::array::from_fn(|axis| board.place(cell).at[axis].into()) };
    let points: Vec<_> = cells.iter().map(|&cell| point(cell)).collect();
    let mut edges = BTreeSet::new();
    for (face, normal) in faces(&points) {
        for (i, &a) in face.iter().enumerate() {
            for &b in &face[..i] {
                let along = minus(points[b], points[a]);
                let inward = cross(normal, along);
                let offsets = || face.iter().map(|&other| minus(points[other], points[a]));
                let overhangs = |offset: LatticePoint| {
                    dot(inward, offset) == 0 && !(0..=dot(along, along)).contains(&dot(along, offset))
                };
                if along != [0; 3] && on_one_side(inward, offsets()) && !offsets().any(overhangs) {
                    edges.insert((cells[a].min(cells[b]), cells[a].max(cells[b])));
                }
            }
        }
    }
    edges.into_iter().collect()
}

/// Each plane that has all the points on one side: those that lie in it, and a normal.
pub(crate) fn faces(points: &[LatticePoint]) -> Vec<(Vec<usize>, LatticePoint)> {
    let (mut faces, mut seen) = (Vec::new(), HashSet::new());
    for (i, &a) in points.iter().enumerate() {
        for (j, &b) in points[..i].iter().enumerate() {
            for &c in &points[..j] {
                let normal = cross(minus(b, a), minus(c, a));
                if normal != [0; 3] && on_one_side(normal, points.iter().map(|&point| minus(point, a))) {
                    let lies_in = |index: &usize| dot(normal, minus(points[*index], a)) == 0;
                    let face: Vec<_> = (0..points.len()).filter(lies_in).collect();
                    if seen.insert(face.clone()) {
                        faces.push((face, normal));
                    }
                }
            }
        }
    }
    faces
}

fn on_one_side(normal: LatticePoint, offsets: impl Iterator<Item = LatticePoint>) -> bool {
    let mut sides = offsets.map(|offset| dot(normal, offset).signum()).filter(|&side| side != 0);
    let first = sides.next();
    sides.all(|side| Some(side) == first)
}

fn minus(a: LatticePoint, b: LatticePoint) -> LatticePoint {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: LatticePoint, b: LatticePoint) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: LatticePoint, b: LatticePoint) -> LatticePoint {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
