//! The shapes of the marks that lead from one cell to another: arrows, and lines along a route.
//!
//! On a board with seams, a route may leave the picture at one edge and come back in at another. Its line is
//! then broken into stretches. Trails and attacks are also broken where they pass behind a piece of the 3D
//! view, so that none seems to come from a piece that it only crosses.
//!
//! A *seam* is a joint at which two edges of the board are glued together, and a *tile* is the place where a
//! cell is drawn.

use glam::Vec2;

use super::shadow::{SHADOW, shadow_stroke};
use crate::diagram::canvas::{Canvas, Medium, direction, distance};
use crate::diagram::shape::{Rgba, Shape, Stroke};
use crate::layout::Waypoint;
use crate::models::Rgb;
use crate::rules::{Cell, RouteSegment};

/// How far above the board a route's line floats, in cells.
const ROUTE_HEIGHT: f32 = 0.03;

/// A broad, straight arrow. `weight` runs from 0, thin and faint, to 1.
pub(super) fn arrow(canvas: &Canvas, from: Cell, to: Cell, colour: Rgb, weight: f32) -> Vec<Shape> {
    /// In points. On smaller cells, arrows stay as thick as on cells of this width.
    const MIN_TILE_WIDTH: f32 = 32.0;

    // The arrow is laid out in the projection's pixels, and placed on the canvas at the end.
    let start = canvas.projection.project(canvas.layout.poses[from.index()].centre);
    let end = canvas.projection.project(canvas.layout.poses[to.index()].centre);
    let tile_width = canvas.tile_width(to.index()).max(MIN_TILE_WIDTH) / canvas.scale;
    let weighted_size = tile_width * (0.55 + 0.45 * weight);

    // All measures are shares of `forward`, which shrinks if the cells are too close for a whole arrow.
    let forward = (end - start).normalize_or_zero() * weighted_size.min(start.distance(end));
    let tail = start + forward * 0.25;
    let neck = end - forward * 0.5;
    let tip = end - forward * 0.08;
    let half_shaft = forward.perp() * 0.075;
    let half_head = forward.perp() * 0.24;
    let shaft = [tail - half_shaft, neck - half_shaft, neck + half_shaft, tail + half_shaft];
    let head = [neck - half_head, tip, neck + half_head];

    let fill = Rgba::new(colour, 0.65 + 0.27 * weight);
    vec![
        Shape::filled_polygon(shaft.map(|corner| canvas.place(corner)).into(), fill),
        Shape::filled_polygon(head.map(|corner| canvas.place(corner)).into(), fill),
    ]
}

/// A translucent, straight line between the centres of two cells.
pub(super) fn faint_line(canvas: &Canvas, from: Cell, to: Cell, colour: Rgb) -> Vec<Shape> {
    let ends = [canvas.tile_centre(from.index()), canvas.tile_centre(to.index())];
    vec![Shape::Segment { ends, stroke: Stroke::new(3.0, Rgba::new(colour, 0.36)) }]
}

/// A solid line along a route, which is dashed on the far side of a curved board.
pub(super) fn route_line(canvas: &Canvas, route: &[RouteSegment], colour: Rgb) -> Vec<Shape> {
    let is_hidden = |waypoint: &Waypoint| canvas.is_hidden(waypoint.tile);
    let waypoints = canvas.layout.waypoints(route);

    let mut shapes = Vec::new();
    for stretch in waypoints.chunk_by(|_, next| !next.follows_jump) {
        // A run is a part of the stretch that is all hidden or all in sight.
        let mut run_start: usize = 0;
        for run in stretch.chunk_by(|a, b| is_hidden(a) == is_hidden(b)) {
            // Each run is drawn from the last point of the run before, so that they join.
            let run_end = run_start + run.len();
            let joined_run = &stretch[run_start.saturating_sub(1)..run_end];
            run_start = run_end;

            let points: Vec<Vec2> = joined_run.iter().map(|waypoint| position_of(canvas, waypoint)).collect();
            let opacity = route_opacity(canvas, joined_run);
            let stroke = Stroke::new(2.8, Rgba::new(colour, opacity));
            if is_hidden(&run[0]) {
                shapes.push(Shape::DashedLine { points, stroke });
            } else {
                // The shadow fades faster than the line, or a faint line would look grey.
                let shadow = shadow_stroke(stroke.width).faded(opacity * opacity * 0.8);
                shapes.push(Shape::Polyline { points: points.clone(), stroke: shadow });
                shapes.push(Shape::Polyline { points, stroke });
            }
        }
    }
    shapes
}

/// Returns the opacity of a line through these waypoints: that of the most visible level that it touches.
fn route_opacity(canvas: &Canvas, waypoints: &[Waypoint]) -> f32 {
    const MIN_OPACITY: f32 = 0.3;
    waypoints.iter().map(|waypoint| canvas.visibility(waypoint.tile)).fold(MIN_OPACITY, f32::max)
}

