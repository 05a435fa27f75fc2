//! Turns the route of a piece into points in space, for arrows and for the animation of moves.
//!
//! A *tile* is one drawn square. *Tile coordinates* run from -0.5 to 0.5 across it. A *sheet* is a board
//! without levels.

use glam::Vec2;

use super::{Layout, Point, is_sheet};
use crate::rules::{Cell, Piece, RouteSegment, Variant, Vector};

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
    /// Whether the piece leaps here from the waypoint before, over whatever lies between.
    pub follows_leap: bool,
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
            let follows_leap = is_long_step(segment);
            if is_sheet(&self.variant) && !follows_leap {
                self.add_step_along_surface(segment, &mut waypoints);
            } else {
                waypoints.push(Waypoint { follows_leap, ..self.waypoint(segment.to.index(), Vec2::ZERO) });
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
        Waypoint { point: self.point(tile, at), tile, follows_jump: false, follows_leap: false }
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

    /// Returns whether the levels rise along one straight line, so that a ride through them is straight too.
    ///
    /// They do not if they lie side by side, or if the staircase is folded.
    pub(crate) fn are_levels_in_line(&self) -> bool {
        /// From this spread on, the levels count as lying side by side.
        const SIDE_BY_SIDE_SPREAD: f32 = 2.5;
        /// The cosine of the largest turn, about 10°, that still looks straight.
        const MIN_COSINE: f32 = 0.985;

        let board = &self.variant.board;
        if self.arrangement.spread >= SIDE_BY_SIDE_SPREAD {
            return false;
        }
        if is_sheet(&self.variant) || board.has_named_plates() {
            return true;
        }
        self.plates[..board.levels()].array_windows().all(|[lower, middle, upper]| {
            let to_middle = (middle.rest - lower.rest).normalize_or_zero();
            let to_upper = (upper.rest - middle.rest).normalize_or_zero();
            to_middle.dot(to_upper) > MIN_COSINE
        })
    }
}

/// Returns whether a route is a leap, which passes over whatever lies between its ends.
pub(crate) fn is_leap(route: &[RouteSegment]) -> bool {
    route.iter().any(is_long_step) || is_spelt_out_leap(route)
}

/// Returns whether a route is a leap that is given cell by cell, as it is on a board with glued edges.
///
/// Such a route turns, which a ride never does.
pub(crate) fn is_spelt_out_leap(route: &[RouteSegment]) -> bool {
    route.array_windows().any(|[step, next]| step.arriving != next.leaving)
}

/// Returns whether a step goes farther than to a neighbouring cell.
fn is_long_step(step: &RouteSegment) -> bool {
    step.leaving.iter().any(|distance| distance.abs() > 1)
}

/// Returns the route that an arrow from one cell to another follows. `pieces` has the piece on each cell.
///
/// That is the route of the piece on `from`, if it can get there. Otherwise the arrow is a ride if the two
/// cells are in line, and a leap if they are not.
pub(crate) fn route_of_arrow(
    variant: &Variant,
    pieces: &[Option<Piece>],
    from: Cell,
    to: Cell,
) -> Vec<RouteSegment> {
    if let Some(piece) = pieces[from.index()]
        && let Some(route) = variant.open_routes(piece, from, |cell| pieces[cell.index()]).remove(&to)
    {
        return route;
    }
    ride_between(variant, from, to).unwrap_or_else(|| vec![step_between(variant, from, to)])
}

/// Returns the steps of a ride from one cell to another, or `None` if the cells are not in line.
fn ride_between(variant: &Variant, from: Cell, to: Cell) -> Option<Vec<RouteSegment>> {
    let offset = step_between(variant, from, to).leaving;
    let step_count = offset.into_iter().map(i8::abs).max()?;
    let step = offset.map(i8::signum);

    let mut route = Vec::new();
    let mut cell = from;
    for _ in 0..step_count {
        let next = variant.board.cell_at_offset(cell, step)?;
        route.push(RouteSegment { from: cell, leaving: step, to: next, arriving: step });
        cell = next;
    }
    if cell == to { Some(route) } else { None }
}

/// Returns a single step from one cell to another, however far apart they are.
fn step_between(variant: &Variant, from: Cell, to: Cell) -> RouteSegment {
    /// The coordinates of different patches cannot be compared, so a step between them is some long one.
    const LONG_STEP: Vector = [i8::MAX, 0, 0, 0];

    let start = variant.board.coordinates(from);
    let end = variant.board.coordinates(to);
    let step = if start.patch == end.patch {
        std::array::from_fn(|axis| end.by_axis[axis] as i8 - start.by_axis[axis] as i8)
    } else {
        LONG_STEP
    };
    RouteSegment { from, leaving: step, to, arriving: step }
}

/// Returns half of a step's files and ranks. For a step to a neighbour, that is the point in tile
/// coordinates where it leaves its cell.
fn half_step(step: Vector) -> Vec2 {
    let [files, ranks, ..] = step;
    Vec2::new(files.into(), ranks.into()) / 2.0
}
