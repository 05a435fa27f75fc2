//! What every screen has round it: the top bar, the keys, the notices and the desktop.

mod desktop;
mod keys;
mod toasts;
mod top_bar;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet};

pub(crate) fn plugin(app: &mut App) {
    let panels = (
        keys::read.in_set(PanelSet::Prepare),
        top_bar::bar.in_set(PanelSet::TopBar),
        toasts::show.in_set(PanelSet::Cards),
    );
    app.add_systems(Update, (desktop::serve, desktop::set_title).in_set(AppSet::ReadInput))
        .add_systems(EguiPrimaryContextPass, panels);
}
