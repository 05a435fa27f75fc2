//! A drawing in SVG, which every other format for print is made from.
//!
//! Pieces are written as paths, so only words need a font. `svg_shapes` adds shapes to a drawing.

use std::collections::BTreeMap;

use glam::Vec2;

use super::caption::{Caption, FONT_SIZE, LINE_HEIGHT, SIDE_MARGIN};
use crate::models::SYMBOL_CANVAS_SIZE;
use crate::models::{PieceModel, Rgb, SymbolColours};

/// The attributes of the outermost `<svg>` element, which everything in a drawing inherits.
pub(crate) const STYLE: &str = concat!(
    r#"font-family="Inter, Helvetica, Arial, sans-serif" text-anchor="middle" "#,
    r#"stroke-linecap="round" stroke-linejoin="round""#
);

/// The height of a sheet of A4, divided by its width.
const PAGE_HEIGHT_PER_WIDTH: f32 = std::f32::consts::SQRT_2;
/// However tall a drawing is, this many lines of its caption stay on its page.
const MIN_LINES_ON_FIRST_PAGE: usize = 12;
/// The free space above a caption that continues on a further page, in SVG units.
const TOP_MARGIN: f32 = 32.0;

/// A drawing that is being put together, as pieces of SVG text.
#[derive(Clone, Default)]
pub(crate) struct Svg {
    /// The size of the whole drawing, with the caption.
    pub size: Vec2,
    /// The definitions of the pieces' symbols, by id. An id names its content, so drawings can share them.
    pub symbols: BTreeMap<String, String>,
    /// The elements that lie under the body and are the same in many drawings: an empty board.
    pub background: String,
    /// The elements between the background and the caption. Everything that is drawn is appended here.
    pub body: String,
    caption: Caption,
}

impl Svg {
    /// Returns an empty drawing of this size.
    pub(crate) fn new(size: Vec2) -> Svg {
        Svg { size, ..Svg::default() }
    }

