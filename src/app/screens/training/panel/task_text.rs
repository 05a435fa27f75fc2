//! The text that sets a task, which looks the same in every tab.

use bevy_egui::egui::{RichText, Ui};

use crate::app::widgets::ThemeColours;

/// The font size of the text, in points.
const FONT_SIZE: f32 = 16.0;

/// Shows what the learner is to do, larger than the remarks that follow it.
pub(super) fn show_task_text(ui: &mut Ui, text: &str) {
    let colour = ThemeColours::of(ui.ctx()).strong;
    ui.label(RichText::new(text).size(FONT_SIZE).color(colour));
}
