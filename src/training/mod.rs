//! Training material, and the record of a player's progress through it.
//!
//! | file | job |
//! | --- | --- |
//! | `puzzles` | positions with one good move: the stored format, and the built-in collection |
//! | `puzzle_mining` | finds new puzzles in games that the computer plays against itself |
//! | `drills` | endless random questions about cells, attacks and routes |
//! | `practice_mates` | fifty problems in which White mates in a few moves |
//! | `openings` | trees of first moves |
//! | `endings` | won endings, to be played against the endgame tables |
//! | `progress` | the log of results, and the ratings and records that follow from it |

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
pub(crate) use practice_mates::{PracticeMate, practice_mates};
pub(crate) use progress::{PlayerProgress, ProgressEvent, Rating, extend_log};
pub(crate) use puzzle_mining::PuzzleMiner;
#[cfg(test)]
pub(crate) use puzzles::built_in_puzzles;
pub(crate) use puzzles::{OpenPuzzle, Puzzle, PuzzleTheme};
