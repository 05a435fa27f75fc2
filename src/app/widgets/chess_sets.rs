//! The widget for choosing a chess set: the materials and the stand that the boards are shown with.

use bevy_egui::egui::Ui;

use super::names::named;
use crate::models::ChessSet;

/// The label of the option that shows each variant on its own set.
pub(crate) const OWN_SET_LABEL: &str = "Each game's own";

/// Shows a radio button for each chess set. They edit `chosen_id`, in which `None` means each variant's own
/// set.
pub(crate) fn chess_set_options(ui: &mut Ui, chosen_id: &mut Option<String>) {
    let own_set_button = ui.radio_value(chosen_id, None, OWN_SET_LABEL);
    named(own_set_button, OWN_SET_LABEL);

    for set in ChessSet::all() {
        let set_button = ui.radio_value(chosen_id, Some(set.id.into()), &set.name);
        named(set_button, &set.name).on_hover_text(&set.about);
    }
}
