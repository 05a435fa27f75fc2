//! The text below a drawing. All lengths are in SVG units.

use super::typeset::{Weight, wrap_lines};

/// The font size of a caption.
pub(super) const FONT_SIZE: f32 = 17.0;
/// The distance from one line of a caption to the next.
pub(super) const LINE_HEIGHT: f32 = 24.0;
/// The paper that stays free at each side of the text.
pub(super) const SIDE_MARGIN: f32 = 16.0;
/// A caption of more lines than this counts as prose, and is aligned at the left instead of centred.
const MAX_CENTRED_LINES: usize = 6;
/// Prose widens a narrow drawing to this width, so that its lines are not too short to read well.
const MIN_PROSE_WIDTH: f32 = 640.0;

/// Paragraphs that have been broken into lines.
#[derive(Clone, Default)]
pub(crate) struct Caption {
    pub lines: Vec<String>,
    /// The width that a drawing needs in order to hold the caption, with the margins.
    pub width: f32,
    /// Whether the lines are centred. Otherwise they start at the left margin.
    pub is_centred: bool,
}

impl Caption {
    /// Lays texts out below a drawing of this width. Each text starts on a new line.
    pub(crate) fn new(texts: &[String], drawing_width: f32) -> Caption {
        let centred_lines = wrap_texts(texts, drawing_width);
        if centred_lines.len() <= MAX_CENTRED_LINES {
            return Caption { lines: centred_lines, width: drawing_width, is_centred: true };
        }

        let width = drawing_width.max(MIN_PROSE_WIDTH);
        Caption { lines: wrap_texts(texts, width), width, is_centred: false }
    }

    /// Returns the height of all the lines together.
    pub(crate) fn height(&self) -> f32 {
        self.lines.len() as f32 * LINE_HEIGHT
    }

    /// Splits the caption into one or more parts, for pages or for the frames of an animation.
    ///
    /// The first part has at most `lines_in_first` lines, and each of the others at most `lines_in_later`.
    pub(crate) fn split(&self, lines_in_first: usize, lines_in_later: usize) -> Vec<Caption> {
        let (first_lines, later_lines) = self.lines.split_at(lines_in_first.min(self.lines.len()));

        let mut captions = vec![self.with_lines(first_lines)];
        for chunk in later_lines.chunks(lines_in_later.max(1)) {
            captions.push(self.with_lines(chunk));
        }
        captions
    }

    /// Returns a caption that has this one's width and alignment, but other lines.
    fn with_lines(&self, new_lines: &[String]) -> Caption {
        Caption { lines: new_lines.to_vec(), width: self.width, is_centred: self.is_centred }
    }
}

/// Breaks texts into lines that fit between the margins of a drawing of this width.
fn wrap_texts(texts: &[String], drawing_width: f32) -> Vec<String> {
    let line_width = drawing_width - 2.0 * SIDE_MARGIN;
    texts.iter().flat_map(|text| wrap_lines(text, FONT_SIZE, Weight::Regular, line_width)).collect()
}
