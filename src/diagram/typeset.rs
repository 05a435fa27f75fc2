//! The fonts, and the measuring of text by the widths of the glyphs that will show it.
//!
//! SVG does not wrap text, so lines have to be broken before they are written. Widths are first found in ems,
//! that is, as multiples of the font size.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb;
use ttf_parser::Face;
use unicode_width::UnicodeWidthChar;

use crate::text::wrap_to_width;

/// The font files that are built into the program: regular, semi-bold, and the chess figurines.
pub(crate) const FONTS: [&[u8]; 3] = [
    include_bytes!("../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../assets/fonts/Inter-SemiBold.otf"),
    include_bytes!("../../assets/fonts/DejaVuSans-figurines.ttf"),
];

/// The built-in fonts, followed by the system's, which have the letters of other scripts.
pub(crate) static FONT_DATABASE: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut database = fontdb::Database::new();
    for font_file in FONTS {
        database.load_font_data(font_file.into());
    }
    database.load_system_fonts();
    Arc::new(database)
});

/// The share of a line that is left free, since kerning may move glyphs apart.
const KERNING_SLACK: f32 = 0.015;
/// The width in ems of a character that no font on this computer has, such as an emoji. Whoever opens the SVG
/// may have a font for it.
const UNKNOWN_WIDTH: f32 = 1.25;

/// How bold a text is.
#[derive(Clone, Copy)]
pub(crate) enum Weight {
    Regular,
    SemiBold,
}

impl Weight {
    /// Returns the value of the SVG attribute `font-weight`.
    pub(crate) fn svg_value(self) -> u32 {
        match self {
            Weight::Regular => 400,
            Weight::SemiBold => 600,
        }
    }

    /// Returns the built-in font of this weight.
    fn font_file(self) -> &'static [u8] {
        let [regular, semi_bold, _figurines] = FONTS;
        match self {
            Weight::Regular => regular,
            Weight::SemiBold => semi_bold,
        }
    }
}

/// Breaks a text into lines that fit `line_width` at this font size. An empty line separates two paragraphs.
pub(crate) fn wrap_lines(text: &str, font_size: f32, weight: Weight, line_width: f32) -> Vec<String> {
    let widths = CharacterWidths::measure(text, weight);
    let line_width_in_ems = line_width * (1.0 - KERNING_SLACK) / font_size;
    wrap_to_width(text, line_width_in_ems, |character| widths.width_of(character))
}

/// Returns the width of one line of text at this font size, without kerning.
pub(super) fn text_width(text: &str, font_size: f32, weight: Weight) -> f32 {
    let widths = CharacterWidths::measure(text, weight);
    let width_in_ems: f32 = text.chars().map(|character| widths.width_of(character)).sum();
    width_in_ems * font_size
}

/// The width in ems of each character of one text.
struct CharacterWidths {
    known: BTreeMap<char, f32>,
    /// The characters that none of the fonts tried so far has.
    missing: BTreeSet<char>,
}

impl CharacterWidths {
    /// Measures the characters of a text in the built-in font, and in other fonts if that lacks some.
    ///
    /// The renderer takes a missing character from the first font that has it, and may set the rest
    /// of that line in the same font. So each character gets its greatest width in any of the fonts
    /// that are needed.
    fn measure(text: &str, weight: Weight) -> CharacterWidths {
        /// A built-in font file holds only one face.
        const ONLY_FACE: u32 = 0;

        let mut missing: BTreeSet<char> = text.chars().map(drawn_character).collect();
        // Wrapping joins words with spaces, even if the text has none.
        missing.insert(' ');

        let mut widths = CharacterWidths { known: BTreeMap::new(), missing };
        widths.measure_in_font(weight.font_file(), ONLY_FACE);
        // Loading the system's fonts is slow, and most texts do not need them.
        if widths.missing.is_empty() {
            return widths;
        }

        for face in FONT_DATABASE.faces() {
            FONT_DATABASE
                .with_face_data(face.id, |font_file, index| widths.measure_in_font(font_file, index));
            if widths.missing.is_empty() {
                break;
            }
        }
        widths
    }

    /// Takes in the widths of one face of a font file, if it has any character that is still missing.
    fn measure_in_font(&mut self, font_file: &[u8], face_index: u32) {
        let Ok(face) = Face::parse(font_file, face_index) else {
            return;
        };

        let mut newly_found = BTreeMap::new();
        for &character in &self.missing {
            if let Some(width) = glyph_width(&face, character) {
                newly_found.insert(character, width);
            }
        }
        if newly_found.is_empty() {
            return;
        }

        // This font will be used, so the characters that are already known may be set in it too.
        for (&character, width) in &mut self.known {
            let width_in_this_font = glyph_width(&face, character).unwrap_or_default();
            *width = width.max(width_in_this_font);
        }
        for (character, width) in newly_found {
            self.missing.remove(&character);
            self.known.insert(character, width);
        }
    }

    /// Returns the width of a character in ems, or a guess if no font has it.
    fn width_of(&self, character: char) -> f32 {
        if let Some(&width) = self.known.get(&drawn_character(character)) {
            return width;
        }
        // Unicode says which characters take no space, such as combining accents.
        let is_zero_width = character.width() == Some(0);
        if is_zero_width { 0.0 } else { UNKNOWN_WIDTH }
    }
}

/// Returns the width in ems of a character's glyph, or `None` if the face has no such glyph.
fn glyph_width(face: &Face, character: char) -> Option<f32> {
    let glyph = face.glyph_index(character)?;
    let width_in_font_units = face.glyph_hor_advance(glyph)?;
    Some(f32::from(width_in_font_units) / f32::from(face.units_per_em()))
}

/// Returns the character that is drawn for this one: a space for a control character, or else itself.
fn drawn_character(character: char) -> char {
    if character.is_control() { ' ' } else { character }
}
