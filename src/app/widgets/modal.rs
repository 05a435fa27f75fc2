//! The frame of a dialog.

use bevy_egui::egui::{self, Color32, Ui, Vec2, vec2};

use super::buttons::icon_button;
use super::containers::from_right;
use super::icons::Icon;
use super::names::named;
use super::texts::heading;

/// A dialog of this size, or as near as the window allows; a height of 0 fits the contents.
/// They return whether they are done with it, and so does this.
pub(crate) fn modal(
    ctx: &egui::Context,
    title: &str,
    size: Vec2,
    contents: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    faded_modal(ctx, title, size, 1.0, contents)
}

pub(crate) fn faded_modal(
    ctx: &egui::Context,
    title: &str,
    size: Vec2,
    opacity: f32,
    contents: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    let size = size.min(ctx.content_rect().size() - vec2(64.0, 60.0));
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(18).multiply_with_opacity(opacity);
    // One order below its own drop-down lists, or a click on it could bury them.
    let area = egui::Modal::default_area(egui::Id::new(title)).order(egui::Order::Middle);
    let modal = egui::Modal::new(egui::Id::new(title))
        .area(area)
        .frame(frame)
        .backdrop_color(Color32::from_black_alpha(150).gamma_multiply(opacity));
    let shown = modal.show(ctx, |ui| {
        ui.multiply_opacity(opacity);
        ui.set_width(size.x);
        if size.y > 0.0 {
            ui.set_height(size.y);
        }
        let closed = ui.horizontal(|ui| {
            ui.allocate_ui(vec2(size.x - 36.0, 28.0), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                heading(ui, title);
            });
            from_right(ui, |ui| {
                named(icon_button(ui, Icon::CLOSE, 28.0, false), "Close")
                    .on_hover_text("Close  (Esc)")
                    .clicked()
            })
        });
        ui.add_space(4.0);
        contents(ui) || closed.inner
    });
    shown.inner || shown.should_close()
}
