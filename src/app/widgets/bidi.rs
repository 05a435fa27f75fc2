//! egui shapes each Arabic or Hebrew word, but sets the words from left to right. This puts them in order.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Shape;
use bevy_egui::egui::epaint::text::Row;
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};
use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        reorder.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

fn is_right_to_left(letter: char) -> bool {
    !letter.is_ascii() && matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

fn reorder(mut output: Single<&mut EguiFullOutput>) {
    for clipped in output.0.iter_mut().flat_map(|output| &mut output.shapes) {
        if let Shape::Text(text) = &mut clipped.shape
            && text.galley.text().contains(is_right_to_left)
        {
            let galley = Arc::make_mut(&mut text.galley);
            for placed in &mut galley.rows {
                reorder_row(Arc::make_mut(&mut placed.row), galley.pixels_per_point);
            }
        }
    }
}

/// Only the mesh changes. A word moves as a whole, and any other glyph by itself.
fn reorder_row(row: &mut Row, pixels_per_point: f32) {
    let shown: Vec<_> =
        row.glyphs.iter().filter(|glyph| glyph.advance_width > 0.0 || !glyph.uv_rect.is_nothing()).collect();
    let units: Vec<_> = shown.chunk_by(|a, b| is_right_to_left(a.chr) && is_right_to_left(b.chr)).collect();
    let text: String = units.iter().map(|unit| unit[0].chr).collect();
    let by_byte = BidiInfo::new(&text, Some(Level::ltr())).levels;
    let levels: Vec<_> = text.char_indices().map(|(at, _)| by_byte[at]).collect();
    let width = |unit: usize| units[unit].iter().map(|glyph| glyph.advance_width).sum::<f32>();
    let starts: Vec<_> =
        (0..units.len()).scan(0.0, |x, unit| Some(std::mem::replace(x, *x + width(unit)))).collect();
    let mut x = 0.0;
    for unit in BidiInfo::reorder_visual(&levels) {
        let shift = ((x - starts[unit]) * pixels_per_point).round() / pixels_per_point;
        for glyph in units[unit].iter().filter(|glyph| !glyph.uv_rect.is_nothing()) {
            let corners = row.visuals.mesh.vertices.iter_mut().skip(glyph.first_vertex as usize).take(4);
            corners.for_each(|corner| corner.pos.x += shift);
        }
        x += width(unit);
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::epaint::text::{Fonts, TextOptions};
    use bevy_egui::egui::{Color32, FontDefinitions, FontId};

    /// The letters as they are seen from left to right. Each word has one, so that shaping plays no part.
    fn seen(text: &str) -> String {
        let mut fonts = Fonts::new(TextOptions::default(), FontDefinitions::default());
        let galley =
            fonts.with_pixels_per_point(1.0).layout_no_wrap(text.into(), FontId::default(), Color32::WHITE);
        let mut row = (*galley.rows[0].row).clone();
        super::reorder_row(&mut row, 1.0);
        let mut glyphs: Vec<_> = row.glyphs.iter().filter(|glyph| glyph.chr != ' ').collect();
        glyphs.sort_by_key(|glyph| row.visuals.mesh.vertices[glyph.first_vertex as usize].pos.x as i32);
        glyphs.iter().map(|glyph| glyph.chr).collect()
    }

    #[test]
    fn the_first_word_of_a_hebrew_name_is_on_the_right() {
        assert_eq!(seen("a \u{5d0} \u{5d1} \u{5d2} b"), "a\u{5d2}\u{5d1}\u{5d0}b");
        assert_eq!(seen("\u{5d0} 12 \u{5d1} x \u{5d2}"), "\u{5d1}12\u{5d0}x\u{5d2}");
    }
}
