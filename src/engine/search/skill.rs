//! The moves that a weak skill level overlooks. They are those that people find hard to see: long moves,
//! moves to another level of the board, and moves that change several coordinates at once.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::searcher::Searcher;
use crate::rules::{Cell, Move, splitmix64};

/// A move that is longer than this, in steps of a king, is no harder to see.
const MAX_COUNTED_LENGTH: i32 = 4;

/// The greatest chance of overlooking a move, in per cent.
const MAX_MISS_CHANCE: u64 = 90;

impl<const W: usize> Searcher<'_, W> {
    /// Returns whether the skill level overlooks the move. A move that starts on no cell, such as a drop,
    /// is always seen.
    ///
    /// The chance is drawn from a hash of the move. So a move that is overlooked stays so for the whole
    /// search, whoever could make it.
    pub(super) fn overlooks(&self, mv: Move) -> bool {
        let Some(from) = mv.from().cell() else {
            return false;
        };
        let difficulty = self.difficulty_of_seeing(from, self.position.target(mv));
        let miss_chance = (difficulty * self.shared.handicap.miss_chance).min(MAX_MISS_CHANCE);

        // The seed is inverted to keep this draw apart from the noise on the root moves.
        let seed = !self.shared.noise_seed;
        let roll = splitmix64(seed ^ u64::from(mv.to_bits())) % 100;
        roll < miss_chance
    }

    /// Counts the things that make a move between these cells hard to see.
    #[inline(always)]
    fn difficulty_of_seeing(&self, from: Cell, to: Cell) -> u64 {
        let board = &self.position.variant().board;
        let start = board.coordinates(from);
        let end = board.coordinates(to);

        // Each step after the first counts once.
        let length = self.shared.evaluator.geometry.distance(from, to).min(MAX_COUNTED_LENGTH) as u64;
        let mut difficulty = length.saturating_sub(1);

        // A patch is one of the grids that a board is glued from, such as a third of a board for three.
        let leaves_plane = !board.are_on_same_level(from, to) || start.patch != end.patch;
        if leaves_plane {
            difficulty += 1;
        }

        let changed_axes =
            (0..start.by_axis.len()).filter(|&axis| start.by_axis[axis] != end.by_axis[axis]).count();
        if changed_axes > 2 {
            difficulty += 1;
        }
        difficulty
    }
}
