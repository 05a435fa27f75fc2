//! The diagram on the rules page that shows how a piece moves on the empty board.
//!
//! A dot marks each cell to which the piece can move. If it captures differently, as a pawn does, a cross
//! marks each cell on which it can capture.

use std::f32::consts::TAU;
use std::sync::Arc;

use bevy::math::Vec2;

use crate::diagram::{Picture, Shape};
use crate::explorer;
use crate::layout::Location;
use crate::models::{MarkColours, Palette, Rgb};
use crate::notation::NotationStyle;
use crate::rules::{Cell, Piece, Player, Variant};

/// The radius of a dot, in cell widths.
const DOT_RADIUS: f32 = 0.29;

/// The radius of the white disc under a dot, in cell widths. Its rim keeps the dot clear on a dark cell.
const RIM_RADIUS: f32 = 0.36;

/// The number of corners of the polygon that stands in for a disc.
const DISC_CORNERS: usize = 16;

/// The corners of one bar of a cross before it is rotated, in cell widths from the centre of the cell.
const CROSS_BAR: [Vec2; 4] =
    [Vec2::new(-0.45, -0.07), Vec2::new(0.45, -0.07), Vec2::new(0.45, 0.07), Vec2::new(-0.45, 0.07)];

/// The angles of the two bars of a cross, in radians: 45° each way.
const CROSS_BAR_ANGLES: [f32; 2] = [-0.785, 0.785];

/// What a diagram of a piece's moves shows, and how.
pub(super) struct MoveDiagram {
    pub piece: Piece,
    /// The cell on which the piece stands.
    pub origin: Cell,
    /// The style in which the levels are named.
    pub notation: NotationStyle,
    pub mark_colours: MarkColours,
}

impl MoveDiagram {
    /// Returns the shapes of the diagram, from back to front, in a picture of `size` pixels.
    pub(super) fn draw(&self, variant: &Arc<Variant>, size: Vec2) -> Vec<Shape> {
        let picture = Picture::from_above(variant, Player::White, size);
        let [move_targets, capture_targets] = explorer::moves_and_captures(variant, self.piece, self.origin);

        let cell_highlight = |cell| (cell == self.origin).then_some(self.mark_colours.last_move);
        let mut shapes = picture.board_shapes(&Palette::RULE_PICTURE, self.notation, cell_highlight);

        add_discs(&mut shapes, &picture, &move_targets, RIM_RADIUS, Rgb::WHITE);
        add_discs(&mut shapes, &picture, &move_targets, DOT_RADIUS, self.mark_colours.target);
        add_crosses(&mut shapes, &picture, &capture_targets, self.mark_colours.danger);

        let piece_at = |location| (location == Location::Cell(self.origin)).then_some(self.piece);
        shapes.extend(picture.piece_shapes(piece_at));
        shapes
    }
}

/// Adds a disc on each of `cells`. `radius` is in cell widths.
fn add_discs(shapes: &mut Vec<Shape>, picture: &Picture, cells: &[Cell], radius: f32, colour: Rgb) {
    let mut disc = Vec::with_capacity(DISC_CORNERS);
    for corner in 0..DISC_CORNERS {
        let angle = corner as f32 * TAU / DISC_CORNERS as f32;
        disc.push(Vec2::from_angle(angle) * radius);
    }

    let no_rotation = 0.0;
    for &cell in cells {
        let corners = place_on_cell(picture, cell, &disc, no_rotation);
        shapes.push(Shape::Area { corners, colour });
    }
}

/// Adds a diagonal cross on each of `cells`.
fn add_crosses(shapes: &mut Vec<Shape>, picture: &Picture, cells: &[Cell], colour: Rgb) {
    for &cell in cells {
        for angle in CROSS_BAR_ANGLES {
            let corners = place_on_cell(picture, cell, &CROSS_BAR, angle);
            shapes.push(Shape::Area { corners, colour });
        }
    }
}

/// Rotates `polygon`, which is given in cell widths, by `angle` radians and centres it on `cell`.
/// Returns its corners in the picture's pixels.
fn place_on_cell(picture: &Picture, cell: Cell, polygon: &[Vec2], angle: f32) -> Vec<Vec2> {
    let centre = picture.tile_centre(cell.index());
    let cell_width = picture.cell_width();
    let rotation = Vec2::from_angle(angle);
    polygon.iter().map(|&corner| centre + rotation.rotate(corner) * cell_width).collect()
}
