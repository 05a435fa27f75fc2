//! One step of Newton's method for the logistic regression.
//!
//! The loss is the cross-entropy of the predicted points, plus a Gaussian prior around the generic weights.
//! A step sums the loss's gradient and its Hessian (its first and second derivatives), solves
//! `Hessian × step = gradient`, and subtracts the step from the weights.
//!
//! Each slot of the weights gives two parameters, which lie side by side: the middle game's, then the
//! endgame's.

use super::cholesky::solve_positive_definite;
use super::observation::Observation;
use crate::engine::eval::{Evaluator, Weights};

/// The positions of one game are so alike that about this many count as one independent observation. The
/// prior is strengthened by the same factor.
const POSITIONS_PER_OBSERVATION: f64 = 3.0;

/// The number of parameters in each slot: one for the middle game and one for the endgame.
const PHASES: usize = 2;

/// Moves `weights` towards those with the least loss. `generic` is the variant's untuned evaluator, and
/// `scale` is that of the logistic function, in centipawns.
pub(super) fn take_newton_step(
    weights: &mut Weights,
    generic: &Evaluator,
    observations: &[Observation],
    scale: f32,
) {
    let mut derivatives = Derivatives::zero(PHASES * weights.slots.len());
    derivatives.add_observations(observations, weights, scale);
    derivatives.add_prior(generic, weights);

    let step = solve_positive_definite(derivatives.hessian, derivatives.gradient);
    for (slot, weight) in weights.slots.iter_mut().enumerate() {
        weight.middle_game -= step[middle_game_parameter(slot)] as f32;
        weight.endgame -= step[endgame_parameter(slot)] as f32;
    }
}

/// Returns the index of the parameter that is a slot's weight for the middle game.
fn middle_game_parameter(slot: usize) -> usize {
    PHASES * slot
}

/// Returns the index of the parameter that is a slot's weight for the endgame.
fn endgame_parameter(slot: usize) -> usize {
    PHASES * slot + 1
}

/// The derivatives of the loss with respect to the parameters.
struct Derivatives {
    gradient: Vec<f64>,
    /// Indexed by row and then by column. The matrix is symmetric, so only its lower triangle is complete.
    hessian: Vec<Vec<f64>>,
}

/// What one slot's two parameters are multiplied by, in the input to the logistic function for one position.
#[derive(Clone, Copy)]
struct SlotInputs {
    slot: usize,
    middle_game: f64,
    endgame: f64,
}

impl Derivatives {
    fn zero(parameter_count: usize) -> Derivatives {
        Derivatives {
            gradient: vec![0.0; parameter_count],
            hessian: vec![vec![0.0; parameter_count]; parameter_count],
        }
    }

    /// Adds the derivatives of the cross-entropy of each observation.
    fn add_observations(&mut self, observations: &[Observation], weights: &Weights, scale: f32) {
        let mut inputs = Vec::new();
        for observation in observations {
            // The first and second derivative of the loss with respect to the logistic function's input.
            let predicted = observation.predicted_points(weights, scale);
            let slope = f64::from(predicted - observation.target_points);
            let curvature = f64::from(predicted * (1.0 - predicted));

            list_inputs(observation, scale, &mut inputs);
            for (index, input) in inputs.iter().enumerate() {
                let middle_game = middle_game_parameter(input.slot);
                let endgame = endgame_parameter(input.slot);
                self.gradient[middle_game] += slope * input.middle_game;
                self.gradient[endgame] += slope * input.endgame;

                // The slots are in rising order, so those up to this one make up the lower triangle.
                let columns = &inputs[..=index];
                add_to_row(&mut self.hessian[middle_game], curvature * input.middle_game, columns);
                add_to_row(&mut self.hessian[endgame], curvature * input.endgame, columns);
            }
        }
    }

    /// Adds the derivatives of the prior, which pulls each weight towards its generic value.
    fn add_prior(&mut self, generic: &Evaluator, weights: &Weights) {
        for (slot, deviation) in generic.prior_deviations().into_iter().enumerate() {
            let strength = POSITIONS_PER_OBSERVATION / f64::from(deviation).powi(2);
            let weight = weights.slots[slot];
            let generic_weight = generic.weights().slots[slot];
            let middle_game_offset = weight.middle_game - generic_weight.middle_game;
            let endgame_offset = weight.endgame - generic_weight.endgame;
            self.add_pull(middle_game_parameter(slot), middle_game_offset, strength);
            self.add_pull(endgame_parameter(slot), endgame_offset, strength);
        }
    }

    /// Adds the prior's pull on one parameter, which lies `offset` centipawns from its generic value.
    fn add_pull(&mut self, parameter: usize, offset: f32, strength: f64) {
        self.gradient[parameter] += strength * f64::from(offset);
        self.hessian[parameter][parameter] += strength;
    }
}

/// Replaces the contents of `inputs` with those of each feature of an observation.
fn list_inputs(observation: &Observation, scale: f32, inputs: &mut Vec<SlotInputs>) {
    let vector = &observation.features;
    inputs.clear();
    for feature in &vector.features {
        inputs.push(SlotInputs {
            slot: usize::from(feature.slot),
            middle_game: f64::from(feature.count * vector.middle_game_share / scale),
            endgame: f64::from(feature.count * vector.endgame_share / scale),
        });
    }
}

/// Adds `factor` times each input to that input's column in one row of the Hessian.
fn add_to_row(row: &mut [f64], factor: f64, columns: &[SlotInputs]) {
    // This is the tuner's innermost loop. Taking the row in pairs lets one instruction serve both phases.
    let (pairs_by_slot, _) = row.as_chunks_mut::<PHASES>();
    for &input in columns {
        let [middle_game, endgame] = &mut pairs_by_slot[input.slot];
        *middle_game += factor * input.middle_game;
        *endgame += factor * input.endgame;
    }
}
