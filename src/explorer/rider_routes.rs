//! The routes of a rider over an empty board whose edges are glued together along *seams*.
//!
//! A *rider* repeats its step in a line, as a rook does. On a glued board that line can cross seams, come
//! back to where it began, and *fork*: where six cells meet at a point, as in the middle of a board for three
//! players, a diagonal step can lead to either of two cells.

use std::collections::{BTreeSet, HashSet};

use crate::rules::{Board, Cell, PieceType, RouteSegment, Vector};

/// All the routes that a rider can take from one cell.
#[derive(Debug)]
pub(super) struct RiderRoutes {
    /// The routes. Each begins at the piece, or at the fork where it leaves an earlier route.
    pub branches: Vec<Vec<RouteSegment>>,
    /// The cells from which a step of a route can lead to either of two cells.
    pub forks: BTreeSet<Cell>,
}

/// Follows every ride of a piece that stands on `from`. A piece that only leaps has no routes.
///
/// A route ends at the rim of the board, at the piece, or where it would go on in a track already taken.
pub(super) fn trace_rider_routes(board: &Board, piece: &PieceType, from: Cell) -> RiderRoutes {
    let mut tracer = RouteTracer {
        board,
        origin: from,
        arrivals: HashSet::new(),
        routes: RiderRoutes { branches: Vec::new(), forks: BTreeSet::new() },
    };
    for rule in piece.move_rules.iter().filter(|rule| rule.range > 1) {
        for &direction in &rule.vectors {
            tracer.trace_direction(direction);
        }
    }
    tracer.routes
}

/// The state of the walk along a rider's routes.
struct RouteTracer<'a> {
    board: &'a Board,
    /// The cell on which the piece stands.
    origin: Cell,
    /// Each cell that a route has entered, with the direction of travel there.
    arrivals: HashSet<(Cell, Vector)>,
    /// What has been found so far.
    routes: RiderRoutes,
}

impl RouteTracer<'_> {
    /// Adds the route that leaves the piece in one direction, and all those that fork off it.
    fn trace_direction(&mut self, direction: Vector) {
        // The first segment of each branch that has yet to be followed.
        let mut branch_starts = self.take_step(self.origin, direction);

        while let Some(mut segment) = branch_starts.pop() {
            let mut branch = vec![segment];
            loop {
                let onward = self.take_step(segment.to, segment.arriving);
                let Some((&next, alternatives)) = onward.split_first() else { break };
                segment = next;
                branch.push(segment);
                branch_starts.extend_from_slice(alternatives);
            }
            self.routes.branches.push(branch);
        }
    }

    /// Returns the segments by which a route can go on from `cell`: none at its end, and two at a fork.
    ///
    /// The segments are noted as taken, so none is returned twice.
    fn take_step(&mut self, cell: Cell, direction: Vector) -> Vec<RouteSegment> {
        let mut landings: Vec<_> = self.board.step(cell, direction).into_iter().flatten().collect();
        landings.dedup();
        if landings.len() > 1 {
            self.routes.forks.insert(cell);
        }

        let mut segments = Vec::new();
        for (to, arriving) in landings {
            if to == self.origin {
                continue;
            }
            let is_new_track = self.arrivals.insert((to, arriving));
            if is_new_track {
                segments.push(RouteSegment { from: cell, leaving: direction, to, arriving });
            }
        }
        segments
    }
}
