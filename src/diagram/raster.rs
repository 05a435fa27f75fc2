//! Paints the areas and piece symbols of a [`Picture`](super::Picture) into pixels, for thumbnails.

use std::collections::HashMap;

use glam::{UVec2, Vec2};
use tiny_skia::{FillRule, IntSize, Path, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform};

use super::shape::{Rgba, Shape};
use crate::models::{PieceModel, Rgb, SymbolColours};

/// The width in pixels of the line round each area. Without it the background would show between neighbours.
const OUTLINE_WIDTH: f32 = 0.7;
/// The smallest width and height of a symbol, in pixels.
const MIN_SYMBOL_SIDE: u32 = 2;

/// Returns the pixels of a picture as RGBA with premultiplied alpha, or `None` if an image of that
/// size cannot be made.
///
/// A picture consists of areas, faces, symbols and texts. The texts are left to the caller, who has a font.
pub(crate) fn paint(shapes: &[Shape], image_size: UVec2) -> Option<Vec<u8>> {
    let mut image = Pixmap::new(image_size.x, image_size.y)?;
    let mut symbol_images = HashMap::new();

    for shape in shapes {
        match *shape {
            Shape::Area { ref corners, colour } => paint_area(&mut image, corners, colour),
            Shape::Face { ref corners, fill } => paint_face(&mut image, corners, fill),
            Shape::Symbol { centre, size, ref model, colours, opacity, .. } => {
                let side = (size.round() as u32).max(MIN_SYMBOL_SIDE);
                let key = SymbolKey { model, colours, side };
                let symbol_image = symbol_images.entry(key).or_insert_with(|| key.render());
                paint_centred(&mut image, symbol_image.as_ref()?, centre, opacity);
            }
            _ => {}
        }
    }
    Some(image.take())
}

/// Returns the outline of a polygon, or `None` if it has no extent.
fn polygon_path(corners: &[Vec2]) -> Option<Path> {
    let mut builder = PathBuilder::new();
    builder.move_to(corners[0].x, corners[0].y);
    for corner in &corners[1..] {
        builder.line_to(corner.x, corner.y);
    }
    builder.close();
    builder.finish()
}

/// Fills a polygon with a colour that lets what is behind it show through.
fn paint_face(image: &mut Pixmap, corners: &[Vec2], fill: Rgba) {
    let Some(outline) = polygon_path(corners) else {
        return;
    };
    let mut paint = fill.rgb.to_skia_paint();
    paint.shader.apply_opacity(fill.opacity);
    image.fill_path(&outline, &paint, FillRule::Winding, Transform::identity(), None);
}

/// Fills a polygon with one opaque colour.
fn paint_area(image: &mut Pixmap, corners: &[Vec2], colour: Rgb) {
    let Some(outline) = polygon_path(corners) else {
        return;
    };

    let fill = colour.to_skia_paint();
    let hairline = Stroke { width: OUTLINE_WIDTH, ..Stroke::default() };
    image.fill_path(&outline, &fill, FillRule::Winding, Transform::identity(), None);
    image.stroke_path(&outline, &fill, &hairline, Transform::identity(), None);
}

/// Paints a square symbol into the image. Its corner is rounded to whole pixels, which keeps it sharp.
fn paint_centred(image: &mut Pixmap, symbol_image: &Pixmap, centre: Vec2, opacity: f32) {
    let half_side = symbol_image.width() as f32 / 2.0;
    let top_left = (centre - half_side).round().as_ivec2();
    let blending = PixmapPaint { opacity, ..PixmapPaint::default() };
    image.draw_pixmap(top_left.x, top_left.y, symbol_image.as_ref(), &blending, Transform::identity(), None);
}

/// Everything that decides a symbol's pixels. Equal symbols are rendered only once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SymbolKey<'a> {
    model: &'a PieceModel,
    colours: SymbolColours,
    /// The width and height, in pixels.
    side: u32,
}

impl SymbolKey<'_> {
    /// Renders the symbol, or returns `None` if an image of its size cannot be made.
    fn render(self) -> Option<Pixmap> {
        let pixels = self.model.symbol_pixels(self.side, self.colours);
        Pixmap::from_vec(pixels, IntSize::from_wh(self.side, self.side)?)
    }
}
