//! The icons of buttons. They are line drawings, so they are sharp at any size and take any colour.

use bevy_egui::egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};
use kurbo::{BezPath, PathEl};

/// The width and height of the grid that the icons are drawn on.
const GRID_SIZE: f32 = 16.0;

/// How far the straight pieces that replace a curve may stray from it, in units of the grid.
const CURVE_TOLERANCE: f64 = 0.05;

/// The distance within which a point counts as the start of its line, in egui's points.
const SAME_POINT_DISTANCE: f32 = 0.01;

/// An icon is this many times as wide as its lines.
const SIZE_IN_LINE_WIDTHS: f32 = 10.0;

/// A line drawing, as SVG path data on a grid of 16 by 16.
#[derive(Clone, Copy)]
pub(crate) struct Icon(&'static str);

impl Icon {
    /// A chevron that points left at a bar.
    pub(crate) const FIRST: Icon = Icon("M4 3V13M12 3L7 8L12 13");
    /// A chevron that points left.
    pub(crate) const BACK: Icon = Icon("M10.5 3L5.5 8L10.5 13");
    /// A chevron that points right.
    pub(crate) const FORWARD: Icon = Icon("M5.5 3L10.5 8L5.5 13");
    /// A chevron that points right at a bar.
    pub(crate) const LAST: Icon = Icon("M12 3V13M4 3L9 8L4 13");
    /// A triangle that points right.
    pub(crate) const PLAY: Icon = Icon("M5 3.2L12.5 8L5 12.8Z");
    /// Two upright bars.
    pub(crate) const PAUSE: Icon = Icon("M5.5 3V13M10.5 3V13");
    /// A diagonal cross.
    pub(crate) const CLOSE: Icon = Icon("M4 4L12 12M12 4L4 12");
    /// A tick, as in a checkbox.
    pub(crate) const TICK: Icon = Icon("M3 8.5L6.5 12L13 4.5");
    /// A minus sign.
    pub(crate) const MINUS: Icon = Icon("M4 8H12");
    /// A plus sign.
    pub(crate) const PLUS: Icon = Icon("M4 8H12M8 4V12");
    /// The four corners of a viewfinder.
    pub(crate) const RESET: Icon = Icon("M2 6V2H6M10 2H14V6M14 10V14H10M6 14H2V10");
    /// A clock's face with two hands.
    pub(crate) const CLOCK: Icon = Icon("M2 8A6 6 0 0 1 14 8A6 6 0 0 1 2 8ZM8 4.5V8.3L10.5 9.7");
    /// A stack of three boards.
    pub(crate) const LEVELS: Icon = Icon("M8 1.5L15 5L8 8.5L1 5ZM1 8.3L8 11.8L15 8.3M1 11.6L8 15.1L15 11.6");

    /// Paints the icon in a square of side `size` round `centre`.
    pub(crate) fn paint(self, painter: &Painter, centre: Pos2, size: f32, colour: Color32) {
        let stroke = Stroke::new(size / SIZE_IN_LINE_WIDTHS, colour);
        let polylines = self.to_polylines(centre, size);
        painter.extend(polylines.into_iter().map(|polyline| polyline.into_shape(stroke)));
    }

    /// Returns the icon's lines in a square of side `size` round `centre`, with curves cut into straight
    /// pieces.
    fn to_polylines(self, centre: Pos2, size: f32) -> Vec<Polyline> {
        let Icon(path_data) = self;
        let path = BezPath::from_svg(path_data).unwrap_or_default();

        let mut polylines: Vec<Polyline> = Vec::new();
        kurbo::flatten(path, CURVE_TOLERANCE, |element| match element {
            PathEl::MoveTo(point) => {
                let start = grid_to_screen(point, centre, size);
                polylines.push(Polyline { points: vec![start], is_closed: false });
            }
            PathEl::LineTo(point) => {
                if let Some(polyline) = polylines.last_mut() {
                    polyline.extend_to(grid_to_screen(point, centre, size));
                }
            }
            PathEl::ClosePath => {
                if let Some(polyline) = polylines.last_mut() {
                    polyline.is_closed = true;
                }
            }
            // Flattening leaves no curves.
            PathEl::QuadTo(..) | PathEl::CurveTo(..) => {}
        });
        polylines
    }
}

/// Maps a point of the icons' grid into a square of side `size` round `centre`.
fn grid_to_screen(point: kurbo::Point, centre: Pos2, size: f32) -> Pos2 {
    let in_unit_square = vec2(point.x as f32, point.y as f32) / GRID_SIZE;
    centre + (in_unit_square - vec2(0.5, 0.5)) * size
}

/// One unbroken line of an icon, made of straight pieces.
struct Polyline {
    /// The corners of the line. There is always at least one.
    points: Vec<Pos2>,
    /// Whether the last point joins the first.
    is_closed: bool,
}

impl Polyline {
    /// Adds a point, unless it is the starting point again: egui closes a line itself, and needs each point
    /// once.
    fn extend_to(&mut self, point: Pos2) {
        let start = self.points[0];
        if point.distance(start) > SAME_POINT_DISTANCE {
            self.points.push(point);
        }
    }

    fn into_shape(self, stroke: Stroke) -> Shape {
        if self.is_closed {
            Shape::closed_line(self.points, stroke)
        } else {
            Shape::line(self.points, stroke)
        }
    }
}
