//! Puts right-to-left text, such as an Arabic or Hebrew name, in order.
//!
//! egui shapes each such word correctly, but sets the words from left to right. After the egui pass, this
//! file runs the Unicode bidirectional algorithm on each affected row of text, and shifts the glyphs in its
//! mesh. With capitals for Hebrew words, the row `a ONE TWO b` becomes `a TWO ONE b`.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Shape;
use bevy_egui::egui::epaint::Vertex;
use bevy_egui::egui::epaint::text::{Glyph, Row};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};
use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};

/// A glyph is a rectangle in the mesh of its row.
const VERTICES_PER_GLYPH: usize = 4;

/// Adds the system that reorders text between the end of the egui pass and the drawing of its output.
pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        reorder_texts.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

/// Reorders every text in egui's output that has a right-to-left letter.
fn reorder_texts(mut output: Single<&mut EguiFullOutput>) {
    let EguiFullOutput(Some(output)) = &mut **output else {
        return;
    };
    for clipped in &mut output.shapes {
        let Shape::Text(text) = &mut clipped.shape else {
            continue;
        };
        if !text.galley.text().contains(is_right_to_left) {
            continue;
        }
        // `make_mut` works on a copy, so the layout that egui has cached for later frames stays as it was.
        let galley = Arc::make_mut(&mut text.galley);
        for placed_row in &mut galley.rows {
            reorder_row(Arc::make_mut(&mut placed_row.row), galley.pixels_per_point);
        }
    }
}

/// Glyphs that move together: a whole right-to-left word, or any other glyph by itself.
struct GlyphGroup<'row> {
    glyphs: &'row [&'row Glyph],
    /// Where egui has put the group's left edge, measured from the start of the row.
    original_left: f32,
    width: f32,
}

/// Moves the glyphs of a row to where a reader expects them. Only the row's mesh changes.
fn reorder_row(row: &mut Row, pixels_per_point: f32) {
    let glyphs: Vec<&Glyph> =
        row.glyphs.iter().filter(|glyph| glyph.advance_width > 0.0 || is_drawn(glyph)).collect();
    let groups = group_glyphs(&glyphs);

    let mut new_left = 0.0;
    for index in visual_order(&groups) {
        let group = &groups[index];
        // A shift by whole pixels keeps the glyphs sharp.
        let shift_in_pixels = ((new_left - group.original_left) * pixels_per_point).round();
        shift_group(group, shift_in_pixels / pixels_per_point, &mut row.visuals.mesh.vertices);
        new_left += group.width;
    }
}

/// Divides the glyphs of a row into the groups that move together.
fn group_glyphs<'row>(glyphs: &'row [&'row Glyph]) -> Vec<GlyphGroup<'row>> {
    let mut groups = Vec::new();
    let mut left = 0.0;
    for chunk in glyphs.chunk_by(|a, b| is_right_to_left(a.chr) && is_right_to_left(b.chr)) {
        let width: f32 = chunk.iter().map(|glyph| glyph.advance_width).sum();
        groups.push(GlyphGroup { glyphs: chunk, original_left: left, width });
        left += width;
    }
    groups
}

/// Returns the indices of the groups in the order in which they are to be seen, from left to right.
fn visual_order(groups: &[GlyphGroup]) -> Vec<usize> {
    // The first character of each group stands for the whole group.
    let text: String = groups.iter().map(|group| group.glyphs[0].chr).collect();

    // The algorithm gives each byte an embedding level, which is odd where the text runs from right to left.
    let level_of_byte = BidiInfo::new(&text, Some(Level::ltr())).levels;
    let level_of_group: Vec<Level> = text.char_indices().map(|(byte, _)| level_of_byte[byte]).collect();
    BidiInfo::reorder_visual(&level_of_group)
}

/// Moves the vertices of a group's glyphs to the right by `shift`.
fn shift_group(group: &GlyphGroup, shift: f32, vertices: &mut [Vertex]) {
    for glyph in group.glyphs.iter().filter(|glyph| is_drawn(glyph)) {
        let first_vertex = glyph.first_vertex as usize;
        for vertex in vertices.iter_mut().skip(first_vertex).take(VERTICES_PER_GLYPH) {
            vertex.pos.x += shift;
        }
    }
}

/// Returns whether a glyph has a picture, and so has vertices in the mesh. A space has none.
fn is_drawn(glyph: &Glyph) -> bool {
    !glyph.uv_rect.is_nothing()
}

/// Returns whether a letter is of a right-to-left script. Class `R` is Hebrew and the like, and `AL` is
/// Arabic.
fn is_right_to_left(letter: char) -> bool {
    !letter.is_ascii() && matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::epaint::text::{Fonts, TextOptions};
    use bevy_egui::egui::{Color32, FontDefinitions, FontId};

    use super::reorder_row;

    // The first three letters of the Hebrew alphabet.
    const ALEF: char = '\u{5d0}';
    const BET: char = '\u{5d1}';
    const GIMEL: char = '\u{5d2}';

    /// Lays out and reorders a text, and returns its letters as they are seen from left to right, without
    /// spaces.
    fn letters_as_seen(text: &str) -> String {
        let pixels_per_point = 1.0;
        let mut fonts = Fonts::new(TextOptions::default(), FontDefinitions::default());
        let mut scaled_fonts = fonts.with_pixels_per_point(pixels_per_point);
        let galley = scaled_fonts.layout_no_wrap(text.into(), FontId::default(), Color32::WHITE);
        let mut row = (*galley.rows[0].row).clone();

        reorder_row(&mut row, pixels_per_point);

        let vertices = &row.visuals.mesh.vertices;
        let mut glyphs: Vec<_> = row.glyphs.iter().filter(|glyph| glyph.chr != ' ').collect();
        glyphs.sort_by_key(|glyph| vertices[glyph.first_vertex as usize].pos.x as i32);
        glyphs.iter().map(|glyph| glyph.chr).collect()
    }

    /// Each word has one letter, so that shaping plays no part.
    #[test]
    fn the_first_word_of_a_hebrew_name_is_on_the_right() {
        let between_latin_words = format!("a {ALEF} {BET} {GIMEL} b");
        assert_eq!(letters_as_seen(&between_latin_words), format!("a{GIMEL}{BET}{ALEF}b"));

        // A number keeps the order of its digits, and a Latin word ends the right-to-left run.
        let with_number_and_latin_word = format!("{ALEF} 12 {BET} x {GIMEL}");
        assert_eq!(letters_as_seen(&with_number_and_latin_word), format!("{BET}12{ALEF}x{GIMEL}"));
    }
}
