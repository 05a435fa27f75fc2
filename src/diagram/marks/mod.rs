//! Marks on a board: highlights, dots, arrows, labels and the like. One list of marks feeds the 3D view, the
//! flat diagram and the exported diagram.
//!
//! This file says which kinds there are, and `look` says what each looks like. The shapes themselves are
//! built in `on_cells`, for the marks that sit on one cell, in `badges`, for those that belong to a piece, and
//! in `between_cells`, for lines and arrows.
//!
//! Those share `path` (where the line of a route runs), `occlusion` (which part of a piece can be seen) and
//! `contrast` (how a mark stands out from any background).

mod badges;
mod between_cells;
mod contrast;
mod look;
mod occlusion;
mod on_cells;
mod path;
#[cfg(test)]
mod tests;

pub(crate) use badges::warning_sign;
pub(crate) use between_cells::{step_line, straight_line};
pub(crate) use contrast::brightened_for_glass;
pub(crate) use look::{MarkContext, layer_shapes, mark_shapes};

use crate::layout::Location;
use crate::models::Rgb;
use crate::rules::{Cell, Drawing, Kind, Move, Player, Position, RouteSegment};

/// The most lines that are drawn from one piece: as many as a queen has directions in space. More would bury
/// the piece, so a piece with more gets none.
pub(crate) const MAX_LINES_FROM_A_PIECE: usize = 26;

/// Something that is drawn on a board, apart from the cells and the pieces.
///
/// # Adding a kind of mark
///
/// 1. Say what it looks like in [`mark_shapes`], in `look.rs`. The compiler insists on this, and for most
///    kinds it is enough: the flat diagram, the exports and the 3D view all draw those shapes. For a
///    mark on one cell, copy `dot` in `on_cells.rs`, which also repeats on ghost cells and fades with its level.
/// 2. If it lies under the pieces, add it to [`Mark::layer`]. The 3D view draws that layer as a mesh, so add
///    it to `app/board/entities/highlights.rs` too.
/// 3. If it lies over the pieces and should look different in the 3D view, add it to
///    `app/board/overlay/marks_in_3d.rs`.
/// 4. Put it on the board. A screen adds its marks to the `BoardState` that it writes, and `app/board/marks.rs`
///    adds those that every screen has.
///
/// A polygon must be convex, so build any other outline from several.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    /// A translucent colour over a whole cell or a place in a tray. The number is its opacity, from 0 to 1.
    Tint(Location, Rgb, f32),
    /// An opaque disc that covers most of a cell.
    Disc(Cell, Rgb),
    /// The glow round a king in check.
    Glow(Cell, Rgb),
    /// A ring round a piece that can be captured. In the 3D view it lies on the cell, under the piece.
    Capture(Cell, Rgb),
    /// A small dot, as on a cell that a piece can move to.
    Dot(Cell, Rgb),
    /// A larger dot, for the target under the pointer.
    LargeDot(Cell, Rgb),
    /// A second kind of dot, which still shows when a `Dot` lies on top of it.
    Diamond(Cell, Rgb),
    /// A ring round a cell, drawn over any piece that stands there.
    Ring(Cell, Rgb),
    /// A diagonal cross.
    Cross(Cell, Rgb),
    /// A warning triangle, for a target on which the moving piece could be won.
    Hazard(Cell, Rgb),
    /// A snowflake beside a frozen piece.
    Frost(Cell),
    /// The piece that has just moved. It gets a frame on a flat board, and a pointer in the 3D view.
    Moved(Cell, Rgb),
    /// A solid line along a route. Like every mark with a route, it shows a leap as an arc, and frames the
    /// cells that a ride passes.
    Route(Vec<RouteSegment>, Rgb),
    /// A dotted line along the route that a piece has just taken.
    Trail(Vec<RouteSegment>, Rgb),
    /// A line along the route of a threat, which ends in an arrowhead.
    Attack(Vec<RouteSegment>, Rgb),
    /// A faint line along one step of the route to a target. Only the 3D view shows it.
    Guide(RouteSegment, Rgb),
    /// A straight line between two cells. The 3D view and print show it, but the flat diagram does not.
    Line(Cell, Cell, Rgb),
    /// One of many straight lines from a piece. Only the 3D view shows it, and it fades as the levels slide
    /// aside, where the lines would be a tangle.
    Ray(Cell, Cell, Rgb),
    /// The cell as a glass cube. Only the 3D view shows it, and only while the levels form a tight cube.
    Cube(Cell, Rgb),
    /// An arrow from the first cell to the second, along the move between them if there is one. The number is
    /// its weight, from 0 to 1: a lighter arrow is thinner and fainter.
    Arrow(Cell, Cell, Rgb, f32),
    /// A short text in the middle of a cell.
    Label(Cell, String),
    /// A short text on a background of this colour. It belongs to the piece on the cell, if there is one.
    Tag(Cell, String, Rgb),
    /// The number of pieces that a place in a tray holds. A tray shows a player's reserve.
    Count(Location, u16),
    /// A thin frame on a cell that lies above or below the one under the pointer.
    Outline(Cell),
    /// The frame of the cursor that is steered with the keyboard.
    Cursor(Location),
}

