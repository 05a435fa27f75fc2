//! One frame of an illustration's animation: its timing, its colours, and the layout of a model with text.

use glam::{Vec2, Vec3};

use crate::diagram::{Sketch, SketchPart};
use crate::models::Rgb;

/// The font size of the text beside a model, as a share of the model's radius.
const FONT_SIZE_PER_RADIUS: f32 = 0.115;

/// How much larger the first line of the text is than the others.
const TITLE_SCALE: f32 = 1.25;

/// The distance from one line of the text to the next, as a multiple of the font size.
const LINE_SPACING: f32 = 1.8;

/// The share of the foreground colour that is mixed into coloured text, to make it legible on the background.
const TEXT_CONTRAST: f32 = 0.3;

/// How far the model stands to the left of the sketch's middle, as a share of its radius.
const MODEL_OFFSET_PER_RADIUS: f32 = 0.8;

/// The width and the height of a model together with its text, as multiples of the model's radius.
const SKETCH_SIZE_PER_RADIUS: Vec2 = Vec2::new(3.8, 2.15);

/// The moment at which an illustration is drawn, and the background on which it is drawn.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub background: Rgb,
    /// How much of the animation is done, from 0 to 1.
    pub progress: f32,
}

/// One line of the text beside a model.
pub(super) struct TextLine {
    pub text: String,
    /// The colour of that part of the model about which the line speaks.
    pub colour: Rgb,
}

impl Frame {
    /// Divides the animation into `phase_count` equal phases, and returns how much of one of them is done,
    /// from 0 to 1. The phases are counted from 0.
    ///
    /// The result is eased by the smoothstep function, so that a movement starts and ends gently.
    pub(super) fn phase_progress(self, phase: usize, phase_count: usize) -> f32 {
        let share = (self.progress * phase_count as f32 - phase as f32).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    }

    /// Returns the colour of plain text and lines: near-black or near-white, to suit the background.
    pub(super) fn foreground(self) -> Rgb {
        self.background.contrasting()
    }

    /// Returns a line of text in the foreground colour.
    pub(super) fn plain_line(self, text: impl Into<String>) -> TextLine {
        TextLine { text: text.into(), colour: self.foreground() }
    }

    /// Returns a sketch with a model at the left and lines of text at the right.
    ///
    /// The model fits into a sphere of this `radius`. There must be at least one line, which is the title.
    pub(super) fn model_beside_text(
        self,
        mut model: SketchPart,
        radius: f32,
        lines: Vec<TextLine>,
    ) -> Sketch {
        model.position = Vec2::NEG_X * MODEL_OFFSET_PER_RADIUS * radius;

        // The block of text is centred on the height of the model.
        let font_size = FONT_SIZE_PER_RADIUS * radius;
        let title_height = (lines.len() - 1) as f32 * (LINE_SPACING / 2.0) * font_size;

        let mut text_part = SketchPart::fixed();
        for (row, line) in lines.into_iter().enumerate() {
            let centre = Vec3::new(radius, title_height - row as f32 * LINE_SPACING * font_size, 0.0);
            let size = if row == 0 { TITLE_SCALE * font_size } else { font_size };
            let colour = line.colour.mix(self.foreground(), TEXT_CONTRAST);
            text_part.add_text(centre, size, line.text, colour);
        }
        Sketch { size: SKETCH_SIZE_PER_RADIUS * radius, parts: vec![model, text_part] }
    }
}
