//! The museum.

pub(crate) mod claims;
pub(crate) mod own;
pub(crate) mod panel;
pub(crate) mod state;
pub(crate) mod timeline;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet, Screen};

pub(crate) fn plugin(app: &mut App) {
    let on_show = (state::visit, state::run, state::describe).chain().in_set(AppSet::DescribeBoard);
    let panels = (
        state::start_lecture.in_set(PanelSet::Prepare),
        (panel::panels, claims::table).chain().in_set(PanelSet::Side),
    );
    app.add_message::<state::OpenExhibit>()
        .add_message::<own::EditExhibit>()
        .add_message::<own::MoveExhibit>()
        .init_resource::<own::OwnExhibits>()
        .add_systems(Update, (own::edit, own::move_file, own::reload).chain().in_set(AppSet::HandleFiles))
        .insert_resource(state::Museum { cards: crate::study::tour::exhibits(), ..default() })
        .add_systems(
            Update,
            (state::present_game.in_set(AppSet::Interpret), on_show.run_if(in_state(Screen::Museum))),
        )
        .add_systems(EguiPrimaryContextPass, panels.run_if(in_state(Screen::Museum)));
}
