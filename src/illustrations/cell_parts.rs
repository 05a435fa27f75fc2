//! A cell drawn as a cube, and the parts through which a piece can leave it: faces, edges and corners.

use glam::Vec3;

use super::frame::Frame;
use super::geometry::square_corners;
use crate::diagram::SketchPart;
use crate::explorer::Through;
use crate::models::Rgb;

/// The length of a side of a cell's cube.
pub(super) const CELL_SIDE: f32 = 1.0;

/// The size of the symbol of a piece that stands in a cell.
pub(super) const PIECE_SYMBOL_SIZE: f32 = 0.72;

/// The opacity of the faces of the cell on which a piece starts.
const START_CELL_OPACITY: f32 = 0.09;

/// The share of a face's width that its highlight covers, which leaves the edges clear.
const FACE_HIGHLIGHT_SHARE: f32 = 0.88;

/// The opacity of a face's highlight at full strength.
const FACE_HIGHLIGHT_OPACITY: f32 = 0.42;

/// The share of an edge's length that its highlight covers, which leaves the corners clear.
const EDGE_HIGHLIGHT_SHARE: f32 = 0.9;

/// The width of the line that highlights an edge.
const EDGE_HIGHLIGHT_WIDTH: f32 = 0.075;

/// The radius of the ball that highlights a corner, at full strength.
const CORNER_HIGHLIGHT_RADIUS: f32 = 0.085;

/// One kind of part of a cell: its faces, its edges or its corners.
#[derive(Clone, Copy)]
pub(super) struct CellPart {
    pub through: Through,
    /// What one such part is called.
    pub name: &'static str,
    /// The piece that rides through these parts, and through no others.
    pub rider: &'static str,
    /// The colour that stands for these parts in every drawing.
    pub colour: Rgb,
}

/// The faces of a cell, in blue.
pub(super) const FACE: CellPart =
    CellPart { through: Through::Face, name: "face", rider: "rook", colour: Rgb::hex(0x3fa9f0) };

/// The edges of a cell, in yellow.
pub(super) const EDGE: CellPart =
    CellPart { through: Through::Edge, name: "edge", rider: "bishop", colour: Rgb::hex(0xf0b21e) };

/// The corners of a cell, in pink.
pub(super) const CORNER: CellPart =
    CellPart { through: Through::Corner, name: "corner", rider: "unicorn", colour: Rgb::hex(0xf06ba6) };

/// Draws the cell on which a piece starts, as a colourless glass cube.
pub(super) fn draw_start_cell(model: &mut SketchPart, centre: Vec3, frame: Frame) {
    model.add_cube(centre, CELL_SIDE, frame.foreground(), START_CELL_OPACITY);
}

/// Highlights the face, the edge or the corner through which a step leaves the cell round `centre`.
///
/// Each coordinate of `step` is -1, 0 or 1. `strength` runs from 0, which is invisible, to 1.
pub(super) fn highlight_exit(model: &mut SketchPart, centre: Vec3, step: Vec3, colour: Rgb, strength: f32) {
    // The part extends along the axes along which the step does not move: two for a face, one for an edge.
    let part_axes: Vec<Vec3> = Vec3::AXES.into_iter().filter(|axis| axis.dot(step) == 0.0).collect();
    // An offset is measured from the middle of the part, in half sides of the cell.
    let point_on_part = |offset: Vec3| centre + (step + offset) * CELL_SIDE / 2.0;

    match part_axes[..] {
        [first_axis, second_axis] => {
            let square = square_corners(first_axis, second_axis);
            let corners = square.map(|corner| point_on_part(corner * FACE_HIGHLIGHT_SHARE));
            model.add_face(corners, colour, FACE_HIGHLIGHT_OPACITY * strength);
        }
        [axis] => {
            let ends = [axis, -axis].map(|end| point_on_part(end * EDGE_HIGHLIGHT_SHARE));
            model.add_line(ends, EDGE_HIGHLIGHT_WIDTH, colour, strength);
        }
        _ => model.add_ball(point_on_part(Vec3::ZERO), CORNER_HIGHLIGHT_RADIUS * strength, colour),
    }
}
