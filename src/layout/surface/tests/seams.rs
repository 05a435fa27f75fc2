//! Glued edges coincide, and the surface is smooth across them.

use glam::Vec3;

use super::{CurvedBoard, FILES, boards};
use crate::rules::SurfaceShape;

const PLAIN: &str = "el fk gj hi mt ns or pq ud vc wb xa";
const TWISTED: &str = "dm cn bo ap et fs gr hq lu kv jw ix";
const CLOSED_RANKS: &str = "ah ip qx";

/// The glued pairs of files in a table, each file as its third and its place in that third.
fn pairs(table: &str) -> impl Iterator<Item = [(usize, f32); 2]> {
    table.split(' ').map(|pair| {
        [0, 1].map(|side| {
            let letter = usize::from(pair.as_bytes()[side] - b'a');
            (letter / FILES, (letter % FILES) as f32)
        })
    })
}

fn assert_same(board: &CurvedBoard, one: (Vec3, Vec3), other: (Vec3, Vec3)) {
    let shape = board.shape;
    assert!(one.0.distance(other.0) < 2e-4, "{shape:?}: gap at {one:?}");
    assert!(one.1.distance(other.1) < 2e-3, "{shape:?}: crease at {one:?}");
}

fn assert_end_seam(board: &CurvedBoard, table: &str, rank: f32) {
    for [(third, file), (other_third, other_file)] in pairs(table) {
        for t in (0..=6).map(|step| step as f32 / 6.0) {
            let one = board.surface.point(third, file + t, rank);
            let other = board.surface.point(other_third, other_file + 1.0 - t, rank);
            assert_same(board, one, other);
        }
    }
}

#[test]
fn the_inner_seam_is_glued() {
    for board in boards() {
        assert_end_seam(&board, PLAIN, board.ranks as f32);
    }
}

#[test]
fn the_outer_seam_is_glued() {
    for board in boards() {
        if let SurfaceShape::Pretzel { twisted, .. } = board.shape {
            assert_end_seam(&board, if twisted { TWISTED } else { PLAIN }, 0.0);
        }
    }
}

#[test]
fn closed_ranks_are_glued_and_others_are_wide_open() {
    for board in boards() {
        let closed = matches!(board.shape, SurfaceShape::Hub | SurfaceShape::Pretzel { slit: false, .. });
        for [(third, first), (_, last)] in pairs(CLOSED_RANKS) {
            for rank in (0..=board.ranks * 6).map(|step| step as f32 / 6.0) {
                let one = board.surface.point(third, first, rank);
                let other = board.surface.point(third, last + 1.0, rank);
                if closed {
                    assert_same(&board, one, other);
                } else {
                    assert!(one.0.distance(other.0) > 4.0, "{:?}", board.shape);
                }
            }
        }
    }
}
