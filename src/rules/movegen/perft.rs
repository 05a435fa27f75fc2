//! Perft: counting the move sequences of a given length, to compare the move generator with other
//! implementations.

use crate::rules::{Move, Position};

impl Position {
    /// Returns the number of legal move sequences of length `depth`.
    ///
    /// ```
    /// # use raumschach::{Position, Variant};
    /// assert_eq!(Position::start(&Variant::built_in("chess")?).perft(3), 8902);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn perft(&mut self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        if self.is_decided() {
            return 0;
        }
        // Bulk counting: the last moves of the sequences need not be played.
        if depth == 1 {
            return self.count_moves();
        }

        let mut count = 0;
        for mv in self.legal_moves() {
            count += self.perft_after(mv, depth - 1);
        }
        count
    }

    /// Returns the number of legal move sequences of length `depth` that can follow the legal move `mv`.
    pub(crate) fn perft_after(&mut self, mv: Move, depth: u32) -> u64 {
        let undo = self.play_unchecked(mv);
        let count = self.perft(depth);
        self.undo(&undo);
        count
    }
}
