//! Buttons, checkboxes and other things to click, in the app's style.
//!
//! Each widget that has a text is [`named`] after it, so that screen readers and tests can find it.

use bevy_egui::egui::{self, Button, Color32, Response, RichText, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::fonts::{BODY_FONT_SIZE, bold};
use super::icons::Icon;
use super::names::named;
use super::theme::{ALARM_COLOUR, CORNER_RADIUS, ThemeColours};

/// The usual height of a button.
pub(super) const BUTTON_HEIGHT: f32 = 28.0;

/// The least width of a coloured button, so that one with a short text still stands out.
const MIN_FILLED_BUTTON_WIDTH: f32 = 92.0;

/// The width and height of the icon on a button.
const ICON_SIZE: f32 = 16.0;

/// The height of a row in a list.
const LIST_ROW_HEIGHT: f32 = 30.0;

/// Shows an ordinary button.
pub(crate) fn button(ui: &mut Ui, text: &str) -> Response {
    named(ui.button(text), text)
}

/// Shows a button that is greyed out and has no frame unless `is_enabled`.
pub(crate) fn button_enabled_if(ui: &mut Ui, is_enabled: bool, text: &str) -> Response {
    let button = Button::new(text).frame_when_inactive(is_enabled);
    named(ui.add_enabled(is_enabled, button), text)
}

/// Shows a button in the accent colour, for the main action of a panel or a dialog.
pub(crate) fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let colours = ThemeColours::of(ui.ctx());
    filled_button(ui, text, colours.accent)
}

/// Shows a red button, for an action that cannot be undone.
pub(crate) fn destructive_button(ui: &mut Ui, text: &str) -> Response {
    filled_button(ui, text, ALARM_COLOUR)
}

/// Shows a button with bold white text on a coloured background.
fn filled_button(ui: &mut Ui, text: &str, background: Color32) -> Response {
    let label = RichText::new(text).font(bold(BODY_FONT_SIZE)).color(Color32::WHITE);
    let button = Button::new(label).fill(background).min_size(vec2(MIN_FILLED_BUTTON_WIDTH, BUTTON_HEIGHT));
    named(ui.add(button), text)
}

/// Returns whether a dialog's default button is pressed: by a click, or by Enter unless another widget or a
/// menu has the keyboard.
pub(crate) fn is_clicked_or_entered(button: &Response) -> bool {
    if button.clicked() {
        return true;
    }
    let ctx = &button.ctx;
    let has_focused_widget = ctx.memory(|memory| memory.focused().is_some());
    let is_keyboard_taken = has_focused_widget || egui::Popup::is_any_open(ctx);
    !is_keyboard_taken && ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// Shows a button that has a frame only while it is selected or under the pointer.
pub(crate) fn toggle_button(ui: &mut Ui, is_selected: bool, text: &str) -> Response {
    named(ui.add(Button::selectable(is_selected, text)), text)
}

/// Shows a checkbox that edits `is_checked`.
pub(crate) fn checkbox(ui: &mut Ui, is_checked: &mut bool, text: &str) -> Response {
    named(ui.checkbox(is_checked, text), text)
}

/// Shows a row of joined buttons, one for each option and its label. A click sets `value` to that option.
///
/// Returns whether `value` has changed.
pub(crate) fn segmented_choice<T: PartialEq + Copy>(
    ui: &mut Ui,
    value: &mut T,
    options: &[(T, &str)],
) -> bool {
    let value_before = *value;
    let colours = ThemeColours::of(ui.ctx());
    let frame = egui::Frame::new().fill(colours.inset).corner_radius(CORNER_RADIUS);

    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.horizontal(|ui| {
            for &(option, label) in options {
                let is_selected = *value == option;
                if toggle_button(ui, is_selected, label).clicked() {
                    *value = option;
                }
            }
        });
    });
    *value != value_before
}

/// Shows an empty button for the caller to paint on and to name. It has an outline while it is selected.
///
/// Returns the button, and the colour to paint with, which follows the button's state.
pub(crate) fn blank_button(ui: &mut Ui, size: Vec2, is_selected: bool) -> (Response, Color32) {
    let button = ui.add(Button::selectable(is_selected, "").small().min_size(size));
    if !is_selected {
        let text_colour = ui.style().interact(&button).text_color();
        return (button, text_colour);
    }

    let accent_colour = ThemeColours::of(ui.ctx()).link;
    ui.painter().rect_stroke(button.rect, CORNER_RADIUS, Stroke::new(1.0, accent_colour), StrokeKind::Inside);
    (button, accent_colour)
}

/// Shows a button with an icon in place of a text. The caller gives it its name.
pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, width: f32, is_selected: bool) -> Response {
    let (button, icon_colour) = blank_button(ui, vec2(width, BUTTON_HEIGHT), is_selected);
    icon.paint(ui.painter(), button.rect.center(), ICON_SIZE, icon_colour);
    button
}

/// Shows a row of a list across the available width, with `text` at the left and a faint `note` at the right.
pub(crate) fn list_row(ui: &mut Ui, is_selected: bool, text: &str, note: &str) -> Response {
    let row = Button::selectable(is_selected, text)
        .right_text(RichText::new(note).weak())
        .truncate()
        .min_size(vec2(ui.available_width(), LIST_ROW_HEIGHT));
    named(ui.add(row), text)
}
