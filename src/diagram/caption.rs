//! The text below a drawing.

use super::typeset::{Weight, lines};

pub(super) const TYPE_SIZE: f32 = 17.0;
pub(super) const LINE_HEIGHT: f32 = 24.0;
/// The paper that stays free at each side of the text.
pub(super) const SIDE_MARGIN: f32 = 16.0;
/// A caption of more lines is prose: it starts at the left, and widens a narrow drawing.
const MOST_CENTRED_LINES: usize = 6;
const LEAST_WIDTH_OF_PROSE: f32 = 640.0;

/// Paragraphs that have been broken into lines.
#[derive(Clone, Default)]
pub(crate) struct Caption {
    pub lines: Vec<String>,
    /// The width that a drawing needs to hold it, with the margins.
    pub width: f32,
    pub is_centred: bool,
}

impl Caption {
    /// Lays texts out below a drawing of this width.
    pub(crate) fn new(texts: &[String], drawing_width: f32) -> Caption {
        let lines_within = |width: f32| -> Vec<String> {
            let room = width - 2.0 * SIDE_MARGIN;
            texts.iter().flat_map(|text| lines(text, TYPE_SIZE, Weight::Regular, room)).collect()
        };
        let lines = lines_within(drawing_width);
        if lines.len() <= MOST_CENTRED_LINES {
            return Caption { lines, width: drawing_width, is_centred: true };
        }
        let width = drawing_width.max(LEAST_WIDTH_OF_PROSE);
        Caption { lines: lines_within(width), width, is_centred: false }
    }

    pub(crate) fn height(&self) -> f32 {
        self.lines.len() as f32 * LINE_HEIGHT
    }

    /// Divides it into one or more parts. The first has at most `first` lines, and the others `later`.
    pub(crate) fn parts(&self, first: usize, later: usize) -> Vec<Caption> {
        let part = |lines: &[String]| Caption {
            lines: lines.into(),
            width: self.width,
            is_centred: self.is_centred,
        };
        let (head, rest) = self.lines.split_at(first.min(self.lines.len()));
        std::iter::once(head).chain(rest.chunks(later.max(1))).map(part).collect()
    }
}
