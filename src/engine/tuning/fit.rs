//! Finding the weights that best predict the results of games.
//!
//! This is logistic regression, solved by Newton's method. Each weight is drawn towards its generic value,
//! so that the weight of a rare feature does not follow the noise.
//!
//! The *generic* weights are those of the untuned evaluator. A *lead* is a score in centipawns, and *points*
//! are a game's result, from 0 for a loss to 1 for a win.

use super::Sample;
use super::newton::take_newton_step;
use super::observation::{Observation, points_for_lead};
use crate::engine::eval::{Evaluator, Weights};

/// How much the game's result counts in a sample's target, against the search's score. The score is far less
/// noisy than the result of one game, but only the result tells something that the engine did not know.
const RESULT_SHARE: f32 = 0.3;

/// How many steps of Newton's method are taken.
const NEWTON_STEPS: usize = 2;

/// The scale is fitted to one sample in so many, which is plenty for a single number.
const SCALE_SAMPLE_STRIDE: usize = 8;

/// The smallest scale that is tried, in centipawns.
const SMALLEST_SCALE: f32 = 100.0;

/// The ratio of each scale that is tried to the one before.
const SCALE_RATIO: f32 = 1.1;

/// How many scales are tried. The largest is about 1,600 centipawns.
const SCALES_TRIED: i32 = 30;

/// The result of [`fit`].
#[derive(Debug)]
pub(crate) struct Fit {
    pub weights: Weights,
    /// How many of the samples could be used.
    pub samples_used: usize,
    /// The mean squared error of the predicted points: first with the generic weights, then with the new.
    pub errors_before_and_after: [f64; 2],
}

/// Fits the weights to the samples. `generic` is the variant's untuned evaluator.
pub(crate) fn fit(generic: &Evaluator, samples: &[Sample]) -> Fit {
    let scale = fit_scale(generic, samples);
    let observations: Vec<_> = samples.iter().filter_map(|sample| observe(generic, sample, scale)).collect();

    let mut weights = generic.weights().clone();
    for _ in 0..NEWTON_STEPS {
        take_newton_step(&mut weights, generic, &observations, scale);
        weights.clamp();
    }

    let error_before = mean_squared_error(generic.weights(), &observations, scale);
    let error_after = mean_squared_error(&weights, &observations, scale);
    Fit { weights, samples_used: observations.len(), errors_before_and_after: [error_before, error_after] }
}

/// Counts a sample's features, and blends its target from the search's score and the game's result. Returns
/// `None` for a position in which more than the weights decide the evaluation.
fn observe(generic: &Evaluator, sample: &Sample, scale: f32) -> Option<Observation> {
    let features = generic.feature_vector(&sample.position)?;
    let points_by_search = points_for_lead(sample.lead as f32, scale);
    let target_points = points_by_search + RESULT_SHARE * (sample.points - points_by_search);
    Some(Observation { features, target_points })
}

/// Returns the mean squared difference between the points that the weights predict and the targets.
fn mean_squared_error(weights: &Weights, observations: &[Observation], scale: f32) -> f64 {
    let errors = observations.iter().map(|observation| {
        squared_error(observation.predicted_points(weights, scale), observation.target_points)
    });
    errors.sum::<f64>() / observations.len().max(1) as f64
}

fn squared_error(predicted_points: f32, actual_points: f32) -> f64 {
    f64::from(predicted_points - actual_points).powi(2)
}

/// The generic evaluation of a position, and how its game ended.
struct LeadAndResult {
    /// The lead of the player to move, in centipawns.
    lead: f32,
    /// The points that the player to move got, from 0 to 1.
    points: f32,
}

/// Returns the lead in centipawns at which the generic evaluation gets 73% of the points, by trying a range.
///
/// The scale then stays fixed while the weights are fitted, which keeps a centipawn about what it was.
fn fit_scale(generic: &Evaluator, samples: &[Sample]) -> f32 {
    let mut results = Vec::new();
    for sample in samples.iter().step_by(SCALE_SAMPLE_STRIDE) {
        if let Some(features) = generic.feature_vector(&sample.position) {
            results.push(LeadAndResult { lead: features.lead(generic.weights()), points: sample.points });
        }
    }

    let mut best_scale = SMALLEST_SCALE;
    let mut least_error = f64::INFINITY;
    for step in 0..SCALES_TRIED {
        let scale = SMALLEST_SCALE * SCALE_RATIO.powi(step);
        let error: f64 = results
            .iter()
            .map(|result| squared_error(points_for_lead(result.lead, scale), result.points))
            .sum();
        if error < least_error {
            best_scale = scale;
            least_error = error;
        }
    }
    best_scale
}
