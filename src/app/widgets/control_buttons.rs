//! Buttons and menu items that send a [`Control`], and show its name and its keyboard shortcut.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Button, ModifierNames, Response, Ui};

use super::names::named;
use crate::app::controls::Control;

/// egui's names for some keys, each with the sign that is shown in its place.
const KEY_SIGNS: [(&str, &str); 6] =
    [("Comma", ","), ("Period", "."), ("Left", "←"), ("Right", "→"), ("Up", "↑"), ("Down", "↓")];

/// Makes a widget send `control` when it is clicked, and gives it the control's name and tooltip.
pub(crate) fn bind_to_control(widget: Response, control: Control, controls: &mut MessageWriter<Control>) {
    let widget = named(widget, control.name()).on_hover_ui(|ui| {
        ui.label(control_tooltip(ui.ctx(), control));
    });
    if widget.clicked() {
        controls.write(control);
    }
}

/// Shows a menu item with the control's name and shortcut, which sends `control` when it is clicked.
pub(crate) fn menu_item(ui: &mut Ui, control: Control, controls: &mut MessageWriter<Control>) {
    let name = control.name();
    let item = Button::new(name).shortcut_text(format_shortcut(ui.ctx(), control));
    if named(ui.add(item), name).clicked() {
        controls.write(control);
    }
}

/// Returns a control's name with its shortcut if it has one, as in "Open  (Ctrl+O)".
pub(crate) fn control_tooltip(ctx: &egui::Context, control: Control) -> String {
    let name = control.name().trim_end_matches('…');
    if control.shortcut().is_none() {
        return name.into();
    }
    format!("{name}  ({})", format_shortcut(ctx, control))
}

/// Returns a control's shortcut as text, such as "Shift+→", or an empty string if it has none.
pub(crate) fn format_shortcut(ctx: &egui::Context, control: Control) -> String {
    let Some(shortcut) = control.shortcut() else {
        return String::new();
    };
    let mut text = shortcut.format(&ModifierNames::NAMES, ctx.os().is_mac());
    for (key_name, sign) in KEY_SIGNS {
        text = text.replace(key_name, sign);
    }
    text
}
