//! Writing SVG, which every other format for print is made from. Pieces are paths, so only words need a font.

use std::collections::BTreeMap;

use glam::Vec2;

use super::caption::{Caption, LINE_HEIGHT, SIDE_MARGIN, TYPE_SIZE};
use super::sketch::Element;
use crate::models::piece::{catalogue, symbol};
use crate::models::{PieceModel, Rgb, SymbolColours};
use crate::rules::Player;

/// What every drawing inherits.
pub(crate) const STYLE: &str = r#"font-family="Inter, Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round""#;

/// The height of a sheet of A4, divided by its width.
const PAGE_SHAPE: f32 = std::f32::consts::SQRT_2;
/// However tall a drawing is, this many lines of its caption stay on its page.
const LINES_ON_THE_FIRST_PAGE: usize = 12;
const TOP_MARGIN: f32 = 32.0;

#[derive(Clone, Default)]
pub(crate) struct Svg {
    /// The size of the whole, with the caption.
    pub size: Vec2,
    /// The pieces' symbols, by id. An id names its content, so that drawings can share them.
    pub symbols: BTreeMap<String, String>,
    /// What lies under the body, and is the same in many drawings: an empty board.
    pub ground: String,
    pub body: String,
    caption: Caption,
}

impl Svg {
    pub(crate) fn new(size: Vec2) -> Svg {
        Svg { size, ..Svg::default() }
    }

    /// Writes a line with its middle at `at`.
    pub(crate) fn text(&mut self, at: Vec2, size: f32, text: &str, colour: Rgb) {
        self.styled_text(at, size, text, &format!("fill=\"{colour}\""));
    }

    pub(crate) fn styled_text(&mut self, at: Vec2, size: f32, text: &str, attributes: &str) {
        self.body += &text_element(at, size, text, attributes);
    }

    /// Makes the drawing taller by a caption, in place of any that it has, and wider if that needs it.
    pub(crate) fn with_caption(mut self, caption: Caption) -> Svg {
        if caption.width > self.size.x {
            let shift = (caption.width - self.size.x) / 2.0;
            for shapes in [&mut self.ground, &mut self.body] {
                *shapes = format!("<g transform=\"translate({shift:.2} 0)\">\n{shapes}</g>\n");
            }
            self.size.x = caption.width;
        }
        self.size.y = self.height_above_caption() + caption.height();
        self.caption = caption;
        self
    }

    fn height_above_caption(&self) -> f32 {
        self.size.y - self.caption.height()
    }

    /// Returns the drawing as one page, or as several of one size if its caption is long.
    pub(crate) fn pages(&self) -> Vec<Svg> {
        let least_height = self.height_above_caption() + LINES_ON_THE_FIRST_PAGE as f32 * LINE_HEIGHT;
        let page_height = least_height.max(self.size.x * PAGE_SHAPE);
        let lines_below = |top: f32| ((page_height - top) / LINE_HEIGHT) as usize;
        let parts = self.caption.parts(lines_below(self.height_above_caption()), lines_below(TOP_MARGIN));
        if parts.len() == 1 {
            return vec![self.clone()];
        }
        let mut pages = Vec::new();
        for part in parts {
            let top =
                if pages.is_empty() { self.clone() } else { Svg::new(Vec2::new(self.size.x, TOP_MARGIN)) };
            let mut page = Svg::new(Vec2::new(self.size.x, page_height));
            page.insert(&top.with_caption(part), Vec2::ZERO, 1.0);
            pages.push(page);
        }
        pages
    }

    /// Returns all that lies on the ground: the body and the caption.
    pub(crate) fn foreground(&self) -> String {
        let mut x = self.size.x / 2.0;
        let mut attributes = format!("fill=\"{}\"", Rgb::BLACK);
        if !self.caption.is_centred {
            x = SIDE_MARGIN;
            attributes += " text-anchor=\"start\"";
        }
        let mut elements = self.body.clone();
        for (index, line) in self.caption.lines.iter().enumerate() {
            let y = self.height_above_caption() + index as f32 * LINE_HEIGHT;
            elements += &text_element(Vec2::new(x, y), TYPE_SIZE, line, &attributes);
        }
        elements
    }

