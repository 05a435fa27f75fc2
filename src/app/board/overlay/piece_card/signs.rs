//! The signs on the piece card's grids. Each has a shape of its own, so that none depends on its colour.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use bevy_egui::egui::epaint::{QuadraticBezierShape, RectShape};
use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use crate::app::widgets::ThemeColours;
use crate::explorer::{MoveChart, Path, Sign};

// The sizes of the signs, as shares of a square's side.
const DOT_RADIUS: f32 = 0.27;
const BOX_SIDE: f32 = 0.52;
const CROSS_RADIUS: f32 = 0.36;
const STAR_RADIUS: f32 = 0.48;
const SNOWFLAKE_RADIUS: f32 = 0.42;
const ARROWHEAD_LENGTH: f32 = 0.36;

/// How far the middle of a leap's arc is pulled aside, as a share of the leap's length.
const ARC_BEND: f32 = 0.28;

/// How far an arrow reaches beyond the last sign of a ride, as a share of a square's side.
const ARROW_REACH: f32 = 0.8;

/// The width of a line or an arc, in points.
const PATH_WIDTH: f32 = 1.3;

/// The opacity of a line, which must not compete with the signs on it.
const LINE_OPACITY: f32 = 0.6;

/// The blue of frost, which shows in both themes.
const FROST_COLOUR: Color32 = Color32::from_rgb(0x3f, 0xa9, 0xf5);

/// One thing that a grid can show.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Glyph {
    MoveOrCapture,
    MoveOnly,
    CaptureOnly,
    CaptureFromAfar,
    Freeze,
    Leap,
    /// A path that a piece on the way can block.
    Line,
    /// The end of a line that goes on beyond the grid.
    Ride,
}

impl Glyph {
    /// Returns the glyphs that make up a sign.
    pub(super) fn of_sign(sign: Sign) -> Vec<Glyph> {
        let glyphs = [
            (Glyph::Freeze, sign.freezes),
            (Glyph::CaptureFromAfar, sign.captures_from_afar && !sign.captures),
            (Glyph::MoveOrCapture, sign.moves && sign.captures),
            (Glyph::MoveOnly, sign.moves && !sign.captures),
            (Glyph::CaptureOnly, sign.captures && !sign.moves),
        ];
        glyphs.into_iter().filter(|&(_, is_present)| is_present).map(|(glyph, _)| glyph).collect()
    }

    /// Returns the glyphs that a chart's legend must explain, in order.
    pub(super) fn in_chart(chart: &MoveChart) -> Vec<Glyph> {
        let mut glyphs = Vec::new();
        for grid in &chart.grids {
            glyphs.extend(grid.signs.values().flat_map(|&sign| Glyph::of_sign(sign)));
            for path in grid.paths.iter().filter(|path| path.from != path.to) {
                glyphs.push(if path.is_leap { Glyph::Leap } else { Glyph::Line });
                glyphs.extend(path.goes_on.then_some(Glyph::Ride));
            }
        }
        // The words for a ride explain its line too.
        if glyphs.contains(&Glyph::Ride) {
            glyphs.retain(|&glyph| glyph != Glyph::Line);
        }
        glyphs.sort_unstable();
        glyphs.dedup();
        glyphs
    }

    /// Returns the words that explain the glyph in the legend.
    pub(super) fn meaning(self) -> &'static str {
        match self {
            Glyph::MoveOrCapture => "moves or captures",
            Glyph::MoveOnly => "only moves",
            Glyph::CaptureOnly => "only captures",
            Glyph::CaptureFromAfar => "captures without moving",
            Glyph::Freeze => "freezes an enemy",
            Glyph::Leap => "leaps",
            Glyph::Line => "can be blocked",
            Glyph::Ride => "goes on until blocked",
        }
    }
}

/// Draws glyphs for squares of one size.
pub(super) struct GlyphPen {
    pub colours: ThemeColours,
    /// The side of a square, in points.
    pub side: f32,
}

