//! What the thumbnail of a position shows: the whole chess set in perspective, in front of a dark backdrop.
//!
//! The *spread* is how far the levels are slid apart: 0 is a tight cube, 1 a stack, and 2 a staircase.

use std::f32::consts::TAU;
use std::sync::Arc;

use bevy::prelude::Vec2;
use bevy_egui::egui::{self, Painter, Rect};

use crate::app::widgets::theme::{CORNER_RADIUS, rgb_to_color32};
use crate::diagram::{Picture, Shape};
use crate::layout::{Arrangement, Layout, Location, Orbit, Spread, is_sheet};
use crate::models::{ChessSet, Rgb, Stand};
use crate::rules::{Piece, Position, SurfaceShape, Variant};

/// A picture that is wider than this many times its height shows the levels as a staircase, since a tower
/// would be tiny in it.
const MAX_ASPECT_FOR_TOWER: f32 = 1.9;

/// The direction from which a tower of levels is seen, in radians: from White's left, and a little above.
const TOWER_VIEW: Orbit = Orbit { yaw: -0.42, pitch: 0.33 };

/// Returns the shapes of a position on its variant's own chess set, for a picture of `size` pixels.
///
/// `spread` says how far apart the levels lie. If it is `None`, they lie as the set was built.
pub(super) fn compose_position(
    variant: &Arc<Variant>,
    position: &Position,
    spread: Option<f32>,
    size: Vec2,
) -> Vec<Shape> {
    let aspect_ratio = size.x / size.y;
    let arrangement = Arrangement {
        curve: if is_shown_curved(variant) { 1.0 } else { 0.0 },
        // The steps of a staircase overlap, and rise to White's right.
        lean: 1.0,
        platforms: position.platforms(),
        pulls: level_pulls(variant),
        ..Arrangement::new(variant, 0.0, aspect_ratio)
    };
    let layout_at = |spread| Layout::new(variant, Arrangement { spread, ..arrangement.clone() });

    let picture = if let Some(spread) = spread {
        Picture::perspective(layout_at(spread), size)
    } else if is_sheet(variant) {
        Picture::perspective(layout_at(Spread::Cube.amount()), size)
    } else if variant.board.has_named_plates() {
        // A board that is made of separate small boards (plates), as in Tri-D, is always stacked.
        Picture::perspective(layout_at(Spread::Stack.amount()), size)
    } else if aspect_ratio > MAX_ASPECT_FOR_TOWER && ChessSet::for_variant(variant).stand == Stand::Posts {
        Picture::perspective(layout_at(Spread::Staircase.amount()), size)
    } else {
        let spread = tower_spread(&layout_at(Spread::Cube.amount()), &layout_at(Spread::Stack.amount()));
        Picture::perspective_from(layout_at(spread), TOWER_VIEW, size)
    };
    picture.chess_set_shapes(|location| piece_at(position, location))
}

/// Returns whether the board is shown on its curved surface, which is so if a flat picture would cut it open.
fn is_shown_curved(variant: &Variant) -> bool {
    !matches!(variant.shape, None | Some(SurfaceShape::Dome))
}

/// Returns the spread, between those of the layouts `cube` and `stack`, at which the levels make a tower
/// that is about one and a half times as high as the board is deep.
fn tower_spread(cube: &Layout, stack: &Layout) -> f32 {
    /// The height from the lowest level to the highest, as a multiple of a level's depth.
    const TOWER_HEIGHT: f32 = 1.6;
    /// The greatest height from one level to the next, as a multiple of a level's depth.
    const MAX_LEVEL_HEIGHT: f32 = 0.62;

    let board = &cube.variant.board;
    let gap_count = (board.levels() - 1) as f32;
    let wanted_height = board.ranks() as f32 * TOWER_HEIGHT.min(MAX_LEVEL_HEIGHT * gap_count);

    // The cells are numbered from the lowest level up, and they are the first tiles.
    let height_of =
        |layout: &Layout| layout.poses[board.cell_count() - 1].centre.y - layout.poses[0].centre.y;
    let growth = (height_of(stack) - height_of(cube)).max(f32::EPSILON);
    let share = (wanted_height - height_of(cube)) / growth;
    share.clamp(Spread::Cube.amount(), Spread::Stack.amount())
}

/// Returns how far each level is pulled out, from 0 to 1. A frame holds its levels like drawers, and is shown
/// with the middle one pulled out.
fn level_pulls(variant: &Variant) -> Vec<f32> {
    let has_drawers = ChessSet::for_variant(variant).stand == Stand::Frame;
    let level_count = variant.board.levels();
    let middle_level = level_count / 2;
    (0..level_count).map(|level| if has_drawers && level == middle_level { 1.0 } else { 0.0 }).collect()
}

/// Returns the piece to draw on a cell, or on a place in a player's reserve.
fn piece_at(position: &Position, location: Location) -> Option<Piece> {
    match location {
        Location::Cell(cell) => position.piece_on(cell),
        Location::Reserve(owner, kind) => {
            let is_in_reserve = position.reserve(owner).any(|(held_kind, _count)| held_kind == kind);
            if is_in_reserve { Some(Piece::new(owner, kind)) } else { None }
        }
    }
}

/// Paints the dark backdrop of a thumbnail: a rounded rectangle with an oval glow in its middle. The glow
/// takes on the colour of the variant's chess set.
pub(super) fn paint_backdrop(painter: &Painter, area: Rect, variant: &Variant) {
    /// The number of corners of the polygon that stands for the oval.
    const RIM_VERTICES: u32 = 48;
    const EDGE_COLOUR: Rgb = Rgb::hex(0x2e373d);
    const PLAIN_GLOW: Rgb = Rgb::hex(0x66747c);
    /// How much of the set's colour is mixed into the glow.
    const TINT_SHARE: f32 = 0.28;

    let centre_colour = rgb_to_color32(PLAIN_GLOW.mix(ChessSet::for_variant(variant).dark, TINT_SHARE));
    let edge_colour = rgb_to_color32(EDGE_COLOUR);
    painter.rect_filled(area, CORNER_RADIUS, edge_colour);

    // The glow is a fan of triangles, whose colours blend from the centre to the rim. Vertex 0 is the centre,
    // and the vertices of the rim follow it.
    let mut glow = egui::Mesh::default();
    glow.colored_vertex(area.center(), centre_colour);
    for corner in 0..RIM_VERTICES {
        let direction = egui::Vec2::angled(TAU * corner as f32 / RIM_VERTICES as f32);
        glow.colored_vertex(area.center() + direction * area.size() / 2.0, edge_colour);

        let next_corner = (corner + 1) % RIM_VERTICES;
        glow.add_triangle(0, 1 + corner, 1 + next_corner);
    }
    painter.add(glow);
}
