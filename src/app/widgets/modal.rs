//! The frame of a modal dialog: a box with a title and a close button, in front of a darkened window.

use bevy_egui::egui::{self, Color32, Ui, Vec2, vec2};

use super::buttons::{BUTTON_HEIGHT, icon_button};
use super::containers::right_to_left_row;
use super::icons::Icon;
use super::names::named;
use super::texts::heading;

/// How much narrower and lower than the window a dialog's contents must be, to leave space for its frame.
const SPACE_ROUND_CONTENTS: Vec2 = vec2(64.0, 60.0);

/// The width at the right of the title bar that the title leaves to the close button.
const SPACE_FOR_CLOSE_BUTTON: f32 = 36.0;

/// The colour that darkens the window behind a dialog.
const BACKDROP_COLOUR: Color32 = Color32::from_black_alpha(150);

/// Shows a dialog of this size, or as near to it as the window allows. A height of 0 fits the contents.
///
/// Returns whether the dialog is to close. That is so if `contents` returns true, or if the player clicks the
/// close button, clicks outside the dialog or presses Escape.
pub(crate) fn modal(
    ctx: &egui::Context,
    title: &str,
    size: Vec2,
    contents: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    let full_opacity = 1.0;
    faded_modal(ctx, title, size, full_opacity, contents)
}

/// Shows a dialog as [`modal`] does, but with an `opacity` from 0 to 1, so that the board can show through.
pub(crate) fn faded_modal(
    ctx: &egui::Context,
    title: &str,
    size: Vec2,
    opacity: f32,
    contents: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    let size = size.min(ctx.content_rect().size() - SPACE_ROUND_CONTENTS);

    let response = empty_modal(ctx, title, opacity).show(ctx, |ui| {
        ui.multiply_opacity(opacity);
        ui.set_width(size.x);
        if size.y > 0.0 {
            ui.set_height(size.y);
        }

        let is_close_clicked = title_bar(ui, title, size.x);
        ui.add_space(4.0);
        let is_finished = contents(ui);
        is_finished || is_close_clicked
    });
    response.inner || response.should_close()
}

/// Returns egui's modal with the app's frame and backdrop. The title serves as its id.
fn empty_modal(ctx: &egui::Context, title: &str, opacity: f32) -> egui::Modal {
    let id = egui::Id::new(title);
    // The dialog lies one layer below its own drop-down lists, or a click on it could bury them.
    let area = egui::Modal::default_area(id).order(egui::Order::Middle);
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(18).multiply_with_opacity(opacity);

    egui::Modal::new(id).area(area).frame(frame).backdrop_color(BACKDROP_COLOUR.gamma_multiply(opacity))
}

/// Shows the title and the close button in a row of this width. Returns whether the button was clicked.
fn title_bar(ui: &mut Ui, title: &str, width: f32) -> bool {
    let row = ui.horizontal(|ui| {
        let title_size = vec2(width - SPACE_FOR_CLOSE_BUTTON, BUTTON_HEIGHT);
        ui.allocate_ui(title_size, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            heading(ui, title);
        });
        right_to_left_row(ui, close_button)
    });
    row.inner
}

/// Shows a square button with a cross. Returns whether it was clicked.
fn close_button(ui: &mut Ui) -> bool {
    let width = BUTTON_HEIGHT;
    let is_selected = false;
    let button = icon_button(ui, Icon::CLOSE, width, is_selected);
    named(button, "Close").on_hover_text("Close  (Esc)").clicked()
}
