//! How the weaker levels err: they overlook the moves that people find hard to see.

use super::Searcher;
use super::picker::tag;
use crate::engine::eval::{Judge, TERMS, Term};
use crate::engine::level::Handicap;
use crate::rules::{Move, mix};

impl Handicap {
    /// One who can overlook a capture must not sense it through the evaluation.
    pub(super) fn weights(&self, judge: &Judge) -> [i32; TERMS] {
        let mut weights = judge.weights;
        if self.oversight > 0 {
            for term in [Term::Threatened, Term::ThreatenedWaiting, Term::Forked, Term::ContactCheck] {
                weights[term as usize] = 0;
            }
        }
        weights
    }
}

impl<const W: usize> Searcher<'_, W> {
    /// A move that is overlooked stays so for the whole search, whoever could make it.
    pub(super) fn overlooks(&self, mv: Move) -> bool {
        let (task, Some(from)) = (self.task, mv.from.cell()) else { return false };
        let board = &self.position.variant().board;
        let (start, end) = (board.place(from), board.place(mv.to));
        let length = task.judge.terrain.distance(from, mv.to).min(4) as u64;
        let axes = (0..4).filter(|&axis| start.at[axis] != end.at[axis]).count();
        let leaves_plane = !board.same_level(from, mv.to) || start.patch != end.patch;
        let difficulty = length.saturating_sub(1) + u64::from(leaves_plane) + u64::from(axes > 2);
        mix(!task.luck ^ u64::from(tag(mv))) % 100 < (difficulty * task.handicap.oversight).min(90)
    }
}
