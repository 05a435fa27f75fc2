//! A position as the tuner sees it: how much each weight counts in its evaluation.
//!
//! The evaluation is linear in the weights. So once the features of a position have been counted, the tuner
//! can evaluate it under any weights without looking at the board again.

use super::attack_map::AttackMap;
use super::evaluator::Evaluator;
use super::features::FeatureCounter;
use super::piece_values::PieceClass;
use super::scale_factor::FULL_SCALE;
use super::tally::Trace;
use super::tapered::MIDDLE_GAME_PHASE;
use super::terms::{PieceTerm, Term};
use super::weights::Weights;
use crate::rules::{Player, Position, by_width};

/// A count this small is only what rounding has left of features that cancel each other out.
const NEGLIGIBLE_COUNT: f32 = 1e-4;

/// The features of a position: those of the player to move, less the mean of those of the other players.
#[derive(Clone, Debug)]
pub(crate) struct FeatureVector {
    /// The features whose count is not zero, in rising order of slot.
    pub features: Vec<Feature>,
    /// How much the weights for the middle game count, from 0 to 1.
    pub middle_game_share: f32,
    /// How much the weights for the endgame count. The two shares add up to 1.
    pub endgame_share: f32,
    /// The lead in material by the pieces' base values, in centipawns. No weight changes it.
    base_lead: f32,
}

/// How much one weight counts in a position.
#[derive(Clone, Debug)]
pub(crate) struct Feature {
    /// An index into [`Weights::slots`]. It is kept small, since the tuner holds very many positions.
    pub slot: u16,
    pub count: f32,
}

impl FeatureVector {
    /// Returns the lead of the player to move under these weights, in centipawns.
    pub(crate) fn lead(&self, weights: &Weights) -> f32 {
        let score_feature = |feature: &Feature| {
            let weight = weights.slots[usize::from(feature.slot)];
            feature.count
                * (weight.middle_game * self.middle_game_share + weight.endgame * self.endgame_share)
        };
        self.base_lead + self.features.iter().map(score_feature).sum::<f32>()
    }
}

impl Evaluator {
    /// Counts the features of a position.
    ///
    /// Returns `None` where more than the weights decide the evaluation: in a mop-up, in a drawish ending,
    /// or once a player is out.
    pub(crate) fn feature_vector(&self, position: &Position) -> Option<FeatureVector> {
        by_width!(self.variant, W => self.feature_vector_for_width::<W>(position))
    }

    /// Does the work of [`Evaluator::feature_vector`], with sets of cells of `W` words.
    fn feature_vector_for_width<const W: usize>(&self, position: &Position) -> Option<FeatureVector> {
        let map = AttackMap::<W>::from_position(self, position);
        let players = self.variant.players();
        let opponent_count = players.len() - 1;

        let mut counts_by_slot = vec![0.0; self.weights.slots.len()];
        let mut base_lead = 0.0;
        for &player in players {
            if !self.is_scored_by_weights_alone(position, &map, player) {
                return None;
            }
            let factor = if player == position.turn() { 1.0 } else { -1.0 / opponent_count as f32 };

            let mut trace = Trace::new(self);
            let with_threats = true;
            FeatureCounter::new(self, position, &map, player).count_all(with_threats, &mut trace);
            for entry in trace.entries {
                counts_by_slot[entry.slot] += factor * entry.count;
            }
            base_lead += factor * self.base_material(position, &map, player) as f32;
        }

        let middle_game_share = self.game_phase(&map) as f32 / MIDDLE_GAME_PHASE as f32;
        Some(FeatureVector {
            features: nonzero_features(&counts_by_slot),
            middle_game_share,
            endgame_share: 1.0 - middle_game_share,
            base_lead,
        })
    }

    /// Whether the player is still in the game, and neither a mop-up nor a scale factor applies to them.
    fn is_scored_by_weights_alone<const W: usize>(
        &self,
        position: &Position,
        map: &AttackMap<W>,
        player: Player,
    ) -> bool {
        let own = map.side(player);
        let enemy = map.main_enemy(player);
        let has_drawish_lead = own.material >= enemy.material && self.scale_factor(own, enemy) < FULL_SCALE;
        !position.is_out(player) && self.mop_up_score(map, player).is_none() && !has_drawish_lead
    }

    /// Sums the base values of the player's pieces, on the board and in reserve, in centipawns.
    fn base_material<const W: usize>(&self, position: &Position, map: &AttackMap<W>, player: Player) -> i32 {
        let mut material = 0;
        for cell in map.side(player).cells {
            if let Some(piece) = position.piece_on(cell) {
                material += self.piece_values[piece.kind.index()].value;
            }
        }
        for (kind, count) in position.reserve(player) {
            material += i32::from(count) * self.piece_values[kind.index()].value;
        }
        material
    }

    /// Returns, for each slot of the weights, how far the tuner may be expected to move it from its generic
    /// value. That is the standard deviation of its prior, in centipawns.
    pub(crate) fn prior_deviations(&self) -> Vec<f32> {
        let mut deviations = Vec::new();
        for term in Term::ALL {
            deviations.extend(std::iter::repeat_n(term.deviation(), term.slot_count()));
        }
        for piece in &self.piece_values {
            for &term in PieceTerm::ALL {
                let mut deviation = term.deviation();
                // A base value may be off by a fifth, except for the pawn's, which is the unit.
                if term == PieceTerm::Value && piece.class != PieceClass::Pawn {
                    deviation += piece.value as f32 / 5.0;
                }
                deviations.extend(std::iter::repeat_n(deviation, term.slot_count()));
            }
        }
        deviations
    }
}

/// Lists the slots whose count is not zero.
fn nonzero_features(counts_by_slot: &[f32]) -> Vec<Feature> {
    let mut features = Vec::new();
    for (slot, &count) in counts_by_slot.iter().enumerate() {
        if count.abs() > NEGLIGIBLE_COUNT {
            features.push(Feature { slot: slot as u16, count });
        }
    }
    features
}
