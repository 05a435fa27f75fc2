//! The Play screen, on which the current game is played, browsed and reviewed.
//!
//! The game is *live* while the board shows its latest position, where a move really counts. In any other
//! position a move is only tried, and becomes a variation.
//!
//! | module | job |
//! | --- | --- |
//! | `board` | turns input into game commands, and describes the board to be drawn |
//! | `aids` | adds the visual aids that the player has switched on |
//! | `replay` | steps through the moves automatically |
//! | `move_list` | arranges the tree of moves in rows |
//! | `panel` | the players, the move list and the tools, beside the board |
//! | `coach` | the cards with advice and with the review of the game |
//! | `history_notice` | warns that the game is not live |
//! | `result_banner` | announces the end of the game |
//! | `welcome` | the offers of the first start, to which the logo leads back |
//! | `buttons`, `scores` | small helpers that the panel and the cards share |

mod aids;
mod board;
mod buttons;
mod coach;
mod history_notice;
mod move_list;
mod panel;
mod replay;
mod result_banner;
mod scores;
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

/// Registers the resources and systems of the Play screen.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(coach::plugin);
    app.init_resource::<Replay>();
    app.init_resource::<welcome::Welcome>();
    app.add_systems(Update, welcome::recall_welcome.in_set(AppSet::Interpret));
    app.init_resource::<MoveList>();
    app.init_resource::<panel::PanelState>();

    app.add_systems(OnExit(Screen::Play), replay::stop_replay);
    add_update_systems(app);
    add_egui_systems(app);
}

/// Registers the systems that act on the player's input, and those that then follow the changed game.
fn add_update_systems(app: &mut App) {
    let interpret = (
        board::send_game_commands.before(coach::handle_review_input),
        replay::run_replay.after(coach::handle_review_input),
        panel::open_requested_tools,
    );
    let describe = (
        board::describe_board.after(coach::update_walkthrough),
        board::turn_camera_to_mover,
        replay::stop_replay_at_end,
        move_list::update_move_list,
    );
    let systems = (interpret.chain().in_set(AppSet::Interpret), describe.in_set(AppSet::DescribeBoard));

    // The screen can change between the two sets, so each system checks the state for itself.
    app.add_systems(Update, systems.distributive_run_if(in_state(Screen::Play)));
}

/// Registers the systems that show the panel, and whatever floats over the board.
fn add_egui_systems(app: &mut App) {
    let systems = (
        (panel::show_panel, welcome::show_welcome).chain().in_set(PanelSet::Side),
        history_notice::show_history_notice.in_set(PanelSet::OverBoard),
        result_banner::show_result_banner.after(coach::show_review_card).in_set(PanelSet::Cards),
    );
    app.add_systems(EguiPrimaryContextPass, systems.run_if(in_state(Screen::Play)));
}
