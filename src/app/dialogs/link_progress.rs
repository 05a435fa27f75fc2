//! How far a dialog's invitation or link has come.

use bevy_egui::egui::{RichText, Ui};

use crate::app::online::Online;
use crate::app::widgets::{ThemeColours, note};

/// Says that the server's answer is awaited, or why the last attempt has failed. Otherwise it shows nothing.
pub(super) fn show_link_progress(ui: &mut Ui, online: &Online) {
    if online.is_beginning() {
        note(ui, "Connecting…");
    } else if let Some(failure) = online.failure_in_dialog() {
        ui.label(RichText::new(failure).size(13.0).color(ThemeColours::of(ui.ctx()).danger));
    }
}
