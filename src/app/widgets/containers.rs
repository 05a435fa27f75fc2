//! Cards, footers and other containers that lay out the widgets of a panel.

use bevy::ecs::component::Mutable;
use bevy::prelude::{DetectChangesMut, ResMut, Resource};
use bevy_egui::egui::{self, Align, Frame, Layout, Margin, Ui, UiBuilder, vec2};

use super::theme::{CORNER_RADIUS, ThemeColours};

/// The least height of a task's card, which is enough for most texts.
const MIN_TASK_CARD_HEIGHT: f32 = 170.0;

/// Shows `contents` in a rounded box across the available width, and returns their result.
pub(crate) fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let colours = ThemeColours::of(ui.ctx());
    let frame = Frame::new().fill(colours.inset).corner_radius(CORNER_RADIUS).inner_margin(10);
    let response = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    response.inner
}

/// Shows a [`card`] for the text of a task. Its height is the same for most texts, so that the buttons below
/// it stay under the pointer from one task to the next.
pub(crate) fn task_card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    card(ui, |ui| {
        ui.set_min_height(MIN_TASK_CARD_HEIGHT);
        contents(ui);
    });
}

/// Lays `contents` out in one row from the right edge leftwards, and returns their result.
pub(crate) fn right_to_left_row<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row_size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let layout = Layout::right_to_left(Align::Center);
    ui.allocate_ui_with_layout(row_size, layout, contents).inner
}

/// Shows `contents` at the bottom of a panel. Call it before adding the widgets that fill the space above.
pub(crate) fn footer(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let id = ui.id().with(name);
    let frame = Frame::new().inner_margin(Margin { top: 8, ..Default::default() });
    let panel = egui::Panel::bottom(id).frame(frame).resizable(false).show_separator_line(false);

    panel.show(ui, |ui| {
        // With an id of their own, the footer's widgets keep the keyboard when the widgets above come and go.
        let scope = UiBuilder::new().id(id.with("contents"));
        ui.scope_builder(scope, contents);
    });
}

/// Shows `contents` in a vertically scrolling area that fills the available space, and returns their result.
///
/// egui remembers the scroll position under `name`.
pub(crate) fn vertical_scroll_area<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let area = egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0);
    area.show(ui, contents).inner
}

/// Shows the `contents` of a menu. They scroll if the window is too low for them.
pub(crate) fn scrolling_menu(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    /// The height that the top bar and the menu's own frame take from the window.
    const HEIGHT_ROUND_CONTENTS: f32 = 52.0;

    // A menu's `Ui` starts no higher than it was in the last frame, so the limit is also given as the least
    // height at which the contents may scroll.
    let max_height = ui.ctx().content_rect().height() - HEIGHT_ROUND_CONTENTS;
    egui::ScrollArea::vertical().max_height(max_height).min_scrolled_height(max_height).show(ui, contents);
}

/// Lets `widgets` edit a copy of a resource, and writes the copy back only if it differs. Returns their
/// result.
///
/// Widgets borrow their values mutably in every frame, which Bevy's change detection would count as a change.
pub(crate) fn edit_resource<T, R>(resource: &mut ResMut<T>, widgets: impl FnOnce(&mut T) -> R) -> R
where
    T: Resource<Mutability = Mutable> + Clone + PartialEq,
{
    let mut copy = T::clone(resource);
    let result = widgets(&mut copy);
    resource.set_if_neq(copy);
    result
}
