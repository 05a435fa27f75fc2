//! Checks that nothing passes through anything else: not the surface, its sliding thirds or the pieces.
//!
//! The thirds are turned copies of each other, so it is mostly enough to check White's against them all.
//!
//! A *third* is one player's part of a board for three.

use glam::Vec3;

use super::boards::{BoardCell, CurvedBoard, WHITE, all_boards};
use crate::layout::KING_HEIGHT;
use crate::layout::surface::clearance::PIECE_RADIUS;

/// No two points of cells whose centres are farther apart than this, in cells, come near each other.
const NEARBY: f32 = 4.0;
/// How far an edge must stick out on both sides of a triangle to count as passing through it, in cells.
const PIERCING_DEPTH: f32 = 1e-3;
/// How far a piece's flat foot may sink into a hollow cell, in cells.
const SOLE_HEIGHT: f32 = 0.06;

type Triangle = [Vec3; 3];

/// A cell that has been cut into triangles.
struct SampledCell {
    cell: BoardCell,
    centre: Vec3,
    triangles: Vec<Triangle>,
}

impl SampledCell {
    fn is_near(&self, point: Vec3) -> bool {
        self.centre.distance(point) < NEARBY
    }

    /// Returns whether any triangle of this cell passes through one of the other's, or the reverse.
    fn crosses(&self, other: &SampledCell) -> bool {
        let crosses_other = |&own: &Triangle| {
            other.triangles.iter().any(|&theirs| pierces(own, theirs) || pierces(theirs, own))
        };
        self.triangles.iter().any(crosses_other)
    }
}

/// Cuts every cell into `steps` by `steps` pairs of triangles, with each third slid outwards by `slide`.
fn sample_cells(board: &CurvedBoard, steps: usize, slide: f32) -> Vec<SampledCell> {
    let mut sampled = Vec::new();
    for cell in board.cells() {
        let shift = board.surface.slide_direction(cell.third) * slide;
        let mut triangles = Vec::new();
        for quad in board.quads(cell, steps) {
            let [a, b, c, d] = quad.map(|corner| corner.position + shift);
            triangles.push([a, b, c]);
            triangles.push([a, c, d]);
        }
        sampled.push(SampledCell { cell, centre: board.centre(cell).position + shift, triangles });
    }
    sampled
}

/// Returns whether an edge of `piercing` goes through `target` from its front. Touching along the border
/// does not count.
fn pierces(piercing: Triangle, target: Triangle) -> bool {
    let [a, b, c] = target;
    let normal = (b - a).cross(c - a).normalize();
    (0..3).any(|corner| {
        let start = piercing[corner];
        let end = piercing[(corner + 1) % 3];
        let start_above = normal.dot(start - a);
        let end_below = normal.dot(a - end);
        let crosses_plane = start_above > PIERCING_DEPTH && end_below > PIERCING_DEPTH;

        let hit = start.lerp(end, start_above / (start_above + end_below));
        let is_left_of = |from: Vec3, to: Vec3| (to - from).cross(hit - from).dot(normal) > 0.0;
        crosses_plane && is_left_of(a, b) && is_left_of(b, c) && is_left_of(c, a)
    })
}

#[test]
fn the_surface_never_crosses_itself_even_while_sliding_apart() {
    let steps = 3;
    for board in all_boards() {
        for slide in [0.0, 0.05, 0.3, 1.0, 2.0] {
            let cells = sample_cells(&board, steps, slide);
            for one in cells.iter().filter(|sampled| sampled.cell.third == WHITE) {
                for other in cells.iter().filter(|sampled| sampled.is_near(one.centre)) {
                    assert!(
                        !one.crosses(other),
                        "{:?}: {:?} crosses {:?} at slide {slide}",
                        board.shape,
                        one.cell,
                        other.cell
                    );
                }
            }
        }
    }
}

/// The cylinder that holds the largest piece on a cell.
struct PieceCylinder {
    cell: BoardCell,
    foot: Vec3,
    up: Vec3,
    radius: f32,
    height: f32,
}

impl PieceCylinder {
    fn new(board: &CurvedBoard, cell: BoardCell) -> PieceCylinder {
        let centre = board.centre(cell);
        let scale = board.surface.piece_scale();
        PieceCylinder {
            cell,
            foot: centre.position,
            up: centre.normal,
            radius: PIECE_RADIUS * scale,
            height: KING_HEIGHT * scale,
        }
    }

    /// Returns how far above the foot a point is.
    fn height_of(&self, point: Vec3) -> f32 {
        (point - self.foot).dot(self.up)
    }

    fn contains(&self, point: Vec3) -> bool {
        let height = self.height_of(point);
        let on_axis = self.foot + self.up * height;
        (0.0..=self.height).contains(&height) && point.distance(on_axis) <= self.radius
    }

    /// Returns points all over the cylinder's side: every 15 degrees round it, and every eighth up it.
    fn side_points(&self) -> Vec<Vec3> {
        let (x_axis, y_axis) = self.up.any_orthonormal_pair();
        let mut points = Vec::new();
        for degrees in (0..360).step_by(15) {
            let (sin, cos) = (degrees as f32).to_radians().sin_cos();
            let at_foot = self.foot + (x_axis * cos + y_axis * sin) * self.radius;
            for eighths in 0..=8 {
                points.push(at_foot + self.up * self.height * eighths as f32 / 8.0);
            }
        }
        points
    }
}

#[test]
fn large_pieces_on_every_cell_do_not_touch_each_other() {
    for board in all_boards() {
        let shape = board.shape;
        assert!((0.8..=1.0).contains(&board.surface.piece_scale()), "{shape:?}");

        let pieces: Vec<_> = board.cells().into_iter().map(|cell| PieceCylinder::new(&board, cell)).collect();
        for piece in &pieces {
            let side_points = piece.side_points();
            for other in &pieces {
                if piece.cell != other.cell && piece.foot.distance(other.foot) < NEARBY {
                    let touches = side_points.iter().any(|&point| other.contains(point));
                    assert!(!touches, "{shape:?}: {:?} and {:?}", piece.cell, other.cell);
                }
            }
        }
    }
}

#[test]
fn pieces_touch_the_surface_only_at_their_feet() {
    let steps = 8;
    let slide = 0.0;
    for board in all_boards() {
        let sampled_cells = sample_cells(&board, steps, slide);
        for cell in board.cells().into_iter().filter(|cell| cell.third == WHITE) {
            let piece = PieceCylinder::new(&board, cell);
            for nearby in sampled_cells.iter().filter(|sampled| sampled.is_near(piece.foot)) {
                let mut points = nearby.triangles.iter().flatten();
                let touches =
                    points.any(|&point| piece.contains(point) && piece.height_of(point) > SOLE_HEIGHT);
                assert!(!touches, "{:?}: {cell:?} and {:?}", board.shape, nearby.cell);
            }
        }
    }
}
