//! Training material: puzzles, drills, practice mates, openings, endings, and the player's progress.

mod drills;
mod endings;
mod openings;
mod practice_mates;
mod progress;
mod puzzle_mining;
mod puzzles;
#[cfg(test)]
mod tests;

pub(crate) use drills::{Drill, DrillTask, Question};
pub(crate) use endings::{WON_ENDINGS, WonEnding};
pub(crate) use openings::{BookMove, OPENING_TREES, analyse_tree};
pub(crate) use practice_mates::{Mate, mates};
pub(crate) use progress::{PlayerProgress, ProgressEvent, Rating, extend_log};
pub(crate) use puzzle_mining::Miner;
#[cfg(test)]
pub(crate) use puzzles::built_in_puzzles;
pub(crate) use puzzles::{Puzzle, PuzzleTheme};
