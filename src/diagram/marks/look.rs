//! What each kind of [`Mark`] looks like: the one function from a mark to its shapes.

use glam::Vec2;

use super::{Mark, MarkLayer, MoveTarget, between_cells, on_cells};
use crate::diagram::canvas::{Canvas, Medium};
use crate::diagram::shape::Shape;
use crate::layout::Location;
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
    match *mark {
        Mark::Tint(location, colour, opacity) => on_cells::tint(canvas, location, colour, opacity),
        Mark::Glow(cell, colour) => on_cells::tint(canvas, Location::Cell(cell), colour, GLOW_OPACITY),
        Mark::Disc(cell, colour) => on_cells::disc(canvas, cell, colour),

        Mark::Dot(cell, colour) => on_cells::dot(canvas, cell, colour, DOT_RADIUS),
        Mark::LargeDot(cell, colour) => on_cells::dot(canvas, cell, colour, LARGE_DOT_RADIUS),
        Mark::Diamond(cell, colour) => on_cells::diamond(canvas, cell, colour),
        Mark::Ring(cell, colour) | Mark::Capture(cell, colour) => on_cells::ring(canvas, cell, colour),
        Mark::Cross(cell, colour) => on_cells::cross(canvas, cell, colour),
        Mark::Hazard(cell, colour) => on_cells::hazard(context, cell, colour),
        Mark::Frost(cell) => on_cells::snowflake(canvas, cell),
        Mark::Outline(cell) => on_cells::outline(canvas, cell),
        Mark::Cursor(location) => on_cells::cursor(canvas, location),

        Mark::Label(cell, ref text) => on_cells::label(context, cell, text),
        Mark::Tag(cell, ref text, background) => on_cells::tag(context, cell, text, background),
        Mark::Count(location, count) => on_cells::count(canvas, location, count),

        Mark::Route(ref route, colour) => between_cells::route_line(canvas, route, colour),
        Mark::Trail(ref route, colour) => between_cells::trail(canvas, route, colour),
        Mark::Attack(ref route, colour) => between_cells::attack(canvas, route, colour),
        Mark::Arrow(from, to, colour, weight) => between_cells::arrow(canvas, from, to, colour, weight),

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

    /// Returns where a [`Mark::Tag`] on this cell is drawn: beside the piece, or else in the middle.
    pub(crate) fn tag_centre(&self, cell: Cell) -> Vec2 {
        if self.is_occupied(cell) {
            self.canvas.beside_piece(cell.index())
        } else {
            self.canvas.tile_centre(cell.index())
        }
    }
}
