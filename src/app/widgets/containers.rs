//! Cards, footers and other ways to lay widgets out.

use bevy::prelude::{DetectChangesMut, ResMut, Resource};
use bevy_egui::egui::{self, Align, Layout, Ui, vec2};

use super::theme::{RADIUS, ThemeColours};

/// Lets widgets work on a copy, so that the resource counts as changed only if it is.
pub(crate) fn edit<T, R>(resource: &mut ResMut<T>, change: impl FnOnce(&mut T) -> R) -> R
where
    T: Resource<Mutability = bevy::ecs::component::Mutable> + Clone + PartialEq,
{
    let mut draft = T::clone(resource);
    let result = change(&mut draft);
    resource.set_if_neq(draft);
    result
}

pub(crate) fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame =
        egui::Frame::new().fill(ThemeColours::of(ui.ctx()).well).corner_radius(RADIUS).inner_margin(10);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    shown.inner
}

/// A card for a task. It has one height for most texts, so that the buttons below stay under the pointer.
pub(crate) fn task_card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    card(ui, |ui| {
        ui.set_min_height(170.0);
        contents(ui);
    });
}

/// One line of widgets from the right edge leftwards.
pub(crate) fn from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), ui.spacing().interact_size.y),
        Layout::right_to_left(Align::Center),
        contents,
    )
    .inner
}

/// Keeps room at the bottom of a panel for `contents`.
pub(crate) fn footer(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().inner_margin(egui::Margin { top: 8, ..Default::default() });
    let id = ui.id().with(name);
    // With an id of its own, its widgets keep the keyboard when those above come and go.
    egui::Panel::bottom(id)
        .frame(frame)
        .resizable(false)
        .show_separator_line(false)
        .show(ui, |ui| ui.scope_builder(egui::UiBuilder::new().id(id.with("contents")), contents));
}

pub(crate) fn scrolling<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    egui::ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, contents)
        .inner
}
