//! Draws a leaper's targets, sorted into planes so that the eye can follow them.
//!
//! The knight's 24 targets lie in the three planes through its own cell, eight in each, as in flat chess.
//! The zebra's lie in three pairs of planes, each two cells from the piece. The animation has a phase for
//! each leap and axis, in which the planes across that axis grow out of the piece.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::cell_parts::{CORNER, EDGE, FACE};
use super::frame::{Frame, TextLine};
use super::geometry::{draw_outline, outer_polygon};
use super::leaps::{Leap, Leaper, SYMBOL_SIZE_PER_RADIUS, leap_targets, longest_first, model_radius};
use crate::diagram::{Sketch, SketchPart};
use crate::explorer::LatticePoint;
use crate::models::Rgb;
use crate::text::counted;

/// The colours that tell the groups of targets apart. They are borrowed from the parts of a cell.
const GROUP_COLOURS: [Rgb; 3] = [FACE.colour, EDGE.colour, CORNER.colour];

/// The opacity of a plane if the piece has one leap. Several leaps share it, since their planes overlap.
const PLANE_OPACITY: f32 = 0.17;

/// The width of the line round a plane's targets, as a share of the model's radius.
const OUTLINE_WIDTH_PER_RADIUS: f32 = 0.011;

/// The radius of the ball on a target, as a share of the model's radius.
const BALL_SIZE_PER_RADIUS: f32 = 0.042;

/// An axis of the board, across which planes of targets lie.
#[derive(Clone, Copy)]
struct Axis {
    /// The index of the axis in a [`LatticePoint`].
    index: usize,
    /// What one cell's distance along the axis is called.
    unit: &'static str,
    /// The words for the plane that lies across the axis and passes through the piece.
    plane_through_piece: &'static str,
}

/// The axes in the order in which their planes appear. The flat planes come first.
const AXES: [Axis; 3] = [
    Axis { index: 2, unit: "level", plane_through_piece: "flat, on its level" },
    Axis { index: 1, unit: "rank", plane_through_piece: "upright, along its rank" },
    Axis { index: 0, unit: "file", plane_through_piece: "upright, along its file" },
];

/// Those targets of one leap that lie in one plane through the piece, or in a pair of parallel planes.
struct PlaneGroup {
    /// The axis across which the planes lie.
    axis: Axis,
    /// How many cells the planes are from the piece.
    distance: i32,
    /// The targets in each plane.
    planes: Vec<Vec<LatticePoint>>,
}

/// Draws the targets of a piece with these leaps, and counts them.
///
/// A single leap has a colour and a line of text for each axis. With several, each leap has one of each.
pub(super) fn draw_targets(leaps: &[Leap], frame: Frame) -> Sketch {
    let leaper = Leaper::with_exactly(leaps);
    let radius = model_radius(leaps);
    let has_one_leap = leaps.len() == 1;
    let phase_count = AXES.len() * leaps.len();

    let target_count: usize = leaps.iter().map(|&leap| leap_targets(leap).len()).sum();
    let mut lines = vec![frame.plain_line(format!("{}: {target_count} targets", leaper.title))];
    let mut model = SketchPart::rotating(Vec2::ZERO);

    for (leap_index, &leap) in leaps.iter().enumerate() {
        let distance = plane_distance(leap, leaps.len());
        for (axis_index, &axis) in axes_needed(leap).iter().enumerate() {
            let group = PlaneGroup::new(leap, axis, distance);
            let colour = if has_one_leap { GROUP_COLOURS[axis_index] } else { GROUP_COLOURS[leap_index] };
            let growth = frame.phase_progress(AXES.len() * leap_index + axis_index, phase_count);
            let opacity = PLANE_OPACITY * growth / leaps.len() as f32;

            group.draw(&mut model, PlaneStyle { colour, opacity, growth, model_radius: radius });
            if has_one_leap {
                lines.push(TextLine { text: group.describe(), colour });
            }
        }
        if !has_one_leap {
            lines.push(TextLine { text: describe_leap(leap), colour: GROUP_COLOURS[leap_index] });
        }
    }

    model.add_symbol(Vec3::ZERO, SYMBOL_SIZE_PER_RADIUS * radius, leaper.model);
    frame.model_beside_text(model, radius, lines)
}