    /// Draws one line of text in regular type, centred on `centre`.
    pub(crate) fn draw_text(&mut self, centre: Vec2, font_size: f32, text: &str, colour: Rgb) {
        self.draw_styled_text(centre, font_size, text, &format!(r#"fill="{colour}""#));
    }

    /// Draws one line of text with further SVG attributes, such as `fill` and `font-weight`.
    ///
    /// The line is centred on `anchor`, or starts there if the attributes set `text-anchor="start"`.
    pub(crate) fn draw_styled_text(&mut self, anchor: Vec2, font_size: f32, text: &str, attributes: &str) {
        self.body += &text_element(anchor, font_size, text, attributes);
    }

    /// Draws a piece's symbol as a reference to its definition, which is added if it is not yet there.
    pub(super) fn draw_symbol(
        &mut self,
        centre: Vec2,
        size: f32,
        model: &PieceModel,
        colours: SymbolColours,
        opacity: f32,
    ) {
        let id = symbol_id(model, colours);
        let transform = transform_attribute(centre - size / 2.0, size / SYMBOL_CANVAS_SIZE);
        self.body += &format!("<use xlink:href=\"#{id}\" {transform} opacity=\"{opacity}\"/>\n");

        self.symbols.entry(id).or_insert_with_key(|id| {
            let paths = model.symbol_svg(colours);
            format!("<g id=\"{id}\">{paths}</g>\n")
        });
    }

    /// Draws another drawing into this one, scaled, with its top left corner at `top_left`.
    pub(crate) fn insert(&mut self, other: &Svg, top_left: Vec2, scale: f32) {
        self.symbols.extend(other.symbols.clone());
        let transform = transform_attribute(top_left, scale);
        self.body += &format!("<g {transform}>\n{}{}</g>\n", other.background, other.foreground());
    }

    /// Puts a caption below the drawing, in place of any that it has.
    ///
    /// If the caption is wider than the drawing, the drawing is widened and its contents are centred.
    pub(crate) fn with_caption(mut self, caption: Caption) -> Svg {
        if caption.width > self.size.x {
            let shift = (caption.width - self.size.x) / 2.0;
            self.background = shifted_right(&self.background, shift);
            self.body = shifted_right(&self.body, shift);
            self.size.x = caption.width;
        }
        self.size.y = self.height_above_caption() + caption.height();
        self.caption = caption;
        self
    }

    fn height_above_caption(&self) -> f32 {
        self.size.y - self.caption.height()
    }

    /// Returns the drawing as one page, or as several pages of equal size if its caption is long.
    pub(crate) fn pages(&self) -> Vec<Svg> {
        let min_height = self.height_above_caption() + MIN_LINES_ON_FIRST_PAGE as f32 * LINE_HEIGHT;
        let page_height = min_height.max(self.size.x * PAGE_HEIGHT_PER_WIDTH);
        let page_size = Vec2::new(self.size.x, page_height);

        let lines_on_first_page = ((page_height - self.height_above_caption()) / LINE_HEIGHT) as usize;
        let lines_on_later_pages = ((page_height - TOP_MARGIN) / LINE_HEIGHT) as usize;
        let caption_parts = self.caption.split(lines_on_first_page, lines_on_later_pages);
        if caption_parts.len() == 1 {
            return vec![self.clone()];
        }

        let mut pages = Vec::new();
        for caption_part in caption_parts {
            let is_first_page = pages.is_empty();
            let above_caption =
                if is_first_page { self.clone() } else { Svg::new(Vec2::new(self.size.x, TOP_MARGIN)) };

            let mut page = Svg::new(page_size);
            page.insert(&above_caption.with_caption(caption_part), Vec2::ZERO, 1.0);
            pages.push(page);
        }
        pages
    }

    /// Returns the elements that lie over the background: the body and the caption.
    pub(crate) fn foreground(&self) -> String {
        let mut anchor_x = self.size.x / 2.0;
        let mut attributes = format!(r#"fill="{}""#, Rgb::BLACK);
        if !self.caption.is_centred {
            anchor_x = SIDE_MARGIN;
            attributes += r#" text-anchor="start""#;
        }

        let mut elements = self.body.clone();
        for (index, line) in self.caption.lines.iter().enumerate() {
            let anchor_y = self.height_above_caption() + index as f32 * LINE_HEIGHT;
            elements += &text_element(Vec2::new(anchor_x, anchor_y), FONT_SIZE, line, &attributes);
        }
        elements
    }

    /// Returns the text of a whole SVG file, with the drawing on white.
    pub(crate) fn document(&self, title: &str) -> String {
        let width = self.size.x.ceil();
        let height = self.size.y.ceil();
        let title = escape_xml(title);
        let definitions: String = self.symbols.values().map(String::as_str).collect();
        let background = &self.background;
        let foreground = self.foreground();
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" {STYLE}>\n\
             <title>{title}</title>\n\
             <defs>\n{definitions}</defs>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n\
             {background}{foreground}</svg>\n"
        )
    }
}

/// Returns the id of a symbol's definition: the model's name and the fill colour, as in `king-fffcf5`.
fn symbol_id(model: &PieceModel, colours: SymbolColours) -> String {
    let fill = Rgb(colours.fill).to_string();
    let hex_digits = fill.trim_start_matches('#');
    match *model {
        PieceModel::Named(name) => format!("{name}-{hex_digits}"),
        PieceModel::Lettered(letter) => format!("letter-{}-{hex_digits}", u32::from(letter)),
    }
}

/// Returns the attribute that scales an element and moves its origin to `top_left`.
fn transform_attribute(top_left: Vec2, scale: f32) -> String {
    format!(r#"transform="translate({:.2} {:.2}) scale({scale:.4})""#, top_left.x, top_left.y)
}

/// Wraps elements in a group that moves them to the right.
fn shifted_right(elements: &str, shift: f32) -> String {
    format!("<g transform=\"translate({shift:.2} 0)\">\n{elements}</g>\n")
}

/// Returns a `<text>` element whose middle is at the height of `anchor`. An empty text needs no element.
fn text_element(anchor: Vec2, font_size: f32, text: &str, attributes: &str) -> String {
    /// SVG places a text by its baseline, which lies this many ems below the text's middle.
    const MIDDLE_TO_BASELINE: f32 = 0.35;

    if text.is_empty() {
        return String::new();
    }
    let x = anchor.x;
    let y = anchor.y + font_size * MIDDLE_TO_BASELINE;
    let text = escape_xml(text);
    format!("<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{font_size:.1}\" {attributes}>{text}</text>\n")
}

/// Makes a text safe to put into an element or a double-quoted attribute of XML or HTML.
///
/// XML has no way at all to write most control characters, U+FFFE or U+FFFF, so those become spaces.
pub(crate) fn escape_xml(text: &str) -> String {
    let mut safe_text = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => safe_text.push_str("&amp;"),
            '<' => safe_text.push_str("&lt;"),
            '>' => safe_text.push_str("&gt;"),
            '"' => safe_text.push_str("&quot;"),
            '\u{fffe}' | '\u{ffff}' => safe_text.push(' '),
            _ if character.is_control() => safe_text.push(' '),
            _ => safe_text.push(character),
        }
    }
    safe_text
}
