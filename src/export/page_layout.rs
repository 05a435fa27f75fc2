//! Lays passages of text and pictures out on numbered pages of A4.
//!
//! Each passage is cut into *rows*: one for each picture, and one for each line of text. The rows fill
//! the pages from the top, and a page may end between any two. All lengths are in points.

use std::mem;

use glam::Vec2;

use super::passage::{Block, Passage, TextStyle};
use crate::diagram::{Svg, Weight, wrap_lines};
use crate::models::Rgb;

/// The size of A4.
const PAGE_SIZE: Vec2 = Vec2::new(595.0, 842.0);
/// The width of the blank border on all four sides of a page.
const MARGIN: f32 = 54.0;
/// The size of the part of a page within the margins.
const TEXT_AREA: Vec2 = Vec2::new(PAGE_SIZE.x - 2.0 * MARGIN, PAGE_SIZE.y - 2.0 * MARGIN);

/// A picture is scaled down until it fits this size.
const MAX_PICTURE_SIZE: Vec2 = Vec2::new(TEXT_AREA.x, 250.0);
/// The most points for each unit of a picture. At this scale a cell is 8 mm wide.
const MAX_PICTURE_SCALE: f32 = 0.57;

/// The space between two passages.
const GAP_AFTER_PASSAGE: f32 = 14.0;
/// The space below the last line of each text in a passage.
const GAP_AFTER_TEXT: f32 = 3.0;
/// The height of a line, as a multiple of its font size.
const LINE_SPACING: f32 = 1.42;

/// A passage that runs over several pages starts only where this much height is left, which is enough for
/// a heading, a picture and a few lines.
const MIN_HEIGHT_TO_START: f32 = MAX_PICTURE_SIZE.y + 70.0;
/// A page counts as nearly empty while less than this much of its height is used.
const NEARLY_EMPTY_HEIGHT: f32 = TEXT_AREA.y / 4.0;

/// The font size of the page numbers.
const PAGE_NUMBER_SIZE: f32 = 8.0;

/// The colour of the title and of running text.
const BLACK: Rgb = Rgb::hex(0x14181b);
/// The colour of headings and moves.
const GREEN: Rgb = Rgb::hex(0x17756b);
/// The colour of notes and page numbers.
const GREY: Rgb = Rgb::hex(0x555c63);

/// Lays passages out on numbered pages, and keeps each passage on one page where it can.
pub(super) fn lay_out_pages(passages: &[Passage]) -> Vec<Svg> {
    let mut filler = PageFiller::new();
    for passage in passages {
        filler.add_passage(passage);
    }

    let mut pages = filler.into_pages();
    number_pages(&mut pages);
    pages
}

/// Writes "2 of 5" or the like at the foot of each page, unless there is only one.
fn number_pages(pages: &mut [Svg]) {
    let page_count = pages.len();
    if page_count == 1 {
        return;
    }

    let middle_of_bottom_margin = Vec2::new(PAGE_SIZE.x / 2.0, PAGE_SIZE.y - MARGIN / 2.0);
    for (index, page) in pages.iter_mut().enumerate() {
        let label = format!("{} of {page_count}", index + 1);
        page.draw_text(middle_of_bottom_margin, PAGE_NUMBER_SIZE, &label, GREY);
    }
}

/// Fills one page after another with rows, from the top.
struct PageFiller {
    full_pages: Vec<Svg>,
    current_page: Svg,
    /// How much of the height of the current page's text area is taken.
    used_height: f32,
}

impl PageFiller {
    fn new() -> PageFiller {
        PageFiller { full_pages: Vec::new(), current_page: Svg::new(PAGE_SIZE), used_height: 0.0 }
    }

