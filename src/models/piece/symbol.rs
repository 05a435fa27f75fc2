//! Draws the flat symbols of the pieces, as pixels or as SVG.

use kurbo::PathEl;
use serde::Deserialize;
use tiny_skia::{FillRule, LineCap, LineJoin, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::catalogue;
use super::curve::Curve;
use crate::models::{Rgb, SymbolColours};

/// The side of the square in which a symbol is drawn. As in SVG, y points down.
pub(crate) const SYMBOL_CANVAS_SIZE: f32 = 100.0;

/// The width of a symbol's outline, in the units of the canvas.
const OUTLINE_WIDTH: f32 = 3.6;

/// The width of the lines inside a symbol, in the units of the canvas.
const DETAIL_WIDTH: f32 = 3.0;

/// A line that is thinner than a pixel fades to grey, so the lines of a small symbol are widened to this many
/// pixels.
const LEAST_LINE_PIXELS: f32 = 1.0;

/// A line is widened by at most this factor, or a tiny white piece would be all outline.
const MOST_WIDENING: f32 = 1.6;

/// One layer of a symbol. Later layers cover earlier ones.
#[derive(Deserialize)]
pub(super) enum SymbolPath {
    /// An area that is filled with the army's colour, and outlined.
    Body(Curve),
    /// A line in the detail colour.
    Line(Curve),
    /// An area in the detail colour.
    Spot(Curve),
    /// The bold strokes of a letter, in the detail colour.
    Writing {
        /// The letter's strokes. They are shared with the 3D mesh, so their y points up.
        strokes: Curve,
        /// Where the origin of the strokes lies on the canvas.
        at: [f32; 2],
        scale: f32,
        width: f32,
    },
    /// The layers that have this name in `shared/common.ron`.
    Shared(String),
}

/// Draws a symbol into a square image of `size` pixels a side, and returns its premultiplied RGBA bytes.
pub(super) fn rasterise(layers: &[SymbolPath], size: u32, colours: SymbolColours) -> Vec<u8> {
    // An image of size zero has no pixmap, and no bytes.
    let Some(mut pixmap) = Pixmap::new(size, size) else {
        return Vec::new();
    };
    draw_layers(&mut pixmap, layers, colours);
    pixmap.take()
}

fn draw_layers(pixmap: &mut Pixmap, layers: &[SymbolPath], colours: SymbolColours) {
    let zoom = pixmap.width() as f32 / SYMBOL_CANVAS_SIZE;
    let to_pixels = Transform::from_scale(zoom, zoom);
    let detail = Rgb(colours.detail);

    for layer in layers {
        match layer {
            SymbolPath::Body(curve) => {
                fill_curve(pixmap, curve, to_pixels, Rgb(colours.fill));
                stroke_curve(pixmap, curve, to_pixels, Rgb(colours.outline), OUTLINE_WIDTH);
            }
            SymbolPath::Line(curve) => stroke_curve(pixmap, curve, to_pixels, detail, DETAIL_WIDTH),
            SymbolPath::Spot(curve) => fill_curve(pixmap, curve, to_pixels, detail),
            SymbolPath::Writing { strokes, at: [x, y], scale, width } => {
                let letter_to_pixels = to_pixels.pre_translate(*x, *y).pre_scale(*scale, -scale);
                stroke_curve(pixmap, strokes, letter_to_pixels, detail, *width);
            }
            SymbolPath::Shared(name) => draw_layers(pixmap, catalogue::shared_symbol_paths(name), colours),
        }
    }
}

fn fill_curve(pixmap: &mut Pixmap, curve: &Curve, to_pixels: Transform, colour: Rgb) {
    if let Some(path) = to_skia_path(curve) {
        pixmap.fill_path(&path, &colour.to_skia_paint(), FillRule::Winding, to_pixels, None);
    }
}

fn stroke_curve(pixmap: &mut Pixmap, curve: &Curve, to_pixels: Transform, colour: Rgb, width: f32) {
    let least_visible_width = LEAST_LINE_PIXELS / to_pixels.sx;
    let stroke = Stroke {
        width: least_visible_width.clamp(width, width * MOST_WIDENING),
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    if let Some(path) = to_skia_path(curve) {
        pixmap.stroke_path(&path, &colour.to_skia_paint(), &stroke, to_pixels, None);
    }
}

/// Converts a curve for `tiny_skia`. Returns `None` if the curve is empty.
fn to_skia_path(curve: &Curve) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for element in curve.path.iter() {
        match element {
            PathEl::MoveTo(end) => builder.move_to(end.x as f32, end.y as f32),
            PathEl::LineTo(end) => builder.line_to(end.x as f32, end.y as f32),
            PathEl::QuadTo(handle, end) => {
                builder.quad_to(handle.x as f32, handle.y as f32, end.x as f32, end.y as f32)
            }
            PathEl::CurveTo(first, second, end) => {
                builder.cubic_to(
                    first.x as f32,
                    first.y as f32,
                    second.x as f32,
                    second.y as f32,
                    end.x as f32,
                    end.y as f32,
                );
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

/// Returns a symbol as SVG `path` elements.
pub(super) fn to_svg(layers: &[SymbolPath], colours: SymbolColours) -> String {
    layers.iter().map(|layer| layer_to_svg(layer, colours)).collect()
}

fn layer_to_svg(layer: &SymbolPath, colours: SymbolColours) -> String {
    let fill = Rgb(colours.fill);
    let outline = Rgb(colours.outline);
    let detail = Rgb(colours.detail);

    match layer {
        SymbolPath::Body(curve) => {
            let attributes = format!(r#"fill="{fill}" stroke="{outline}" stroke-width="{OUTLINE_WIDTH}""#);
            svg_path(curve, &attributes)
        }
        SymbolPath::Line(curve) => {
            let attributes = format!(r#"fill="none" stroke="{detail}" stroke-width="{DETAIL_WIDTH}""#);
            svg_path(curve, &attributes)
        }
        SymbolPath::Spot(curve) => svg_path(curve, &format!(r#"fill="{detail}""#)),
        SymbolPath::Writing { strokes, at: [x, y], scale, width } => {
            let transform = format!("translate({x} {y}) scale({scale} -{scale})");
            let attributes =
                format!(r#"fill="none" stroke="{detail}" stroke-width="{width}" transform="{transform}""#);
            svg_path(strokes, &attributes)
        }
        SymbolPath::Shared(name) => to_svg(catalogue::shared_symbol_paths(name), colours),
    }
}

fn svg_path(curve: &Curve, attributes: &str) -> String {
    format!(r#"<path d="{}" {attributes}/>"#, curve.path.to_svg())
}
