//! Paints the flat symbols.

use kurbo::PathEl;
use serde::Deserialize;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::curve::Curve;
use super::{SymbolColours, catalogue};
use crate::models::colours::Rgb;

/// Symbols are drawn in a square of this side, with y running down as in SVG.
pub(crate) const CANVAS: f32 = 100.0;
const OUTLINE_WIDTH: f32 = 3.6;
const DETAIL_WIDTH: f32 = 3.0;
/// A line thinner than a pixel fades to grey, so small symbols get a bolder pen.
const THINNEST_PIXELS: f32 = 1.0;
/// With a bolder one still, a tiny white piece would be all outline.
const BOLDEST: f32 = 1.6;

/// One layer of a symbol; later ones cover earlier ones.
#[derive(Deserialize)]
pub(crate) enum SymbolPath {
    /// Filled with the army's colour and outlined.
    Body(Curve),
    /// A line in the detail ink.
    Line(Curve),
    /// A patch of the detail ink.
    Spot(Curve),
    /// Bold strokes in the detail ink, drawn with y running up and centred on `at`.
    Writing {
        strokes: Curve,
        at: [f32; 2],
        scale: f32,
        width: f32,
    },
    Shared(String),
}

pub(super) fn paint(marks: &[SymbolPath], size: u32, inks: SymbolColours) -> Vec<u8> {
    let Some(mut pixmap) = Pixmap::new(size, size) else {
        return Vec::new();
    };
    draw(&mut pixmap, marks, inks);
    pixmap.take()
}

fn draw(pixmap: &mut Pixmap, marks: &[SymbolPath], inks: SymbolColours) {
    let zoom = pixmap.width() as f32 / CANVAS;
    let view = Transform::from_scale(zoom, zoom);
    for mark in marks {
        match mark {
            SymbolPath::Body(curve) => {
                fill(pixmap, curve, view, inks.fill);
                stroke(pixmap, curve, view, inks.outline, OUTLINE_WIDTH);
            }
            SymbolPath::Line(curve) => stroke(pixmap, curve, view, inks.detail, DETAIL_WIDTH),
            SymbolPath::Spot(curve) => fill(pixmap, curve, view, inks.detail),
            SymbolPath::Writing { strokes, at: [x, y], scale, width } => {
                let view = view.pre_translate(*x, *y).pre_scale(*scale, -scale);
                stroke(pixmap, strokes, view, inks.detail, *width);
            }
            SymbolPath::Shared(name) => draw(pixmap, catalogue::shared_marks(name), inks),
        }
    }
}

/// The same marks as SVG elements.
pub(crate) fn svg(marks: &[SymbolPath], inks: SymbolColours) -> String {
    let [fill, outline, detail] = [inks.fill, inks.outline, inks.detail].map(Rgb);
    let element = |mark: &SymbolPath| {
        let (curve, style) = match mark {
            SymbolPath::Body(curve) => {
                (curve, format!(r#"fill="{fill}" stroke="{outline}" stroke-width="{OUTLINE_WIDTH}""#))
            }
            SymbolPath::Line(curve) => {
                (curve, format!(r#"fill="none" stroke="{detail}" stroke-width="{DETAIL_WIDTH}""#))
            }
            SymbolPath::Spot(curve) => (curve, format!(r#"fill="{detail}""#)),
            SymbolPath::Writing { strokes, at: [x, y], scale, width } => {
                let place = format!("translate({x} {y}) scale({scale} -{scale})");
                (
                    strokes,
                    format!(r#"fill="none" stroke="{detail}" stroke-width="{width}" transform="{place}""#),
                )
            }
            SymbolPath::Shared(name) => return svg(catalogue::shared_marks(name), inks),
        };
        format!(r#"<path d="{}" {style}/>"#, curve.0.to_svg())
    };
    marks.iter().map(element).collect()
}

fn fill(pixmap: &mut Pixmap, curve: &Curve, view: Transform, colour: [u8; 3]) {
    if let Some(path) = path(curve) {
        pixmap.fill_path(&path, &ink(colour), FillRule::Winding, view, None);
    }
}

fn stroke(pixmap: &mut Pixmap, curve: &Curve, view: Transform, colour: [u8; 3], width: f32) {
    let pen = Stroke {
        width: (THINNEST_PIXELS / view.sx).clamp(width, width * BOLDEST),
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    if let Some(path) = path(curve) {
        pixmap.stroke_path(&path, &ink(colour), &pen, view, None);
    }
}

pub(crate) fn ink([red, green, blue]: [u8; 3]) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn path(curve: &Curve) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for element in curve.0.iter() {
        match element {
            PathEl::MoveTo(p) => builder.move_to(p.x as f32, p.y as f32),
            PathEl::LineTo(p) => builder.line_to(p.x as f32, p.y as f32),
            PathEl::QuadTo(a, p) => builder.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32),
            PathEl::CurveTo(a, b, p) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, p.x as f32, p.y as f32)
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
