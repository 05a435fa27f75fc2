//! What each kind of [`Mark`] looks like: the one function from a mark to its shapes.

use std::borrow::Cow;

use glam::Vec2;

use super::contrast::brightened_for_glass;
use super::{Mark, MarkLayer, MoveTarget, badges, between_cells, on_cells};
use crate::diagram::canvas::{Canvas, Medium};
use crate::diagram::shape::Shape;
use crate::diagram::silhouette::Silhouette;
use crate::layout::Location;
use crate::models::Rgb;
use crate::rules::{Cell, Piece};

/// The radius of a `Dot`, in cells.
const DOT_RADIUS: f32 = 0.17;
/// The radius of a `LargeDot`, in cells.
const LARGE_DOT_RADIUS: f32 = 0.25;
/// On a flat board, a `Glow` is a tint of this opacity.
const GLOW_OPACITY: f32 = 0.8;

/// Returns the shapes of one mark, in the order in which they are drawn.
pub(crate) fn mark_shapes(mark: &Mark, context: &MarkContext) -> Vec<Shape> {
    let canvas = context.canvas;
    let bright =
        |colour: Rgb| if canvas.medium == Medium::View3d { brightened_for_glass(colour) } else { colour };
    match *mark {
        Mark::Tint(location, colour, opacity) => on_cells::tint(canvas, location, colour, opacity),
        Mark::Glow(cell, colour) => on_cells::tint(canvas, Location::Cell(cell), colour, GLOW_OPACITY),
        Mark::Disc(cell, colour) => on_cells::disc(canvas, cell, colour),

        Mark::Dot(cell, colour) => on_cells::dot(canvas, cell, bright(colour), DOT_RADIUS),
        Mark::LargeDot(cell, colour) => on_cells::dot(canvas, cell, bright(colour), LARGE_DOT_RADIUS),
        Mark::Diamond(cell, colour) => on_cells::diamond(canvas, cell, bright(colour)),
        Mark::Ring(cell, colour) | Mark::Capture(cell, colour) => {
            on_cells::ring(canvas, cell, bright(colour))
        }
        Mark::Cross(cell, colour) => on_cells::cross(canvas, cell, colour),
        Mark::Hazard(cell, colour) => badges::hazard(context, cell, colour),
        Mark::Frost(cell) => badges::snowflake(canvas, cell),
        Mark::Moved(cell, colour) => badges::moved_piece(context, cell, colour),
        Mark::Outline(cell) => on_cells::outline(canvas, cell),
        Mark::Cursor(location) => on_cells::cursor(canvas, location),

        Mark::Label(cell, ref text) => on_cells::label(context, cell, text),
        Mark::Tag(cell, ref text, background) => badges::tag(context, cell, text, background),
        Mark::Count(location, count) => badges::count(canvas, location, count),

        Mark::Route(ref route, colour) => between_cells::route_line(context, route, bright(colour)),
        Mark::Trail(ref route, colour) => between_cells::trail(context, route, bright(colour)),
        Mark::Attack(ref route, colour) => between_cells::attack(context, route, bright(colour)),
        Mark::Arrow(from, to, colour, weight) => {
            between_cells::arrow(context, from, to, bright(colour), weight)
        }

        // The window shows these in its 3D view only. Print has no such view, so it keeps the lines.
        Mark::Line(from, to, colour) if canvas.medium == Medium::Print => {
            between_cells::faint_line(canvas, from, to, colour)
        }
        Mark::Line(..) | Mark::Guide(..) | Mark::Ray(..) | Mark::Cube(..) => Vec::new(),
    }
}

/// Returns the shapes of all the marks that lie in one layer, in the order in which they are drawn.
pub(crate) fn layer_shapes(marks: &[Mark], layer: MarkLayer, context: &MarkContext) -> Vec<Shape> {
    let marks_in_layer = marks.iter().filter(|mark| mark.layer() == layer);
    marks_in_layer.flat_map(|mark| mark_shapes(mark, context)).collect()
}

/// The board that marks are drawn on. Some marks move aside for a piece, or for the dot on a target.
pub(crate) struct MarkContext<'a> {
    pub canvas: &'a Canvas<'a>,
    /// The piece on each cell, by the cell's index.
    pub pieces: &'a [Option<Piece>],
    /// The targets of the selected piece.
    pub targets: &'a [MoveTarget],
}

impl MarkContext<'_> {
    /// Returns whether a piece stands on a cell.
    pub(crate) fn is_occupied(&self, cell: Cell) -> bool {
        self.pieces[cell.index()].is_some()
    }

    /// Returns whether the selected piece can move to a cell, or land there after a transfer.
    pub(crate) fn is_target(&self, cell: Cell) -> bool {
        self.targets.iter().any(|target| target.cell == cell || target.landing == cell)
    }

    /// Returns the area that each piece covers: its model in the 3D view, and its symbol on a flat board.
    pub(super) fn silhouettes(&self) -> Cow<'_, [Silhouette]> {
        /// In cells.
        const SYMBOL_RADIUS: f32 = 0.4;
        /// On a flat board, no piece is in front of another.
        const DEPTH: f32 = 0.0;

        let canvas = self.canvas;
        if canvas.medium == Medium::View3d {
            return Cow::Borrowed(&canvas.silhouettes);
        }
        let occupied_tiles = (0..self.pieces.len()).filter(|&tile| self.pieces[tile].is_some());
        let symbol_on = |tile| {
            Silhouette::round(tile, DEPTH, canvas.tile_centre(tile), SYMBOL_RADIUS * canvas.tile_width(tile))
        };
        occupied_tiles.map(symbol_on).collect()
    }

    /// Returns where a [`Mark::Tag`] on this cell is drawn: beside the piece, or else in the middle.
    pub(crate) fn tag_centre(&self, cell: Cell) -> Vec2 {
        if self.is_occupied(cell) {
            badges::place_tag(self.canvas, cell.index()).centre
        } else {
            self.canvas.tile_centre(cell.index())
        }
    }
}
