//! Draws the block of cells round a piece in one, two, three and four dimensions, side by side.
//!
//! Each cell is a ball in the colour of its colour class. The animation has a phase for each block, in which
//! its newest axis grows out of a copy of the block before. The tesseract, or four-dimensional cube, is drawn
//! as three cubes within one another: its fourth axis runs from the inner cube to the outer.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};

use super::colour_classes::{class_colour, colour_class};
use super::frame::Frame;
use super::geometry::square_corners;
use crate::diagram::{Sketch, SketchPart, cube_faces};
use crate::explorer::shell_vectors;
use crate::text::counted;

/// A cell of a block, as its offset from the piece along four axes. Each coordinate is -1, 0 or 1.
type Offset = [i32; 4];

/// The cell on which the piece stands.
const CENTRE: Offset = [0; 4];

/// The block of cells that reaches one step from a piece along each axis.
struct Block {
    name: &'static str,
    axes: usize,
    /// How far to the right of the sketch's middle the block stands.
    x: f32,
}

/// The blocks, from left to right.
const BLOCKS: [Block; 4] = [
    Block { name: "Line", axes: 1, x: -8.6 },
    Block { name: "Square", axes: 2, x: -4.7 },
    Block { name: "Cube", axes: 3, x: 0.0 },
    Block { name: "Tesseract", axes: 4, x: 6.3 },
];

/// The width and the height of the sketch.
const SKETCH_SIZE: Vec2 = Vec2::new(21.0, 9.2);

/// How far above the sketch's middle the blocks stand, to leave space for their labels.
const BLOCK_Y: f32 = 1.0;

/// The distance between neighbouring cells along the first three axes.
const CELL_SPACING: f32 = 1.2;

/// What one step along the fourth axis adds to the [`CELL_SPACING`].
const SPACING_PER_FOURTH_STEP: f32 = 0.68;

/// The radius of the ball on the piece's own cell.
const CENTRE_BALL_RADIUS: f32 = 0.24;

/// The radius of the other balls of the line.
const LINE_BALL_RADIUS: f32 = 0.17;

/// The difference between one size of ball and the next.
const BALL_RADIUS_STEP: f32 = 0.025;

/// The width of the rods that join the cells.
const ROD_WIDTH: f32 = 0.03;

/// The opacity of a rod along an edge of a block, from corner to corner.
const EDGE_ROD_OPACITY: f32 = 0.7;

/// The opacity of any other rod.
const INNER_ROD_OPACITY: f32 = 0.22;

/// The opacity of the faces of the tesseract's inner cube.
const INNER_CUBE_OPACITY: f32 = 0.06;

/// The height of the first line of the labels, measured from the sketch's middle.
const LABEL_TOP: f32 = -2.5;

/// The distance from one line of a label to the next.
const LABEL_LINE_SPACING: f32 = 0.75;

/// The font size of a block's name.
const NAME_FONT_SIZE: f32 = 0.6;

/// The font size of the counts below a block's name.
const COUNT_FONT_SIZE: f32 = 0.46;

/// Draws the blocks that the animation has come to, each with a label below it.
pub(super) fn draw_dimensions(frame: Frame) -> Sketch {
    let mut parts = Vec::new();
    let mut labels = SketchPart::fixed();
    for (phase, block) in BLOCKS.iter().enumerate() {
        let growth = frame.phase_progress(phase, BLOCKS.len());
        if growth == 0.0 {
            break;
        }
        parts.push(block.draw(growth, frame));
        block.add_label(&mut labels, frame);
    }

    parts.push(labels);
    Sketch { size: SKETCH_SIZE, parts }
}

impl Block {
    /// Returns the cells of the block, apart from the centre.
    fn neighbours(&self) -> Vec<Offset> {
        shell_vectors(self.axes, 1).into_iter().map(|vector| vector.map(i32::from)).collect()
    }

    /// Returns the colour class of one of the block's cells.
    fn class_of(&self, cell: Offset) -> usize {
        colour_class(&cell[..self.axes])
    }

