//! The *rims* of a flat or glued board: the closed lines along which it ends.
//!
//! A chessboard has one rim. With two opposite edges glued together it is a tube, which has two rims, and
//! with both pairs glued it is a torus, which has none. Each rim is found by walking along it, as one follows
//! a wall with one hand.

use std::collections::HashSet;

use crate::rules::{Board, Cell, RouteSegment, Side, Vector};

/// One side of one cell. It is a stretch of a rim if no cell lies beyond it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CellSide {
    cell: Cell,
    /// The step that leaves the cell through this side.
    outward: Vector,
}

/// Returns each rim of the board as a closed route through the cells along it.
pub(super) fn trace_rims(board: &Board) -> Vec<Vec<RouteSegment>> {
    let mut rims = Vec::new();
    let mut passed_sides = HashSet::new();
    for cell in board.cells() {
        for side in Side::ALL {
            let start = CellSide { cell, outward: side.outward() };
            let rim = follow_rim(board, start, &mut passed_sides);
            if !rim.is_empty() {
                rims.push(rim);
            }
        }
    }
    rims
}

/// Walks along the rim from `start` until it is back there, and adds each side that it passes to
/// `passed_sides`.
///
/// The route is empty if `start` is not on a rim, or is on one that has been followed already.
fn follow_rim(board: &Board, start: CellSide, passed_sides: &mut HashSet<CellSide>) -> Vec<RouteSegment> {
    let mut route = Vec::new();
    let mut side = start;
    let mut heading = turn_left(side.outward);

    while is_on_rim(board, side) {
        let is_new = passed_sides.insert(side);
        if !is_new {
            break;
        }

        if let Some(segment) = step_from(board, side.cell, heading) {
            route.push(segment);
            side = rim_side_after(board, side, segment);
            heading = segment.arriving;
        } else {
            // This is a corner of the board. The rim goes on along the side that lies ahead, so the walk
            // turns away from the side that it has been following.
            let away_from_rim = opposite(side.outward);
            side.outward = heading;
            heading = away_from_rim;
        }
    }
    route
}

/// Returns the side along which the rim goes on, after a step from the cell of `previous` to the next.
fn rim_side_after(board: &Board, previous: CellSide, step: RouteSegment) -> CellSide {
    let to_the_left = turn_left(step.arriving);
    let was_on_the_right = step.leaving == turn_left(previous.outward);
    let outward = if was_on_the_right { opposite(to_the_left) } else { to_the_left };

    let same_hand = CellSide { cell: step.to, outward };
    if is_on_rim(board, same_hand) {
        return same_hand;
    }
    // The step may have crossed a twisted seam, which turns the board over and so swaps left and right.
    CellSide { cell: step.to, outward: opposite(outward) }
}

/// Returns whether no cell lies beyond this side, not even across a seam.
fn is_on_rim(board: &Board, side: CellSide) -> bool {
    step_from(board, side.cell, side.outward).is_none()
}

/// Returns the segment that one step along a file or a rank makes, or `None` if it leaves the board.
fn step_from(board: &Board, from: Cell, leaving: Vector) -> Option<RouteSegment> {
    let (to, arriving) = board.step(from, leaving).into_iter().flatten().next()?;
    Some(RouteSegment { from, leaving, to, arriving })
}

/// Returns a flat direction after a quarter turn anticlockwise.
fn turn_left(direction: Vector) -> Vector {
    let [files, ranks, ..] = direction;
    [-ranks, files, 0, 0]
}

/// Returns a direction after a half turn.
fn opposite(direction: Vector) -> Vector {
    direction.map(|length| -length)
}
