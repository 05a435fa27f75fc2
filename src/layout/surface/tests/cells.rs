//! Checks that the cells are even, nearly square, smooth and the right way up.

use glam::Vec3;

use super::boards::{BoardCell, CurvedBoard, all_boards};
use crate::layout::Point;

/// Returns a quad's area as a vector along its normal, which is half the cross product of its diagonals.
fn area_vector(quad: [Point; 4]) -> Vec3 {
    let [a, b, c, d] = quad.map(|corner| corner.position);
    (c - a).cross(d - b) / 2.0
}

/// Measures the area of a curved cell by cutting it into small quads.
fn cell_area(board: &CurvedBoard, cell: BoardCell) -> f32 {
    let steps = 4;
    board.quads(cell, steps).into_iter().map(|quad| area_vector(quad).length()).sum()
}

#[test]
fn cell_areas_are_even() {
    for board in all_boards() {
        let shape = board.shape;
        let mut areas: Vec<f32> = board.cells().into_iter().map(|cell| cell_area(&board, cell)).collect();
        areas.sort_by(f32::total_cmp);

        let largest_over_smallest = areas[areas.len() - 1] / areas[0];
        assert!(largest_over_smallest < 2.5, "{shape:?}: {largest_over_smallest}");

        let median = areas[areas.len() / 2];
        assert!((0.8..1.8).contains(&median), "{shape:?}");
    }
}

#[test]
fn cells_are_not_badly_sheared() {
    for board in all_boards() {
        for cell in board.cells() {
            let steps = 1;
            let whole_cell = board.quads(cell, steps)[0];
            let [a, b, c, d] = whole_cell.map(|corner| corner.position);
            let towards_higher_files = b - a + c - d;
            let towards_higher_ranks = d - a + c - b;

            let angle = towards_higher_files.angle_between(towards_higher_ranks).to_degrees();
            assert!((45.0..135.0).contains(&angle), "{:?} {cell:?}: {angle}", board.shape);
        }
    }
}

#[test]
fn files_cross_ranks_is_the_normal_everywhere() {
    let steps = 6;
    // This allows an angle of about 18 degrees between a quad's own normal and those at its corners.
    let least_cosine = 0.95;
    for board in all_boards() {
        for cell in board.cells() {
            for quad in board.quads(cell, steps) {
                let facing = area_vector(quad).normalize();
                for corner in quad {
                    assert!(corner.normal.is_normalized());
                    assert!(corner.normal.dot(facing) > least_cosine, "{:?} {cell:?}", board.shape);
                }
            }
        }
    }
}
