//! The flat symbols of pieces as textures. Each is drawn at the exact size in pixels at which it is shown,
//! since a scaled one would be blurred.

use std::collections::HashMap;

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{self, Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2};

use crate::models::{PieceModel, SymbolColours};

/// With more textures than this, the cache is emptied. Zooming asks for many sizes that are never needed
/// again.
const MAX_CACHED_SYMBOLS: usize = 400;

/// The smallest side of a symbol, in pixels.
const MIN_SIDE: f32 = 2.0;

/// The largest side of a symbol, in pixels.
const MAX_SIDE: f32 = 512.0;

/// The textures of the symbols that have been painted.
#[derive(Default)]
pub(super) struct SymbolCache {
    textures: HashMap<Symbol, TextureHandle>,
}

impl SymbolCache {
    /// Paints a symbol in a square of side `size` round `centre`. Its texture is drawn first if there is
    /// none.
    pub(super) fn paint(
        &mut self,
        painter: &Painter,
        model: PieceModel,
        colours: SymbolColours,
        centre: Pos2,
        size: f32,
    ) {
        if self.textures.len() > MAX_CACHED_SYMBOLS {
            self.textures.clear();
        }

        let pixels_per_point = painter.pixels_per_point();
        let side_in_pixels = (size * pixels_per_point).round().clamp(MIN_SIDE, MAX_SIDE) as u32;
        let symbol = Symbol { model, colours, side_in_pixels };
        let texture = self.textures.entry(symbol).or_insert_with_key(|symbol| symbol.draw(painter.ctx()));

        // Each pixel of the texture must fall on exactly one pixel of the screen.
        let exact_size = Vec2::splat(side_in_pixels as f32 / pixels_per_point);
        let top_left = (centre - exact_size / 2.0).round_to_pixels(pixels_per_point);
        let whole_texture = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
        let area = Rect::from_min_size(top_left, exact_size);

        // The painter's own opacity would darken the symbol, so a tint takes its place.
        let mut opaque_painter = painter.clone();
        opaque_painter.set_opacity(1.0);
        opaque_painter.image(texture.id(), area, whole_texture, fading_tint(painter.opacity()));
    }
}

/// Returns the tint that makes a symbol translucent, and leaves its colours as they are.
///
/// egui multiplies colours by their opacity in sRGB, but Bevy blends them in linear RGB. A faded white piece
/// would come out as grey as a faded black one. So this tint is premultiplied in linear RGB.
fn fading_tint(opacity: f32) -> Color32 {
    let grey = egui::ecolor::gamma_u8_from_linear_f32(opacity);
    let alpha = egui::ecolor::linear_u8_from_linear_f32(opacity);
    Color32::from_rgba_premultiplied(grey, grey, grey, alpha)
}

/// Everything that decides the pixels of a symbol.
#[derive(PartialEq, Eq, Hash)]
struct Symbol {
    model: PieceModel,
    colours: SymbolColours,
    side_in_pixels: u32,
}

impl Symbol {
    /// Draws the symbol into a new texture.
    fn draw(&self, ctx: &egui::Context) -> TextureHandle {
        let pixels = self.model.symbol_pixels(self.side_in_pixels, self.colours);
        let side = self.side_in_pixels as usize;
        let image = ColorImage::from_rgba_premultiplied([side, side], &pixels);
        ctx.load_texture("symbol", image, TextureOptions::LINEAR)
    }
}
