//! Hundreds of short labels at once. Each different one is laid out only once a frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_egui::egui::{Color32, Galley, Painter, Pos2, Shape};

use super::theme::{bold, regular};

pub(crate) struct TextBatch<'t> {
    painter: Painter,
    /// By size, boldness and text.
    galleys: BTreeMap<(u8, bool, &'t str), Arc<Galley>>,
    shapes: Vec<Shape>,
}

impl<'t> TextBatch<'t> {
    pub(crate) fn new(painter: &Painter) -> TextBatch<'t> {
        TextBatch { painter: painter.clone(), galleys: BTreeMap::new(), shapes: Vec::new() }
    }

    pub(crate) fn write(&mut self, centre: Pos2, text: &'t str, size: f32, is_bold: bool, ink: Color32) {
        let size = size.round();
        let galley = self.galleys.entry((size as u8, is_bold, text)).or_insert_with(|| {
            let font = if is_bold { bold(size) } else { regular(size) };
            self.painter.layout_no_wrap(text.into(), font, Color32::PLACEHOLDER)
        });
        self.shapes.push(Shape::galley(centre - galley.size() / 2.0, galley.clone(), ink));
    }

    pub(crate) fn finish(self) {
        self.painter.extend(self.shapes);
    }
}
