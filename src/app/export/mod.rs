//! Exports what is on the screen to a file, or adds it as a step to one of the player's exhibits.
//!
//! An export begins in the Export dialog and goes on to the file chooser, which sends a
//! `FileRequest::Export`. The file is then written on another thread. One export runs at a time.
//!
//! - `dialog` asks what to export, and `choices` remembers the answers.
//! - `capture` makes pictures and animations of the 3D view, from screenshots of the window.
//! - `documents` makes the exports that need no window: diagrams, web pages, handouts and rules.
//! - `progress` shows the progress bar of either kind, and reports how the export ended.
//! - `add_step` is the dialog that adds a step to an exhibit.
//! - `visible_content` tells them all what the current screen shows.

mod add_step;
mod capture;
mod choices;
mod dialog;
mod documents;
mod progress;
mod visible_content;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet};

/// Registers the systems that run exports, and those that draw their dialogs and their progress bar.
pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<choices::ExportChoices>();

    let export_steps = (documents::start, capture::start, capture::advance, progress::finish_export);
    app.add_systems(Update, export_steps.chain().in_set(AppSet::HandleFiles));

    let dialogs = (dialog::show, add_step::show).in_set(PanelSet::Dialogs);
    let progress_bar = progress::show_progress_bar.in_set(PanelSet::End);
    app.add_systems(EguiPrimaryContextPass, (dialogs, progress_bar));
}
