//! The shapes of the marks that lead from one cell to another: arrows, and lines along a route.
//!
//! `path` says where such a line runs. This file draws it, and frames each cell that a ride passes.
//!
//! A *tile* is the place where a cell is drawn.

use glam::Vec2;

use super::contrast::{SHADOW, shadow_stroke};
use super::look::MarkContext;
use super::occlusion::PieceInView;
use super::path::{Emphasis, POINT_SPACING, PathPoint, straight_path, trace_path};
use crate::diagram::canvas::{Canvas, Medium, direction};
use crate::diagram::shape::{Rgba, Shape, Stroke};
use crate::layout::{is_leap, is_spelt_out_leap, route_of_arrow};
use crate::models::Rgb;
use crate::rules::{Cell, RouteSegment};

/// The size of the frame on a cell that a ride passes, as a share of the cell.
const PASSED_FRAME_SHARE: f32 = 0.7;

/// A broad arrow, which follows the move from one cell to another. `weight` runs from 0, thin and faint, to 1.
pub(super) fn arrow(context: &MarkContext, from: Cell, to: Cell, colour: Rgb, weight: f32) -> Vec<Shape> {
    /// In points. On smaller or larger cells, arrows are as thick as on cells of these widths.
    const MIN_TILE_WIDTH: f32 = 30.0;
    const MAX_TILE_WIDTH: f32 = 80.0;

    let canvas = context.canvas;
    let route = route_of_arrow(&canvas.layout.variant, context.pieces, from, to);
    let tile_width = canvas.tile_width(to.index()).clamp(MIN_TILE_WIDTH, MAX_TILE_WIDTH);
    let size = tile_width * (0.55 + 0.45 * weight);
    let stroke = Stroke::new(0.11 * size, Rgba::new(colour, 0.7 + 0.3 * weight));
    line_with_head(context, &route, stroke, 0.42 * size)
}

/// A thin line along a route, which ends in an arrowhead at the attacked piece.
pub(super) fn attack(context: &MarkContext, route: &[RouteSegment], colour: Rgb) -> Vec<Shape> {
    let width = match context.canvas.medium {
        Medium::View3d => 2.8,
        Medium::FlatDiagram | Medium::Print => 2.0,
    };
    line_with_head(context, route, Stroke::new(width, Rgba::opaque(colour)), 5.4 * width)
}

/// A line along a route, with an arrowhead of this length at its end.
fn line_with_head(
    context: &MarkContext,
    route: &[RouteSegment],
    stroke: Stroke,
    head_length: f32,
) -> Vec<Shape> {
    let path = trace_path(context, route);
    let (Some(first_segment), Some(last_segment), Some(tip)) = (route.first(), route.last(), path.last())
    else {
        return Vec::new();
    };
    let canvas = context.canvas;
    let colour = stroke.colour.rgb;
    let mut shapes = passed_cell_frames(canvas, route, colour, PASSED_FRAME_SHARE);

    // The head lies wholly after the last place where the route comes back into the picture.
    let last_stretch = path.iter().rev().take_while(|point| point.jumps_before == tip.jumps_before);
    let head_count = last_stretch.count().min((head_length / POINT_SPACING) as usize + 1);
    let neck_index = path.len() - head_count;
    let neck = path[neck_index].position;

    // A piece is outlined if the line's start or end could be taken to mean another one.
    let silhouettes = context.silhouettes();
    if let Some(source) = PieceInView::on(first_segment.from.index(), &silhouettes) {
        let starts_on_neighbour =
            path.iter().take(head_count).any(|point| source.has_neighbour_at(point.position));
        shapes.extend(if starts_on_neighbour {
            source.outline(colour)
        } else {
            source.outline_if_hidden(colour)
        });
    }
    if let Some(target) = PieceInView::on(last_segment.to.index(), &silhouettes)
        && (target.is_crowded() || target.has_neighbour_at(neck))
    {
        shapes.extend(target.outline(colour));
    }

    shapes.extend(line(&path[..=neck_index], stroke));
    let half_head = (tip.position - neck).perp() * 0.44;
    shapes.push(Shape::Polygon {
        corners: vec![tip.position, neck + half_head, neck - half_head],
        fill: stroke.colour,
        outline: Stroke::new(0.8, SHADOW),
    });
    shapes
}

