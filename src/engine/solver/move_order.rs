//! The order in which the solver tries moves.
//!
//! A move that has settled one position, as a solution or as a refutation, often settles the next at the
//! same depth too. So the moves that caused such a *cutoff* most recently come first.

use std::cmp::Reverse;

use crate::rules::{Move, Position};

/// The size of the table that moves are hashed into. A collision costs only time.
const SLOTS: usize = 1 << 14;

/// The factor of a move's origin in its hash: a prime just above the 125 cells of a 5×5×5 board.
const ORIGIN_FACTOR: usize = 131;

/// The factor of the ply in a move's hash: a prime that puts the plies far apart in the table.
const PLY_FACTOR: usize = 5003;

/// Remembers when each move last caused a cutoff.
pub(super) struct MoveOrder {
    /// For each slot, the number of the last cutoff that its move caused, or 0 for none.
    last_cutoff: Vec<u64>,
    /// How many cutoffs there have been.
    cutoff_count: u64,
}

impl MoveOrder {
    /// Creates an order that prefers no move yet.
    pub(super) fn new() -> MoveOrder {
        MoveOrder { last_cutoff: vec![0; SLOTS], cutoff_count: 0 }
    }

    /// Returns the position's legal moves, beginning with the one that has most recently caused a cutoff.
    pub(super) fn sorted_moves(&self, position: &Position, moves_left: u32) -> Vec<Move> {
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&mv| Reverse(self.last_cutoff[slot(position, moves_left, mv)]));
        moves
    }

    /// Records that the move has settled the search of this position.
    pub(super) fn record_cutoff(&mut self, position: &Position, moves_left: u32, mv: Move) {
        self.cutoff_count += 1;
        self.last_cutoff[slot(position, moves_left, mv)] = self.cutoff_count;
    }
}

/// Hashes a move, its player and the number of moves that are left into an index of the table.
#[inline]
fn slot(position: &Position, moves_left: u32, mv: Move) -> usize {
    // A drop starts on no cell, so its destination stands in.
    let origin = mv.from().cell().unwrap_or(mv.to());
    let ply = 2 * moves_left as usize + position.turn().index();
    (origin.index() * ORIGIN_FACTOR + mv.to().index() + ply * PLY_FACTOR) % SLOTS
}
