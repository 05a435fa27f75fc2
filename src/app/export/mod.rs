//! Taking what is on show away, or into an exhibit.

mod add_step;
mod capture;
mod dialog;
mod documents;
mod visible_content;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet};

pub(crate) fn plugin(app: &mut App) {
    let export = (documents::start, capture::start, capture::advance, documents::finish).chain();
    let panels =
        ((dialog::show, add_step::show).in_set(PanelSet::Dialogs), documents::progress.in_set(PanelSet::End));
    app.init_resource::<dialog::ExportChoices>()
        .add_systems(Update, export.in_set(AppSet::HandleFiles))
        .add_systems(EguiPrimaryContextPass, panels);
}
