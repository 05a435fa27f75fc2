//! What the egui panels are made of, and how they share the window.

mod bidi;
mod buttons;
mod chess_sets;
mod containers;
mod docking;
mod icons;
mod modal;
mod names;
mod stepped_slider;
mod system_fonts;
mod text_batch;
pub(crate) mod texts;
mod textures;
mod theme;

pub(crate) use buttons::{
    button, button_if, check, choice, confirms, destructive, icon_button, keys_of, list_row, menu_item,
    primary, tile, toggle, tooltip, wire,
};
pub(crate) use chess_sets::{OWN_SET, choose_set};
pub(crate) use containers::{card, edit, footer, from_right, scrolling, task_card};
pub(crate) use docking::{CARD_MARGIN, Docking, PanelMode, shows_board};
pub(crate) use icons::Icon;
pub(crate) use modal::{faded_modal, modal};
pub(crate) use names::{WidgetNames, named, spoken};
pub(crate) use stepped_slider::stops;
pub(crate) use text_batch::TextBatch;
pub(crate) use texts::{founded, heading, line, note, paragraphs, progress, say, section, strong};
pub(crate) use textures::{Textures, patch_of_board};
pub(crate) use theme::{ALARM, BODY, RADIUS, ThemeColours, bold, colour, largest_zoom, regular};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use docking::shows_bars;

use crate::app::dialog::Dialog;
use crate::app::platform::PendingScreenshot;
use crate::app::schedule::PanelSet;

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