    /// Returns the block as a model. `growth` says how far its newest axis has grown, from 0 to 1.
    fn draw(&self, growth: f32, frame: Frame) -> SketchPart {
        // The line and the square always face the viewer.
        let mut model = SketchPart::rotating(Vec2::new(self.x, BLOCK_Y));
        model.rotates = self.axes > 2;

        for cell in self.neighbours().into_iter().chain([CENTRE]) {
            let colour = class_colour(self.class_of(cell));
            model.add_ball(self.position_of(cell, growth), self.ball_radius(cell), colour);
            self.draw_rods_from(&mut model, cell, growth, frame);
        }
        if self.axes == 4 {
            draw_inner_cube(&mut model, growth, frame);
        }
        model
    }

    /// Returns where a cell is drawn, measured from the block's centre.
    fn position_of(&self, cell: Offset, growth: f32) -> Vec3 {
        let mut coordinates = cell.map(|coordinate| coordinate as f32);
        let newest_axis = self.axes - 1;
        coordinates[newest_axis] *= growth;

        let [x, y, z, w] = coordinates;
        Vec3::new(x, y, z) * (CELL_SPACING + SPACING_PER_FOURTH_STEP * w)
    }

    /// Returns the radius of the ball that stands for a cell.
    fn ball_radius(&self, cell: Offset) -> f32 {
        if cell == CENTRE {
            return CENTRE_BALL_RADIUS;
        }

        // The more axes a block has, the smaller its balls are. In the tesseract the middles of the three
        // cubes fall together, so each cube has its own size of ball.
        let usual_radius = LINE_BALL_RADIUS - BALL_RADIUS_STEP * (self.axes - 1) as f32;
        let [.., fourth_coordinate] = cell;
        usual_radius + BALL_RADIUS_STEP * fourth_coordinate as f32
    }

    /// Draws a rod right across the block along each axis at whose low end this cell lies.
    fn draw_rods_from(&self, model: &mut SketchPart, cell: Offset, growth: f32, frame: Frame) {
        // The tesseract would be a tangle with more rods than those along its edges.
        let is_corner = cell[..self.axes].iter().all(|&coordinate| coordinate != 0);
        if self.axes == 4 && !is_corner {
            return;
        }
        let opacity = if is_corner { EDGE_ROD_OPACITY } else { INNER_ROD_OPACITY };

        for axis in (0..self.axes).filter(|&axis| cell[axis] < 0) {
            let mut far_end = cell;
            far_end[axis] = 1;
            let ends = [self.position_of(cell, growth), self.position_of(far_end, growth)];
            model.add_line(ends, ROD_WIDTH, frame.foreground(), opacity);
        }
    }

    /// Writes the block's name below it, with its numbers of directions and of colours.
    fn add_label(&self, labels: &mut SketchPart, frame: Frame) {
        let neighbours = self.neighbours();
        let classes: BTreeSet<usize> = neighbours.iter().map(|&cell| self.class_of(cell)).collect();
        let lines =
            [self.name.into(), counted(neighbours.len(), "direction"), counted(classes.len(), "colour")];

        for (row, text) in lines.into_iter().enumerate() {
            let centre = Vec3::new(self.x, LABEL_TOP - LABEL_LINE_SPACING * row as f32, 0.0);
            let font_size = if row == 0 { NAME_FONT_SIZE } else { COUNT_FONT_SIZE };
            labels.add_text(centre, font_size, text, frame.foreground());
        }
    }
}

/// Shades the faces of the tesseract's inner cube, which shrinks as the fourth axis grows.
fn draw_inner_cube(model: &mut SketchPart, growth: f32, frame: Frame) {
    let half_side = CELL_SPACING - SPACING_PER_FOURTH_STEP * growth;
    for [normal, first_axis, second_axis] in cube_faces() {
        let corners = square_corners(first_axis, second_axis).map(|corner| (normal + corner) * half_side);
        model.add_face(corners, frame.foreground(), INNER_CUBE_OPACITY);
    }
}
