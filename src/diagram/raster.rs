//! Paints a picture's areas and pieces into pixels, for thumbnails.

use std::collections::HashMap;

use glam::UVec2;
use tiny_skia::{FillRule, IntSize, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform};

use super::picture::Shape;
use crate::models::piece::symbol;
use crate::models::{PieceModel, SymbolColours};
use crate::rules::Variant;

/// RGBA with premultiplied alpha. Texts are left to whoever has a font.
pub(crate) fn paint(variant: &Variant, shapes: &[Shape], size: UVec2) -> Option<Vec<u8>> {
    let mut pixmap = Pixmap::new(size.x, size.y)?;
    let mut symbols = HashMap::new();
    for shape in shapes {
        match *shape {
            Shape::Area { ref corners, colour } => {
                let mut outline = PathBuilder::new();
                outline.move_to(corners[0].x, corners[0].y);
                corners[1..].iter().for_each(|corner| outline.line_to(corner.x, corner.y));
                outline.close();
                let (Some(outline), ink) = (outline.finish(), symbol::ink(colour.0)) else { continue };
                pixmap.fill_path(&outline, &ink, FillRule::Winding, Transform::identity(), None);
                // Without this the ground would show between neighbours.
                pixmap.stroke_path(
                    &outline,
                    &ink,
                    &Stroke { width: 0.7, ..Stroke::default() },
                    Transform::identity(),
                    None,
                );
            }
            Shape::Piece { at, size, piece, opacity } => {
                let side = (size.round() as u32).max(2);
                let symbol = symbols.entry((piece, side)).or_insert_with(|| {
                    let pixels = PieceModel::of(variant, piece.kind)
                        .symbol(side, SymbolColours::army(variant, piece.owner));
                    Pixmap::from_vec(pixels, IntSize::from_wh(side, side)?)
                });
                let corner = (at - side as f32 / 2.0).round().as_ivec2();
                let paint = PixmapPaint { opacity, ..PixmapPaint::default() };
                pixmap.draw_pixmap(
                    corner.x,
                    corner.y,
                    symbol.as_ref()?.as_ref(),
                    &paint,
                    Transform::identity(),
                    None,
                );
            }
            Shape::Text { .. } => {}
        }
    }
    Some(pixmap.take())
}