/// Returns how far from the piece the planes lie into which a leap's targets are sorted. The piece has
/// `leap_count` leaps in all.
///
/// The distance is one of the leap's parts. If the leap has that part only once, each target falls into just
/// one plane. Usually the longest part serves.
fn plane_distance(leap: Leap, leap_count: usize) -> i32 {
    let [long, middle, short] = longest_first(leap).map(i32::from);
    let is_shortest_unique = short != middle;
    let is_longest_repeated = long == middle;

    // The shortest part serves if the longest is repeated, as in the antelope's (2, 2, 1). It also serves if
    // it is 0, as in the knight's (2, 1, 0), since the planes then pass through the piece.
    let prefers_shortest = is_shortest_unique && (is_longest_repeated || short == 0);
    if prefers_shortest && leap_count == 1 { short } else { long }
}

/// Returns the axes whose planes together hold all the targets of a leap.
fn axes_needed(leap: Leap) -> &'static [Axis] {
    // The targets of a leap such as (2, 2, 2) are the corners of a cube, so its top and bottom hold them all.
    let [long, _middle, short] = longest_first(leap);
    if long == short { &AXES[..1] } else { &AXES }
}

/// Returns a line such as "48 by (3, 2, 1)", which counts the targets of one leap.
fn describe_leap(leap: Leap) -> String {
    let [long, middle, short] = longest_first(leap);
    format!("{} by ({long}, {middle}, {short})", leap_targets(leap).len())
}

/// How the planes of a group are drawn in one frame.
struct PlaneStyle {
    colour: Rgb,
    /// The opacity of the polygon that joins a plane's targets.
    opacity: f32,
    /// How far the planes have grown out of the piece, from 0 to 1.
    growth: f32,
    /// The radius of the whole model, to which lines and balls are scaled.
    model_radius: f32,
}

impl PlaneGroup {
    /// Collects the targets of a leap that lie `distance` cells from the piece along an axis.
    fn new(leap: Leap, axis: Axis, distance: i32) -> PlaneGroup {
        let mut planes_by_coordinate: BTreeMap<i32, Vec<LatticePoint>> = BTreeMap::new();
        for target in leap_targets(leap) {
            let coordinate = target[axis.index];
            if coordinate.abs() == distance {
                planes_by_coordinate.entry(coordinate).or_default().push(target);
            }
        }
        PlaneGroup { axis, distance, planes: planes_by_coordinate.into_values().collect() }
    }

    /// Draws each plane as a translucent polygon, with a ball on each target.
    fn draw(&self, model: &mut SketchPart, style: PlaneStyle) {
        let PlaneStyle { colour, opacity, growth, model_radius } = style;
        let outline_width = OUTLINE_WIDTH_PER_RADIUS * model_radius;
        let ball_radius = BALL_SIZE_PER_RADIUS * model_radius * growth;

        for plane in &self.planes {
            let corners: Vec<Vec3> = outer_polygon(plane).into_iter().map(|corner| corner * growth).collect();
            model.add_face(corners.clone(), colour, opacity);
            draw_outline(model, &corners, outline_width, colour, growth);
            for corner in corners {
                model.add_ball(corner, ball_radius, colour);
            }
        }
    }

    /// Returns a line such as "8 that are 2 levels away", which counts the targets and says where they lie.
    fn describe(&self) -> String {
        let target_count: usize = self.planes.iter().map(Vec::len).sum();
        let place = if self.distance == 0 {
            self.axis.plane_through_piece.to_owned()
        } else {
            format!("that are {} away", counted(self.distance as usize, self.axis.unit))
        };
        format!("{target_count} {place}")
    }
}
