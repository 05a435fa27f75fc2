//! Tests of the coach, and the helpers that they share.
//!
//! | file | job |
//! | --- | --- |
//! | `tactics` | textbook positions get the expected sentences |
//! | `advice` | hints and threats |
//! | `reasons` | every reason that the coach gives in many games and puzzles is true |
//! | `tactic_check` | checks one tactic against the rules, for `reasons` |
//! | `review` | reviewing a game, storing the review, and accuracy |

mod advice;
mod reasons;
mod review;
mod tactic_check;
mod tactics;

use std::sync::atomic::AtomicBool;

use crate::engine::{Line, Score};
use crate::fixtures::game;
use crate::notation::read_move;
use crate::rules::Position;

/// A flag to stop a search, which is never set.
static NEVER_STOP: AtomicBool = AtomicBool::new(false);

/// Returns the position of ordinary chess that `fen` describes.
fn chess_position(fen: &str) -> Position {
    game("chess", Some(fen), "").position().clone()
}

/// Returns a line with this score and the moves in `text`, which are played from `start`.
fn read_line(start: &Position, score: Score, text: &str) -> Line {
    let mut position = start.clone();
    let mut moves = Vec::new();
    for word in text.split(' ') {
        let mv = read_move(&position, word).unwrap();
        position.play_unchecked(mv);
        moves.push(mv);
    }
    Line { score, moves }
}