/// A translucent, straight line between the centres of two cells.
pub(super) fn faint_line(canvas: &Canvas, from: Cell, to: Cell, colour: Rgb) -> Vec<Shape> {
    let ends = [canvas.tile_centre(from.index()), canvas.tile_centre(to.index())];
    vec![Shape::Segment { ends, stroke: Stroke::new(3.0, Rgba::new(colour, 0.36)) }]
}

/// A line along one step of a route, of the same strength throughout.
pub(crate) fn step_line(context: &MarkContext, step: RouteSegment, stroke: Stroke) -> Vec<Shape> {
    if is_leap(&[step]) {
        line(&trace_path(context, &[step]), stroke)
    } else {
        straight_line(context.canvas, step.from, step.to, stroke)
    }
}

/// A straight line between two cells of the 3D view, with a gap wherever it crosses a piece.
pub(crate) fn straight_line(canvas: &Canvas, from: Cell, to: Cell, stroke: Stroke) -> Vec<Shape> {
    line(&straight_path(canvas, from.index(), to.index()), stroke)
}

/// A solid line along a route.
pub(super) fn route_line(context: &MarkContext, route: &[RouteSegment], colour: Rgb) -> Vec<Shape> {
    const WIDTH: f32 = 2.8;

    let stroke = Stroke::new(WIDTH, Rgba::new(colour, route_opacity(context.canvas, route)));
    let mut shapes = passed_cell_frames(context.canvas, route, colour, PASSED_FRAME_SHARE);
    shapes.extend(line(&trace_path(context, route), stroke));
    shapes
}

/// Returns the opacity of a line along a route: that of the most visible level that it touches.
fn route_opacity(canvas: &Canvas, route: &[RouteSegment]) -> f32 {
    const MIN_OPACITY: f32 = 0.3;

    let cells = route.iter().flat_map(|segment| [segment.from, segment.to]);
    cells.map(|cell| canvas.visibility(cell.index())).fold(MIN_OPACITY, f32::max)
}

/// A line through the points of a path. It is dashed on the far side of a curved board.
fn line(path: &[PathPoint], stroke: Stroke) -> Vec<Shape> {
    /// The light part of a line has this share of its width, and of its opacity.
    const LIGHT_WIDTH_SHARE: f32 = 0.5;
    const LIGHT_OPACITY: f32 = 0.9;

    let mut shapes = Vec::new();
    for stretch in path.chunk_by(|a, b| a.jumps_before == b.jumps_before) {
        let mut run_start: usize = 0;
        for run in stretch.chunk_by(|a, b| a.emphasis == b.emphasis && a.is_hidden == b.is_hidden) {
            // Each run is drawn from the last point of the run before, so that they join.
            let run_end = run_start + run.len();
            let points = corners_of(&stretch[run_start.saturating_sub(1)..run_end]);
            run_start = run_end;

            match run[0].emphasis {
                Emphasis::Gap => {}
                _ if run[0].is_hidden => shapes.push(Shape::DashedLine { points, stroke }),
                Emphasis::Light => {
                    let light =
                        Stroke::new(stroke.width * LIGHT_WIDTH_SHARE, stroke.colour.faded(LIGHT_OPACITY));
                    shapes.push(Shape::Polyline { points, stroke: light });
                }
                Emphasis::Full => {
                    // The shadow fades faster than the line, or a faint line would look grey.
                    let shadow = shadow_stroke(stroke.width).faded(stroke.colour.opacity.powi(3) * 0.8);
                    shapes.push(Shape::Polyline { points: points.clone(), stroke: shadow });
                    shapes.push(Shape::Polyline { points, stroke });
                }
            }
        }
    }
    shapes
}

/// Returns the positions of a run of points, without those at which it goes straight on.
fn corners_of(run: &[PathPoint]) -> Vec<Vec2> {
    /// The sine of the smallest turn that needs a corner.
    const MIN_TURN: f32 = 0.01;

    let mut corners = vec![run[0].position];
    let mut last_corner = run[0].position;
    for [point, next] in run[1..].array_windows() {
        let turn = direction(last_corner, point.position).perp_dot(direction(point.position, next.position));
        if turn.abs() > MIN_TURN {
            last_corner = point.position;
            corners.push(last_corner);
        }
    }
    corners.push(run[run.len() - 1].position);
    corners
}

