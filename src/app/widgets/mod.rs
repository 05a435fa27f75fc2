//! What the egui panels are made of, and how they share the window.

mod bidi;
pub(crate) mod buttons;
pub(crate) mod chess_sets;
pub(crate) mod containers;
pub(crate) mod docking;
pub(crate) mod icons;
pub(crate) mod modal;
pub(crate) mod names;
pub(crate) mod stops;
pub(crate) mod system_fonts;
pub(crate) mod text_batch;
pub(crate) mod texts;
pub(crate) mod textures;
pub(crate) mod theme;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::dialog::Dialog;
use crate::app::platform::screenshot::PendingScreenshot;
use crate::app::schedule::PanelSet;
use crate::app::widgets::docking::{Docking, shows_bars, shows_board};
use crate::app::widgets::textures::Textures;

pub(crate) fn plugin(app: &mut App) {
    use PanelSet::{BelowBoard, Cards, Cover, Dialogs, OverBoard, Prepare, Prompts, Side, TopBar};
    let is_ready = |docking: Res<Docking>| docking.ready;
    let conditions = (
        (Prepare, TopBar, Side, Cover, BelowBoard, OverBoard, Prompts, Cards, Dialogs).run_if(is_ready),
        (TopBar, Side, Cover, BelowBoard, Prompts, Cards, Dialogs)
            .run_if(|screenshot: Res<PendingScreenshot>| !screenshot.is_exporting()),
        TopBar.run_if(shows_bars),
        BelowBoard.run_if(shows_board.and_then(shows_bars)),
        (OverBoard, Prompts).run_if(shows_board),
        Cards.run_if(|dialog: Res<Dialog>| !dialog.is_open()),
    );
    let frame = (
        docking::begin.in_set(PanelSet::Begin),
        docking::apply_theme.in_set(Prepare),
        (docking::apply_zoom.run_if(is_ready), docking::end).in_set(PanelSet::End),
    );
    app.init_resource::<Docking>()
        .add_plugins((system_fonts::plugin, bidi::plugin))
        .add_systems(Startup, |world: &mut World| _ = world.init_resource::<Textures>())
        .configure_sets(EguiPrimaryContextPass, conditions)
        .add_systems(EguiPrimaryContextPass, frame);
}
