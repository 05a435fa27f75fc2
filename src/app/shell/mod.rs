//! The parts of the window that all screens share.
//!
//! - `top_bar` draws the tabs of the screens, and the menus.
//! - `keys` turns key presses into `Control` messages.
//! - `toasts` draws the notices in a corner of the window.
//! - `desktop` deals with the window system: the clipboard, full screen and the window's title.

mod desktop;
mod keys;
mod toasts;
mod top_bar;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet};

/// Registers the systems of the top bar, the keyboard, the notices and the desktop.
pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (desktop::handle_controls, desktop::update_title).in_set(AppSet::ReadInput));

    app.add_systems(EguiPrimaryContextPass, keys::send_controls.in_set(PanelSet::Prepare));
    app.add_systems(EguiPrimaryContextPass, top_bar::show_top_bar.in_set(PanelSet::TopBar));
    app.add_systems(EguiPrimaryContextPass, toasts::show_notices.in_set(PanelSet::Cards));
}
