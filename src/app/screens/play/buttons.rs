//! Buttons that the panel, the coach's cards and the result banner have in common.

use bevy_egui::egui::{Response, Ui};

use crate::app::widgets::{Icon, icon_button, named, right_to_left_row, toggle_button};

/// The width of a square icon button, in points.
pub(super) const SQUARE_BUTTON_WIDTH: f32 = 28.0;

/// Shows a text button that has a frame only while it is under the pointer.
pub(super) fn frameless_button(ui: &mut Ui, text: &str) -> Response {
    let is_on = false;
    toggle_button(ui, is_on, text)
}

/// Shows an icon button that is never highlighted as switched on.
pub(super) fn plain_icon_button(ui: &mut Ui, icon: Icon, width: f32) -> Response {
    let is_on = false;
    icon_button(ui, icon, width, is_on)
}

/// Shows an icon button that is greyed out unless it is enabled.
pub(super) fn icon_button_if(ui: &mut Ui, is_enabled: bool, icon: Icon, width: f32) -> Response {
    ui.add_enabled_ui(is_enabled, |ui| plain_icon_button(ui, icon, width)).inner
}

/// Shows a cross at the right end of the current row. Screen readers and tests find it by `name`.
pub(super) fn close_button(ui: &mut Ui, name: &str) -> Response {
    right_to_left_row(ui, |ui| named(plain_icon_button(ui, Icon::CLOSE, SQUARE_BUTTON_WIDTH), name))
}
