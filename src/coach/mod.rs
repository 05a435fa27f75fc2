//! The coach, which turns the engine's lines into something that a player can learn from.
//!
//! | file | job |
//! | --- | --- |
//! | `tactic` | recognises the fork, pin, mate or other tactic in a line, and describes and draws it |
//! | `review` | compares each move of a game with the best one, and stores the result in the game |
//! | `reason` | decides why a move is worse than the best one |
//! | `explanation` | puts that reason into a sentence and marks |
//! | `hints` | gives the best move away in three steps |
//! | `threats` | finds and explains what an opponent threatens |
//! | `move_text` | writes moves in notation and in words |
//!
//! Material is counted in [`Pawns`](crate::aids::Pawns), by the values in the variant's file. The engine's
//! scores are in centipawns, by its own values. Only `reason` compares the two.

mod explanation;
mod hints;
mod move_text;
mod reason;
mod review;
mod tactic;
#[cfg(test)]
mod tests;
mod threats;

pub(crate) use hints::{HINT_STEPS, hint};
pub(crate) use move_text::{moves_in_display_notation, numbered_line};
pub(crate) use reason::Reason;
pub(crate) use review::{
    MoveReview, ReviewedMove, accuracy, annotate, read_stored_review, review_game, review_move,
};
pub(crate) use tactic::{Motif, Tactic};
pub(crate) use threats::{explain_attacked_piece, explain_threat, find_threat};