/// A row of dots along a route, which grow towards the piece at its end.
pub(super) fn trail(canvas: &Canvas, route: &[RouteSegment], colour: Rgb) -> Vec<Shape> {
    const MIN_OPACITY: f32 = 0.2;
    const DOT_OUTLINE: Stroke = Stroke::new(1.0, Rgba::with_alpha(Rgb::BLACK, 110));

    let (Some(first_segment), Some(last_segment)) = (route.first(), route.last()) else {
        return Vec::new();
    };
    let start_tile = first_segment.from.index();
    let end_tile = last_segment.to.index();
    let largest_radius = (canvas.tile_width(end_tile) * 0.055).clamp(1.8, 4.2);
    let opacity = canvas.visibility(end_tile).max(canvas.visibility(start_tile)).max(MIN_OPACITY);

    let sampling = Sampling { spacing: largest_radius * 3.4, gap_at_start: 0.0, gap_at_end: 0.3 };
    let mut shapes = Vec::new();
    for sample in visible_samples(canvas, route, sampling) {
        shapes.push(Shape::Circle {
            centre: sample.position,
            radius: largest_radius * (0.55 + 0.45 * sample.progress),
            fill: Rgba::new(colour, opacity),
            outline: DOT_OUTLINE.faded(opacity),
        });
    }
    shapes
}

/// A thin line along a route, which ends in an arrowhead just short of the attacked piece.
pub(super) fn attack(canvas: &Canvas, route: &[RouteSegment], colour: Rgb) -> Vec<Shape> {
    const SAMPLING: Sampling = Sampling { spacing: 3.0, gap_at_start: 0.25, gap_at_end: 0.42 };

    // The last two samples place the arrowhead, and the line runs through all the others.
    let samples = visible_samples(canvas, route, SAMPLING);
    let [line_samples @ .., before_end, end] = samples.as_slice() else {
        return Vec::new();
    };
    let width = match canvas.medium {
        Medium::View3d => 2.6,
        Medium::FlatDiagram | Medium::Print => 2.0,
    };

    let mut shapes = Vec::new();
    for stretch in line_samples.chunk_by(|a, b| a.stretch == b.stretch) {
        let points: Vec<Vec2> = stretch.iter().map(|sample| sample.position).collect();
        shapes.push(Shape::Polyline { points: points.clone(), stroke: shadow_stroke(width) });
        shapes.push(Shape::Polyline { points, stroke: Stroke::new(width, Rgba::opaque(colour)) });
    }

    let forward = direction(before_end.position, end.position);
    let tip = end.position + forward * width;
    let neck = end.position - forward * 4.6 * width;
    let half_head = forward.perp() * 2.3 * width;
    shapes.push(Shape::Polygon {
        corners: vec![tip, neck + half_head, neck - half_head],
        fill: Rgba::opaque(colour),
        outline: Stroke::new(0.8, SHADOW),
    });
    shapes
}

/// How points are picked along a route.
#[derive(Clone, Copy)]
struct Sampling {
    /// From one point to the next, in the canvas's units.
    spacing: f32,
    /// How much of the route's start is left free, in cells.
    gap_at_start: f32,
    /// How much of the route's end is left free, in cells.
    gap_at_end: f32,
}

/// One of the evenly spaced points along a route.
struct Sample {
    position: Vec2,
    /// The share of the route that lies behind this point, from just above 0 to 1.
    progress: f32,
    /// Samples with the same number lie on one unbroken stretch. A seam or a piece starts a new one.
    stretch: usize,
}

/// Returns evenly spaced points along a route, without those near its ends and those behind a piece.
fn visible_samples(canvas: &Canvas, route: &[RouteSegment], sampling: Sampling) -> Vec<Sample> {
    let Some(last_segment) = route.last() else {
        return Vec::new();
    };
    let points = evenly_spaced_points(canvas, route, sampling.spacing);

    let tile_width = canvas.tile_width(last_segment.to.index());
    let points_within = |cells: f32| (cells * tile_width / sampling.spacing).round() as usize;
    let dropped_at_start = points_within(sampling.gap_at_start);
    let dropped_at_end = points_within(sampling.gap_at_end);
    let kept_count = points.len().saturating_sub(dropped_at_start + dropped_at_end);
    let kept_points = points.iter().skip(dropped_at_start).take(kept_count);

    let mut samples = Vec::new();
    let mut points_behind_pieces = 0;
    for (index, point) in kept_points.enumerate() {
        if canvas.is_on_a_piece(point.position) {
            points_behind_pieces += 1;
            continue;
        }
        samples.push(Sample {
            position: point.position,
            progress: (index + 1) as f32 / kept_count as f32,
            stretch: point.jumps_before + points_behind_pieces,
        });
    }
    samples
}

/// A point on a route.
struct RoutePoint {
    position: Vec2,
    /// How often the route has left the picture and come back in before this point.
    jumps_before: usize,
}

/// Walks along a whole route, and returns a point after every `spacing` units of the canvas.
fn evenly_spaced_points(canvas: &Canvas, route: &[RouteSegment], spacing: f32) -> Vec<RoutePoint> {
    /// In points. A waypoint behind the camera is projected very far away, and would give endless samples.
    const MAX_LENGTH: f32 = 8000.0;

    let mut points = Vec::new();
    let mut jumps_before = 0;
    // How far beyond the current waypoint the next point lies.
    let mut next_distance = 0.0;
    for [waypoint, next_waypoint] in canvas.layout.waypoints(route).array_windows() {
        if next_waypoint.follows_jump {
            jumps_before += 1;
            continue;
        }
        let from = position_of(canvas, waypoint);
        let to = position_of(canvas, next_waypoint);
        let length = distance(from, to).min(MAX_LENGTH);
        while next_distance < length {
            points.push(RoutePoint { position: from.lerp(to, next_distance / length), jumps_before });
            next_distance += spacing;
        }
        next_distance -= length;
    }
    points
}

/// Returns where a route's line passes a waypoint on the canvas.
fn position_of(canvas: &Canvas, waypoint: &Waypoint) -> Vec2 {
    canvas.project(waypoint.point.lifted(ROUTE_HEIGHT))
}
