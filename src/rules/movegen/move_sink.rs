//! Where the generator puts its moves: into a list, or into a counter.
//!
//! Moves are handed over as whole sets of targets. A counter then needs only the size of each set,
//! and never builds the moves themselves (bulk counting).
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use crate::rules::{CellSet, Kind, Move, Origin};

/// Receives generated moves. A `Vec<Move>` lists them, and a `u64` counts them.
pub(in crate::rules) trait MoveSink {
    /// Returns how many moves the sink holds.
    fn count(&self) -> u64;

    /// Adds a single move.
    fn add_move(&mut self, mv: Move);

    /// Adds a move from `from` to each of `targets`, all with the same `promotion`.
    fn add_moves<const W: usize>(&mut self, from: Origin, targets: CellSet<W>, promotion: Option<Kind>);
}

impl MoveSink for Vec<Move> {
    fn count(&self) -> u64 {
        self.len() as u64
    }

    #[inline(always)]
    fn add_move(&mut self, mv: Move) {
        self.push(mv);
    }

    #[inline(always)]
    fn add_moves<const W: usize>(&mut self, from: Origin, targets: CellSet<W>, promotion: Option<Kind>) {
        for to in targets {
            self.push(Move::plain(from, to).with_promotion(promotion));
        }
    }
}

impl MoveSink for u64 {
    fn count(&self) -> u64 {
        *self
    }

    #[inline(always)]
    fn add_move(&mut self, _mv: Move) {
        *self += 1;
    }

    #[inline(always)]
    fn add_moves<const W: usize>(&mut self, _from: Origin, targets: CellSet<W>, _promotion: Option<Kind>) {
        *self += u64::from(targets.len());
    }
}
