//! Choosing the set that the boards are shown on.

use bevy_egui::egui::Ui;

use super::names::named;
use crate::models::ChessSet;

pub(crate) const OWN_SET: &str = "Each game's own";

pub(crate) fn choose_set(ui: &mut Ui, chosen: &mut Option<String>) {
    named(ui.radio_value(chosen, None, OWN_SET), OWN_SET);
    for set in ChessSet::all() {
        named(ui.radio_value(chosen, Some(set.id.into()), &set.name), &set.name).on_hover_text(&set.about);
    }
}
