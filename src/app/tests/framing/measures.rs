//! Measures how much of its space the board fills, and whether its levels hide each other.
//!
//! A *tile* is one square that is drawn, and a *plate* is a part that moves as one, such as a level.

use bevy::prelude::*;

use crate::app::board::ProjectedBoard;
use crate::app::platform::Viewport;
use crate::app::tests::harness::Harness;
use crate::layout::{Layout, PlateState};

/// The spread, halfway from the stack to the staircase, below which platforms stand on posts over the levels.
const MAX_SPREAD_WITH_POSTS: f32 = 1.5;

/// Returns the shares of the board's area, in width and in height, that the whole board spans. Fails the
/// test if the board leaves that area.
pub(super) fn share_filled_by_board(harness: &Harness) -> Vec2 {
    share_filled(harness, |_| true)
}

/// Returns the shares of the board's area, in width and in height, that one level spans. Fails the test if
/// the level leaves that area.
pub(super) fn share_filled_by_level(harness: &Harness, level: usize) -> Vec2 {
    share_filled(harness, |plate| plate == level)
}

fn share_filled(harness: &Harness, is_plate_counted: impl Fn(usize) -> bool) -> Vec2 {
    let layout = harness.layout();
    let projected = harness.get::<ProjectedBoard>();

    let mut span = Rect::EMPTY;
    for (tile, on_screen) in layout.tiles.iter().zip(&projected.tiles) {
        if is_plate_counted(tile.plate) {
            for point in on_screen.outline {
                span = span.union_point(point);
            }
        }
    }

    let area = harness.get::<Viewport>().area;
    assert_eq!(area.union(span), area, "{} leaves its area", layout.variant.id());
    span.size() / area.size()
}

/// Fails the test if any tile is covered on the screen by a tile of another plate.
pub(super) fn assert_no_level_hides_another(harness: &Harness) {
    let layout = harness.layout();
    let projected = harness.get::<ProjectedBoard>();

    // A plate that could hold a platform is not drawn while it is vacant.
    let is_drawn = |tile: usize| layout.plates[layout.tiles[tile].plate].state != PlateState::Vacant;
    let drawn_tiles: Vec<usize> = (0..layout.tiles.len()).filter(|&tile| is_drawn(tile)).collect();

    for &tile in &drawn_tiles {
        let is_hidden = drawn_tiles.iter().any(|&other| is_covered_by(layout, projected, tile, other));
        assert!(
            !is_hidden,
            "{:?} of {} at {}",
            layout.tiles[tile].location,
            layout.variant.id(),
            layout.arrangement.spread
        );
    }
}

/// Returns whether the tile with the index `tile` is covered by the one with the index `other`.
fn is_covered_by(layout: &Layout, projected: &ProjectedBoard, tile: usize, other: usize) -> bool {
    if layout.tiles[tile].plate == layout.tiles[other].plate {
        return false;
    }
    let tile = &projected.tiles[tile];
    let other = &projected.tiles[other];

    // Platforms on posts can hardly clear every corner of the levels below, so only centres must be visible.
    let has_posts =
        layout.variant.board.has_named_plates() && layout.arrangement.spread < MAX_SPREAD_WITH_POSTS;
    if has_posts {
        let is_in_front = other.depth < tile.depth;
        return is_in_front && other.contains(tile.centre);
    }

    other.contains(tile.centre) || tile.outline.iter().any(|&point| other.contains(point))
}
