//! Draws a cell as a cube, with an arrow through each face, edge or corner by which a rider leaves it.
//!
//! The animation has two phases for each kind of part: the parts light up, and then their arrows grow.

use glam::{Vec2, Vec3};

use super::cell_parts::{
    CELL_SIDE, CORNER, CellPart, EDGE, FACE, PIECE_SYMBOL_SIZE, draw_start_cell, highlight_exit,
};
use super::frame::{Frame, TextLine};
use super::geometry::sketch_position;
use crate::diagram::{Sketch, SketchPart};
use crate::explorer::{Through, exit_directions};
use crate::models::{PieceModel, Rgb};
use crate::text::capitalised;

/// The distance along an axis from the middle of the cell to that of a neighbour. It is more than a cell's
/// side, to leave a gap between them.
const NEIGHBOUR_SPACING: f32 = 1.5;

/// The side of a neighbour's cube, once it is fully grown.
const NEIGHBOUR_SIDE: f32 = 0.56;

/// The opacity of the faces of a neighbour's cube.
const NEIGHBOUR_OPACITY: f32 = 0.11;

/// The width of the arrows if the rider leaves through one kind of part.
const THICK_ARROW_WIDTH: f32 = 0.05;

/// The width of the arrows if the rider leaves through several kinds of part, so that there are many.
const THIN_ARROW_WIDTH: f32 = 0.035;

/// The radius of the model, for the layout of the sketch.
const MODEL_RADIUS: f32 = 2.5;

/// Draws the rider that leaves its cell through these kinds of part, and counts the parts of each kind.
pub(super) fn draw_exits(exits: &[Through], frame: Frame) -> Sketch {
    let parts: Vec<CellPart> =
        [FACE, EDGE, CORNER].into_iter().filter(|part| exits.contains(&part.through)).collect();
    let rider = rider_name(&parts);
    let has_one_kind_of_exit = parts.len() == 1;
    let arrow_width = if has_one_kind_of_exit { THICK_ARROW_WIDTH } else { THIN_ARROW_WIDTH };

    let mut lines = vec![frame.plain_line(capitalised(rider.unwrap_or("a rider")))];
    let mut model = SketchPart::rotating(Vec2::ZERO);
    draw_start_cell(&mut model, Vec3::ZERO, frame);

    let phase_count = 2 * parts.len();
    for (index, part) in parts.iter().enumerate() {
        let highlight_strength = frame.phase_progress(2 * index, phase_count);
        let growth = frame.phase_progress(2 * index + 1, phase_count);

        let steps = steps_through(part.through);
        for &step in &steps {
            highlight_exit(&mut model, Vec3::ZERO, step, part.colour, highlight_strength);
            if growth > 0.0 {
                model.add_arrow(arrow_ends(step, growth), arrow_width, part.colour);
            }
            // With the neighbours of several kinds of part round it, the cell itself could not be seen.
            if has_one_kind_of_exit {
                draw_neighbour(&mut model, step, part.colour, growth);
            }
        }
        lines.push(TextLine { text: format!("{} {}s", steps.len(), part.name), colour: part.colour });
    }

    let piece = match rider {
        Some(name) => PieceModel::Named(name),
        None => PieceModel::Lettered('X'),
    };
    model.add_symbol(Vec3::ZERO, PIECE_SYMBOL_SIZE, piece);
    frame.model_beside_text(model, MODEL_RADIUS, lines)
}

/// Returns the name of the piece that rides through just these parts, or `None` if it has no name.
///
/// The parts are in the order face, edge, corner. The names of the two pairs are Kogbetliantz's.
fn rider_name(parts: &[CellPart]) -> Option<&'static str> {
    match parts {
        [only] => Some(only.rider),
        [first, second] => match (first.through, second.through) {
            (Through::Face, Through::Edge) => Some("favourite"),
            (Through::Edge, Through::Corner) => Some("archbishop"),
            _ => None,
        },
        [_face, _edge, _corner] => Some("queen"),
        _ => None,
    }
}

/// Returns the steps to the neighbours that touch a cube at this kind of part, in the space of the sketch.
fn steps_through(part: Through) -> Vec<Vec3> {
    let axes = 3;
    let mut steps = Vec::new();
    for [files, ranks, levels, _] in exit_directions(axes, part) {
        steps.push(sketch_position([files, ranks, levels].map(i32::from)));
    }
    steps
}

/// Returns the tail and the tip of the arrow along a step. As `growth` runs from 0 to 1, the tip moves from
/// the cell's boundary to the middle of the neighbour.
fn arrow_ends(step: Vec3, growth: f32) -> [Vec3; 2] {
    let tail = step * CELL_SIDE / 2.0;
    let tip = tail.lerp(step * NEIGHBOUR_SPACING, growth);
    [tail, tip]
}

/// Draws the neighbour to which a step leads. It grows during the second half of the arrow's growth.
fn draw_neighbour(model: &mut SketchPart, step: Vec3, colour: Rgb, arrow_growth: f32) {
    // This is negative during the first half, and a cube with a negative side is not drawn.
    let growth = 2.0 * arrow_growth - 1.0;
    model.add_cube(step * NEIGHBOUR_SPACING, NEIGHBOUR_SIDE * growth, colour, NEIGHBOUR_OPACITY);
}
