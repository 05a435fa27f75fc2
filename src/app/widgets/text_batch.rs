//! Painting hundreds of short labels at once, such as the coordinates of a board. Most of them repeat, so
//! each different label is laid out only once in a batch.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_egui::egui::{Color32, Galley, Painter, Pos2, Shape};

use super::fonts::{bold, regular};

/// Collects labels, and paints them all when it is finished.
pub(crate) struct TextBatch<'text> {
    painter: Painter,
    /// The labels that have been laid out so far. A galley is egui's term for a laid-out text.
    galleys: BTreeMap<LabelKey<'text>, Arc<Galley>>,
    /// The labels that are waiting to be painted, each at its place.
    shapes: Vec<Shape>,
}

/// Everything that decides a label's layout. Its colour and its place do not.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LabelKey<'text> {
    font_size: u8,
    is_bold: bool,
    text: &'text str,
}

impl<'text> TextBatch<'text> {
    /// Starts an empty batch that will be painted with `painter`.
    pub(crate) fn new(painter: &Painter) -> TextBatch<'text> {
        TextBatch { painter: painter.clone(), galleys: BTreeMap::new(), shapes: Vec::new() }
    }

    /// Adds a label that is centred on `centre`. Its font size is rounded to a whole number.
    pub(crate) fn add_label(
        &mut self,
        centre: Pos2,
        text: &'text str,
        size: f32,
        is_bold: bool,
        colour: Color32,
    ) {
        let font_size = size.round();
        let key = LabelKey { font_size: font_size as u8, is_bold, text };
        let galley = self.galleys.entry(key).or_insert_with(|| {
            let font = if is_bold { bold(font_size) } else { regular(font_size) };
            // The placeholder lets each use of the galley bring its own colour.
            self.painter.layout_no_wrap(text.into(), font, Color32::PLACEHOLDER)
        });

        let top_left = centre - galley.size() / 2.0;
        self.shapes.push(Shape::galley(top_left, galley.clone(), colour));
    }

    /// Paints all labels of the batch.
    pub(crate) fn finish(self) {
        self.painter.extend(self.shapes);
    }
}
