//! The floating frame and the title row that the coach's two cards share.

use bevy_egui::egui::{self, Align2, Color32, Response, RichText, Ui, vec2};

use crate::app::screens::play::buttons::close_button;
use crate::app::widgets::{Docking, bold};

/// The width of a card, in points.
const CARD_WIDTH: f32 = 348.0;
/// The height of a card whose contents have not yet been measured, in points.
const INITIAL_HEIGHT: f32 = 120.0;
/// The space between a card's edge and its contents, in points.
const PADDING: f32 = 12.0;
/// The gap between a card and a strip above it, in points.
const GAP_BELOW_STRIP: f32 = 8.0;
/// The width that a title leaves free for the close button, in points.
const CLOSE_BUTTON_SPACE: f32 = 36.0;

/// Shows a card in the top left corner, which the board leaves empty when its levels form a staircase.
///
/// A floating card needs its size before its contents are laid out. So it gets the height that they had in
/// the previous frame, which egui's memory keeps under `name`.
pub(super) fn show_coach_card(docking: &mut Docking, name: &str, contents: impl FnOnce(&mut Ui)) {
    let height_id = egui::Id::new((name, "height"));
    let height = docking.ctx.data(|data| data.get_temp(height_id)).unwrap_or(INITIAL_HEIGHT);

    // In a small window, the strip of the history notice lies over the top of the board.
    let top_offset =
        if docking.top_banner_height > 0.0 { docking.top_banner_height + GAP_BELOW_STRIP } else { 0.0 };
    let area =
        docking.place_in_corner(Align2::LEFT_TOP, vec2(CARD_WIDTH, height)).translate(vec2(0.0, top_offset));
    let frame = docking.card_frame().inner_margin(PADDING);

    docking.float_card(name, area, frame, |ui| {
        let contents_height = ui.scope(contents).response.rect.height();
        let needed_height = (contents_height + 2.0 * PADDING).ceil();
        if needed_height != height {
            ui.ctx().data_mut(|data| data.insert_temp(height_id, needed_height));
            ui.ctx().request_repaint();
        }
    });
}

/// Shows a card's title with a close button beside it, and returns the response of that button.
pub(super) fn title_with_close_button(ui: &mut Ui, title: &str, colour: Color32) -> Response {
    let row = ui.horizontal(|ui| {
        let label = egui::Label::new(RichText::new(title).font(bold(16.0)).color(colour)).truncate();
        let label_size = vec2(ui.available_width() - CLOSE_BUTTON_SPACE, 28.0);
        ui.allocate_ui(label_size, |ui| ui.add(label));
        close_button(ui, "Close the card")
    });
    row.inner
}