    /// Appends a passage. It starts on a new page if that keeps it in one piece.
    fn add_passage(&mut self, passage: &Passage) {
        let rows: Vec<_> = passage.blocks.iter().flat_map(block_rows).collect();
        if rows.is_empty() {
            return;
        }

        // A passage may be split if no page could hold it, or if moving it to the next page would leave
        // this one nearly empty, as with a title alone.
        let passage_height: f32 = rows.iter().map(|row| row.size.y).sum();
        let may_be_split = passage_height > TEXT_AREA.y || self.used_height < NEARLY_EMPTY_HEIGHT;
        let needed_height = if may_be_split { MIN_HEIGHT_TO_START } else { passage_height };
        self.make_space(needed_height);

        for row in &rows {
            self.add_row(row);
        }
        self.used_height += GAP_AFTER_PASSAGE;
    }

    /// Appends one row, on a new page if it does not fit on the current one.
    fn add_row(&mut self, row: &Svg) {
        self.make_space(row.size.y);

        let top_left = Vec2::new(MARGIN, MARGIN + self.used_height);
        let scale = 1.0;
        self.current_page.insert(row, top_left, scale);
        self.used_height += row.size.y;
    }

    /// Starts a new page, unless the current one is empty or has `height` left.
    fn make_space(&mut self, height: f32) {
        let has_contents = self.used_height > 0.0;
        let would_overflow = self.used_height + height > TEXT_AREA.y;
        if has_contents && would_overflow {
            let full_page = mem::replace(&mut self.current_page, Svg::new(PAGE_SIZE));
            self.full_pages.push(full_page);
            self.used_height = 0.0;
        }
    }

    /// Returns all the pages, of which there is at least one.
    fn into_pages(self) -> Vec<Svg> {
        let mut pages = self.full_pages;
        pages.push(self.current_page);
        pages
    }
}

/// Cuts a block into rows, each as wide as the text area. A page may end between any two of them.
fn block_rows(block: &Block) -> Vec<Svg> {
    match block {
        Block::Picture(picture) => vec![picture_row(picture)],
        Block::Text(style, text) => text_rows(text, &Font::for_style(*style)),
    }
}

/// Returns a row with the picture in its middle, scaled down to fit.
fn picture_row(picture: &Svg) -> Svg {
    let scale_to_fit = (MAX_PICTURE_SIZE / picture.size).min_element();
    let scale = scale_to_fit.min(MAX_PICTURE_SCALE);
    let scaled_size = picture.size * scale;

    let mut row = Svg::new(Vec2::new(TEXT_AREA.x, scaled_size.y));
    let top_left = Vec2::X * (TEXT_AREA.x - scaled_size.x) / 2.0;
    row.insert(picture, top_left, scale);
    row
}

/// Breaks a text into lines that start at the left margin, and returns a row for each.
fn text_rows(text: &str, font: &Font) -> Vec<Svg> {
    let attributes =
        format!(r#"fill="{}" font-weight="{}" text-anchor="start""#, font.colour, font.weight.svg_value());
    let line_height = LINE_SPACING * font.size;
    let middle_of_left_edge = Vec2::new(0.0, line_height / 2.0);

    let mut rows = Vec::new();
    for line in wrap_lines(text, font.size, font.weight, TEXT_AREA.x) {
        let mut row = Svg::new(Vec2::new(TEXT_AREA.x, line_height));
        row.draw_styled_text(middle_of_left_edge, font.size, &line, &attributes);
        rows.push(row);
    }

    if let Some(last_row) = rows.last_mut() {
        last_row.size.y += GAP_AFTER_TEXT;
    }
    rows
}

/// How a text is set on the page.
struct Font {
    /// The font size, in points.
    size: f32,
    weight: Weight,
    colour: Rgb,
}

impl Font {
    /// Returns the font for a text in this role.
    fn for_style(style: TextStyle) -> Font {
        match style {
            TextStyle::Title => Font { size: 21.0, weight: Weight::SemiBold, colour: BLACK },
            TextStyle::Heading => Font { size: 12.5, weight: Weight::SemiBold, colour: GREEN },
            TextStyle::Body => Font { size: 10.5, weight: Weight::Regular, colour: BLACK },
            TextStyle::Moves => Font { size: 10.0, weight: Weight::SemiBold, colour: GREEN },
            TextStyle::Note => Font { size: 9.0, weight: Weight::Regular, colour: GREY },
        }
    }
}
