//! Draws a leap as single steps through faces, edges and corners, as Raumschach's inventor Maack teaches it.
//!
//! The knight's leap `(2, 1, 0)` is a step through a face, `(1, 0, 0)`, and one through an edge, `(1, 1, 0)`.
//! The animation has two phases for each step: the next cell lights up, and then the piece moves there.

use std::iter::repeat_n;

use glam::{Vec2, Vec3};

use super::cell_parts::{
    CELL_SIDE, CORNER, CellPart, EDGE, FACE, PIECE_SYMBOL_SIZE, draw_start_cell, highlight_exit,
};
use super::frame::{Frame, TextLine};
use super::leaps::{Leap, Leaper};
use crate::diagram::{Sketch, SketchPart};

/// The opacity of the faces of a cell on the path, once it is fully lit.
const PATH_CELL_OPACITY: f32 = 0.1;

/// The width of the arrow along each step.
const ARROW_WIDTH: f32 = 0.05;

/// The share of the last step that its arrow covers, so that the arrowhead is not hidden by the piece.
const LAST_ARROW_SHARE: f32 = 0.78;

/// The radius of the ball that marks where the piece started.
const START_BALL_RADIUS: f32 = 0.07;

/// The model's radius, as a share of the diagonal of the box round its cells: a half, and a small margin.
const RADIUS_PER_DIAGONAL: f32 = 0.52;

/// One step from a cell to a neighbour.
#[derive(Clone, Copy)]
struct Step {
    /// The offset to the neighbour, in the space of the sketch.
    offset: Vec3,
    /// The part of the cell through which the step leaves.
    part: CellPart,
}

/// Draws the steps of a leap, which must have its longest part first, and writes them as a sum.
pub(super) fn draw_steps(leap: Leap, frame: Frame) -> Sketch {
    let steps = split_into_steps(leap);
    let leaper = Leaper::with_leap(leap);

    // The model turns about the middle of the leap.
    let whole_leap: Vec3 = steps.iter().map(|step| step.offset).sum();
    let start = -whole_leap / 2.0;

    let mut model = SketchPart::rotating(Vec2::ZERO);
    draw_start_cell(&mut model, start, frame);
    let piece_position = draw_path(&mut model, start, &steps, frame);
    model.add_ball(start, START_BALL_RADIUS, frame.foreground());
    model.add_symbol(piece_position, PIECE_SYMBOL_SIZE, leaper.model);

    let mut lines = vec![frame.plain_line(format!("{} =", leaper.title))];
    for (index, step) in steps.iter().enumerate() {
        let plus = if index > 0 { "+ " } else { "" };
        lines.push(TextLine { text: format!("{plus}{}", step.part.name), colour: step.part.colour });
    }

    let radius = (whole_leap + CELL_SIDE).length() * RADIUS_PER_DIAGONAL;
    frame.model_beside_text(model, radius, lines)
}

/// Returns the steps that add up to a leap: first those through faces, then edges, and then corners.
fn split_into_steps(leap: Leap) -> Vec<Step> {
    // The leap's second axis points up, so that a step through an edge is seen from the side.
    let face_step = Step { offset: Vec3::X, part: FACE };
    let edge_step = Step { offset: Vec3::X + Vec3::Y, part: EDGE };
    let corner_step = Step { offset: Vec3::X + Vec3::Y + Vec3::Z, part: CORNER };

    // Only a step through a corner moves along the shortest axis, and one through a face moves only along
    // the longest.
    let [long, middle, short] = leap.map(usize::from);
    let mut steps = Vec::new();
    steps.extend(repeat_n(face_step, long - middle));
    steps.extend(repeat_n(edge_step, middle - short));
    steps.extend(repeat_n(corner_step, short));
    steps
}

/// Draws the cells and the arrows of the steps as far as the animation has come. Returns where the piece is.
fn draw_path(model: &mut SketchPart, start: Vec3, steps: &[Step], frame: Frame) -> Vec3 {
    let phase_count = 2 * steps.len();
    let mut cell_centre = start;
    let mut piece_position = start;

    for (index, &Step { offset, part }) in steps.iter().enumerate() {
        let highlight_strength = frame.phase_progress(2 * index, phase_count);
        if highlight_strength > 0.0 {
            highlight_exit(model, cell_centre, offset, part.colour, highlight_strength);
            model.add_cube(
                cell_centre + offset,
                CELL_SIDE,
                part.colour,
                PATH_CELL_OPACITY * highlight_strength,
            );
        }

        let share_travelled = frame.phase_progress(2 * index + 1, phase_count);
        let travelled = offset * share_travelled;
        if share_travelled > 0.0 {
            let is_last_step = index + 1 == steps.len();
            let arrow = if is_last_step { travelled * LAST_ARROW_SHARE } else { travelled };
            model.add_arrow([cell_centre, cell_centre + arrow], ARROW_WIDTH, part.colour);
        }

        cell_centre += offset;
        piece_position += travelled;
    }
    piece_position
}
