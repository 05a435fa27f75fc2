//! Tapered scores: one number for the middle game and one for the endgame, blended by the game phase.

use std::ops::AddAssign;

use super::weights::Weight;

/// The game phase while all the officers are on the board. It falls to 0 as they are captured.
pub(super) const MIDDLE_GAME_PHASE: i32 = 256;

/// Scores are kept in sixteenths of a centipawn, so that small weights survive the rounding.
const UNITS_PER_CENTIPAWN: i32 = 16;

/// A middle-game and an endgame score packed into one word, so that one addition serves both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TaperedScore {
    /// The endgame score times 2³², plus the middle-game score.
    packed: i64,
}

impl TaperedScore {
    pub(super) const ZERO: TaperedScore = TaperedScore { packed: 0 };

    /// Rounds and packs the two halves of a weight.
    pub(super) fn from_weight(weight: Weight) -> TaperedScore {
        let to_units = |centipawns: f32| (centipawns * UNITS_PER_CENTIPAWN as f32).round() as i64;
        let middle_game = to_units(weight.middle_game);
        let endgame = to_units(weight.endgame);
        TaperedScore { packed: (endgame << 32) + middle_game }
    }

    /// Returns a score that is the same in every phase of the game.
    pub(super) fn untapered(centipawns: i32) -> TaperedScore {
        let centipawns = centipawns as f32;
        TaperedScore::from_weight(Weight { middle_game: centipawns, endgame: centipawns })
    }

    /// Returns the score in centipawns at a game phase from 0 to [`MIDDLE_GAME_PHASE`].
    #[inline(always)]
    pub(super) fn blend(self, phase: i32) -> i32 {
        let middle_game = i64::from(self.packed as i32);
        // A negative middle-game score has borrowed one from the upper half. Adding 2³¹ pays that back.
        let endgame = self.packed.wrapping_add(1 << 31) >> 32;

        let weighted_sum = middle_game * i64::from(phase) + endgame * i64::from(MIDDLE_GAME_PHASE - phase);
        (weighted_sum / i64::from(MIDDLE_GAME_PHASE * UNITS_PER_CENTIPAWN)) as i32
    }

    /// Multiplies both scores by `count`.
    #[inline(always)]
    pub(super) fn times(self, count: i32) -> TaperedScore {
        TaperedScore { packed: self.packed.wrapping_mul(i64::from(count)) }
    }
}

impl AddAssign for TaperedScore {
    #[inline(always)]
    fn add_assign(&mut self, other: TaperedScore) {
        self.packed = self.packed.wrapping_add(other.packed);
    }
}
