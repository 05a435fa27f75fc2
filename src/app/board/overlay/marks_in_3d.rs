//! The marks that look different in the 3D view than on a flat board.
//!
//! Every other mark has the shapes that [`mark_shapes`] gives it. The marks that lie under the pieces are not
//! drawn here at all, but as a mesh in the scene, by `entities/highlights.rs`.
//!
//! "The cube" is the arrangement in which the levels lie so close together that a cell's level is
//! hard to see.

use bevy::math::{Vec2, Vec3};

use crate::diagram::{
    Canvas, Mark, MarkContext, MarkLayer, Rgba, Shape, Silhouette, Stroke, cube_face_corners, cube_faces,
    direction, distance, mark_shapes, shadow_stroke, warning_sign_beside,
};
use crate::layout::Spread;
use crate::models::Rgb;
use crate::rules::{Cell, RouteSegment};

/// Once the levels are slid this far apart they lie side by side, and a line between them says nothing of a
/// move's direction.
const SIDE_BY_SIDE_SPREAD: f32 = 2.5;
/// The width of a `Line` or a `Ray`, in points.
const LINE_WIDTH: f32 = 2.4;
/// The scale of a target in the cube that is not under the pointer.
const NORMAL_TARGET_SCALE: f32 = 1.0;

/// In the cube, the dot under the pointer is this many times as large as the others.
const HOVERED_TARGET_SCALE: f32 = 1.35;

/// Returns the shapes of all the marks that are drawn over the 3D view.
///
/// `level_names` has the name of each plate, by the plate's index.
pub(super) fn mark_shapes_in_3d(marks: &[Mark], context: &MarkContext, level_names: &[String]) -> Vec<Shape> {
    let marks_over_pieces = marks.iter().filter(|mark| mark.layer() == MarkLayer::OverPieces);
    marks_over_pieces.flat_map(|mark| shapes_of_one_mark(mark, context, level_names)).collect()
}

/// Returns the shapes of one mark in the 3D view.
fn shapes_of_one_mark(mark: &Mark, context: &MarkContext, level_names: &[String]) -> Vec<Shape> {
    let canvas = context.canvas;
    let is_cube = canvas.layout.is_cube();
    match *mark {
        // These two are part of the scene's mesh. A ring is drawn here only if a curved board hides its cell.
        Mark::Outline(_) => Vec::new(),
        Mark::Capture(cell, _) if !canvas.is_hidden(cell.index()) => Vec::new(),

        Mark::Guide(step, colour) => guide(canvas, step, colour),
        Mark::Line(from, to, colour) => {
            line_behind_pieces(canvas, from, to, Stroke::new(LINE_WIDTH, Rgba::opaque(colour)))
        }
        Mark::Ray(from, to, colour) => ray(canvas, from, to, colour),

        Mark::Cube(cell, colour) if is_cube => glass_cube(canvas, cell, colour),
        // In the cube, the labels of different levels would be written over each other.
        Mark::Label(..) if is_cube => Vec::new(),
        Mark::Dot(cell, colour) if is_cube && context.is_target(cell) => {
            target_with_level_name(canvas, cell, colour, NORMAL_TARGET_SCALE, level_names)
        }
        Mark::LargeDot(cell, colour) if is_cube && context.is_target(cell) => {
            target_with_level_name(canvas, cell, colour, HOVERED_TARGET_SCALE, level_names)
        }
        Mark::Hazard(cell, colour) if is_cube && (context.is_target(cell) || context.is_occupied(cell)) => {
            hazard_in_cube(context, cell, colour, level_names)
        }

        _ => mark_shapes(mark, context),
    }
}

/// A target in the cube: a disc that bears the name and the colour of its level.
fn target_with_level_name(
    canvas: &Canvas,
    cell: Cell,
    colour: Rgb,
    scale: f32,
    level_names: &[String],
) -> Vec<Shape> {
    let plate = canvas.layout.tiles[cell.index()].plate;
    let centre = canvas.tile_centre(cell.index());
    let font_size = (canvas.tile_width(cell.index()) * 0.125).clamp(9.0, 18.0) * scale;
    // The disc shows as a ring of about three points round the tag.
    let radius = font_size * 0.68 + 3.0;
    vec![
        Shape::Circle { centre, radius, fill: Rgba::opaque(colour), outline: Stroke::new(1.0, Rgba::WHITE) },
        Shape::Tag {
            centre,
            size: font_size,
            text: level_names[plate].clone(),
            background: Rgb::level(plate),
        },
    ]
}

/// An unsafe target in the cube: a warning sign beside the piece on the cell, or else beside the
/// level's name.
fn hazard_in_cube(context: &MarkContext, cell: Cell, colour: Rgb, level_names: &[String]) -> Vec<Shape> {
    /// How far the sign moves to the right, in cells. The cube is crowded, so it stays close.
    const SHIFT: f32 = 0.2;

    let mut shapes = Vec::new();
    if !context.is_occupied(cell) {
        shapes.extend(target_with_level_name(context.canvas, cell, colour, NORMAL_TARGET_SCALE, level_names));
    }
    shapes.extend(warning_sign_beside(context.canvas, cell.index(), SHIFT, colour));
    shapes
}