    pub(crate) fn symbol(
        &mut self,
        centre: Vec2,
        size: f32,
        figure: &PieceModel,
        inks: SymbolColours,
        opacity: f32,
    ) {
        let colour = &Rgb(inks.fill).to_string()[1..];
        let id = match figure {
            PieceModel::Named(name) => format!("{name}-{colour}"),
            PieceModel::Lettered(letter) => format!("letter-{}-{colour}", u32::from(*letter)),
        };
        let (Vec2 { x, y }, scale) = (centre - size / 2.0, size / symbol::CANVAS);
        self.body += &format!(
            "<use xlink:href=\"#{id}\" transform=\"translate({x:.2} {y:.2}) scale({scale:.4})\" opacity=\"{opacity}\"/>\n"
        );
        self.symbols.entry(id).or_insert_with_key(|id| {
            format!("<g id=\"{id}\">{}</g>\n", symbol::svg(&catalogue::design(figure).symbol, inks))
        });
    }

    pub(crate) fn element(&mut self, element: &Element<Vec2>) {
        self.body += &match *element {
            Element::Face { ref corners, colour, opacity } => {
                format!(
                    "<polygon points=\"{}\" fill=\"{colour}\" fill-opacity=\"{opacity:.2}\"/>\n",
                    points(corners.iter().copied())
                )
            }
            Element::Line { ends, width, colour, opacity, .. } => format!(
                "<polyline points=\"{}\" stroke=\"{colour}\" stroke-width=\"{width:.2}\" stroke-opacity=\"{opacity:.2}\"/>\n",
                points(ends)
            ),
            Element::Ball { at: Vec2 { x, y }, radius, colour } => format!(
                "<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius:.2}\" fill=\"{colour}\" stroke=\"{}\"/>\n",
                colour.mix(Rgb::BLACK, 0.5)
            ),
            Element::Text { at, size, ref text, colour } => {
                return self.styled_text(at, size, text, &format!("fill=\"{colour}\" font-weight=\"600\""));
            }
            Element::Symbol { at, size, ref figure } => {
                return self.symbol(at, size, figure, SymbolColours::usual(Player::White), 1.0);
            }
        };
    }

    pub(crate) fn insert(&mut self, other: &Svg, corner: Vec2, scale: f32) {
        let Vec2 { x, y } = corner;
        self.symbols.extend(other.symbols.clone());
        self.body += &format!(
            "<g transform=\"translate({x:.2} {y:.2}) scale({scale:.4})\">\n{}{}</g>\n",
            other.ground,
            other.foreground()
        );
    }

    /// A whole file, on white.
    pub(crate) fn document(&self, title: &str) -> String {
        let (Vec2 { x: width, y: height }, title) = (self.size.ceil(), escaped(title));
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" \
             xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" {STYLE}>\n\
             <title>{title}</title>\n<defs>\n{}</defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n{}{}</svg>\n",
            self.symbols.values().map(String::as_str).collect::<String>(),
            self.ground,
            self.foreground()
        )
    }
}

pub(super) fn points(corners: impl IntoIterator<Item = Vec2>) -> String {
    corners.into_iter().map(|at| format!("{:.2},{:.2}", at.x, at.y)).collect::<Vec<_>>().join(" ")
}

/// Returns a line of text whose middle is at the height of `at`. An empty line needs no element.
fn text_element(at: Vec2, size: f32, text: &str, attributes: &str) -> String {
    const MIDDLE_TO_BASELINE: f32 = 0.35;
    if text.is_empty() {
        return String::new();
    }
    let x = at.x;
    let y = at.y + size * MIDDLE_TO_BASELINE;
    format!("<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{size:.1}\" {attributes}>{}</text>\n", escaped(text))
}

/// XML has no way at all to write most control characters, so they become spaces.
pub(crate) fn escaped(text: &str) -> String {
    let letter = |letter: char| match letter {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '"' => "&quot;".into(),
        _ if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') => " ".into(),
        _ => letter.to_string(),
    };
    text.chars().map(letter).collect()
}
