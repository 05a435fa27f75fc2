//! The row of the setup form that edits one seat. A seat says who plays a side: a human or the computer at
//! some level, and under what name.

use bevy_egui::egui::{self, Ui, vec2};

use super::row_label::show_row_label;
use crate::app::widgets::named;
use crate::engine::SkillLevel;
use crate::session::Seat;

/// The most characters that can be typed into a player's name.
const MAX_NAME_LENGTH: usize = 200;

/// Shows the widgets that edit `seat`, which plays the side called `side_name`, such as "White".
///
/// `original_seat` is the seat as it was when the form was opened.
pub(super) fn show(ui: &mut Ui, seat: &mut Seat, original_seat: &Seat, side_name: &str) {
    show_row_label(ui, side_name);

    let was_human = is_human(seat);
    show_occupant_menu(ui, &mut seat.computer, side_name);
    if is_human(seat) != was_human {
        update_name_for_new_occupant(seat, original_seat);
    }

    let name_field = egui::TextEdit::singleline(&mut seat.name)
        .hint_text("Name")
        .char_limit(MAX_NAME_LENGTH)
        .margin(vec2(8.0, 5.0))
        .desired_width(f32::INFINITY);
    named(ui.add(name_field), &format!("{side_name}'s name"));
}

/// Returns whether a human sits in `seat`.
fn is_human(seat: &Seat) -> bool {
    seat.computer.is_none()
}

/// Shows the drop-down menu that sets `computer` to a level of the computer, or to `None` for a human.
fn show_occupant_menu(ui: &mut Ui, computer: &mut Option<SkillLevel>, side_name: &str) {
    let selected_text = match *computer {
        Some(level) => level.name(),
        None => "Human".into(),
    };
    let combo_box = egui::ComboBox::from_id_salt(side_name)
        .width(132.0)
        .height(520.0)
        .truncate()
        .selected_text(selected_text);

    let menu = combo_box.show_ui(ui, |ui| {
        let human_row = ui.selectable_value(computer, None, "Human");
        named(human_row, "Human").on_hover_text("Someone at this desk.");

        for level in SkillLevel::ladder() {
            let label = format!("Computer: {} ({})", level.name(), level.rating());
            let computer_row = ui.selectable_value(computer, Some(level), &label);
            named(computer_row, &label).on_hover_text(level.description());
        }
    });
    named(menu.response, &format!("{side_name}'s seat"));
}

/// Adjusts the name after a seat has passed from a human to the computer, or back.
///
/// The name with which the form opened belongs to the original occupant: it is cleared when they leave the
/// seat, and restored when they return. A name that was typed into the form stays.
fn update_name_for_new_occupant(seat: &mut Seat, original_seat: &Seat) {
    let is_original_occupant = is_human(seat) == is_human(original_seat);
    if is_original_occupant && seat.name.is_empty() {
        seat.name = original_seat.name.clone();
    } else if !is_original_occupant && seat.name == original_seat.name {
        seat.name.clear();
    }
}
