//! A review as it is stored in the notes of a move, so that it is saved with the game.
//!
//! The text has one of three forms. The played move itself is never written, since the game has it.
//!
//! | text | meaning |
//! | --- | --- |
//! | `-0.10` | the played move's score, which is also the best score |
//! | `+0.10, +0.25` | the played move's score, and then the best score |
//! | `-13.00 Ec5Ec4, +0.20 Ab2Ab3 Eb4Eb3` | a fault: its score and the answer, then the best score and line |
//!
//! A *fault* here is a move that the review judges to be an inaccuracy, a mistake or a blunder.

use super::{MoveReview, ReviewedMove};
use crate::coach::tactic::MAX_LINE_PLIES;
use crate::engine::Line;
use crate::notation::{machine_text, read_move};
use crate::rules::{Action, Game, Move, Position, Variant};

/// Returns the review that is stored in the notes of the game's main line. A move whose review is missing or
/// cannot be read is left out.
pub(crate) fn read_stored_review(game: &Game) -> Vec<ReviewedMove> {
    // A copy of the game is stepped through the moves. It is only made once there is a review to read.
    let mut replay: Option<Game> = None;
    let mut reviewed_moves = Vec::new();

    for node in game.main_line() {
        let Some(text) = &game.notes(node).review else {
            continue;
        };
        let Some(Action::Move(played)) = game.action(node) else {
            continue;
        };
        let Some(parent) = game.parent(node) else {
            continue;
        };

        let replay = replay.get_or_insert_with(|| game.clone());
        replay.go_to(parent);
        if let Some(review) = MoveReview::from_stored_text(text, replay.position(), played.mv) {
            reviewed_moves.push(ReviewedMove { node, mover: played.player, review });
        }
    }
    reviewed_moves
}

impl MoveReview {
    /// Returns the text that stores this review in the notes of its move. Only a fault keeps its lines.
    pub(crate) fn to_stored_text(&self, variant: &Variant) -> String {
        let played_score = self.played.score;
        let best_score = self.best.score;

        if self.judgement().is_some() {
            let answer = write_moves(variant, &self.played.moves[1..]);
            let best_line = write_moves(variant, &self.best.moves);
            format!("{played_score} {answer}, {best_score} {best_line}")
        } else if played_score == best_score {
            played_score.to_string()
        } else {
            format!("{played_score}, {best_score}")
        }
    }

    /// Reads the stored review of `played_move`, which was made in `before`. Returns `None` if the text does
    /// not fit that position.
    fn from_stored_text(text: &str, before: &Position, played_move: Move) -> Option<MoveReview> {
        // Without a comma, the one score serves for both.
        let (played_text, best_text) = text.split_once(',').unwrap_or((text, text));
        let best = read_line(best_text, before.clone())?;

        let mut after_move = before.clone();
        after_move.play_unchecked(played_move);
        let mut played = read_line(played_text, after_move)?;
        played.moves.insert(0, played_move);

        Some(MoveReview { best, played })
    }
}

/// Writes moves in machine notation, with spaces between them.
fn write_moves(variant: &Variant, moves: &[Move]) -> String {
    let texts: Vec<String> = moves.iter().map(|&mv| machine_text(variant, mv)).collect();
    texts.join(" ")
}

/// Reads a score and the moves after it, which are played from `position`. Returns `None` if the score or a
/// move cannot be read.
fn read_line(text: &str, mut position: Position) -> Option<Line> {
    let mut words = text.split_whitespace();
    let score = words.next()?.parse().ok()?;

    let mut moves = Vec::new();
    for word in words.take(MAX_LINE_PLIES) {
        let mv = read_move(&position, word).ok()?;
        position.play_unchecked(mv);
        moves.push(mv);
    }
    Some(Line { score, moves })
}
