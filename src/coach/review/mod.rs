//! The review of a game, which compares each move with the engine's best to find where the game turned.
//!
//! | file | job |
//! | --- | --- |
//! | `search` | runs the engine on one move, or on every move of a game |
//! | `stored` | writes a review into the notes of a move, and reads it back |
//! | `annotate` | adds the review to a game as comments and variations, for people to read |
//! | `accuracy` | sums up a player's moves as one percentage |
//!
//! A *fault* here is a move that the review judges to be an inaccuracy, a mistake or a blunder.

mod accuracy;
mod annotate;
mod search;
mod stored;

pub(crate) use accuracy::accuracy;
pub(crate) use annotate::annotate;
pub(crate) use search::{review_game, review_move};
pub(crate) use stored::read_stored_review;

use crate::engine::{Judgement, Line, Score};
use crate::rules::{NodeId, Player};

/// The length, in moves, up to which it is a fault to miss or allow a mate, however the game stands.
const SHORT_MATE_MOVES: u32 = 3;

/// The engine's view of one move, beside its view of the best move.
///
/// Both lines start in the position before the move, and both scores are from the mover's view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MoveReview {
    /// The best line. If the review was read from a file, this has moves only if the played move is a fault.
    pub best: Line,
    /// The move that was played, followed by the play that the engine expects after it.
    pub played: Line,
}

/// The review of a move, with the place of that move in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReviewedMove {
    /// The node that the move leads to.
    pub node: NodeId,
    /// The player who made the move.
    pub mover: Player,
    pub review: MoveReview,
}

impl MoveReview {
    /// Returns how bad the move was, or `None` if it is not a fault.
    pub(crate) fn judgement(&self) -> Option<Judgement> {
        let judgement = match Judgement::from_scores(self.best.score, self.played.score) {
            Some(judgement) => judgement,
            None if self.misses_or_allows_short_mate() => Judgement::Inaccuracy,
            None => return None,
        };

        // A move is only a fault if there is a different one to recommend.
        let best_move = *self.best.moves.first()?;
        if best_move == self.played.moves[0] {
            return None;
        }
        Some(judgement)
    }

    /// Returns whether the move misses a short mate, or allows a short mate that could have been avoided.
    fn misses_or_allows_short_mate(&self) -> bool {
        match (self.best.score, self.played.score) {
            // The player still mates, or was being mated anyway.
            (Score::Mates(_), Score::Mates(_)) | (Score::Mated(_), _) => false,
            (Score::Mates(moves), _) | (_, Score::Mated(moves)) => moves <= SHORT_MATE_MOVES,
            _ => false,
        }
    }
}
