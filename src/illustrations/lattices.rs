//! Draws the cells of the 5×5×5 board as balls, joined by rods along the unicorn's steps.
//!
//! The rods make four lattices that never meet, one for each of the unicorn's colour classes. They appear in
//! the animation's first phase. In the other two, the lattices move apart to the corners of a rectangle.

use glam::{Vec2, Vec3};

use super::colour_classes::{class_colour, class_name, colour_class};
use super::frame::Frame;
use super::geometry::sketch_position;
use crate::diagram::{Sketch, SketchPart};
use crate::explorer::LatticePoint;
use crate::text::counted;

/// The number of phases in the animation.
const PHASE_COUNT: usize = 3;

/// How many cells the board reaches from its central cell along each axis.
const HALF_WIDTH: i32 = 2;

/// The corner to which the lattice of each class moves, on a square of side 1 round the origin.
const CORNERS: [Vec2; 4] =
    [Vec2::new(-0.5, -0.5), Vec2::new(0.5, -0.5), Vec2::new(-0.5, 0.5), Vec2::new(0.5, 0.5)];

/// The distances between the lattices once they are apart. The y is negative to put the first two on top.
const SPACING: Vec2 = Vec2::new(7.0, -6.5);

/// The width and the height of the sketch while the lattices are together.
const SIZE_TOGETHER: Vec2 = Vec2::new(7.6, 7.4);

/// What the sketch gains in width and height as the lattices move apart.
const SIZE_GAINED_APART: Vec2 = Vec2::new(13.0, 6.2);

/// The radius of the ball that stands for a cell.
const BALL_RADIUS: f32 = 0.2;

/// The width of a rod.
const ROD_WIDTH: f32 = 0.05;

/// The opacity of a rod, once it has appeared.
const ROD_OPACITY: f32 = 0.8;

/// The share of the foreground colour in a rod's colour, so that white and black rods show on any background.
const ROD_CONTRAST: f32 = 0.25;

/// The separation, from 0 to 1, beyond which the lattices are labelled.
const LABELS_FROM_SEPARATION: f32 = 0.8;

/// How far a label stands to the side of its lattice's middle.
const LABEL_DISTANCE: f32 = 5.0;

/// The font size of the labels.
const LABEL_SIZE: f32 = 0.66;

/// Draws the four lattices, as far apart as the animation has moved them.
pub(super) fn draw_lattices(frame: Frame) -> Sketch {
    // The separation runs from 0 to 1 over the second and the third phase.
    let second_phase = frame.phase_progress(1, PHASE_COUNT);
    let third_phase = frame.phase_progress(2, PHASE_COUNT);
    let separation = second_phase.midpoint(third_phase).min(1.0);

    let mut parts = Vec::new();
    let mut labels = SketchPart::fixed();
    for (class, corner) in CORNERS.into_iter().enumerate() {
        let cells = cells_of_class(class);
        let position = corner * SPACING * separation;

        // While the lattices are together they share one part, since only the elements within a part are
        // sorted by depth. Once apart, each has its own, and turns about its own middle.
        if separation > 0.0 || parts.is_empty() {
            parts.push(SketchPart::rotating(position));
        }
        let newest_part = parts.len() - 1;
        draw_lattice(&mut parts[newest_part], class, &cells, frame);

        if separation > LABELS_FROM_SEPARATION {
            let outward = Vec2::X * corner.x.signum();
            let centre = (position + outward * LABEL_DISTANCE).extend(0.0);
            let upper_line = centre + Vec3::Y * 0.4;
            let lower_line = centre - Vec3::Y * 0.5;
            labels.add_text(upper_line, LABEL_SIZE, class_name(class), frame.foreground());
            labels.add_text(lower_line, LABEL_SIZE, counted(cells.len(), "cell"), frame.foreground());
        }
    }

    parts.push(labels);
    Sketch { size: SIZE_TOGETHER + SIZE_GAINED_APART * separation, parts }
}

/// Returns the cells of one colour class, as offsets from the central cell.
fn cells_of_class(class: usize) -> Vec<LatticePoint> {
    let mut cells = Vec::new();
    for level in -HALF_WIDTH..=HALF_WIDTH {
        for rank in -HALF_WIDTH..=HALF_WIDTH {
            for file in -HALF_WIDTH..=HALF_WIDTH {
                let cell = [file, rank, level];
                if colour_class(&cell) == class {
                    cells.push(cell);
                }
            }
        }
    }
    cells
}

/// Draws a ball on each cell of one class, and a rod along each step of a unicorn between them.
fn draw_lattice(model: &mut SketchPart, class: usize, cells: &[LatticePoint], frame: Frame) {
    let ball_colour = class_colour(class);
    let rod_colour = ball_colour.mix(frame.foreground(), ROD_CONTRAST);
    let rod_opacity = ROD_OPACITY * frame.phase_progress(0, PHASE_COUNT);

    for &cell in cells {
        model.add_ball(sketch_position(cell), BALL_RADIUS, ball_colour);

        // Each rod is drawn once, from its lower end.
        for &other in cells {
            if is_unicorn_step_upward(cell, other) {
                model.add_line([cell, other].map(sketch_position), ROD_WIDTH, rod_colour, rod_opacity);
            }
        }
    }
}

/// Returns whether one step of a unicorn leads from a cell to another on the level above.
fn is_unicorn_step_upward(from: LatticePoint, to: LatticePoint) -> bool {
    let [files, ranks, levels] = std::array::from_fn(|axis| to[axis] - from[axis]);
    files.abs() == 1 && ranks.abs() == 1 && levels == 1
}
