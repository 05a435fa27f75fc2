//! The label at the start of each row of the form that sets up a game.

use bevy_egui::egui::{self, Align2, Sense, TextStyle, Ui, vec2};

/// The space that a label takes whatever its text, in points.
const LABEL_SIZE: egui::Vec2 = vec2(42.0, 28.0);

/// Shows `text` in a space of fixed width, so that the widgets after it line up from row to row.
pub(crate) fn show_row_label(ui: &mut Ui, text: &str) {
    let (area, _) = ui.allocate_exact_size(LABEL_SIZE, Sense::hover());
    let font = TextStyle::Body.resolve(ui.style());
    let colour = ui.visuals().text_color();
    ui.painter().text(area.left_center(), Align2::LEFT_CENTER, text, font, colour);
}
