//! Fitting a variant's weights to self-play.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, value_parser};

use super::args::option;
use super::progress::progress;
use super::{Failure, bad_input, complain, guard_file};
use crate::engine::eval::{Evaluator, weights_file};
use crate::engine::tuning::{Sample, fit, play_game};
use crate::library::NewContents;
use crate::notation::{read_position, write_position};
use crate::rules::{Variant, mix};
use crate::text::counted;

/// Of a file of samples.
const MAX_BYTES: u64 = 1 << 30;

#[derive(Debug, Args)]
pub(super) struct TuneArguments {
    /// A built-in variant, one in your variants folder, or a variant file
    #[arg(value_name = "ID-or-FILE.ron")]
    variant: String,
    /// One of its options; may be repeated
    #[arg(long = "option", value_name = "KEY=VALUE", value_parser = option)]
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

pub(super) fn tune(arguments: &TuneArguments, out: &mut impl Write) -> Result<(), Failure> {
    let definition = crate::storage::open_variant(&arguments.variant).map_err(bad_input)?;
    let variant = definition.build(&arguments.options).map_err(bad_input)?;
    let path = arguments.out.clone().or_else(|| weights_file(&variant));
    let path = path.ok_or_else(|| bad_input("a built-in variant has no folder to write to; give `--out`"))?;
    // This also refuses to write over a file that holds anything else.
    let first = if path.exists() { Evaluator::from_file(&variant, &path) } else { Evaluator::new(&variant) };
    let (mut evaluator, generic) = (Arc::new(first.map_err(bad_input)?), Evaluator::untuned(&variant));
    let kept = arguments.samples.as_deref();
    let mut samples = kept.map(|path| read_samples(&variant, path)).transpose()?.unwrap_or_default();
    for round in 1..=arguments.rounds {
        // More samples give other games, so a later run adds something new.
        let (known, mut show_progress) = (samples.len(), progress());
        for game in 0..arguments.games {
            show_progress(game as usize, arguments.games as usize);
            samples.extend(play_game(&evaluator, arguments.nodes, mix(known as u64) ^ u64::from(game)));
        }
        drop(show_progress);
        if let Some(path) = kept {
            append_samples(path, &samples[known..]).map_err(|error| file_error(path, &error))?;
        }
        let fitted = fit(&generic, &samples);
        let (positions, [before, after]) = (counted(fitted.samples, "position"), fitted.errors);
        let text = fitted.weights.write(&variant, generic.weights());
        let text = format!("// Fitted by `raumschach tune` to {positions} of self-play.\n{text}");
        guard_file(&path, NewContents::Weights)?;
        crate::storage::write_safely(&path, text.as_bytes()).map_err(|error| file_error(&path, &error))?;
        writeln!(
            out,
            "round {round}: {positions}, error {before:.5} with the generic weights and {after:.5} with these"
        )?;
        out.flush()?;
        evaluator = Arc::new(Evaluator::untuned(&variant).with_weights(fitted.weights));
    }
    Ok(())
}

fn file_error(path: &Path, error: &io::Error) -> Failure {
    bad_input(format!("{}: {}", path.display(), crate::storage::describe(error)))
}

fn append_samples(path: &Path, samples: &[Sample]) -> io::Result<()> {
    let line = |Sample { position, lead, points }: &Sample| {
        format!("{lead}\t{points}\t{}\n", write_position(position).replace('\n', " "))
    };
    crate::storage::append_lines(path, &samples.iter().map(line).collect::<String>())
}

/// Reads a file of samples, and makes it if there is none. A damaged line is passed over with a warning,
/// but a file without any sample is refused, since it must be meant for something else.
fn read_samples(variant: &Arc<Variant>, path: &Path) -> Result<Vec<Sample>, Failure> {
    let file = File::options().read(true).append(true).create(true).open(path);
    let file = file.map_err(|error| file_error(path, &error))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES) {
        return Err(bad_input(format!("{}: is larger than 1 GB, the limit for samples", path.display())));
    }
    let mut samples = Vec::new();
    let mut first_fault = None;
    let mut faulty_lines = 0;
    for (index, line) in BufReader::new(file.take(MAX_BYTES)).split(b'\n').enumerate() {
        let line = line.map_err(|error| file_error(path, &error))?;
        match read_sample(variant, &String::from_utf8_lossy(&line)) {
            Ok(sample) => samples.push(sample),
            Err(reason) => {
                first_fault.get_or_insert_with(|| format!("{}:{}: {reason}", path.display(), index + 1));
                faulty_lines += 1;
            }
        }
    }
    if let Some(fault) = first_fault {
        if samples.is_empty() {
            return Err(bad_input(fault));
        }
        complain(format!("{fault} (warning: {} passed over)", counted(faulty_lines, "damaged line")));
    }
    Ok(samples)
}

fn read_sample(variant: &Arc<Variant>, line: &str) -> Result<Sample, String> {
    const EXPECTED: &str = "expected a score, points and a position, parted by tabs";
    let fields: Vec<&str> = line.splitn(3, '\t').collect();
    let [lead, points, position] = fields[..] else {
        return Err(EXPECTED.into());
    };
    let lead = lead.parse().map_err(|_| EXPECTED)?;
    let points = points.parse().ok().filter(|points| (0.0..=1.0).contains(points)).ok_or(EXPECTED)?;
    let position = read_position(variant, position).map_err(|error| error.to_string())?;
    Ok(Sample { position, lead, points })
}
