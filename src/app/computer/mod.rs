//! The computer: opponent, coach, reviewer and solver.

mod coach;
mod endgames;
mod ladder;
mod opponent;
mod problem;
mod review;
mod solving;
mod state;

pub(crate) use coach::{Advice, AdviceKind};
pub(crate) use endgames::{Endgames, practice_game};
pub(crate) use ladder::{RatedGame, ladder_game};
pub(crate) use problem::{Problem, SolutionBranch};
pub(crate) use review::Review;
pub(crate) use solving::{PAUSE, Solving, SolvingState};
pub(crate) use state::Computer;

use bevy::prelude::*;

use crate::app::schedule::AppSet;

pub(crate) fn plugin(app: &mut App) {
    let think = (coach::check_for_blunder, coach::collect, opponent::think, coach::show_on_board).chain();
    app.add_plugins((review::plugin, problem::plugin, endgames::plugin))
        .init_resource::<coach::Advice>()
        .init_resource::<ladder::RatedGame>()
        .add_systems(Startup, |world: &mut World| _ = world.init_resource::<state::Computer>())
        .add_systems(Update, (opponent::listen, coach::listen).in_set(AppSet::Interpret))
        .add_systems(Update, (think, ladder::rate).in_set(AppSet::DescribeBoard));
}
