//! What the thumbnail of a position shows: the whole chess set in perspective, in front of a dark backdrop.
//!
//! The *spread* is how far the levels are slid apart: 0 is a tight cube, 1 a stack, and 2 a staircase.

use std::f32::consts::TAU;
use std::sync::Arc;

use bevy::prelude::Vec2;
use bevy_egui::egui::{self, Painter, Rect};

use crate::app::widgets::theme::{CORNER_RADIUS, rgb_to_color32};
use crate::diagram::{Picture, Shape};
use crate::layout::{Arrangement, Layout, Location, Spread, is_sheet};
use crate::models::{Backdrop, ChessSet, Stand};
use crate::rules::{Piece, Position, SurfaceShape, Variant};

/// Returns the shapes of a position on its variant's own chess set, for a picture of `size` pixels.
///
/// `spread` says how far apart the levels lie. If it is `None`, they lie as suits the set.
pub(super) fn compose_position(
    variant: &Arc<Variant>,
    position: &Position,
    spread: Option<f32>,
    size: Vec2,
) -> Vec<Shape> {
    let spread = spread.unwrap_or_else(|| natural_spread(variant));
    let aspect_ratio = size.x / size.y;
    let arrangement = Arrangement {
        curve: if is_shown_curved(variant) { 1.0 } else { 0.0 },
        // The steps of a staircase overlap, and rise to White's right.
        lean: 1.0,
        platforms: position.platforms(),
        pulls: level_pulls(variant),
        ..Arrangement::new(variant, spread, aspect_ratio)
    };

    let picture = Picture::perspective(Layout::new(variant, arrangement), size);
    picture.chess_set_shapes(|location| piece_at(position, location))
}

/// Returns whether the board is shown on its curved surface, which is so if a flat picture would cut it open.
fn is_shown_curved(variant: &Variant) -> bool {
    !matches!(variant.shape, None | Some(SurfaceShape::Dome))
}

/// Returns how far apart the levels lie by default. A set with a stand of its own is shown as it was built.
fn natural_spread(variant: &Variant) -> f32 {
    let has_no_levels = is_sheet(variant);
    if has_no_levels {
        return 0.0;
    }
    // A board that is made of separate small boards (plates), as in Tri-D, is stacked on any stand.
    if variant.board.has_named_plates() {
        return Spread::Stack.amount();
    }
    match ChessSet::for_variant(variant).stand {
        Stand::Posts => Spread::Staircase.amount(),
        Stand::Rods | Stand::Frame => tower_spread(variant.board.levels()),
    }
}

/// Returns the spread of levels that lie straight above each other. The more there are, the closer they lie,
/// so that the tower does not grow too tall: three levels get 1, five get 0.64, and eight get about 0.33.
fn tower_spread(level_count: usize) -> f32 {
    /// The height that the levels share among them, in units of spread.
    const TOWER_HEIGHT: f32 = 4.2;
    /// The part of that height that each level takes even at a spread of 0.
    const LEVEL_HEIGHT: f32 = 0.2;
    /// The spread below which the levels never close up, however many there are.
    const MIN_SPREAD: f32 = 0.2;

    let height_per_level = TOWER_HEIGHT / level_count as f32;
    (height_per_level - LEVEL_HEIGHT).clamp(MIN_SPREAD, Spread::Stack.amount())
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

/// Paints the dark backdrop of a thumbnail: a rounded rectangle with an oval glow in its middle.
pub(super) fn paint_backdrop(painter: &Painter, area: Rect) {
    /// The number of corners of the polygon that stands for the oval.
    const RIM_VERTICES: u32 = 24;

    let backdrop = Backdrop::DARK;
    let centre_colour = rgb_to_color32(backdrop.glow);
    let edge_colour = rgb_to_color32(backdrop.shade.mix(backdrop.glow, 0.25));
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
