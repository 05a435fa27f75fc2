//! Buttons, and wiring them to controls.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Button, Color32, Response, RichText, Ui, Vec2, vec2};

use super::icons::Icon;
use super::names::named;
use super::theme::{ALARM, BODY, RADIUS, ThemeColours, bold};
use crate::app::controls::Control;

pub(crate) fn keys_of(ctx: &egui::Context, control: Control) -> String {
    let names = egui::ModifierNames::NAMES;
    let Some(shortcut) = control.shortcut() else { return String::new() };
    let text = shortcut.format(&names, ctx.os().is_mac());
    [("Comma", ","), ("Period", "."), ("Left", "←"), ("Right", "→"), ("Up", "↑"), ("Down", "↓")]
        .iter()
        .fold(text, |text, (word, sign)| text.replace(word, sign))
}

pub(crate) fn tooltip(ctx: &egui::Context, control: Control) -> String {
    let name = control.name().trim_end_matches('…');
    control.shortcut().map_or(name.into(), |_| format!("{name}  ({})", keys_of(ctx, control)))
}

/// Makes a widget send a control, and name it and its key on hover.
pub(crate) fn wire(response: Response, control: Control, controls: &mut MessageWriter<Control>) {
    if named(response, control.name()).on_hover_ui(|ui| drop(ui.label(tooltip(ui.ctx(), control)))).clicked()
    {
        controls.write(control);
    }
}

pub(crate) fn menu_item(ui: &mut Ui, control: Control, controls: &mut MessageWriter<Control>) {
    if named(ui.add(Button::new(control.name()).shortcut_text(keys_of(ui.ctx(), control))), control.name())
        .clicked()
    {
        controls.write(control);
    }
}

pub(crate) fn button(ui: &mut Ui, text: &str) -> Response {
    named(ui.button(text), text)
}

pub(crate) fn button_if(ui: &mut Ui, enabled: bool, text: &str) -> Response {
    named(ui.add_enabled(enabled, Button::new(text).frame_when_inactive(enabled)), text)
}

/// The one thing that a panel or dialog is for.
pub(crate) fn primary(ui: &mut Ui, text: &str) -> Response {
    filled(ui, text, ThemeColours::of(ui.ctx()).accent)
}

/// For what cannot be undone.
pub(crate) fn destructive(ui: &mut Ui, text: &str) -> Response {
    filled(ui, text, ALARM)
}

fn filled(ui: &mut Ui, text: &str, fill: Color32) -> Response {
    let label = RichText::new(text).font(bold(BODY)).color(Color32::WHITE);
    named(ui.add(Button::new(label).fill(fill).min_size(vec2(92.0, 28.0))), text)
}

/// Whether a dialog's primary button is pressed, which Enter does unless another widget has the keyboard.
pub(crate) fn confirms(button: &Response) -> bool {
    let ctx = &button.ctx;
    let is_free = ctx.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ctx);
    button.clicked() || is_free && ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A button that shows its frame only when it is on, or under the pointer.
pub(crate) fn toggle(ui: &mut Ui, on: bool, text: &str) -> Response {
    named(ui.add(Button::selectable(on, text)), text)
}

pub(crate) fn check(ui: &mut Ui, value: &mut bool, text: &str) -> Response {
    named(ui.checkbox(value, text), text)
}

/// A row of toggles of which one is on. Says whether the choice changed.
pub(crate) fn choice<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) -> bool {
    let before = *value;
    egui::Frame::new().fill(ThemeColours::of(ui.ctx()).well).corner_radius(RADIUS).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.horizontal(|ui| {
            for &(option, text) in options {
                if toggle(ui, *value == option, text).clicked() {
                    *value = option;
                }
            }
        });
    });
    *value != before
}

/// A blank button for the caller to paint on, and the ink to do it with.
pub(crate) fn tile(ui: &mut Ui, size: Vec2, on: bool) -> (Response, Color32) {
    let response = ui.add(Button::selectable(on, "").small().min_size(size));
    if on {
        ui.painter().rect_stroke(
            response.rect,
            RADIUS,
            egui::Stroke::new(1.0, ThemeColours::of(ui.ctx()).link),
            egui::StrokeKind::Inside,
        );
    }
    let ink = if on { ThemeColours::of(ui.ctx()).link } else { ui.style().interact(&response).text_color() };
    (response, ink)
}

pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, width: f32, on: bool) -> Response {
    let (response, ink) = tile(ui, vec2(width, 28.0), on);
    icon.paint(ui.painter(), response.rect.center(), 16.0, ink);
    response
}

/// A line of a list: a name, and a note at the right.
pub(crate) fn list_row(ui: &mut Ui, on: bool, text: &str, note: &str) -> Response {
    let button = Button::selectable(on, text).right_text(RichText::new(note).weak()).truncate();
    named(ui.add(button.min_size(vec2(ui.available_width(), 30.0))), text)
}
