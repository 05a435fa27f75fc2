//! Laying passages out on sheets of A4.

use glam::Vec2;

use super::handout::{Block, Passage, TextStyle};
use crate::diagram::{Svg, Weight, lines};
use crate::models::Rgb;

/// In points.
const PAGE: Vec2 = Vec2::new(595.0, 842.0);
const MARGIN: f32 = 54.0;
const TEXT_AREA: Vec2 = Vec2::new(PAGE.x - 2.0 * MARGIN, PAGE.y - 2.0 * MARGIN);
const LARGEST_PICTURE: Vec2 = Vec2::new(TEXT_AREA.x, 250.0);
/// This scale makes a cell 8 mm wide.
const LARGEST_SCALE: f32 = 0.57;
const GAP_AFTER_A_PASSAGE: f32 = 14.0;
const GAP_AFTER_A_TEXT: f32 = 3.0;
/// The height of a line, as a multiple of its size of type.
const LINE_SPACING: f32 = 1.42;
/// A passage that is longer than a page starts only where there is room for a heading, a picture and a few lines.
const ROOM_TO_START: f32 = LARGEST_PICTURE.y + 70.0;
const PAGE_NUMBER_SIZE: f32 = 8.0;

const BLACK: Rgb = Rgb::hex(0x14181b);
const GREEN: Rgb = Rgb::hex(0x17756b);
const GREY: Rgb = Rgb::hex(0x555c63);

struct Lettering {
    size: f32,
    weight: Weight,
    colour: Rgb,
}

fn lettering(style: TextStyle) -> Lettering {
    match style {
        TextStyle::Title => Lettering { size: 21.0, weight: Weight::SemiBold, colour: BLACK },
        TextStyle::Heading => Lettering { size: 12.5, weight: Weight::SemiBold, colour: GREEN },
        TextStyle::Body => Lettering { size: 10.5, weight: Weight::Regular, colour: BLACK },
        TextStyle::Moves => Lettering { size: 10.0, weight: Weight::SemiBold, colour: GREEN },
        TextStyle::Note => Lettering { size: 9.0, weight: Weight::Regular, colour: GREY },
    }
}

/// Returns the parts of a block between which a page may end.
fn rows(block: &Block) -> Vec<Svg> {
    match block {
        Block::Picture(picture) => vec![picture_row(picture)],
        Block::Text(style, text) => text_rows(text, &lettering(*style)),
    }
}

fn picture_row(picture: &Svg) -> Svg {
    let scale = (LARGEST_PICTURE / picture.size).min_element().min(LARGEST_SCALE);
    let size = picture.size * scale;
    let mut row = Svg::new(Vec2::new(TEXT_AREA.x, size.y));
    row.insert(picture, Vec2::X * (TEXT_AREA.x - size.x) / 2.0, scale);
    row
}

fn text_rows(text: &str, &Lettering { size, weight, colour }: &Lettering) -> Vec<Svg> {
    let attributes = format!(r#"fill="{colour}" font-weight="{}" text-anchor="start""#, weight.number());
    let mut rows = Vec::new();
    for line in lines(text, size, weight, TEXT_AREA.x) {
        let mut row = Svg::new(Vec2::new(TEXT_AREA.x, LINE_SPACING * size));
        row.styled_text(Vec2::Y * row.size.y / 2.0, size, &line, &attributes);
        rows.push(row);
    }
    if let Some(last) = rows.last_mut() {
        last.size.y += GAP_AFTER_A_TEXT;
    }
    rows
}

/// Pages that are filled from the top.
struct PageFiller {
    full_pages: Vec<Svg>,
    page: Svg,
    /// How much of the text area's height is taken.
    used: f32,
}

impl PageFiller {
    fn make_room(&mut self, height: f32) {
        if self.used > 0.0 && self.used + height > TEXT_AREA.y {
            self.full_pages.push(std::mem::replace(&mut self.page, Svg::new(PAGE)));
            self.used = 0.0;
        }
    }

    fn add(&mut self, row: &Svg) {
        self.make_room(row.size.y);
        self.page.insert(row, Vec2::new(MARGIN, MARGIN + self.used), 1.0);
        self.used += row.size.y;
    }
}

/// Lays passages out on numbered pages, and keeps each on one page where it can.
pub(super) fn pages(passages: &[Passage]) -> Vec<Svg> {
    let mut filler = PageFiller { full_pages: Vec::new(), page: Svg::new(PAGE), used: 0.0 };
    for passage in passages {
        let rows: Vec<_> = passage.iter().flat_map(rows).collect();
        if rows.is_empty() {
            continue;
        }
        let height: f32 = rows.iter().map(|row| row.size.y).sum();
        // Keeping a passage together must not leave a title alone on its page.
        let is_page_nearly_empty = filler.used < TEXT_AREA.y / 4.0;
        let is_divided = height > TEXT_AREA.y || is_page_nearly_empty;
        filler.make_room(if is_divided { ROOM_TO_START } else { height });
        for row in &rows {
            filler.add(row);
        }
        filler.used += GAP_AFTER_A_PASSAGE;
    }
    let mut pages = filler.full_pages;
    pages.push(filler.page);
    number_pages(&mut pages);
    pages
}

fn number_pages(pages: &mut [Svg]) {
    let count = pages.len();
    if count == 1 {
        return;
    }
    let place = Vec2::new(PAGE.x / 2.0, PAGE.y - MARGIN / 2.0);
    for (number, page) in (1..).zip(pages) {
        page.text(place, PAGE_NUMBER_SIZE, &format!("{number} of {count}"), GREY);
    }
}
