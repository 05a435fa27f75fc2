//! Draws a plain text in centred lines, to stand in for a board that cannot be shown.

use glam::{Vec2, Vec3};

use super::frame::Frame;
use crate::diagram::{Sketch, SketchPart};
use crate::text::wrap_to_columns;

/// The most terminal columns in one line of the text.
const MAX_COLUMNS: usize = 40;

/// The font size. The sketch allows this much width for each column.
const FONT_SIZE: f32 = 1.0;

/// The distance from one line to the next.
const LINE_HEIGHT: f32 = 1.5;

/// The empty space above the text, and again below it.
const MARGIN: f32 = 2.0 * LINE_HEIGHT;

/// Draws the text. It is not animated.
pub(super) fn draw_notice(text: &str, frame: Frame) -> Sketch {
    let lines = wrap_to_columns(text, MAX_COLUMNS);
    let text_height = lines.len() as f32 * LINE_HEIGHT;
    let top = text_height / 2.0;

    let mut part = SketchPart::fixed();
    for (row, line) in lines.iter().enumerate() {
        let middle_of_row = top - (row as f32 + 0.5) * LINE_HEIGHT;
        part.add_text(Vec3::Y * middle_of_row, FONT_SIZE, line, frame.foreground());
    }

    let size = Vec2::new(MAX_COLUMNS as f32 * FONT_SIZE, text_height + 2.0 * MARGIN);
    Sketch { size, parts: vec![part] }
}