/// A row of dots along a route, which grow towards the piece at its end.
pub(super) fn trail(context: &MarkContext, route: &[RouteSegment], colour: Rgb) -> Vec<Shape> {
    const DOT_OUTLINE: Stroke = Stroke::new(1.0, Rgba::with_alpha(Rgb::BLACK, 130));
    /// The dots on the light part of a path have this share of the others' radius.
    const LIGHT_RADIUS_SHARE: f32 = 0.6;
    /// Nothing can block a move that has been made, so its frames are smaller than those of a threat.
    const FRAME_SHARE: f32 = 0.46;

    let (Some(first_segment), Some(last_segment)) = (route.first(), route.last()) else {
        return Vec::new();
    };
    let canvas = context.canvas;
    let largest_radius = (canvas.tile_width(last_segment.to.index()) * 0.055).clamp(1.8, 4.0);
    let opacity = route_opacity(canvas, route);

    let mut shapes = passed_cell_frames(canvas, route, colour, FRAME_SHARE);
    // The cell that was left has a tint, which is hard to see in the Cube or behind a piece.
    let start_tile = first_segment.from.index();
    if canvas.layout.is_cube() || canvas.is_on_a_piece(canvas.tile_centre(start_tile)) {
        shapes.extend(cell_frame(canvas, start_tile, colour, PASSED_FRAME_SHARE));
    }

    let path = trace_path(context, route);
    let points_per_dot = (largest_radius * 3.2 / POINT_SPACING).round() as usize;
    for (index, point) in path.iter().enumerate().rev().step_by(points_per_dot) {
        let progress = index as f32 / path.len() as f32;
        let full_radius = largest_radius * (0.6 + 0.4 * progress);
        let (radius, outline) = match point.emphasis {
            Emphasis::Full => (full_radius, DOT_OUTLINE),
            Emphasis::Light => (full_radius * LIGHT_RADIUS_SHARE, DOT_OUTLINE.faded(0.5)),
            Emphasis::Gap => continue,
        };
        let fill = Rgba::new(colour, opacity);
        shapes.push(Shape::Circle { centre: point.position, radius, fill, outline: outline.faded(opacity) });
    }
    shapes
}

/// Frames each cell that a route passes, which is where it could be blocked. `share` is the frames' size.
fn passed_cell_frames(canvas: &Canvas, route: &[RouteSegment], colour: Rgb, share: f32) -> Vec<Shape> {
    if is_spelt_out_leap(route) {
        return Vec::new();
    }
    let tiles = canvas.layout.variant.passed_cells(route).into_iter().map(Cell::index);
    // The cells of a place where no platform stands have no size.
    let existing_tiles = tiles.filter(|&tile| canvas.layout.poses[tile].scale > 0.0);
    existing_tiles.flat_map(|tile| cell_frame(canvas, tile, colour, share)).collect()
}

/// A square on a tile, `share` of its size. Where it lies behind a piece, only a faint edge shows.
fn cell_frame(canvas: &Canvas, tile: usize, colour: Rgb, share: f32) -> Vec<Shape> {
    const FILL_OPACITY: f32 = 0.4;
    const MIN_OPACITY: f32 = 0.3;
    /// Each side is compared with the pieces in this many parts.
    const PARTS_PER_SIDE: usize = 8;

    let corners = canvas.tile_corners(tile, share);
    let width = (canvas.tile_width(tile) * 0.04).clamp(1.2, 2.2);
    let opacity = if canvas.is_hidden(tile) { MIN_OPACITY } else { canvas.visibility(tile).max(MIN_OPACITY) };
    let outline = Stroke::new(width, Rgba::new(colour, opacity));

    let point_on_edge = |part: usize| {
        let side = part / PARTS_PER_SIDE;
        let along_side = (part % PARTS_PER_SIDE) as f32 / PARTS_PER_SIDE as f32;
        corners[side % corners.len()].lerp(corners[(side + 1) % corners.len()], along_side)
    };
    let edge: Vec<Vec2> = (0..=corners.len() * PARTS_PER_SIDE).map(point_on_edge).collect();
    if !edge.iter().any(|&point| canvas.is_on_a_piece(point)) {
        return vec![
            Shape::hollow_polygon(corners.clone(), shadow_stroke(width).faded(0.6 * opacity)),
            Shape::Polygon { corners, fill: Rgba::new(colour, FILL_OPACITY * opacity), outline },
        ];
    }

    let mut shapes = vec![Shape::hollow_polygon(corners, outline.faded(MIN_OPACITY))];
    for visible_part in edge.split(|&point| canvas.is_on_a_piece(point)).filter(|part| part.len() > 1) {
        shapes.push(Shape::Polyline { points: visible_part.to_vec(), stroke: outline });
    }
    shapes
}
