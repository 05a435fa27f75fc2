//! Pictures for the panels, which are drawn once and then kept as egui textures.
//!
//! - `symbols.rs` keeps the flat symbols of pieces, each drawn at its exact size in pixels.
//! - `thumbnails.rs` keeps larger pictures, which are drawn on other threads.
//! - `position_picture.rs` composes the picture of a position, and paints the backdrop behind it.

mod position_picture;
mod symbols;
mod thumbnails;

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use bevy::prelude::{FromWorld, Resource, Vec2, World};
use bevy_egui::egui::{Color32, Painter, Pos2, Rect, vec2};
use position_picture::{compose_position, paint_backdrop};
use symbols::SymbolCache;
use thumbnails::ThumbnailCache;

use super::theme::rgb_to_color32;
use crate::app::platform::Waker;
use crate::diagram::Shape;
use crate::models::{Palette, PieceModel, SymbolColours};
use crate::rules::{Piece, Position, Variant};

/// The share of an emblem's side that its symbol fills.
const EMBLEM_SYMBOL_SHARE: f32 = 0.94;

/// The gap between the picture of a position and the edge of its backdrop.
const POSITION_MARGIN: f32 = 8.0;

/// Paints piece symbols and thumbnails in the panels, and keeps their textures from frame to frame.
#[derive(Resource)]
pub(crate) struct Textures {
    symbols: SymbolCache,
    thumbnails: ThumbnailCache,
}

impl FromWorld for Textures {
    fn from_world(world: &mut World) -> Textures {
        let waker = world.resource::<Waker>().clone();
        Textures { symbols: SymbolCache::default(), thumbnails: ThumbnailCache::new(waker) }
    }
}

impl Textures {
    /// Paints the symbol of a variant's piece, in its owner's colours, in a square of side `size`.
    pub(crate) fn paint_piece(
        &mut self,
        painter: &Painter,
        variant: &Variant,
        piece: Piece,
        centre: Pos2,
        size: f32,
    ) {
        let model = PieceModel::for_kind(variant, piece.kind);
        let colours = SymbolColours::army(variant, piece.owner);
        self.paint_symbol(painter, model, colours, centre, size);
    }

    /// Paints the symbol of a piece's model in a square of side `size`.
    pub(crate) fn paint_symbol(
        &mut self,
        painter: &Painter,
        model: PieceModel,
        colours: SymbolColours,
        centre: Pos2,
        size: f32,
    ) {
        self.symbols.paint(painter, model, colours, centre, size);
    }

    /// Paints an emblem: a piece's symbol on a rounded square in the colour of a board. Without that square,
    /// a black piece would be lost on a dark panel.
    pub(crate) fn paint_emblem(
        &mut self,
        painter: &Painter,
        model: PieceModel,
        colours: SymbolColours,
        centre: Pos2,
        size: f32,
    ) {
        let square = Rect::from_center_size(centre, vec2(size, size));
        let corner_radius = size / 6.0;
        painter.rect_filled(square, corner_radius, emblem_background());
        self.paint_symbol(painter, model, colours, centre, size * EMBLEM_SYMBOL_SHARE);
    }

    /// Paints a thumbnail of a position in perspective, on its variant's own chess set.
    pub(crate) fn paint_position(&mut self, painter: &Painter, area: Rect, position: &Position) {
        self.paint_position_with_spread(painter, area, position, None);
    }

    /// Paints a thumbnail of a position with its levels `spread` apart, or as suits its chess set if `None`.
    pub(crate) fn paint_position_with_spread(
        &mut self,
        painter: &Painter,
        area: Rect,
        position: &Position,
        spread: Option<f32>,
    ) {
        paint_backdrop(painter, area, position.variant());

        // A float cannot be hashed, but its bits can.
        let key = (position.key(), spread.map(f32::to_bits));
        let owned_position = position.clone();
        let compose =
            move |variant: &Arc<Variant>, size| compose_position(variant, &owned_position, spread, size);
        self.thumbnails.paint(painter, area.shrink(POSITION_MARGIN), position.variant(), key, compose);
    }

    /// Paints a thumbnail of anything that belongs to a variant. The area stays empty until it has been
    /// drawn.
    ///
    /// `key` identifies the picture within the variant. `compose` gets the picture's size in pixels and
    /// returns its shapes. It runs on another thread, once for each variant, key and size.
    pub(crate) fn paint_thumbnail(
        &mut self,
        painter: &Painter,
        area: Rect,
        (variant, key): (&Arc<Variant>, impl Hash + Debug),
        compose: impl FnOnce(&Arc<Variant>, Vec2) -> Vec<Shape> + Send + 'static,
    ) {
        self.thumbnails.paint(painter, area, variant, key, compose);
    }
}

/// Returns the colour behind an emblem. It lies between a board's dark and light cells, so that the pieces of
/// every army show on it.
pub(crate) fn emblem_background() -> Color32 {
    let palette = Palette::RULE_PICTURE;
    let share_of_light = 0.45;
    rgb_to_color32(palette.dark.mix(palette.light, share_of_light))
}
