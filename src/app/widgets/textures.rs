//! Pictures for the panels: piece symbols at their exact size, and thumbnails painted on other threads.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use bevy::prelude::{FromWorld, Resource, Vec2, World};
use bevy::tasks::AsyncComputeTaskPool;
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, vec2,
};

use super::theme::{RADIUS, colour, regular};
use crate::app::platform::Waker;
use crate::diagram::{Picture, Shape, raster};
use crate::layout::{Arrangement, Layout, Location, Spread, is_sheet};
use crate::models::{Backdrop, ChessSet, Palette, PieceModel, Stand, SymbolColours};
use crate::rules::{Piece, Position, SurfaceShape, Variant};

const MOST_SYMBOLS: usize = 400;
const MOST_THUMBNAILS: usize = 80;
const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

#[derive(Resource)]
pub(crate) struct Textures {
    symbols: HashMap<(PieceModel, SymbolColours, u32), TextureHandle>,
    /// Each holds on to its variant, whose address is part of its key.
    thumbnails: HashMap<egui::Id, (Arc<Variant>, Thumbnail, u64)>,
    waker: Waker,
}

enum Thumbnail {
    Painting(std::sync::Mutex<Receiver<(ColorImage, Vec<Shape>)>>),
    Done(TextureHandle, Vec<Shape>),
}

pub(crate) fn patch_of_board() -> Color32 {
    colour(Palette::FIGURE.dark.mix(Palette::FIGURE.light, 0.45))
}

/// The room, lit behind the middle.
fn backdrop(painter: &Painter, area: Rect) {
    let (room, mut mesh) = (Backdrop::DARK, egui::Mesh::default());
    let edge = colour(room.shade.mix(room.glow, 0.25));
    painter.rect_filled(area, RADIUS, edge);
    mesh.colored_vertex(area.center(), colour(room.glow));
    for side in 0..24 {
        let way = egui::Vec2::angled(std::f32::consts::TAU * side as f32 / 24.0);
        mesh.colored_vertex(area.center() + way * area.size() / 2.0, edge);
        mesh.add_triangle(0, side + 1, (side + 1) % 24 + 1);
    }
    painter.add(mesh);
}

impl FromWorld for Textures {
    fn from_world(world: &mut World) -> Textures {
        Textures {
            symbols: HashMap::new(),
            thumbnails: HashMap::new(),
            waker: world.resource::<Waker>().clone(),
        }
    }
}

impl Textures {
    pub(crate) fn piece(
        &mut self,
        painter: &Painter,
        variant: &Variant,
        piece: Piece,
        centre: Pos2,
        size: f32,
    ) {
        self.figure(
            painter,
            PieceModel::of(variant, piece.kind),
            SymbolColours::army(variant, piece.owner),
            centre,
            size,
        );
    }

    pub(crate) fn figure(
        &mut self,
        painter: &Painter,
        figure: PieceModel,
        inks: SymbolColours,
        centre: Pos2,
        size: f32,
    ) {
        let density = painter.pixels_per_point();
        let side = (size * density).round().clamp(2.0, 512.0) as u32;
        if self.symbols.len() > MOST_SYMBOLS {
            self.symbols.clear();
        }
        let texture = self.symbols.entry((figure, inks, side)).or_insert_with_key(|(figure, ..)| {
            let image = ColorImage::from_rgba_premultiplied([side as usize; 2], &figure.symbol(side, inks));
            painter.ctx().load_texture("symbol", image, TextureOptions::LINEAR)
        });
        let size = vec2(1.0, 1.0) * side as f32 / density;
        painter.image(
            texture.id(),
            Rect::from_min_size((centre - size / 2.0).round_to_pixels(density), size),
            WHOLE,
            Color32::WHITE,
        );
    }

    /// A symbol on a patch of board, since a black piece is lost on a dark panel.
    pub(crate) fn emblem(
        &mut self,
        painter: &Painter,
        figure: PieceModel,
        inks: SymbolColours,
        centre: Pos2,
        size: f32,
    ) {
        painter.rect_filled(Rect::from_center_size(centre, vec2(size, size)), size / 6.0, patch_of_board());
        self.figure(painter, figure, inks, centre, size * 0.94);
    }

    /// A position on its own set, and on the board's surface if it has one that a flat picture would cut open.
    pub(crate) fn position(&mut self, painter: &Painter, area: Rect, position: &Position) {
        self.position_at(painter, area, position, None);
    }

