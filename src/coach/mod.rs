//! Teaching a player: why a move is bad, and what to practise.

mod advice;
mod annotate;
mod reason;
mod review;
mod tactic;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use advice::{HINT_STEPS, explain_threat, find_threat, hint, under_attack};
pub(crate) use annotate::annotate;
pub(crate) use reason::Reason;
pub(crate) use review::{MoveReview, ReviewedMove, accuracy, kept_review, review_game, review_move};
pub(crate) use tactic::{Motif, Tactic};
pub(crate) use words::{in_words, numbered_line};