impl GlyphPen {
    /// Returns the shapes of a glyph on the square round `centre`.
    pub(super) fn glyph(&self, glyph: Glyph, centre: Pos2) -> Vec<Shape> {
        let colours = self.colours;
        let half_across = vec2(self.side / 2.0, 0.0);
        let [left, right] = [centre - half_across, centre + half_across];
        match glyph {
            Glyph::MoveOrCapture => vec![Shape::circle_filled(centre, DOT_RADIUS * self.side, colours.good)],
            Glyph::MoveOnly => vec![self.hollow_box(centre)],
            Glyph::CaptureOnly => {
                self.spokes(centre, 2, FRAC_PI_4, CROSS_RADIUS, Stroke::new(2.2, colours.danger))
            }
            Glyph::CaptureFromAfar => self.star(centre),
            Glyph::Freeze => {
                self.spokes(centre, 3, FRAC_PI_2, SNOWFLAKE_RADIUS, Stroke::new(1.7, FROST_COLOUR))
            }
            Glyph::Leap => {
                let lowered = Vec2::DOWN * self.side * DOT_RADIUS;
                vec![self.arc(left + lowered, right + lowered, 1.0)]
            }
            Glyph::Line => vec![self.line(left, right)],
            Glyph::Ride => {
                vec![self.line(left, centre + half_across / 2.0), self.arrowhead(right, Vec2::RIGHT)]
            }
        }
    }

    /// Returns the shapes of a path, whose squares have their centres at `from` and `to`.
    pub(super) fn path(&self, path: Path, from: Pos2, to: Pos2) -> Vec<Shape> {
        // A move straight up or down has no length when it is seen from above.
        if path.from == path.to {
            return Vec::new();
        }
        let mut shapes = vec![if path.is_leap { self.arc(from, to, ARC_BEND) } else { self.line(from, to) }];
        if path.goes_on {
            let direction = (to - from).normalized();
            let tip = to + direction * ARROW_REACH * self.side;
            shapes.push(self.line(to, tip - direction * ARROWHEAD_LENGTH * self.side));
            shapes.push(self.arrowhead(tip, direction));
        }
        shapes
    }

    fn line(&self, from: Pos2, to: Pos2) -> Shape {
        Shape::line_segment(
            [from, to],
            Stroke::new(PATH_WIDTH, self.colours.good.gamma_multiply(LINE_OPACITY)),
        )
    }

    /// Returns an arc whose control point lies aside by `bend` times the distance between its ends.
    fn arc(&self, from: Pos2, to: Pos2, bend: f32) -> Shape {
        let control_point = from.lerp(to, 0.5) + (to - from).rot90() * bend;
        let stroke = Stroke::new(PATH_WIDTH, self.colours.weak);
        let is_closed = false;
        QuadraticBezierShape::from_points_stroke(
            [from, control_point, to],
            is_closed,
            Color32::TRANSPARENT,
            stroke,
        )
        .into()
    }

    fn arrowhead(&self, tip: Pos2, direction: Vec2) -> Shape {
        let length = ARROWHEAD_LENGTH * self.side;
        let base = tip - direction * length;
        let to_corner = direction.rot90() * length * 0.6;
        Shape::convex_polygon(vec![tip, base - to_corner, base + to_corner], self.colours.good, Stroke::NONE)
    }

    /// Returns a small square whose inside hides any line below it.
    fn hollow_box(&self, centre: Pos2) -> Shape {
        let bounds = Rect::from_center_size(centre, Vec2::splat(BOX_SIDE * self.side));
        let outline = Stroke::new(1.5, self.colours.strong);
        let corner_radius = 1;
        RectShape::new(bounds, corner_radius, self.colours.inset, outline, StrokeKind::Inside).into()
    }

    /// Returns `count` strokes that cross at `centre` at equal angles, the first at `first_angle` radians.
    fn spokes(&self, centre: Pos2, count: u8, first_angle: f32, radius: f32, stroke: Stroke) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for spoke in 0..count {
            let angle = first_angle + TAU / 2.0 * f32::from(spoke) / f32::from(count);
            let to_end = Vec2::angled(angle) * radius * self.side;
            shapes.push(Shape::line_segment([centre - to_end, centre + to_end], stroke));
        }
        shapes
    }

    /// Returns a star of four points, as two slim diamonds that cross.
    fn star(&self, centre: Pos2) -> Vec<Shape> {
        /// The width of a diamond, as a share of its length.
        const SLIMNESS: f32 = 0.4;

        let diamond = |direction: Vec2| {
            let along = direction * STAR_RADIUS * self.side;
            let across = along.rot90() * SLIMNESS;
            let corners = vec![centre + along, centre - across, centre - along, centre + across];
            Shape::convex_polygon(corners, self.colours.caution, Stroke::NONE)
        };
        vec![diamond(Vec2::RIGHT), diamond(Vec2::DOWN)]
    }
}
