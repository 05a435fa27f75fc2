//! The weights of the evaluation, as one list with an entry for every slot of every term.

use super::terms::{PieceTerm, Term};
use crate::rules::{Kind, Variant};

/// The largest size of a weight, in centipawns. A file with a larger one is refused.
pub(super) const MAX_WEIGHT: f32 = 3000.0;

/// All the weights of one variant.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights {
    /// The slots of every [`Term`], followed by the slots of every [`PieceTerm`] for each kind in turn.
    pub slots: Vec<Weight>,
}

/// What one count of a feature is worth, in centipawns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Weight {
    pub middle_game: f32,
    pub endgame: f32,
}

impl Weight {
    pub(super) const ZERO: Weight = Weight { middle_game: 0.0, endgame: 0.0 };
}

impl Weights {
    /// Returns a weight of zero for each slot that the variant has.
    pub(super) fn zero(variant: &Variant) -> Weights {
        let slot_count = Term::TOTAL_SLOTS + variant.pieces.len() * PieceTerm::TOTAL_SLOTS;
        Weights { slots: vec![Weight::ZERO; slot_count] }
    }

    /// Limits every weight to what a file may hold.
    pub(crate) fn clamp(&mut self) {
        for weight in &mut self.slots {
            weight.middle_game = weight.middle_game.clamp(-MAX_WEIGHT, MAX_WEIGHT);
            weight.endgame = weight.endgame.clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }
}

/// Returns the index in [`Weights::slots`] at which the slots of a kind of piece begin.
pub(super) fn first_slot_of_kind(kind: Kind) -> usize {
    Term::TOTAL_SLOTS + kind.index() * PieceTerm::TOTAL_SLOTS
}
