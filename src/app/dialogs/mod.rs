//! The dialogs, of which one at most is open.

mod browser;
mod chooser;
mod ending;
mod files;
mod gallery;
mod help;
mod players;
mod rules;
mod settings;

pub(crate) use players::{ask_before_blunders, switch_warnings};

use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::PanelSet;
use crate::rules::built_in_variants;

pub(crate) fn plugin(app: &mut App) {
    let dialogs = (
        gallery::show,
        help::show,
        settings::show,
        players::show,
        ending::confirm,
        files::show,
        browser::show,
        chooser::show,
    );
    // The gallery and the explorer list them all, and must not wait for that.
    app.add_systems(Startup, || AsyncComputeTaskPool::get().spawn(async { built_in_variants() }).detach());
    app.add_systems(EguiPrimaryContextPass, dialogs.chain().in_set(PanelSet::Dialogs));
}
