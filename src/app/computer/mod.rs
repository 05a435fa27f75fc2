//! The computer as opponent, coach, reviewer and solver. All its searches run on other threads.
//!
//! | file | job |
//! | --- | --- |
//! | `state` | the [`Computer`] resource: the engine, and the search that it is running |
//! | `search` | decides which search the engine should be running, and starts it |
//! | `opponent` | turns a finished search into a move, a resignation or an answer to a draw offer |
//! | `advice` | hints, threats and the warning of a blunder |
//! | `review` | the review of a whole game |
//! | `ladder` | rates the player's games against the computer |
//! | `problem` | runs the exact solver on a position |
//! | `endgames` | looks positions up in the endgame tables |
//! | `exercise` | what lesson tasks, practice mates, puzzles and endings have in common |
//! | `solving` | the exercise of finding a known move: a puzzle, or a mistake that is tried again |

mod advice;
mod endgames;
mod exercise;
mod ladder;
mod opponent;
mod problem;
mod review;
mod search;
mod solving;
mod state;

pub(crate) use advice::{Advice, AdviceKind};
pub(crate) use endgames::{Endgames, practice_game};
pub(crate) use exercise::{Exercise, ExerciseState};
pub(crate) use ladder::{RatedGame, ladder_game};
pub(crate) use problem::{Problem, SolutionBranch};
pub(crate) use review::Review;
pub(crate) use solving::{MOVE_PAUSE, Solving, SolvingResult, SolvingState};
pub(crate) use state::Computer;

use bevy::prelude::*;

use crate::app::schedule::AppSet;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((review::plugin, problem::plugin, endgames::plugin));
    app.init_resource::<Advice>();
    app.init_resource::<RatedGame>();
    app.add_systems(Startup, create_computer);

    let interpret = (search::toggle_analysis, opponent::send_reply, advice::handle_controls);
    app.add_systems(Update, interpret.in_set(AppSet::Interpret));

    // The check for a blunder comes first, since it holds back the search for a reply.
    let think =
        (advice::check_for_blunder, advice::collect_answer, search::update_search, advice::show_on_board);
    app.add_systems(Update, (think.chain(), ladder::rate_finished_game).in_set(AppSet::DescribeBoard));
}

fn create_computer(world: &mut World) {
    world.init_resource::<Computer>();
}
