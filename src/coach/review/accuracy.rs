//! A player's accuracy: one percentage that says how little their moves gave away.
//!
//! A move is measured by the expected points that it lost, from 0 to 1, which is the share of the evaluation
//! bar. A move that loses nothing scores 100%, one that loses 0.15 scores 50%, one that loses 0.30 scores
//! 25%, and so on. The accuracy is the mean.
//!
//! A *fault* here is a move that the review judges to be an inaccuracy, a mistake or a blunder.

use std::ops::Range;

use super::{MoveReview, ReviewedMove};
use crate::rules::Player;

/// The loss of expected points that halves the accuracy of a move.
const HALVING_LOSS: f32 = 0.15;

/// The expected points within which a game is still undecided.
const UNDECIDED: Range<f32> = 0.03..0.97;

/// Returns the accuracy of the player's moves, from 0 to 100, or `None` if none of them counts.
///
/// Moves that are made after the game is decided do not count, unless they are faults.
pub(crate) fn accuracy(moves: &[ReviewedMove], player: Player) -> Option<u32> {
    let move_accuracies: Vec<f32> = moves
        .iter()
        .filter(|reviewed| reviewed.mover == player && counts_for_accuracy(&reviewed.review))
        .map(|reviewed| move_accuracy(&reviewed.review))
        .collect();
    if move_accuracies.is_empty() {
        return None;
    }

    let total: f32 = move_accuracies.iter().sum();
    let mean_percentage = 100.0 * total / move_accuracies.len() as f32;
    Some(mean_percentage.round() as u32)
}

/// Returns whether a move counts. In a decided game hardly any move loses points, which would flatter both
/// players.
fn counts_for_accuracy(review: &MoveReview) -> bool {
    let is_undecided = UNDECIDED.contains(&review.best.score.expected_points());
    is_undecided || review.judgement().is_some()
}

/// Returns the accuracy of one move, from 0 to 1.
fn move_accuracy(review: &MoveReview) -> f32 {
    let points_lost = (review.best.score.expected_points() - review.played.score.expected_points()).max(0.0);
    0.5_f32.powf(points_lost / HALVING_LOSS)
}
