//! The `tune` command, which fits the weights of a variant's evaluation to self-play.
//!
//! It works in rounds. In each, the engine plays games against itself with the latest weights, and their
//! quiet positions are added to the *samples*. New weights are then fitted to all samples so far, and written
//! to the variant's file of weights. `sample_file` keeps the samples from one run to the next.

mod sample_file;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, value_parser};
use sample_file::{append_samples, read_samples};

use super::args::parse_key_and_value;
use super::failure::{Failure, bad_input, ensure_safe_to_overwrite};
use super::progress::progress_bar;
use crate::engine::eval::{Evaluator, weights_file};
use crate::engine::tuning::{Sample, fit, play_game};
use crate::library::NewContents;
use crate::rules::{Variant, splitmix64};
use crate::storage::{describe_io_error, load_variant_by_name, write_safely};
use crate::text::counted;

// The arguments of the `tune` command.
#[derive(Debug, Args)]
pub(super) struct TuneArguments {
    /// A built-in variant, one in your variants folder, or a variant file
    #[arg(value_name = "ID-or-FILE.ron")]
    variant: String,

    /// One of its options; may be repeated
    #[arg(long = "option", value_name = "KEY=VALUE", value_parser = parse_key_and_value)]
    options: Vec<(String, String)>,

    /// The file of weights to play with, if it exists, and to write [default: beside the variant's file]
    #[arg(long, value_name = "FILE.weights")]
    out: Option<PathBuf>,

    /// How many games to play in each round
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u32,

    /// How often to play and then fit
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,

    /// Nodes for each move
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,

    /// Keep the positions in this file, and use those that it holds already
    #[arg(long, value_name = "FILE")]
    samples: Option<PathBuf>,
}

/// Plays and fits each round, writes the weights after it, and prints how well they fit.
pub(super) fn run(arguments: &TuneArguments, out: &mut impl Write) -> Result<(), Failure> {
    let definition = load_variant_by_name(&arguments.variant).map_err(bad_input)?;
    let variant = definition.build(&arguments.options).map_err(bad_input)?;
    let weights_path = choose_weights_path(arguments, &variant)?;

    let mut playing_evaluator = Arc::new(load_first_evaluator(&variant, &weights_path)?);
    // Every fit starts from the generic weights, which a variant has before any tuning.
    let generic_evaluator = Evaluator::untuned(&variant);

    let mut samples = match &arguments.samples {
        Some(path) => read_samples(&variant, path)?,
        None => Vec::new(),
    };

    for round in 1..=arguments.rounds {
        let old_sample_count = samples.len();
        add_self_play_samples(&mut samples, &playing_evaluator, arguments);
        if let Some(path) = &arguments.samples {
            append_samples(path, &samples[old_sample_count..])?;
        }

        let fitted = fit(&generic_evaluator, &samples);
        let positions = counted(fitted.samples_used, "position");
        let weights_text = fitted.weights.to_file_text(&variant, generic_evaluator.weights());
        write_weights_file(&weights_path, &weights_text, &positions)?;

        let [generic_error, fitted_error] = fitted.errors_before_and_after;
        writeln!(
            out,
            "round {round}: {positions}, error {generic_error:.5} with the generic weights \
             and {fitted_error:.5} with these"
        )?;
        out.flush()?;

        playing_evaluator = Arc::new(Evaluator::untuned(&variant).with_weights(fitted.weights));
    }
    Ok(())
}

/// Returns the path for the weights: the one that `--out` gives, or else the one beside the variant's file.
fn choose_weights_path(arguments: &TuneArguments, variant: &Variant) -> Result<PathBuf, Failure> {
    if let Some(path) = &arguments.out {
        return Ok(path.clone());
    }
    weights_file(variant)
        .ok_or_else(|| bad_input("a built-in variant has no folder to write to; give `--out`"))
}

/// Returns the evaluator for the first round's games, with the weights at `weights_path` if that file exists.
///
/// If the file holds anything but weights, this fails, so that the command never writes over it.
fn load_first_evaluator(variant: &Arc<Variant>, weights_path: &Path) -> Result<Evaluator, Failure> {
    if weights_path.exists() {
        Evaluator::from_file(variant, weights_path).map_err(bad_input)
    } else {
        Evaluator::new(variant).map_err(bad_input)
    }
}

/// Plays one round's games with `evaluator`, and adds their positions to `samples`.
fn add_self_play_samples(samples: &mut Vec<Sample>, evaluator: &Arc<Evaluator>, arguments: &TuneArguments) {
    // The seed is a hash of the number of samples so far, so that a later round or run plays other games.
    let round_seed = splitmix64(samples.len() as u64);

    let mut show_progress = progress_bar();
    for game_index in 0..arguments.games {
        show_progress(game_index as usize, arguments.games as usize);
        let game_seed = round_seed ^ u64::from(game_index);
        samples.extend(play_game(evaluator, arguments.nodes, game_seed));
    }
}

/// Writes a file of weights, below a comment that names their source. `positions` reads like "900 positions".
fn write_weights_file(path: &Path, weights_text: &str, positions: &str) -> Result<(), Failure> {
    ensure_safe_to_overwrite(path, NewContents::Weights)?;
    let text = format!("// Fitted by `raumschach tune` to {positions} of self-play.\n{weights_text}");
    write_safely(path, text.as_bytes()).map_err(|error| file_failure(path, &error))
}

/// Makes the failure for a file that cannot be read or written.
fn file_failure(path: &Path, error: &io::Error) -> Failure {
    bad_input(format!("{}: {}", path.display(), describe_io_error(error)))
}
