//! Works out where the line of a route runs on a canvas, and how strongly each part of it is drawn.
//!
//! - A leap is an arc, which passes over whatever is in its way.
//! - A step is straight, and has a gap wherever it crosses a piece.
//! - A step between levels is drawn lightly if it could seem to pass cells or pieces that it does not.
//! - A line starts and ends at a visible part of the pieces that it means.
//!
//! A *seam* is a joint at which two edges of the board are glued together. There a route may leave the picture
//! and come back in elsewhere. A *tile* is the place where a cell is drawn.

use std::f32::consts::PI;

use glam::Vec2;

use super::look::MarkContext;
use super::occlusion::PieceInView;
use crate::diagram::canvas::{Canvas, Medium, direction, distance};
use crate::diagram::silhouette::Silhouette;
use crate::layout::{Waypoint, is_sheet, is_spelt_out_leap};
use crate::rules::RouteSegment;

/// The distance from one point of a path to the next, in points.
pub(super) const POINT_SPACING: f32 = 2.0;
/// How far above the board a route's line floats, in cells.
const ROUTE_HEIGHT: f32 = 0.03;
/// How high the line of a leap rises above a curved board, in cells.
const LEAP_HEIGHT_ON_SURFACE: f32 = 0.7;
/// A light line is drawn in full within this many cells of its ends, and of the cells that it passes.
const FULL_LENGTH: f32 = 0.5;
/// A path keeps this many points even if the pieces at its ends touch.
const MIN_POINT_COUNT: usize = 7;

/// How a part of a path is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Emphasis {
    Full,
    /// Thin and faint, since the line only connects two cells and does not pass what lies under it.
    Light,
    /// Not at all, since the line is behind a piece that has nothing to do with it.
    Gap,
}

/// One of the evenly spaced points of a path.
#[derive(Clone, Copy)]
pub(super) struct PathPoint {
    pub position: Vec2,
    pub emphasis: Emphasis,
    /// Whether the point is on the far side of a curved board.
    pub is_hidden: bool,
    /// How often the route has left the picture and come back in before this point.
    pub jumps_before: usize,
    /// How the route gets here from the stop before.
    link: Link,
    /// The distance to the nearer of the two stops that the point lies between.
    distance_to_stop: f32,
}

/// A place where a path starts, ends or turns.
#[derive(Clone, Copy)]
struct Stop {
    position: Vec2,
    tile: usize,
    /// How the route gets here from the stop before.
    link: Link,
}

/// How a route gets from one stop to the next.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    /// It leaves the picture, and comes back in at the next stop.
    Jump,
    WithinLevel,
    BetweenLevels,
    /// It leaps the whole way in one arc.
    Arc,
    /// It is in the middle of a leap that follows a curved or cut board.
    Airborne,
}

/// Returns the points of the line along a route, from its start to its end.
pub(super) fn trace_path(context: &MarkContext, route: &[RouteSegment]) -> Vec<PathPoint> {
    let (Some(first_segment), Some(last_segment)) = (route.first(), route.last()) else {
        return Vec::new();
    };
    let canvas = context.canvas;
    let silhouettes = context.silhouettes();
    let source = PieceInView::on(first_segment.from.index(), &silhouettes);
    let target = PieceInView::on(last_segment.to.index(), &silhouettes);

    let mut stops = list_stops(canvas, route);
    let is_straight = are_in_line(&stops);
    // On a flat board every piece is in full view, and a line aims at its middle.
    if canvas.medium == Medium::View3d {
        attach_to_pieces(canvas, &mut stops, source.as_ref(), target.as_ref());
    }

    let mut points = points_between_stops(canvas, &stops);
    trim_at_pieces(&mut points, source.as_ref(), target.as_ref());

    let end_tiles = [first_segment.from.index(), last_segment.to.index()];
    // The end of the path stays whole, so that it can be seen to arrive.
    let before_end = points.len().saturating_sub(MIN_POINT_COUNT);
    leave_gaps(&mut points[..before_end], &silhouettes, &end_tiles);

    let cell_width = canvas.tile_width(last_segment.to.index());
    let has_gap = points.iter().any(|point| point.emphasis == Emphasis::Gap);
    let is_line_in_space =
        canvas.medium == Medium::View3d && canvas.layout.are_levels_in_line() && is_straight;
    if has_gap || !is_line_in_space {
        lighten_between_levels(&mut points, cell_width);
    }
    if canvas.layout.is_cube() {
        // The Cube is so full of pieces that gaps would leave little of a line.
        for point in points.iter_mut().filter(|point| point.emphasis == Emphasis::Gap) {
            point.emphasis = Emphasis::Light;
        }
    }
    points
}

/// Returns the points of a straight line between the centres of two tiles, with a gap at every piece.
pub(super) fn straight_path(canvas: &Canvas, from_tile: usize, to_tile: usize) -> Vec<PathPoint> {
    let stop_on = |tile| Stop { position: canvas.tile_centre(tile), tile, link: Link::BetweenLevels };
    let mut points = points_between_stops(canvas, &[stop_on(from_tile), stop_on(to_tile)]);
    leave_gaps(&mut points, &canvas.silhouettes, &[]);
    points
}

