//! An exact solver for chess problems: direct mates, helpmates and selfmates. As in composition, the draws
//! by repetition and by the fifty-move rule play no part.
//!
//! The player who makes the first move of a problem is called the *starter* here, and lengths count the
//! starter's moves. A *key* is a first move that solves the problem, and a problem with several is *cooked*.
//! A *try* is a first move that fails to one defence only.
//!
//! This file has the entry points.
//!
//! | file | job |
//! | --- | --- |
//! | `problem` | what is asked, and whether the solver can take it |
//! | `search` | the exhaustive search |
//! | `move_order` | the order in which the search tries moves |
//! | `solution` | the answer, with the play after each key as a tree |
//! | `defence` | the best reply for the side that is being mated |

mod defence;
mod move_order;
mod problem;
mod search;
mod solution;
#[cfg(test)]
mod tests;

pub(crate) use defence::best_defence;
pub(crate) use problem::{MAX_MOVES, ProblemKind, SolveError, Stipulation, check_problem};
pub(crate) use solution::{Solution, SolutionLine, Try};

use std::sync::atomic::AtomicBool;

use search::Search;

use crate::rules::{Move, Position};

/// Solves a problem: finds every key with the play that follows it, and every try.
///
/// `progress` is called with the number of steps that are done and their total. Setting `stop` ends the
/// search with [`SolveError::Stopped`].
pub(crate) fn solve(
    position: &Position,
    stipulation: Stipulation,
    stop: &AtomicBool,
    mut progress: impl FnMut(usize, usize),
) -> Result<Solution, SolveError> {
    check_problem(position, stipulation)?;
    let Stipulation { kind, moves: max_moves } = stipulation;
    let mut search = Search::new(position, kind, stop);

    // Each first move is a step, and writing out the play is one more.
    let first_moves = position.legal_moves();
    let total_steps = first_moves.len() + 1;
    // Nobody defends in a helpmate, so it has no tries.
    let has_tries = kind != ProblemKind::Helpmate;

    let mut keys = Vec::new();
    let mut tries = Vec::new();
    for (steps_done, &mv) in first_moves.iter().enumerate() {
        progress(steps_done, total_steps);
        if let Some(length) = search.length_with_move(mv, max_moves)? {
            keys.push(search.start_line(mv, length));
        } else if has_tries && let Some(refutation) = search.only_refutation(mv, max_moves)? {
            tries.push(Try { mv, refutation });
        }
    }

    progress(first_moves.len(), total_steps);
    keys.sort_by_key(|key| key.mate_in);
    let is_all_listed = search.write_out_play(&mut keys, max_moves)?;
    progress(total_steps, total_steps);

    Ok(Solution { keys, tries, is_complete: is_all_listed })
}

/// Finds a problem's keys alone, which is much less work than [`solve`]. The arguments are the same.
pub(crate) fn find_keys(
    position: &Position,
    stipulation: Stipulation,
    stop: &AtomicBool,
    mut progress: impl FnMut(usize, usize),
) -> Result<Vec<Move>, SolveError> {
    check_problem(position, stipulation)?;
    let mut search = Search::new(position, stipulation.kind, stop);

    let first_moves = position.legal_moves();
    let total_steps = first_moves.len();

    let mut keys = Vec::new();
    for (steps_done, &mv) in first_moves.iter().enumerate() {
        progress(steps_done, total_steps);
        if search.length_with_move(mv, stipulation.moves)?.is_some() {
            keys.push(mv);
        }
    }
    progress(total_steps, total_steps);
    Ok(keys)
}

/// Returns the moves that force mate within `max_moves`. There are none if the solver cannot take the
/// problem.
pub(crate) fn mating_keys(position: &Position, max_moves: u32) -> Vec<Move> {
    let stipulation = Stipulation { kind: ProblemKind::Mate, moves: max_moves };
    let never_stop = AtomicBool::new(false);
    let ignore_progress = |_, _| ();
    find_keys(position, stipulation, &never_stop, ignore_progress).unwrap_or_default()
}
