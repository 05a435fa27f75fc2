//! Breaking text into lines by the widths of the glyphs that will show it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb;
use ttf_parser::Face;
use unicode_width::UnicodeWidthChar;

use crate::text::wrapped_by;

/// Regular, bold, and the figurines.
pub(crate) const FONTS: [&[u8]; 3] = [
    include_bytes!("../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../assets/fonts/Inter-SemiBold.otf"),
    include_bytes!("../../assets/fonts/DejaVuSans-figurines.ttf"),
];

/// The share of a line that is left free, since kerning may move glyphs apart.
const SLACK: f32 = 0.015;
/// The width in ems of a character that no font here has. A reader of the SVG may have one, such as an emoji's.
const UNKNOWN_WIDTH: f32 = 1.25;

/// Our fonts, and after them the system's, which have the letters of other scripts.
pub(crate) static FONT_DATABASE: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    for bytes in FONTS {
        fonts.load_font_data(bytes.into());
    }
    fonts.load_system_fonts();
    Arc::new(fonts)
});

#[derive(Clone, Copy)]
pub(crate) enum Weight {
    Regular,
    SemiBold,
}

impl Weight {
    /// Returns the value of `font-weight`.
    pub(crate) fn number(self) -> u32 {
        match self {
            Weight::Regular => 400,
            Weight::SemiBold => 600,
        }
    }

    fn font_file(self) -> &'static [u8] {
        let [regular, semi_bold, _] = FONTS;
        match self {
            Weight::Regular => regular,
            Weight::SemiBold => semi_bold,
        }
    }
}

/// Breaks a text into lines that fit `width` at this size of type. An empty line parts two paragraphs.
pub(crate) fn lines(text: &str, size: f32, weight: Weight, width: f32) -> Vec<String> {
    let advances = Advances::of(text, weight);
    wrapped_by(text, width * (1.0 - SLACK) / size, |c| advances.of_character(c))
}

/// The width in ems of each character of one text.
struct Advances {
    known: BTreeMap<char, f32>,
    missing: BTreeSet<char>,
}

impl Advances {
    /// The renderer takes a character that our font lacks from the first font that has it, and may
    /// set the rest of that line in the same font. So each character gets its greatest width in any of them.
    fn of(text: &str, weight: Weight) -> Advances {
        let missing = text.chars().map(as_drawn).chain([' ']).collect();
        let mut advances = Advances { known: BTreeMap::new(), missing };
        advances.measure_in(weight.font_file(), 0);
        if advances.missing.is_empty() {
            return advances;
        }
        for face in FONT_DATABASE.faces() {
            FONT_DATABASE.with_face_data(face.id, |file, index| advances.measure_in(file, index));
            if advances.missing.is_empty() {
                break;
            }
        }
        advances
    }

    /// Takes the widths of a font, if it has any character that is still missing.
    fn measure_in(&mut self, font_file: &[u8], index: u32) {
        let Ok(face) = Face::parse(font_file, index) else { return };
        let advance = |c: char| {
            let units = face.glyph_hor_advance(face.glyph_index(c)?)?;
            Some(f32::from(units) / f32::from(face.units_per_em()))
        };
        let found: Vec<_> = self.missing.iter().filter_map(|&c| Some((c, advance(c)?))).collect();
        if found.is_empty() {
            return;
        }
        for (&c, width) in &mut self.known {
            *width = width.max(advance(c).unwrap_or_default());
        }
        for (c, width) in found {
            self.missing.remove(&c);
            self.known.insert(c, width);
        }
    }

    fn of_character(&self, c: char) -> f32 {
        match self.known.get(&as_drawn(c)) {
            Some(&width) => width,
            None if c.width() == Some(0) => 0.0,
            None => UNKNOWN_WIDTH,
        }
    }
}

/// Control characters are drawn as spaces.
fn as_drawn(c: char) -> char {
    if c.is_control() { ' ' } else { c }
}
