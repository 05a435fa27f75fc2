//! Marks on a board. One list of them feeds the 3D view, the flat diagram and the SVG export.

use std::f32::consts::FRAC_PI_3;

use glam::Vec2;

use crate::layout::Location;
use crate::models::Rgb;
use crate::rules::{Cell, Drawing, Kind, Move, Player, Position, RouteSegment};

/// As many lines as leave a queen in space. More would bury their piece, and none are drawn.
pub(crate) const MOST_LINES: usize = 26;

/// What is said and shown while the pointer is on a cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Explanation {
    pub text: String,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub(crate) struct MoveTarget {
    pub cell: Cell,
    /// Where the piece ends. After a transfer that is another cell, and a click on either will do.
    pub landing: Cell,
    pub capture: bool,
    /// The piece could be won there.
    pub hazard: bool,
    /// Empty for a placement.
    pub route: Vec<RouteSegment>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    /// A wash over the whole cell, with its opacity. It lies under the pieces, as the next two do.
    Tint(Location, Rgb, f32),
    Disc(Cell, Rgb),
    /// Round a king in check.
    Glow(Cell, Rgb),
    /// A ring round a piece that can be taken. In space it lies under the piece.
    Capture(Cell, Rgb),
    Dot(Cell, Rgb),
    LargeDot(Cell, Rgb),
    /// A second kind of dot, which can share a cell with the first.
    Diamond(Cell, Rgb),
    Ring(Cell, Rgb),
    Cross(Cell, Rgb),
    /// A target on which the piece could be won.
    Hazard(Cell, Rgb),
    /// Beside a frozen piece.
    Frost(Cell),
    Route(Vec<RouteSegment>, Rgb),
    /// The way that a piece has just come.
    Trail(Vec<RouteSegment>, Rgb),
    /// The way of a threat, which ends in an arrowhead.
    Attack(Vec<RouteSegment>, Rgb),
    /// A faint stretch of a way to a target. Like the next two, it means something only in space.
    Guide(RouteSegment, Rgb),
    Line(Cell, Cell, Rgb),
    /// One of many lines from a piece. Once the levels slide aside they would be a tangle, so they fade.
    Ray(Cell, Cell, Rgb),
    /// The cell as a solid cube, where the levels are together.
    Cube(Cell, Rgb),
    /// With its weight, from 0 to 1.
    Arrow(Cell, Cell, Rgb, f32),
    Label(Cell, String),
    /// A label on a coloured plate.
    Tag(Cell, String, Rgb),
    /// How many pieces a place in a tray holds.
    Count(Location, u16),
    /// On a cell above or below the one pointed at.
    Outline(Cell),
    /// The keyboard's.
    Cursor(Location),
}

impl Mark {
    /// An arrow for a move, or a ring for a placement.
    pub(crate) fn for_move(position: &Position, mv: Move, colour: Rgb, weight: f32) -> Mark {
        let target = position.target(mv);
        mv.from().cell().map_or(Mark::Ring(target, colour), |from| Mark::Arrow(from, target, colour, weight))
    }

    pub(crate) fn is_under_pieces(&self) -> bool {
        matches!(self, Mark::Tint(..) | Mark::Disc(..) | Mark::Glow(..))
    }

    /// A frozen piece stands on ice, beside a snowflake.
    pub(crate) fn frozen(cell: Cell) -> [Mark; 2] {
        [Mark::Tint(Location::Cell(cell), Rgb::ICE, 0.9), Mark::Frost(cell)]
    }

    /// The three strokes of a snowflake of this radius.
    pub(crate) fn snowflake(radius: f32) -> [[Vec2; 2]; 3] {
        [0.5, 1.5, 2.5].map(|turn| Vec2::from_angle(turn * FRAC_PI_3) * radius).map(|end| [-end, end])
    }

    /// For each place in a tray that holds more than one piece.
    pub(crate) fn counts(reserves: &[(Player, Kind, u16)]) -> impl Iterator<Item = Mark> {
        let several = reserves.iter().filter(|held| held.2 > 1);
        several.map(|&(owner, kind, count)| Mark::Count(Location::Reserve(owner, kind), count))
    }
}

impl From<Drawing> for Mark {
    fn from(Drawing { from, to, brush }: Drawing) -> Mark {
        if from == to {
            Mark::Ring(to, Rgb::brush(brush))
        } else {
            Mark::Arrow(from, to, Rgb::brush(brush), 1.0)
        }
    }
}