/// Whether a mark is drawn before or after the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkLayer {
    UnderPieces,
    OverPieces,
}

impl Mark {
    /// Returns an arrow of this weight for a move, or a ring if the move places a piece from the reserve.
    pub(crate) fn for_move(position: &Position, mv: Move, colour: Rgb, weight: f32) -> Mark {
        let target = position.target(mv);
        match mv.from().cell() {
            Some(from) => Mark::Arrow(from, target, colour, weight),
            None => Mark::Ring(target, colour),
        }
    }

    /// Returns the marks of a frozen piece: ice on its cell, and a snowflake beside it.
    pub(crate) fn for_frozen_piece(cell: Cell) -> [Mark; 2] {
        const ICE_OPACITY: f32 = 0.9;
        [Mark::Tint(Location::Cell(cell), Rgb::ICE, ICE_OPACITY), Mark::Frost(cell)]
    }

    /// Returns a `Count` for each place in a tray that holds more than one piece.
    pub(crate) fn for_reserves(reserves: &[(Player, Kind, u16)]) -> Vec<Mark> {
        let mut marks = Vec::new();
        for &(owner, kind, count) in reserves {
            if count > 1 {
                marks.push(Mark::Count(Location::Reserve(owner, kind), count));
            }
        }
        marks
    }

    /// Returns whether this mark lies under the pieces or over them.
    pub(crate) fn layer(&self) -> MarkLayer {
        match self {
            Mark::Tint(..) | Mark::Disc(..) | Mark::Glow(..) => MarkLayer::UnderPieces,
            _ => MarkLayer::OverPieces,
        }
    }
}

impl From<Drawing> for Mark {
    /// Converts what a player has drawn: an arrow, or a ring if it ends where it began.
    fn from(drawing: Drawing) -> Mark {
        const FULL_WEIGHT: f32 = 1.0;
        let colour = Rgb::brush(drawing.brush);
        if drawing.from == drawing.to {
            Mark::Ring(drawing.to, colour)
        } else {
            Mark::Arrow(drawing.from, drawing.to, colour, FULL_WEIGHT)
        }
    }
}

/// A text with the marks that illustrate it, such as what is shown while the pointer is on a cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Explanation {
    pub text: String,
    pub marks: Vec<Mark>,
}

/// A cell that the selected piece can move to.
#[derive(Clone, Debug)]
pub(crate) struct MoveTarget {
    pub cell: Cell,
    /// The cell on which the piece ends. It differs from `cell` in a variant with transfers, where a piece is
    /// carried to another board after its move. A click on either cell makes the move.
    pub landing: Cell,
    /// Whether the move captures.
    pub is_capture: bool,
    /// Whether an opponent could win the piece on this target.
    pub is_hazard: bool,
    /// The steps that lead to `cell`. Empty if the piece is placed from the reserve.
    pub route: Vec<RouteSegment>,
}