/// Returns the stops of a route, each at the height of the board.
fn list_stops(canvas: &Canvas, route: &[RouteSegment]) -> Vec<Stop> {
    let layout = canvas.layout;
    let waypoints = layout.waypoints(route);
    let stop_at = |waypoint: &Waypoint, height: f32, link: Link| Stop {
        position: canvas.project(waypoint.point.lifted(ROUTE_HEIGHT + height)),
        tile: waypoint.tile,
        link: if waypoint.follows_jump { Link::Jump } else { link },
    };

    if is_spelt_out_leap(route) {
        let last_index = waypoints.len() - 1;
        if !layout.is_curved() && !waypoints.iter().any(|waypoint| waypoint.follows_jump) {
            return vec![
                stop_at(&waypoints[0], 0.0, Link::Jump),
                stop_at(&waypoints[last_index], 0.0, Link::Arc),
            ];
        }
        let height_at = |index: usize| LEAP_HEIGHT_ON_SURFACE * (PI * index as f32 / last_index as f32).sin();
        let link_at = |index: usize| if index == 0 { Link::Jump } else { Link::Airborne };
        return (0..=last_index)
            .map(|index| stop_at(&waypoints[index], height_at(index), link_at(index)))
            .collect();
    }

    let mut stops = vec![stop_at(&waypoints[0], 0.0, Link::Jump)];
    for [previous, waypoint] in waypoints.array_windows() {
        let changes_plate = layout.tiles[previous.tile].plate != layout.tiles[waypoint.tile].plate;
        let link = if waypoint.follows_leap {
            Link::Arc
        } else if changes_plate && !is_sheet(&layout.variant) {
            Link::BetweenLevels
        } else {
            Link::WithinLevel
        };
        stops.push(stop_at(waypoint, 0.0, link));
    }
    stops
}

/// Returns whether a path goes on in the same direction at each of its stops.
fn are_in_line(stops: &[Stop]) -> bool {
    /// The cosine of the largest turn, about 10°, that still looks straight.
    const MIN_COSINE: f32 = 0.985;

    stops.array_windows().all(|[before, stop, after]| {
        direction(before.position, stop.position).dot(direction(stop.position, after.position)) > MIN_COSINE
    })
}

/// Moves the first and the last stop onto a visible part of the pieces that stand there.
fn attach_to_pieces(
    canvas: &Canvas,
    stops: &mut Vec<Stop>,
    source: Option<&PieceInView>,
    target: Option<&PieceInView>,
) {
    /// An arc aims at this share of a piece's height.
    const ARC_AIM_HEIGHT: f32 = 0.55;
    /// Any other line aims at the foot, which is at this share of the height.
    const FOOT_HEIGHT: f32 = 0.15;

    // `end` is the stop on the piece, and `link` is how the route runs between it and the `other` stop.
    let aim = |piece: &PieceInView, end: Stop, other: Stop, link: Link| {
        if link != Link::Arc {
            // A selected piece hovers above its cell.
            let is_on_cell = piece.silhouette.contains(end.position);
            let foot = if is_on_cell { end.position } else { piece.silhouette.point(FOOT_HEIGHT, 0.0) };
            return piece.aim_point(foot, other.position);
        }
        // The tangents at the ends of a parabola meet at twice its height.
        let tangents_meet =
            end.position.midpoint(other.position) + 2.0 * arc_apex_offset(canvas, &other, &end);
        piece.aim_point(piece.silhouette.point(ARC_AIM_HEIGHT, 0.0), tangents_meet)
    };

    // A step along a surface has several stops on each tile, and its start is left as it is.
    if let Some(piece) = source
        && stops[1].tile != stops[0].tile
    {
        stops[0].position = aim(piece, stops[0], stops[1], stops[1].link);
    }
    if let Some(piece) = target
        && let Some(end) = stops.pop()
    {
        // The first stop counts as a jump, so it is never removed.
        while stops.last().is_some_and(|stop| stop.tile == end.tile && stop.link != Link::Jump) {
            stops.pop();
        }
        let before_end = stops[stops.len() - 1];
        stops.push(Stop { position: aim(piece, end, before_end, end.link), ..end });
    }
}

/// Walks from stop to stop, and returns a point after every [`POINT_SPACING`].
fn points_between_stops(canvas: &Canvas, stops: &[Stop]) -> Vec<PathPoint> {
    /// In points. A stop behind the camera is projected very far away, and would give endless points.
    const MAX_LENGTH: f32 = 8000.0;

    let mut points = Vec::new();
    let mut jumps_before = 0;
    // How far beyond the current corner the next point lies.
    let mut next_distance = 0.0;
    for [from, to] in stops.array_windows() {
        let corners = match to.link {
            Link::Jump => {
                jumps_before += 1;
                continue;
            }
            Link::Arc => arc(canvas, from, to),
            Link::WithinLevel | Link::BetweenLevels | Link::Airborne => vec![from.position, to.position],
        };

        for &[start, end] in corners.array_windows() {
            let length = distance(start, end).min(MAX_LENGTH);
            while next_distance < length {
                let position = start.lerp(end, next_distance / length);
                points.push(PathPoint {
                    position,
                    emphasis: Emphasis::Full,
                    is_hidden: to.link != Link::Arc && canvas.is_hidden(to.tile),
                    jumps_before,
                    link: to.link,
                    distance_to_stop: distance(from.position, position).min(distance(position, to.position)),
                });
                next_distance += POINT_SPACING;
            }
            next_distance -= length;
        }
    }
    points
}

