//! How bad a move was: an inaccuracy, a mistake or a blunder.
//!
//! What counts is the expected points that the move gave away, not the centipawns. So losing a pawn matters
//! in an equal game, and not in one that is decided.

use super::Score;

/// The least loss of expected points, out of 1, that makes a move an inaccuracy.
const INACCURACY_LOSS: f32 = 0.05;

/// The least loss of expected points, out of 1, that makes a move a mistake.
const MISTAKE_LOSS: f32 = 0.10;

/// The least loss of expected points, out of 1, that makes a move a blunder.
const BLUNDER_LOSS: f32 = 0.15;

/// The verdict on a bad move. A worse one compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    /// Judges a move by the scores before and after it. Returns `None` if it lost too little to remark on.
    ///
    /// Both scores are from the mover's view. To get `after`, negate the next player's score; or, among
    /// three players, search the move itself with [`super::Limits::judged_move`].
    pub(crate) fn from_scores(before: Score, after: Score) -> Option<Judgement> {
        let points_lost = before.expected_points() - after.expected_points();
        if points_lost >= BLUNDER_LOSS {
            Some(Judgement::Blunder)
        } else if points_lost >= MISTAKE_LOSS {
            Some(Judgement::Mistake)
        } else if points_lost >= INACCURACY_LOSS {
            Some(Judgement::Inaccuracy)
        } else {
            None
        }
    }

    /// Returns the numeric annotation glyph (NAG) with which PGN marks such a move.
    pub(crate) fn glyph(self) -> u8 {
        match self {
            Judgement::Inaccuracy => 6, // ?!
            Judgement::Mistake => 2,    // ?
            Judgement::Blunder => 4,    // ??
        }
    }

    /// Returns the verdict in words that can open a sentence.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Judgement::Inaccuracy => "An inaccuracy",
            Judgement::Mistake => "A mistake",
            Judgement::Blunder => "A blunder",
        }
    }
}
