//! Counting move sequences, to compare with other implementations.

use super::{Move, Position};

impl Position {
    /// The number of legal move sequences of this length.
    pub(crate) fn perft(&mut self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let moves = self.legal_moves();
        if depth == 1 {
            return moves.len() as u64;
        }
        moves.into_iter().map(|mv| self.perft_after(mv, depth - 1)).sum()
    }

    pub(crate) fn perft_after(&mut self, mv: Move, depth: u32) -> u64 {
        let undo = self.play_unchecked(mv);
        let count = self.perft(depth);
        self.undo(&undo);
        count
    }
}
