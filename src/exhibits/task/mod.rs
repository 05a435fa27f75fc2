//! The tasks that the steps of a lesson set.
//!
//! - `goal` says what a task asks for.
//! - `attempt` follows a learner through a task, move by move.
//! - `verdict` judges a move or a click, and says what was wrong with it.
//! - `solver` finds the shortest solution of a task in which a single piece moves.

mod attempt;
mod goal;
mod solver;
mod verdict;

pub(crate) use attempt::Attempt;
pub(super) use goal::LessonTask;
pub(crate) use goal::TaskGoal;
pub(super) use solver::shortest_solution;
pub(crate) use verdict::AttemptVerdict;