/// Returns the corners of a parabola from one stop to another.
fn arc(canvas: &Canvas, from: &Stop, to: &Stop) -> Vec<Vec2> {
    const SIDE_COUNT: usize = 32;

    let apex_offset = arc_apex_offset(canvas, from, to);
    let point_at =
        |share: f32| from.position.lerp(to.position, share) + apex_offset * 4.0 * share * (1.0 - share);
    (0..=SIDE_COUNT).map(|side| point_at(side as f32 / SIDE_COUNT as f32)).collect()
}

/// Returns the way from the middle between two stops to the apex of their arc.
///
/// In the 3D view an arc bends upwards. On a flat board it bends inwards, and so stays in the picture.
fn arc_apex_offset(canvas: &Canvas, from: &Stop, to: &Stop) -> Vec2 {
    /// The arc's height, as a share of the distance between its ends.
    const HEIGHT_SHARE: f32 = 0.26;
    /// In cells.
    const MAX_HEIGHT: f32 = 1.7;

    let (start, end) = (from.position, to.position);
    let sideways = direction(start, end).perp();
    let inwards = canvas.place(canvas.projection.centre) - start.midpoint(end);
    let preferred_side = match canvas.medium {
        Medium::View3d => Vec2::NEG_Y,
        _ if sideways.y.abs() > sideways.x.abs() => inwards.with_x(0.0),
        _ => inwards.with_y(0.0),
    };
    let height = (HEIGHT_SHARE * distance(start, end)).min(MAX_HEIGHT * canvas.tile_width(to.tile));
    sideways * height.copysign(sideways.dot(preferred_side))
}

/// Shortens a path so that it starts at the edge of one piece, and ends at a visible edge of the other.
fn trim_at_pieces(points: &mut Vec<PathPoint>, source: Option<&PieceInView>, target: Option<&PieceInView>) {
    if let Some(piece) = target
        && let Some(end) = points.last()
    {
        // The line reaches into the piece by one point, so that it is seen to touch.
        let is_end_hidden = piece.is_hidden_at(end.position);
        let is_on_piece = |point: &&PathPoint| {
            piece.silhouette.contains(point.position)
                && (is_end_hidden || !piece.is_hidden_at(point.position))
        };
        let surplus = points.iter().rev().take_while(is_on_piece).count().saturating_sub(1);
        points.truncate((points.len() - surplus).max(MIN_POINT_COUNT));
    }
    if let Some(piece) = source {
        let is_on_piece = |point: &&PathPoint| piece.silhouette.contains(point.position);
        let surplus = points.iter().take_while(is_on_piece).count();
        points.drain(..surplus.min(points.len().saturating_sub(MIN_POINT_COUNT)));
    }
}

/// Makes a gap wherever a step crosses a piece other than those on `end_tiles`.
fn leave_gaps(points: &mut [PathPoint], silhouettes: &[Silhouette], end_tiles: &[usize]) {
    /// In points. The gap reaches this far beyond the piece, so that the line does not seem to touch it.
    const CLEARANCE: f32 = 4.0;
    /// The path is compared with the pieces in chunks of this many points.
    const CHUNK_SIZE: usize = 16;

    let offsets = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|unit| unit * CLEARANCE);
    for stretch in points.chunk_by_mut(|a, b| a.jumps_before == b.jumps_before) {
        for chunk in stretch.chunks_mut(CHUNK_SIZE) {
            let start = chunk[0].position;
            let reach = CHUNK_SIZE as f32 * POINT_SPACING + CLEARANCE;
            let near = silhouettes.iter().filter(|piece| piece.is_near(start, reach));
            for piece in near.filter(|piece| !end_tiles.contains(&piece.tile)) {
                for point in chunk.iter_mut() {
                    let is_step = matches!(point.link, Link::WithinLevel | Link::BetweenLevels);
                    if is_step && offsets.iter().any(|&offset| piece.contains(point.position + offset)) {
                        point.emphasis = Emphasis::Gap;
                    }
                }
            }
        }
    }
}

/// Makes the steps between levels light, except near the ends of the path and the cells that it passes.
fn lighten_between_levels(points: &mut [PathPoint], cell_width: f32) {
    let full_length = FULL_LENGTH * cell_width;
    let full_count = MIN_POINT_COUNT.max((full_length / POINT_SPACING) as usize);
    let middle = full_count..points.len().saturating_sub(full_count);

    for (index, point) in points.iter_mut().enumerate() {
        let is_far_from_cells = middle.contains(&index) && point.distance_to_stop > full_length;
        if point.link == Link::BetweenLevels && point.emphasis == Emphasis::Full && is_far_from_cells {
            point.emphasis = Emphasis::Light;
        }
    }
}
