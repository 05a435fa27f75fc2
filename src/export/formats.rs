//! From SVG to PNG, PDF and GIF.

use glam::{UVec2, Vec2};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::{Color, IntSize, Pixmap, Transform};
use resvg::usvg;

use super::{Progress, STOPPED};
use crate::diagram::{FONT_DATABASE, Svg};

/// Pixels for each unit of a drawing, which is sharp in print.
const PNG_SCALE: f32 = 3.0;
/// A larger drawing gets fewer pixels for each unit, down to the scale at which its text can still be read.
const USUAL_LONGEST_SIDE: f32 = 8192.0;
const LEAST_PNG_SCALE: f32 = 1.0;
/// Many viewers open no longer picture.
const LONGEST_SIDE: f32 = 32_767.0;

pub(super) fn tree(svg: &Svg) -> Result<usvg::Tree, String> {
    let options = usvg::Options { fontdb: FONT_DATABASE.clone(), ..usvg::Options::default() };
    usvg::Tree::from_str(&svg.document(""), &options).map_err(|error| error.to_string())
}

/// Paints a drawing at the top of a white picture, and in the middle of its width.
pub(super) fn paint(svg: &Svg, room: Vec2, scale: f32) -> Result<Pixmap, String> {
    let size = (room * scale).ceil().as_uvec2();
    let mut pixmap = Pixmap::new(size.x, size.y).ok_or("the picture is too large")?;
    pixmap.fill(Color::WHITE);
    let place = Transform::from_scale(scale, scale).pre_translate((room.x - svg.size.x) / 2.0, 0.0);
    resvg::render(&tree(svg)?, place, &mut pixmap.as_mut());
    Ok(pixmap)
}

pub(super) fn png(svg: &Svg) -> Result<Vec<u8>, String> {
    let side = svg.size.max_element();
    let scale = (USUAL_LONGEST_SIDE / side).clamp(LEAST_PNG_SCALE, PNG_SCALE);
    if side * scale > LONGEST_SIDE {
        return Err("its text is too long for one picture; export it as PDF or SVG".into());
    }
    paint(svg, svg.size, scale)?.encode_png().map_err(|error| error.to_string())
}

/// Takes RGBA that is multiplied by its alpha.
pub(crate) fn png_of_pixels(pixels: Vec<u8>, size: UVec2) -> Result<Vec<u8>, String> {
    let pixmap = IntSize::from_wh(size.x, size.y).and_then(|size| Pixmap::from_vec(pixels, size));
    pixmap.ok_or("the picture is too large")?.encode_png().map_err(|error| error.to_string())
}

/// A unit of the drawings is a point.
pub(super) fn pdf(pages: &[Svg], title: &str, progress: Progress) -> Result<Vec<u8>, String> {
    let mut document = krilla::Document::new();
    document.set_metadata(Metadata::new().title(title.into()));
    for (index, svg) in pages.iter().enumerate() {
        progress(index, pages.len()).then_some(()).ok_or(STOPPED)?;
        let size = krilla::geom::Size::from_wh(svg.size.x.ceil(), svg.size.y.ceil())
            .ok_or("the page has no size")?;
        let mut page = document.start_page_with(PageSettings::new(size));
        page.surface().draw_svg(&tree(svg)?, size, SvgSettings::default()).ok_or("a page cannot be drawn")?;
    }
    document.finish().map_err(|error| error.to_string())
}

/// A GIF that runs for ever.
pub(crate) struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    size: [u16; 2],
}

impl Animation {
    pub(crate) fn new(size: UVec2) -> Result<Animation, String> {
        let size = size.to_array().map(|side| side as u16);
        let mut encoder =
            gif::Encoder::new(Vec::new(), size[0], size[1], &[]).map_err(|error| error.to_string())?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(|error| error.to_string())?;
        Ok(Animation { encoder, size })
    }

    /// Takes RGBA, and shows it for this many hundredths of a second.
    pub(crate) fn add(&mut self, pixels: &mut [u8], delay: u16) -> Result<(), String> {
        let frame = gif::Frame::from_rgba_speed(self.size[0], self.size[1], pixels, 10);
        let frame = gif::Frame { delay, dispose: gif::DisposalMethod::Background, ..frame };
        self.encoder.write_frame(&frame).map_err(|error| error.to_string())
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>, String> {
        self.encoder.into_inner().map_err(|error| error.to_string())
    }
}
