//! The two rows of the setup form that choose the time control: one of presets such as "5+3", and one in
//! which the minutes and the increment can be set freely.

use std::ops::RangeInclusive;
use std::time::Duration;

use bevy_egui::egui::{DragValue, Ui};

use super::row_label::show_row_label;
use crate::app::widgets::{named, note, toggle_button};
use crate::session::TimeControl;

/// The time that a player can be given at the start, in minutes.
const BASE_MINUTES_RANGE: RangeInclusive<f64> = 0.25..=600.0;

/// The time that can be added for each move, in seconds.
const INCREMENT_SECONDS_RANGE: RangeInclusive<u64> = 0..=600;

/// The tooltip of a field that holds a number.
const NUMBER_FIELD_TOOLTIP: &str = "Click and type, or drag.";

/// Shows the rows that edit `time_control`, which is `None` for a game without clocks.
pub(crate) fn show(ui: &mut Ui, time_control: &mut Option<TimeControl>) {
    ui.horizontal(|ui| {
        show_row_label(ui, "Clock");
        show_presets(ui, time_control);
    });

    // The second row is there even without clocks. Otherwise choosing a preset would change the form's
    // height, and move the presets from under the pointer.
    ui.horizontal(|ui| {
        show_row_label(ui, "");
        match time_control {
            Some(time_control) => show_time_fields(ui, time_control),
            None => note(ui, "No limit on thinking time."),
        }
    });
}

/// Shows a toggle for playing without clocks, and one for each of the usual time controls.
fn show_presets(ui: &mut Ui, time_control: &mut Option<TimeControl>) {
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.spacing_mut().button_padding.x = 6.0;

    if toggle_button(ui, time_control.is_none(), "None").on_hover_text("No clocks").clicked() {
        *time_control = None;
    }

    for preset in TimeControl::PRESETS {
        let minutes = preset.base.as_secs() / 60;
        let seconds = preset.increment.as_secs();
        let label = format!("{minutes}+{seconds}");
        let tooltip = format!("{minutes} minutes each, and {seconds} seconds more for every move");

        let is_selected = *time_control == Some(preset);
        if toggle_button(ui, is_selected, &label).on_hover_text(tooltip).clicked() {
            *time_control = Some(preset);
        }
    }
}

/// Shows the time control as "5 min plus 3 s a move", with a field for each of the two numbers.
fn show_time_fields(ui: &mut Ui, time_control: &mut TimeControl) {
    let mut base_minutes = time_control.base.as_secs_f64() / 60.0;
    let base_field = DragValue::new(&mut base_minutes)
        .range(BASE_MINUTES_RANGE)
        .custom_formatter(|minutes, _decimals| format_minutes(minutes))
        .speed(0.25)
        .suffix(" min");
    named(ui.add(base_field), "Minutes").on_hover_text(NUMBER_FIELD_TOOLTIP);
    ui.label("plus");

    let mut increment_seconds = time_control.increment.as_secs();
    let increment_field =
        DragValue::new(&mut increment_seconds).range(INCREMENT_SECONDS_RANGE).speed(0.1).suffix(" s");
    named(ui.add(increment_field), "Increment").on_hover_text(NUMBER_FIELD_TOOLTIP);
    ui.label("a move");

    let base_seconds = (base_minutes * 60.0).round() as u64;
    *time_control = TimeControl {
        base: Duration::from_secs(base_seconds),
        increment: Duration::from_secs(increment_seconds),
    };
}

/// Writes a number of minutes with at most two decimals and no trailing zeros, as in "5" or "2.25".
fn format_minutes(minutes: f64) -> String {
    let rounded = (minutes * 100.0).round() / 100.0;
    rounded.to_string()
}
