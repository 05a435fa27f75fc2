//! The coach beside the game: a card for advice and for the review, and lines that are shown in the game's place.

pub(super) mod card;
mod graph;
pub(super) mod review_card;
pub(super) mod state;

pub(crate) use graph::{customary, judgement_ink};
#[cfg(test)]
pub(crate) use state::Sideline;
pub(crate) use state::Walkthrough;
