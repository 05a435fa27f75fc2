//! Checks that the thirds and the seats lie where they should, on boards of any size.
//!
//! A *third* is one player's part of a board for three.

use glam::Vec3;

use super::boards::{BLACK, BoardCell, CurvedBoard, RED, SHAPES, WHITE, all_boards};
use crate::layout::surface::Surface;

#[test]
fn players_sit_in_order_round_the_axis() {
    let middle_file = 4.0;
    for CurvedBoard { shape, ranks, surface } in all_boards() {
        let middle_of = |third: usize| surface.point(third, middle_file, ranks as f32 / 2.0).position;
        let [white, black, red] = [WHITE, BLACK, RED].map(middle_of);
        assert!(white.z > 1.0, "{shape:?}");
        assert!(black.x > 1.0 && black.z < 0.0, "{shape:?}");
        assert!(red.x < -1.0 && red.z < 0.0, "{shape:?}");

        // The thirds meet on top, beyond the middle of their last ranks.
        let top = surface.point(WHITE, middle_file, ranks as f32);
        assert!(top.position.y > 0.0, "{shape:?}");
        assert!(top.normal.abs_diff_eq(Vec3::Y, 1e-3), "{shape:?}");
    }
}

#[test]
fn each_seat_faces_its_own_king() {
    for board in all_boards() {
        // An army starts on the first of four ranks, or on the middle one of seven.
        let kings_rank = if board.ranks == 4 { 0 } else { 3 };
        for third in [WHITE, BLACK, RED] {
            let seat = board.surface.seat(third);
            let kings_file = 4;
            let king = board.centre(BoardCell { third, file: kings_file, rank: kings_rank });
            assert!(seat.is_normalized());
            // This is the cosine of the angle between the seat's direction and the king's own axis.
            let alignment = seat.dot(king.normal);
            assert!(alignment > 0.3, "{:?}", board.shape);
        }
    }
}

#[test]
fn other_sizes_of_board_work() {
    for shape in SHAPES {
        for (files, ranks) in [(2, 2), (6, 3), (12, 9)] {
            let surface = Surface::new(shape, files, ranks);

            // White's far right corner is glued to Black's far left one.
            let whites_corner = surface.point(WHITE, files as f32, ranks as f32);
            let blacks_corner = surface.point(BLACK, 0.0, ranks as f32);
            assert!(whites_corner.position.distance(blacks_corner.position) < 1e-3, "{shape:?}");
            assert!(whites_corner.normal.is_normalized(), "{shape:?}");

            assert!(surface.piece_scale() > 0.3, "{shape:?} {files}x{ranks}");
        }
    }
}
