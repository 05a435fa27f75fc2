//! The marks that look different in the 3D view than on a flat board.
//!
//! Every other mark has the shapes that [`mark_shapes`] gives it. The marks that lie under the pieces are not
//! drawn here at all, but as a mesh in the scene, by `entities/highlights.rs`.
//!
//! "The cube" is the arrangement in which the levels lie so close together that a cell's level is
//! hard to see.

use bevy::math::{Vec2, Vec3};

use crate::diagram::{
    Canvas, Mark, MarkContext, MarkLayer, Rgba, Shape, Stroke, brightened_for_glass, cube_face_corners,
    cube_faces, mark_shapes, step_line, straight_line, warning_sign,
};
use crate::layout::Spread;
use crate::models::Rgb;
use crate::rules::{Cell, RouteSegment};

/// The width of a `Line` or a `Ray`, in points.
const LINE_WIDTH: f32 = 2.4;
/// In the cube, the target under the pointer is this many times as large as the others.
const HOVERED_TARGET_SCALE: f32 = 1.5;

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

        Mark::Guide(step, colour) => guide(context, step, colour),
        Mark::Line(from, to, colour) => {
            straight_line(canvas, from, to, Stroke::new(LINE_WIDTH, Rgba::opaque(colour)))
        }
        Mark::Ray(from, to, colour) => ray(canvas, from, to, colour),

        Mark::Cube(cell, colour) if is_cube => glass_cube(canvas, cell, colour),
        // In the cube, the labels of different levels would be written over each other.
        Mark::Label(..) if is_cube => Vec::new(),
        Mark::Dot(cell, colour) if is_cube && context.is_target(cell) => {
            target_with_level_name(canvas, cell, colour, level_names)
        }
        Mark::LargeDot(cell, _) if is_cube && context.is_target(cell) => {
            hovered_target(canvas, cell, level_names)
        }
        Mark::Hazard(cell, colour) if is_cube && context.is_target(cell) && !context.is_occupied(cell) => {
            hazard_in_cube(canvas, cell, colour, level_names)
        }

        _ => mark_shapes(mark, context),
    }
}

/// A target in the cube: the name of its level, on a disc in a pale shade of the target's colour.
fn target_with_level_name(canvas: &Canvas, cell: Cell, colour: Rgb, level_names: &[String]) -> Vec<Shape> {
    /// How much white is mixed into the target's colour.
    const WHITENESS: f32 = 0.45;
    const EDGE: Stroke = Stroke::new(1.0, Rgba::with_alpha(Rgb::BLACK, 170));

    let tile = cell.index();
    let centre = canvas.tile_centre(tile);
    let size = target_font_size(canvas, tile);
    let name = level_names[canvas.layout.tiles[tile].plate].clone();
    let fill = brightened_for_glass(colour).mix(Rgb::WHITE, WHITENESS);
    vec![
        Shape::Circle { centre, radius: target_radius(size, &name), fill: Rgba::opaque(fill), outline: EDGE },
        Shape::Text { centre, size, text: name, colour: fill.contrasting() },
    ]
}

/// The target under the pointer in the cube: a larger tag with the name and the colour of its level.
fn hovered_target(canvas: &Canvas, cell: Cell, level_names: &[String]) -> Vec<Shape> {
    let tile = cell.index();
    let plate = canvas.layout.tiles[tile].plate;
    let size = target_font_size(canvas, tile) * HOVERED_TARGET_SCALE;
    let text = level_names[plate].clone();
    vec![Shape::Tag { centre: canvas.tile_centre(tile), size, text, background: Rgb::level(plate) }]
}

/// An empty, unsafe target in the cube: the level's name, with a warning sign to its right.
fn hazard_in_cube(canvas: &Canvas, cell: Cell, colour: Rgb, level_names: &[String]) -> Vec<Shape> {
    let tile = cell.index();
    let font_size = target_font_size(canvas, tile);
    let disc_radius = target_radius(font_size, &level_names[canvas.layout.tiles[tile].plate]);
    let sign_radius = 0.6 * font_size;
    let sign_centre = canvas.tile_centre(tile) + Vec2::X * (disc_radius + sign_radius / 2.0);

    let mut shapes = target_with_level_name(canvas, cell, colour, level_names);
    shapes.extend(warning_sign(sign_centre, sign_radius, colour));
    shapes
}

/// Returns the font size of the level's name on a target in the cube.
fn target_font_size(canvas: &Canvas, tile: usize) -> f32 {
    (canvas.tile_width(tile) * 0.125).clamp(9.0, 16.0).round()
}

/// Returns the radius of a disc that is large enough for a level's name, judging by its number of characters.
fn target_radius(font_size: f32, name: &str) -> f32 {
    font_size * (0.66 + 0.08 * name.chars().count() as f32)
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
///
/// There is none unless the levels are in line, since it would say nothing of the move's direction.
fn guide(context: &MarkContext, step: RouteSegment, colour: Rgb) -> Vec<Shape> {
    /// A guide between two levels that have faded away is drawn as if they were this visible.
    const MIN_VISIBILITY: f32 = 0.3;

    let canvas = context.canvas;
    if !canvas.layout.are_levels_in_line() {
        return Vec::new();
    }
    let visibility = canvas.visibility(step.from.index()).max(canvas.visibility(step.to.index()));
    let opacity = 0.75 * visibility.max(MIN_VISIBILITY);
    step_line(context, step, Stroke::new(1.6, Rgba::new(colour, opacity)))
}

/// A line that fades out as the levels slide from the stack into the staircase.
fn ray(canvas: &Canvas, from: Cell, to: Cell, colour: Rgb) -> Vec<Shape> {
    let share_slid_aside = (canvas.layout.arrangement.spread - Spread::Stack.amount()).clamp(0.0, 1.0);
    let stroke = Stroke::new(LINE_WIDTH, Rgba::new(colour, 1.0 - share_slid_aside));
    straight_line(canvas, from, to, stroke)
}
