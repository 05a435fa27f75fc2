//! The row of the setup form that edits one seat. A seat says who plays a side: a human or the computer at
//! some level, and under what name.

use bevy_egui::egui::{self, Ui};

use super::row_label::show_row_label;
use crate::app::widgets::{named, text_field};
use crate::engine::SkillLevel;
use crate::session::Seat;

/// The most characters that can be typed into a player's name.
const MAX_NAME_LENGTH: usize = 200;

/// Who plays a side.
#[derive(Clone, Copy, PartialEq)]
enum Occupant {
    Human,
    ByLink,
    Computer(SkillLevel),
}

/// Shows the widgets that edit `seat`, which plays the side called `side_name`, such as "White".
///
/// `original_seat` is the seat as it was when the form was opened. `is_by_link` says whether the seat is for a
/// person elsewhere, and is `None` where that is not on offer.
pub(super) fn show(
    ui: &mut Ui,
    seat: &mut Seat,
    original_seat: &Seat,
    side_name: &str,
    is_by_link: Option<&mut bool>,
) {
    show_row_label(ui, side_name);

    let mut occupant = match seat.computer {
        Some(level) => Occupant::Computer(level),
        None if is_by_link.as_deref() == Some(&true) => Occupant::ByLink,
        None => Occupant::Human,
    };
    show_occupant_menu(ui, &mut occupant, side_name, is_by_link.is_some());

    let was_human = is_human(seat);
    seat.computer = if let Occupant::Computer(level) = occupant { Some(level) } else { None };
    if is_human(seat) != was_human {
        update_name_for_new_occupant(seat, original_seat);
    }
    if let Some(is_by_link) = is_by_link {
        *is_by_link = occupant == Occupant::ByLink;
    }

    if occupant == Occupant::ByLink {
        seat.name.clear();
        ui.weak("Gets a link");
    } else {
        named(ui.add(text_field(&mut seat.name, "Name", MAX_NAME_LENGTH)), &format!("{side_name}'s name"));
    }
}

/// Returns whether a human sits in `seat`.
fn is_human(seat: &Seat) -> bool {
    seat.computer.is_none()
}

/// Shows the drop-down menu that sets `occupant`.
fn show_occupant_menu(ui: &mut Ui, occupant: &mut Occupant, side_name: &str, offers_link: bool) {
    let selected_text = match *occupant {
        Occupant::Computer(level) => level.name(),
        Occupant::ByLink => "Elsewhere".into(),
        Occupant::Human => "Human".into(),
    };
    let combo_box = egui::ComboBox::from_id_salt(side_name)
        .width(132.0)
        .height(520.0)
        .truncate()
        .selected_text(selected_text);

    let menu = combo_box.show_ui(ui, |ui| {
        let human_row = ui.selectable_value(occupant, Occupant::Human, "Human");
        named(human_row, "Human").on_hover_text("Someone at this desk.");
        if offers_link {
            let link_row = ui.selectable_value(occupant, Occupant::ByLink, "Elsewhere");
            named(link_row, "Elsewhere").on_hover_text("Someone at another computer, who gets a link.");
        }

        for level in SkillLevel::ladder() {
            let label = format!("Computer: {} ({})", level.name(), level.rating());
            let computer_row = ui.selectable_value(occupant, Occupant::Computer(level), &label);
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
