//! Turns the route of a piece into points in space, for arrows and for the animation of moves.
//!
//! A *tile* is one drawn square. *Tile coordinates* run from -0.5 to 0.5 across it. A *sheet* is a board
//! without levels.

use glam::Vec2;

use super::{Layout, Point, is_sheet};
use crate::rules::{RouteSegment, Vector};

/// The number of waypoints from a cell's middle to its edge, so that a route follows a curved surface.
const POINTS_PER_HALF_STEP: usize = 3;

/// A route jumps if it enters a cell farther than this, in cells, from where it left the one before.
const JUMP_DISTANCE: f32 = 0.05;

/// A point on a piece's route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub point: Point,
    /// The index of the tile on which the point lies.
    pub tile: usize,
    /// Whether the route leaves the picture before this point, as at a cut seam, and comes back in here.
    pub follows_jump: bool,
}

impl Layout {
    /// Returns the points along a route.
    ///
    /// A leap, or any step on a board with levels, goes straight from cell to cell. A step on a sheet
    /// follows the surface, through the middle of the side or the corner that it crosses.
    pub(crate) fn waypoints(&self, route: &[RouteSegment]) -> Vec<Waypoint> {
        let Some(first_segment) = route.first() else {
            return Vec::new();
        };

        let mut waypoints = vec![self.waypoint(first_segment.from.index(), Vec2::ZERO)];
        for segment in route {
            let is_leap = half_step(segment.leaving).abs().max_element() > 0.5;
            if is_sheet(&self.variant) && !is_leap {
                self.add_step_along_surface(segment, &mut waypoints);
            } else {
                waypoints.push(self.waypoint(segment.to.index(), Vec2::ZERO));
            }
        }
        waypoints
    }

    /// Adds the waypoints of a step to a neighbouring cell: out to the edge, and in to the next middle.
    fn add_step_along_surface(&self, segment: &RouteSegment, waypoints: &mut Vec<Waypoint>) {
        let from = segment.from.index();
        let to = segment.to.index();
        let exit_at = half_step(segment.leaving);
        let entry_at = -half_step(segment.arriving);
        let share = |step: usize| step as f32 / POINTS_PER_HALF_STEP as f32;

        for step in 1..=POINTS_PER_HALF_STEP {
            waypoints.push(self.waypoint(from, exit_at * share(step)));
        }

        let exit = self.waypoint(from, exit_at);
        let entry = self.waypoint(to, entry_at);
        if exit.point.position.distance(entry.point.position) > JUMP_DISTANCE {
            waypoints.push(Waypoint { follows_jump: true, ..entry });
        }

        for step in (0..POINTS_PER_HALF_STEP).rev() {
            waypoints.push(self.waypoint(to, entry_at * share(step)));
        }
    }

    /// Returns the waypoint at the tile coordinates `at` of a tile.
    fn waypoint(&self, tile: usize, at: Vec2) -> Waypoint {
        Waypoint { point: self.point(tile, at), tile, follows_jump: false }
    }

    /// Returns the point that lies `share` of the way along a route, or `None` if the route is empty.
    ///
    /// Every stretch between two waypoints takes the same time, but a jump takes none.
    pub(crate) fn point_along_route(&self, route: &[RouteSegment], share: f32) -> Option<Point> {
        let waypoints = self.waypoints(route);
        let stretches: Vec<_> = waypoints.windows(2).filter(|ends| !ends[1].follows_jump).collect();
        let last_stretch = stretches.len().checked_sub(1)?;

        let stretches_covered = share.clamp(0.0, 1.0) * stretches.len() as f32;
        let stretch = (stretches_covered as usize).min(last_stretch);
        let start = stretches[stretch][0].point;
        let end = stretches[stretch][1].point;
        Some(start.lerp(end, stretches_covered - stretch as f32))
    }
}

/// Returns half of a step's files and ranks. For a step to a neighbour, that is the point in tile
/// coordinates where it leaves its cell.
fn half_step(step: Vector) -> Vec2 {
    let [files, ranks, ..] = step;
    Vec2::new(files.into(), ranks.into()) / 2.0
}
