//! Nothing passes through anything else: not the surface, its sliding thirds or the pieces.

use glam::Vec3;

use super::{CurvedBoard, NetCell, boards};
use crate::layout::KING_HEIGHT;
use crate::layout::surface::clearance::PIECE_RADIUS;

/// No two points of cells whose centres are farther apart than this come near each other.
const NEARBY: f32 = 4.0;

struct SampledCell {
    cell: NetCell,
    centre: Vec3,
    triangles: Vec<[Vec3; 3]>,
}

fn tiles(board: &CurvedBoard, steps: usize, slide: f32) -> Vec<SampledCell> {
    let tile = |cell: NetCell| {
        let shift = board.surface.apart(cell.0) * slide;
        let quads = board.quads(cell, steps).into_iter();
        let triangles = quads
            .map(|quad| quad.map(|(position, _)| position + shift))
            .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])
            .collect();
        SampledCell { cell, centre: board.centre(cell).0 + shift, triangles }
    };
    board.cells().map(tile).collect()
}

/// Whether an edge of one triangle goes through the other. Touching along the border is allowed.
fn pierces(one: [Vec3; 3], [a, b, c]: [Vec3; 3]) -> bool {
    let normal = (b - a).cross(c - a).normalize();
    (0..3).any(|i| {
        let (p, q) = (one[i], one[(i + 1) % 3]);
        let (above, below) = (normal.dot(p - a), normal.dot(a - q));
        let hit = p.lerp(q, above / (above + below));
        let inside = |from: Vec3, to: Vec3| (to - from).cross(hit - from).dot(normal) > 0.0;
        above > 1e-3 && below > 1e-3 && inside(a, b) && inside(b, c) && inside(c, a)
    })
}

#[test]
fn the_surface_never_crosses_itself_even_while_sliding_apart() {
    for board in boards() {
        for slide in [0.0, 0.05, 0.3, 1.0, 2.0] {
            let tiles = tiles(&board, 3, slide);
            for one in tiles.iter().filter(|tile| tile.cell.0 == 0) {
                for other in tiles.iter().filter(|t| t.centre.distance(one.centre) < NEARBY) {
                    let cross = |&s| other.triangles.iter().any(|&t| pierces(s, t) || pierces(t, s));
                    assert!(
                        !one.triangles.iter().any(cross),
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

struct PieceSolid {
    foot: Vec3,
    up: Vec3,
    radius: f32,
    height: f32,
}

impl PieceSolid {
    fn on(board: &CurvedBoard, cell: NetCell) -> PieceSolid {
        let (foot, up) = board.centre(cell);
        let scale = board.surface.piece_scale();
        PieceSolid { foot, up, radius: PIECE_RADIUS * scale, height: KING_HEIGHT * scale }
    }

    fn contains(&self, p: Vec3) -> bool {
        let height = (p - self.foot).dot(self.up);
        (0.0..=self.height).contains(&height) && p.distance(self.foot + self.up * height) <= self.radius
    }

    /// Points all over the cylinder's side.
    fn outline(&self) -> impl Iterator<Item = Vec3> {
        let (x, y) = self.up.any_orthonormal_pair();
        (0..24).flat_map(move |spoke| {
            let (sin, cos) = (spoke as f32 * 15.0).to_radians().sin_cos();
            let base = self.foot + (x * cos + y * sin) * self.radius;
            (0..=8).map(move |ring| base + self.up * self.height * ring as f32 / 8.0)
        })
    }
}

#[test]
fn large_pieces_on_every_cell_do_not_touch_each_other() {
    for board in boards() {
        let shape = board.shape;
        assert!((0.8..=1.0).contains(&board.surface.piece_scale()), "{shape:?}");
        let pieces: Vec<_> = board.cells().map(|c| (c, PieceSolid::on(&board, c))).collect();
        for (cell, piece) in &pieces {
            for (other_cell, other) in &pieces {
                if cell != other_cell && piece.foot.distance(other.foot) < NEARBY {
                    let touch = piece.outline().any(|p| other.contains(p));
                    assert!(!touch, "{shape:?}: {cell:?} and {other_cell:?}");
                }
            }
        }
    }
}

#[test]
fn pieces_touch_the_surface_only_at_their_feet() {
    /// A flat foot sinks a little into a hollow cell.
    const SOLE: f32 = 0.06;
    for board in boards() {
        let tiles = tiles(&board, 8, 0.0);
        for cell in board.cells().filter(|cell| cell.0 == 0) {
            let piece = PieceSolid::on(&board, cell);
            for tile in tiles.iter().filter(|t| t.centre.distance(piece.foot) < NEARBY) {
                let mut points = tile.triangles.iter().flatten();
                let touch = points.any(|&p| piece.contains(p) && (p - piece.foot).dot(piece.up) > SOLE);
                assert!(!touch, "{:?}: {cell:?} and {:?}", board.shape, tile.cell);
            }
        }
    }
}
