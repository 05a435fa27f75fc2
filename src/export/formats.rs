//! Turns SVG drawings into pixels, PNG files and PDF files.

use glam::{UVec2, Vec2};
use krilla::geom::Size;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::{Color, IntSize, Pixmap, Transform};
use resvg::usvg;

use super::progress::{ProgressCallback, report_progress};
use crate::diagram::{FONT_DATABASE, Svg};

/// The usual number of pixels for each unit of a drawing, which is sharp in print.
const MAX_PNG_SCALE: f32 = 3.0;
/// The fewest pixels for each unit of a drawing at which its text can still be read.
const MIN_PNG_SCALE: f32 = 1.0;
/// A large drawing is scaled down towards [`MIN_PNG_SCALE`], so that no side has more pixels than this.
const PREFERRED_MAX_PNG_SIDE: f32 = 8192.0;
/// A PNG with more pixels on a side is refused, since many viewers could not open it.
const MAX_PNG_SIDE: f32 = 32_767.0;

/// The error for pixels that do not fit into a picture.
const TOO_LARGE: &str = "the picture is too large";

/// Returns a PNG file of a drawing, on white.
pub(super) fn svg_to_png(svg: &Svg) -> Result<Vec<u8>, String> {
    let longest_side = svg.size.max_element();
    let scale = (PREFERRED_MAX_PNG_SIDE / longest_side).clamp(MIN_PNG_SCALE, MAX_PNG_SCALE);

    // Only a very long caption makes a drawing so tall.
    if longest_side * scale > MAX_PNG_SIDE {
        return Err("its text is too long for one picture; export it as PDF or SVG".into());
    }

    let pixmap = rasterise(svg, svg.size, scale)?;
    pixmap.encode_png().map_err(|error| error.to_string())
}

/// Returns a PNG file of RGBA pixels with premultiplied alpha.
pub(crate) fn pixels_to_png(pixels: Vec<u8>, size: UVec2) -> Result<Vec<u8>, String> {
    let size = IntSize::from_wh(size.x, size.y).ok_or(TOO_LARGE)?;
    let pixmap = Pixmap::from_vec(pixels, size).ok_or(TOO_LARGE)?;
    pixmap.encode_png().map_err(|error| error.to_string())
}

/// Returns a PDF file with one page for each drawing. One unit of a drawing is one point.
pub(super) fn svgs_to_pdf(
    pages: &[Svg],
    title: &str,
    on_progress: ProgressCallback,
) -> Result<Vec<u8>, String> {
    let mut document = krilla::Document::new();
    document.set_metadata(Metadata::new().title(title.into()));

    for (index, svg) in pages.iter().enumerate() {
        report_progress(on_progress, index, pages.len())?;
        add_pdf_page(&mut document, svg)?;
    }
    document.finish().map_err(|error| error.to_string())
}

/// Appends a page that shows `svg`, and is just as large.
fn add_pdf_page(document: &mut krilla::Document, svg: &Svg) -> Result<(), String> {
    let size = Size::from_wh(svg.size.x.ceil(), svg.size.y.ceil()).ok_or("the page has no size")?;
    let mut page = document.start_page_with(PageSettings::new(size));

    let tree = parse_svg(svg)?;
    page.surface().draw_svg(&tree, size, SvgSettings::default()).ok_or("a page cannot be drawn")?;
    Ok(())
}

/// Renders a drawing at the top of a white canvas, centred between its left and right edges.
///
/// `canvas_size` is in the units of the drawing, and `scale` is the number of pixels for each unit.
pub(super) fn rasterise(svg: &Svg, canvas_size: Vec2, scale: f32) -> Result<Pixmap, String> {
    let size = size_in_pixels(canvas_size, scale);
    let mut pixmap = Pixmap::new(size.x, size.y).ok_or(TOO_LARGE)?;
    pixmap.fill(Color::WHITE);

    let left_margin = (canvas_size.x - svg.size.x) / 2.0;
    let transform = Transform::from_scale(scale, scale).pre_translate(left_margin, 0.0);
    resvg::render(&parse_svg(svg)?, transform, &mut pixmap.as_mut());
    Ok(pixmap)
}

/// Returns how many pixels it takes to cover `size`, at `scale` pixels for each unit.
pub(super) fn size_in_pixels(size: Vec2, scale: f32) -> UVec2 {
    (size * scale).ceil().as_uvec2()
}

/// Parses a drawing into the tree that both renderers take, and sets its text in the program's own fonts.
pub(super) fn parse_svg(svg: &Svg) -> Result<usvg::Tree, String> {
    let options = usvg::Options { fontdb: FONT_DATABASE.clone(), ..usvg::Options::default() };
    let no_title = "";
    usvg::Tree::from_str(&svg.document(no_title), &options).map_err(|error| error.to_string())
}
