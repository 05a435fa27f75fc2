//! Checks on all six boards, made only through the surface's own interface.

mod cells;
mod room;
mod seams;

use glam::Vec3;

use super::Surface;
use crate::rules::SurfaceShape;

const FILES: usize = 8;

const fn pretzel(twisted: bool, slit: bool) -> SurfaceShape {
    SurfaceShape::Pretzel { twisted, slit }
}

const SHAPES: [SurfaceShape; 6] = [
    SurfaceShape::Dome,
    SurfaceShape::Hub,
    pretzel(false, true),
    pretzel(true, true),
    pretzel(false, false),
    pretzel(true, false),
];

struct CurvedBoard {
    shape: SurfaceShape,
    ranks: usize,
    surface: Surface,
}

fn boards() -> [CurvedBoard; 6] {
    SHAPES.map(|shape| {
        let ranks = match shape {
            SurfaceShape::Dome | SurfaceShape::Hub => 4,
            SurfaceShape::Pretzel { .. } => 7,
        };
        let surface = Surface::new(shape, FILES, ranks);
        CurvedBoard { shape, ranks, surface }
    })
}

/// Third, file and rank, each from 0.
type NetCell = (usize, usize, usize);

impl CurvedBoard {
    fn cells(&self) -> impl Iterator<Item = NetCell> {
        let per_third = FILES * self.ranks;
        (0..3 * per_third).map(move |i| (i / per_third, i % FILES, i % per_third / FILES))
    }

    fn centre(&self, (third, file, rank): NetCell) -> (Vec3, Vec3) {
        self.surface.point(third, file as f32 + 0.5, rank as f32 + 0.5)
    }

    /// A cell cut into `steps` by `steps` quads, each with its corners anticlockwise.
    fn quads(&self, (third, file, rank): NetCell, steps: usize) -> Vec<[(Vec3, Vec3); 4]> {
        let at = |start: usize, step: usize| (start * steps + step) as f32 / steps as f32;
        (0..steps * steps)
            .map(|i| (i % steps, i / steps))
            .map(|(u, v)| [(u, v), (u + 1, v), (u + 1, v + 1), (u, v + 1)])
            .map(|quad| quad.map(|(u, v)| self.surface.point(third, at(file, u), at(rank, v))))
            .collect()
    }
}

#[test]
fn players_sit_in_order_round_the_axis() {
    for CurvedBoard { shape, ranks, surface } in boards() {
        let [white, black, red] = [0, 1, 2].map(|t| surface.point(t, 4.0, ranks as f32 / 2.0).0);
        assert!(white.z > 1.0, "{shape:?}");
        assert!(black.x > 1.0 && black.z < 0.0, "{shape:?}");
        assert!(red.x < -1.0 && red.z < 0.0, "{shape:?}");
        let (top, normal) = surface.point(0, 4.0, ranks as f32);
        assert!(top.y > 0.0 && normal.abs_diff_eq(Vec3::Y, 1e-3), "{shape:?}");
    }
}

#[test]
fn each_seat_faces_its_own_king() {
    for board in boards() {
        let officers = if board.ranks == 4 { 0 } else { 3 };
        for third in 0..3 {
            let seat = board.surface.seat(third);
            let (_, normal) = board.centre((third, 4, officers));
            assert!(seat.is_normalized());
            assert!(seat.dot(normal) > 0.3, "{:?}", board.shape);
        }
    }
}

#[test]
fn other_sizes_of_board_work() {
    for shape in SHAPES {
        for (files, ranks) in [(2, 2), (6, 3), (12, 9)] {
            let surface = Surface::new(shape, files, ranks);
            let (right, normal) = surface.point(0, files as f32, ranks as f32);
            let (left, _) = surface.point(1, 0.0, ranks as f32);
            assert!(right.distance(left) < 1e-3 && normal.is_normalized(), "{shape:?}");
            assert!(surface.piece_scale() > 0.3, "{shape:?} {files}x{ranks}");
        }
    }
}
