//! The Train screen, with a tab each for puzzles, drills, the ladder, openings and endings.
//!
//! | file | job |
//! | --- | --- |
//! | `state` | the [`Training`] resource, and the systems that pass commands to the chosen tab |
//! | `command` | the commands, and the resources that a tab may use to carry them out |
//! | `puzzles` | one puzzle after another |
//! | `drills` | quick questions about the board |
//! | `ladder` | starts a rated game against the computer |
//! | `openings` | a walk through a tree of first moves |
//! | `endings` | won endings, played against the endgame tables |
//! | `panel` | the side panel, with a file for each tab |

mod command;
mod drills;
mod endings;
mod ladder;
mod openings;
mod panel;
mod puzzles;
mod state;

pub(crate) use state::Training;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::profile::end_welcome;
use crate::app::schedule::{AppSet, PanelSet, Screen};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<command::TrainingCommand>();
    app.init_resource::<Training>();
    app.add_systems(OnEnter(Screen::Training), end_welcome);

    // Even the commands are applied in `DescribeBoard`. That set runs after a change of screen, so the
    // screen's first frame already has something to show.
    let each_frame = (state::apply_commands, state::update_tab, state::describe_board).chain();
    app.add_systems(Update, each_frame.in_set(AppSet::DescribeBoard).run_if(in_state(Screen::Training)));

    let side_panel = panel::show_panel.run_if(in_state(Screen::Training));
    app.add_systems(EguiPrimaryContextPass, side_panel.in_set(PanelSet::Side));
}