/// The space above a cell as a glass cube, of which only the faces that look at the camera are drawn.
fn glass_cube(canvas: &Canvas, cell: Cell, colour: Rgb) -> Vec<Shape> {
    /// Half the cube's side, in cells.
    const HALF_SIDE: f32 = 0.44;

    let centre = canvas.layout.poses[cell.index()].centre + Vec3::Y * HALF_SIDE;
    let towards_eye = canvas.projection.eye - centre;
    let edge_stroke = Stroke::new(1.2, Rgba::opaque(colour));

    let mut shapes = Vec::new();
    for face in cube_faces() {
        // The eye must be well in front of the face, which leaves out one that is seen almost edge-on.
        let [normal, ..] = face;
        if normal.dot(towards_eye) <= 1.5 * HALF_SIDE {
            continue;
        }

        // Each axis has its own opacity, so that the three faces can be told apart.
        let opacity = 0.16 + 0.14 * normal.y.abs() + 0.06 * normal.x.abs();
        let corners = cube_face_corners(face).map(|corner| canvas.project(centre + corner * HALF_SIDE));
        shapes.push(Shape::filled_polygon(corners.into(), Rgba::new(colour, opacity)));
        for side in 0..4 {
            shapes
                .push(Shape::Segment { ends: [corners[side], corners[(side + 1) % 4]], stroke: edge_stroke });
        }
    }
    shapes
}

/// A thin, faint line along one step of the route to a target.
fn guide(canvas: &Canvas, step: RouteSegment, colour: Rgb) -> Vec<Shape> {
    /// A guide between two levels that have faded away is drawn as if they were this visible.
    const MIN_VISIBILITY: f32 = 0.3;

    if canvas.layout.arrangement.spread >= SIDE_BY_SIDE_SPREAD {
        return Vec::new();
    }
    let visibility = canvas.visibility(step.from.index()).max(canvas.visibility(step.to.index()));
    let opacity = 0.75 * visibility.max(MIN_VISIBILITY);
    line_behind_pieces(canvas, step.from, step.to, Stroke::new(1.6, Rgba::new(colour, opacity)))
}

/// A line that fades out as the levels slide from the stack into the staircase.
fn ray(canvas: &Canvas, from: Cell, to: Cell, colour: Rgb) -> Vec<Shape> {
    let share_slid_aside = (canvas.layout.arrangement.spread - Spread::Stack.amount()).clamp(0.0, 1.0);
    let stroke = Stroke::new(LINE_WIDTH, Rgba::new(colour, 1.0 - share_slid_aside));
    line_behind_pieces(canvas, from, to, stroke)
}

/// A straight line between two cells, with a gap wherever it crosses a piece.
///
/// Without the gaps, the line might seem to come from a piece that it only passes.
fn line_behind_pieces(canvas: &Canvas, from: Cell, to: Cell, stroke: Stroke) -> Vec<Shape> {
    let start = canvas.tile_centre(from.index());
    let end = canvas.tile_centre(to.index());
    let forward = direction(start, end);
    let shadow = shadow_stroke(stroke.width).faded(0.4 * stroke.colour.opacity);

    let mut gaps: Vec<Gap> =
        canvas.silhouettes.iter().filter_map(|silhouette| gap_behind(silhouette, start, forward)).collect();
    // A last, endless gap ends the line.
    gaps.push(Gap { start: distance(start, end), end: f32::MAX });
    gaps.sort_by(|a, b| a.start.total_cmp(&b.start));

    let mut shapes = Vec::new();
    let mut visible_from = 0.0;
    for gap in gaps {
        if gap.start > visible_from {
            let ends = [start + forward * visible_from, start + forward * gap.start];
            shapes.push(Shape::Segment { ends, stroke: shadow });
            shapes.push(Shape::Segment { ends, stroke });
        }
        // Gaps may overlap.
        visible_from = gap.end.max(visible_from);
    }
    shapes
}

/// A part of a line that is not drawn, as distances in points from the line's start.
struct Gap {
    start: f32,
    end: f32,
}

/// Returns the part of a line that lies within a circle (a chord), or `None` if the line misses the circle.
///
/// The line runs through `line_start`, in the direction of the unit vector `forward`.
fn gap_behind(circle: &Silhouette, line_start: Vec2, forward: Vec2) -> Option<Gap> {
    let to_centre = circle.centre - line_start;
    let distance_along = to_centre.dot(forward);
    let distance_aside = to_centre.dot(forward.perp());
    if distance_aside.abs() >= circle.radius {
        return None;
    }

    let half_chord = (circle.radius * circle.radius - distance_aside * distance_aside).sqrt();
    Some(Gap { start: distance_along - half_chord, end: distance_along + half_chord })
}
