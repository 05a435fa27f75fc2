//! Finds the texts of one frame that are hard to read, by inspecting the shapes that egui has painted.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::epaint::TextShape;
use bevy_egui::egui::{self, LayerId, Shape};

use crate::app::tests::harness::shapes_in_layer;

/// How much of each edge of a text is ignored, in points, so that texts which only touch are no fault.
const EDGE_TOLERANCE: f32 = 1.0;

/// A request to inspect the texts of the next frame, and its result.
#[derive(Resource, Default)]
pub(super) struct TextInspection {
    /// Whether the next frame is to be inspected. [`inspect_texts`] clears it again.
    pub is_requested: bool,
    /// A sentence for each fault that was found, such as `"under" lies on "over"`.
    pub faults: Vec<String>,
}

/// Finds the faults of this frame's texts, if that has been requested. It must run after the panels.
pub(super) fn inspect_texts(mut contexts: EguiContexts, mut inspection: ResMut<TextInspection>) -> Result {
    if !inspection.is_requested {
        return Ok(());
    }
    inspection.is_requested = false;

    let ctx = contexts.ctx_mut()?;
    let mut layers: HashSet<LayerId> = ctx.memory(|memory| memory.layer_ids().collect());
    layers.insert(LayerId::background());

    // Each layer is inspected by itself, since a dialog or a menu may rightly cover the texts below it.
    for layer in layers {
        let texts = texts_in_layer(ctx, layer);
        inspection.faults.extend(find_faults(ctx, &texts));
    }
    Ok(())
}

/// Describes each fault among the texts of one layer, which are in the order in which they were painted.
fn find_faults(ctx: &egui::Context, texts: &[PaintedText]) -> Vec<String> {
    let mut faults = Vec::new();

    for (index, text) in texts.iter().enumerate() {
        let words = text.words();

        if let Some(letter) = text.first_letter_without_glyph(ctx) {
            faults.push(format!("no glyph for {letter:?} in {words:?}"));
        }
        if text.is_cut_at_the_side() {
            faults.push(format!("{words:?} is cut at the side"));
        }
        if text.is_elided() {
            faults.push(format!("{words:?} is cut short"));
        }

        let painted_earlier = &texts[..index];
        if let Some(covered) = painted_earlier.iter().find(|earlier| text.overlaps(earlier)) {
            faults.push(format!("{words:?} lies on {:?}", covered.words()));
        }
    }
    faults
}

/// Returns the texts that have been painted on a layer, in order. Blank ones are left out.
fn texts_in_layer(ctx: &egui::Context, layer: LayerId) -> Vec<PaintedText> {
    let mut texts = Vec::new();
    for painted in shapes_in_layer(ctx, layer) {
        let clip = painted.clip_rect.intersect(ctx.content_rect());
        collect_texts(painted.shape, clip, &mut texts);
    }
    texts
}

/// Adds the texts in `shape`, which may be a group of shapes, to `texts`.
fn collect_texts(shape: Shape, clip: egui::Rect, texts: &mut Vec<PaintedText>) {
    match shape {
        Shape::Text(text) if !text.galley.text().trim().is_empty() => {
            let bounds = text.visual_bounding_rect().shrink(EDGE_TOLERANCE);
            texts.push(PaintedText { shape: text, bounds, clip });
        }
        Shape::Vec(group) => {
            for member in group {
                collect_texts(member, clip, texts);
            }
        }
        _ => {}
    }
}

/// One text that egui has painted.
struct PaintedText {
    /// The text's place, and its *galley*, which is egui's word for a text that has been laid out.
    shape: TextShape,
    /// The rectangle round the glyphs, whether or not they are all visible.
    bounds: egui::Rect,
    /// The part of the window outside which the text is not drawn.
    clip: egui::Rect,
}

impl PaintedText {
    fn words(&self) -> &str {
        self.shape.galley.text()
    }

    /// Returns the first letter that the text's font cannot draw, or `None` if it has them all.
    fn first_letter_without_glyph(&self, ctx: &egui::Context) -> Option<char> {
        let font = &self.shape.galley.job.sections[0].format.font_id;
        let has_glyph = |letter: char| ctx.fonts_mut(|fonts| fonts.has_glyph(font, letter));

        self.words().chars().find(|&letter| letter != '\n' && !has_glyph(letter))
    }

    /// Returns whether the text runs out of its space to the left or right. The top and bottom do not count,
    /// because a list that scrolls is rightly cut there.
    fn is_cut_at_the_side(&self) -> bool {
        let is_scrolled_into_view = self.clip.y_range().intersects(self.bounds.y_range());
        let sticks_out = self.bounds.left() < self.clip.left() || self.bounds.right() > self.clip.right();
        is_scrolled_into_view && sticks_out
    }

    /// Returns whether egui has dropped the end of the text to make it fit.
    fn is_elided(&self) -> bool {
        self.shape.galley.elided
    }

    /// Returns whether the visible parts of two texts share some area.
    fn overlaps(&self, other: &PaintedText) -> bool {
        self.visible_part().intersect(other.visible_part()).is_positive()
    }

    fn visible_part(&self) -> egui::Rect {
        self.bounds.intersect(self.clip)
    }
}
