//! The solution of a problem, and how the play after its keys is written out as a tree.
//!
//! A *key* is a first move that solves the problem, and the *starter* is the player who makes it.

use std::cmp::Reverse;

use super::problem::ProblemKind;
use super::search::{Continuation, Search, Stoppable};
use crate::rules::Move;

/// The number of moves after which the trees of a solution stop growing. A problem with many keys can have
/// millions, which nobody would read.
const MAX_LISTED_MOVES: usize = 20_000;

/// All that the solver has found out about a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solution {
    /// Every first move that solves the problem, the quickest first. A sound problem has exactly one.
    pub keys: Vec<SolutionLine>,
    pub tries: Vec<Try>,
    /// Whether every line is written out to its mate. If the play was too much to list, some stop short.
    pub is_complete: bool,
}

/// A first move that fails to one defence only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Try {
    pub mv: Move,
    /// The one reply that defeats the move.
    pub refutation: Move,
}

/// A move of a solution, and the tree of what follows it. The starter's moves and the other side's replies
/// alternate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SolutionLine {
    pub mv: Move,
    /// The moves that the starter still needs, counting this one if it is the starter's.
    pub mate_in: u32,
    /// Whether the move gives mate. If it does not and nothing follows, the line was cut short.
    pub gives_mate: bool,
    /// The moves that can follow, the longest line first.
    ///
    /// After a move of the starter's, these are all the defences. After a defence, they are the starter's
    /// quickest continuations, so more than one is a *dual*. In a helpmate, they are all the moves that
    /// still lead to mate in time.
    pub next: Vec<SolutionLine>,
}

impl SolutionLine {
    /// Returns whether every branch of the tree ends in mate.
    fn is_complete(&self) -> bool {
        if self.gives_mate {
            return true;
        }
        !self.next.is_empty() && self.next.iter().all(SolutionLine::is_complete)
    }
}

impl Search<'_> {
    /// Returns a line that holds only this move.
    pub(super) fn start_line(&mut self, mv: Move, mate_in: u32) -> SolutionLine {
        let is_mate = self.after_move(mv, |search| search.is_mate());
        SolutionLine { mv, mate_in, gives_mate: is_mate, next: Vec::new() }
    }

    /// Fills in the play after each key of a problem in `max_moves`. Returns whether all of it fitted within
    /// [`MAX_LISTED_MOVES`].
    pub(super) fn write_out_play(&mut self, keys: &mut [SolutionLine], max_moves: u32) -> Stoppable<bool> {
        let plies_after_key = 2 * max_moves - 1;
        let mut budget = MAX_LISTED_MOVES;
        for key in keys.iter_mut() {
            // A tree grows by one ply at a time. If the budget runs out, it then lacks the ends of its lines
            // rather than whole defences.
            for _ in 0..plies_after_key {
                self.grow_by_one_ply(key, plies_after_key, &mut budget)?;
            }
        }
        Ok(keys.iter().all(SolutionLine::is_complete))
    }

    /// Adds the next moves to every unfinished end of a line, and takes their number off `budget`.
    /// `plies_left` is how many plies the problem allows after the line's first move.
    fn grow_by_one_ply(
        &mut self,
        line: &mut SolutionLine,
        plies_left: u32,
        budget: &mut usize,
    ) -> Stoppable<()> {
        if line.gives_mate || *budget == 0 {
            return Ok(());
        }

        self.after_move(line.mv, |search| {
            if line.next.is_empty() {
                line.next = search.start_next_lines(line.mate_in, plies_left)?;
                *budget = budget.saturating_sub(line.next.len());
            } else {
                for next_line in &mut line.next {
                    search.grow_by_one_ply(next_line, plies_left - 1, budget)?;
                }
            }
            Ok(())
        })
    }

    /// Returns a line for each move that the solution lists in the current position, the longest first.
    /// `mate_in` is that of the move which has led here.
    fn start_next_lines(&mut self, mate_in: u32, plies_left: u32) -> Stoppable<Vec<SolutionLine>> {
        // The plies that a problem allows end with a reply, so an even number means the starter's turn.
        let is_starter_to_move = plies_left.is_multiple_of(2);
        let moves_left = plies_left / 2;

        let continuations = if !is_starter_to_move {
            self.replies_allowing_success(moves_left)?
        } else if self.kind == ProblemKind::Helpmate {
            self.successful_moves(moves_left)?
        } else {
            // Against a defence, only the quickest continuations are listed.
            self.successful_moves(mate_in)?
        };

        let mut lines = Vec::with_capacity(continuations.len());
        for Continuation { mv, length } in continuations {
            lines.push(self.start_line(mv, length));
        }
        lines.sort_by_key(|line| Reverse(line.mate_in));
        Ok(lines)
    }
}
