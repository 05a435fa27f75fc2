//! Checks that the glued edges of a curved board for three players coincide, and leave no crease.
//!
//! Each player has a *third* of the board: a grid of cells. A *seam* is a line along which two edges of such
//! grids are glued together. The *inner* seam joins the last ranks of the thirds, on every shape of board.
//!
//! A `Hub` is three tubes that meet at one end. A `Pretzel` is three tubes that meet at both ends, so it also
//! has an *outer* seam, which joins the first ranks. That seam is *plain* if it pairs the files as the inner
//! one does, and *twisted* if each tube has half a turn. The ranks of a tube are rings, unless it is `slit`
//! open into a band.
//!
//! Files are lettered through the thirds: a to h are White's, i to p Black's, and q to x Red's.

use super::boards::{CurvedBoard, FILES, all_boards};
use crate::layout::Point;
use crate::rules::SurfaceShape;

/// The pairs of files whose ends meet at a plain seam. `el` says that White's e-file meets Black's l-file.
const PLAIN: &str = "el fk gj hi mt ns or pq ud vc wb xa";
/// The pairs of files whose ends meet at a twisted seam, written as in [`PLAIN`].
const TWISTED: &str = "dm cn bo ap et fs gr hq lu kv jw ix";
/// The first and last file of each third, which lie side by side if the ranks are rings.
const CLOSED_RANKS: &str = "ah ip qx";

/// The number of steps in which the side of a cell is checked.
const STEPS_PER_CELL: usize = 6;
/// The greatest distance between two glued points, in cells.
const POSITION_TOLERANCE: f32 = 2e-4;
/// The greatest distance between the unit normals of two glued points.
const NORMAL_TOLERANCE: f32 = 2e-3;
/// The least distance between the two ends of a rank that is not a ring, in cells.
const LEAST_OPENING: f32 = 4.0;

/// A file of one of the thirds.
struct File {
    third: usize,
    /// The distance from the third's left edge to the file's, in files.
    left_edge: f32,
}

impl File {
    fn from_letter(letter: u8) -> File {
        let index = usize::from(letter - b'a');
        File { third: index / FILES, left_edge: (index % FILES) as f32 }
    }
}

/// Reads a table of pairs of file letters.
fn file_pairs(table: &str) -> impl Iterator<Item = [File; 2]> {
    table.split(' ').map(|pair| {
        let letters = pair.as_bytes();
        [File::from_letter(letters[0]), File::from_letter(letters[1])]
    })
}

/// Asserts that two points have the same position and the same normal.
fn assert_same_point(board: &CurvedBoard, one: Point, other: Point) {
    let shape = board.shape;
    assert!(one.position.distance(other.position) < POSITION_TOLERANCE, "{shape:?}: gap at {one:?}");
    assert!(one.normal.distance(other.normal) < NORMAL_TOLERANCE, "{shape:?}: crease at {one:?}");
}

/// Asserts that each pair of files in the table meets end to end, `rank` cells from their thirds' outer edge.
fn assert_files_meet(board: &CurvedBoard, table: &str, rank: f32) {
    for [file, other_file] in file_pairs(table) {
        for step in 0..=STEPS_PER_CELL {
            // The files meet head-on, so the left of one is the right of the other.
            let share = step as f32 / STEPS_PER_CELL as f32;
            let one = board.surface.point(file.third, file.left_edge + share, rank);
            let other = board.surface.point(other_file.third, other_file.left_edge + 1.0 - share, rank);
            assert_same_point(board, one, other);
        }
    }
}

#[test]
fn the_inner_seam_is_glued() {
    for board in all_boards() {
        let end_of_last_rank = board.ranks as f32;
        assert_files_meet(&board, PLAIN, end_of_last_rank);
    }
}

#[test]
fn the_outer_seam_is_glued() {
    for board in all_boards() {
        if let SurfaceShape::Pretzel { twisted, .. } = board.shape {
            let table = if twisted { TWISTED } else { PLAIN };
            let start_of_first_rank = 0.0;
            assert_files_meet(&board, table, start_of_first_rank);
        }
    }
}

#[test]
fn closed_ranks_are_glued_and_others_are_wide_open() {
    for board in all_boards() {
        let is_closed = matches!(board.shape, SurfaceShape::Hub | SurfaceShape::Pretzel { slit: false, .. });
        for [first, last] in file_pairs(CLOSED_RANKS) {
            for step in 0..=board.ranks * STEPS_PER_CELL {
                let rank = step as f32 / STEPS_PER_CELL as f32;
                let left_end = board.surface.point(first.third, first.left_edge, rank);
                let right_end = board.surface.point(first.third, last.left_edge + 1.0, rank);
                if is_closed {
                    assert_same_point(&board, left_end, right_end);
                } else {
                    let opening = left_end.position.distance(right_end.position);
                    assert!(opening > LEAST_OPENING, "{:?}", board.shape);
                }
            }
        }
    }
}