    pub(crate) fn position_at(
        &mut self,
        painter: &Painter,
        area: Rect,
        position: &Position,
        spread: Option<f32>,
    ) {
        backdrop(painter, area);
        let subject = position.clone();
        self.thumbnail(
            painter,
            area.shrink(8.0),
            (position.variant(), (position.key(), spread.map(f32::to_bits))),
            move |variant, size| {
                let curve = f32::from(u8::from(!matches!(variant.shape, None | Some(SurfaceShape::Dome))));
                // A set on a stand of its own is shown as it was built, and a frame with one floor slid out.
                let (stand, levels) = (ChessSet::of(variant).stand, variant.board.levels());
                let usual = match stand {
                    _ if is_sheet(variant) => 0.0,
                    _ if variant.board.has_plates() => Spread::Stack.amount(),
                    Stand::Posts => Spread::Staircase.amount(),
                    Stand::Rods | Stand::Frame => (4.2 / levels as f32 - 0.2).clamp(0.2, 1.0),
                };
                let pulls = (0..levels)
                    .map(|level| f32::from(stand == Stand::Frame && level == levels / 2))
                    .collect();
                let arrangement = Arrangement {
                    curve,
                    lean: 1.0,
                    platforms: subject.platforms(),
                    pulls,
                    ..Arrangement::new(variant, spread.unwrap_or(usual), size.x / size.y)
                };
                let piece_at = |location| match location {
                    Location::Cell(cell) => subject.piece_on(cell),
                    Location::Reserve(owner, kind) => {
                        subject.reserve(owner).any(|held| held.0 == kind).then_some(Piece::new(owner, kind))
                    }
                };
                Picture::perspective(Layout::new(variant, arrangement), size).whole_set(piece_at)
            },
        );
    }

    /// `compose` gets the size in pixels. It runs once for each variant, `key` and size.
    pub(crate) fn thumbnail(
        &mut self,
        painter: &Painter,
        area: Rect,
        (variant, key): (&Arc<Variant>, impl Hash + std::fmt::Debug),
        compose: impl FnOnce(&Arc<Variant>, Vec2) -> Vec<Shape> + Send + 'static,
    ) {
        let (density, now) = (painter.pixels_per_point(), painter.ctx().cumulative_pass_nr());
        let area = area.round_to_pixels(density);
        let size = (Vec2::new(area.width(), area.height()) * density).round().max(Vec2::ONE);
        if self.thumbnails.len() > MOST_THUMBNAILS {
            self.thumbnails.retain(|_, (.., shown)| *shown + 1 >= now);
        }
        let id = egui::Id::new((Arc::as_ptr(variant), key, size.as_uvec2()));
        let (_, thumbnail, shown) = self.thumbnails.entry(id).or_insert_with(|| {
            let (sender, receiver) = channel();
            let (subject, waker) = (variant.clone(), self.waker.clone());
            let paint = async move {
                let mut shapes = compose(&subject, size);
                if let Some(pixels) = raster::paint(&subject, &shapes, size.as_uvec2()) {
                    shapes
                        .retain(|shape| matches!(shape, Shape::Text { size, .. } if *size >= 7.0 * density));
                    let _ = sender.send((
                        ColorImage::from_rgba_premultiplied([size.x as usize, size.y as usize], &pixels),
                        shapes,
                    ));
                    waker.wake();
                }
            };
            AsyncComputeTaskPool::get().spawn(paint).detach();
            (variant.clone(), Thumbnail::Painting(receiver.into()), now)
        });
        *shown = now;
        if let Thumbnail::Painting(receiver) = thumbnail
            && let Some((image, texts)) =
                receiver.get_mut().ok().and_then(|receiver| receiver.try_recv().ok())
        {
            *thumbnail = Thumbnail::Done(
                painter.ctx().load_texture("thumbnail", image, TextureOptions::LINEAR),
                texts,
            );
        }
        let Thumbnail::Done(texture, texts) = thumbnail else { return };
        painter.image(texture.id(), area, WHOLE, Color32::WHITE);
        for shape in texts {
            if let Shape::Text { at, size, text, colour: ink } = shape {
                let font = regular((*size / density).round());
                painter.text(
                    area.min + vec2(at.x, at.y) / density,
                    Align2::CENTER_CENTER,
                    text,
                    font,
                    colour(*ink),
                );
            }
        }
    }
}
