//! A position as the regression reads it, and the logistic model that predicts points from a lead.

use crate::engine::eval::{FeatureVector, Weights};

/// The features of one position, and the points that the evaluation should predict from them.
pub(super) struct Observation {
    pub features: FeatureVector,
    /// The points of the player to move, from 0 to 1.
    pub target_points: f32,
}

impl Observation {
    /// Returns the points that these weights predict for the player to move.
    pub(super) fn predicted_points(&self, weights: &Weights, scale: f32) -> f32 {
        points_for_lead(self.features.lead(weights), scale)
    }
}

/// Returns the points, from 0 to 1, that a player with a lead can expect, by the logistic function.
///
/// `scale` is the lead at which they expect 73% of the points. Both are in centipawns.
pub(super) fn points_for_lead(lead: f32, scale: f32) -> f32 {
    1.0 / (1.0 + (-lead / scale).exp())
}
