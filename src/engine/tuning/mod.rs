//! Fitting the evaluation's weights to the results of self-play, as in Österlund's Texel tuning method.
//!
//! `self_play` plays games and keeps their quiet positions as [`Sample`]s. `fit` finds the weights that
//! best predict how those games ended, with steps from `newton`, which solves its equations with `cholesky`.
//! `observation` has the form in which `fit` and `newton` read a sample.

mod cholesky;
mod fit;
mod newton;
mod observation;
mod self_play;

pub(crate) use fit::fit;
pub(crate) use self_play::{Sample, play_game};
