//! Play: the game in hand, with its panel.

mod aids;
mod banner;
mod board;
mod coach;
mod history_notice;
mod move_list;
mod panel;
mod replay;
mod welcome;

#[cfg(test)]
pub(crate) use coach::Sideline;
pub(crate) use coach::Walkthrough;
pub(crate) use move_list::MoveList;
#[cfg(test)]
pub(crate) use move_list::MoveListRow;
pub(crate) use replay::Replay;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet, Screen};

pub(crate) fn plugin(app: &mut App) {
    let interpret = (board::send_commands, coach::state::listen, replay::run_replay, panel::open_tools)
        .chain()
        .in_set(AppSet::Interpret);
    let describe = (
        (coach::state::follow, board::describe).chain(),
        board::turn_to_mover,
        replay::stop_at_end,
        move_list::follow,
    )
        .in_set(AppSet::DescribeBoard);
    let panels = (
        (panel::show, welcome::offer).chain().in_set(PanelSet::Side),
        history_notice::looking_back.in_set(PanelSet::OverBoard),
        (coach::card::advice, coach::review_card::show, banner::banner).chain().in_set(PanelSet::Cards),
    );
    app.init_resource::<Replay>()
        .init_resource::<move_list::MoveList>()
        .init_resource::<panel::PlayUiState>()
        .init_resource::<coach::state::Walkthrough>()
        .add_message::<coach::state::ReviewCommand>()
        .add_systems(OnExit(Screen::Play), |mut replay: ResMut<Replay>| replay.0 = None)
        .add_systems(Update, (interpret, describe).distributive_run_if(in_state(Screen::Play)))
        .add_systems(EguiPrimaryContextPass, panels.run_if(in_state(Screen::Play)));
}
