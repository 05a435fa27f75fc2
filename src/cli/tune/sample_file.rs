//! The file in which `tune --samples` keeps its positions from one run to the next.
//!
//! Each line is one sample, with three fields that are separated by tabs: the search's score in centipawns,
//! the points from 0 to 1 that the player to move got in the end, and the position.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use super::file_failure;
use crate::cli::failure::{Failure, bad_input, print_to_stderr};
use crate::engine::tuning::Sample;
use crate::notation::{read_position, write_position};
use crate::rules::Variant;
use crate::storage::append_lines;
use crate::text::counted;

/// The greatest size of a file of samples, in bytes.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// The reason that is given for a line which is not laid out as a sample.
const MALFORMED_LINE: &str = "expected a score, points and a position, parted by tabs";

/// Adds samples at the end of the file at `path`.
pub(super) fn append_samples(path: &Path, samples: &[Sample]) -> Result<(), Failure> {
    let lines: String = samples.iter().map(format_sample).collect();
    append_lines(path, &lines).map_err(|error| file_failure(path, &error))
}

/// Reads the samples in the file at `path`, which is created if there is none.
///
/// Damaged lines are passed over with a warning. But a file that has only such lines is refused, since it
/// must be meant for something else.
pub(super) fn read_samples(variant: &Arc<Variant>, path: &Path) -> Result<Vec<Sample>, Failure> {
    let file = open_or_create(path)?;
    // A device or a pipe has no size to check beforehand, so the reading itself is limited too.
    let reader = BufReader::new(file.take(MAX_FILE_BYTES));

    let mut samples = Vec::new();
    let mut first_fault = None;
    let mut damaged_lines = 0;
    // The lines are split as bytes, so that invalid UTF-8 spoils only its own line.
    for (index, line) in reader.split(b'\n').enumerate() {
        let line = line.map_err(|error| file_failure(path, &error))?;
        match parse_sample(variant, &String::from_utf8_lossy(&line)) {
            Ok(sample) => samples.push(sample),
            Err(reason) => {
                damaged_lines += 1;
                if first_fault.is_none() {
                    let line_number = index + 1;
                    first_fault = Some(format!("{}:{line_number}: {reason}", path.display()));
                }
            }
        }
    }

    if let Some(fault) = first_fault {
        if samples.is_empty() {
            return Err(bad_input(fault));
        }
        print_to_stderr(format!("{fault} (warning: {} passed over)", counted(damaged_lines, "damaged line")));
    }
    Ok(samples)
}

/// Opens or creates a file of samples, and fails if it is too large.
fn open_or_create(path: &Path) -> Result<File, Failure> {
    // Opening it for appending too shows, before any game is played, whether samples can be added.
    let opened = File::options().read(true).append(true).create(true).open(path);
    let file = opened.map_err(|error| file_failure(path, &error))?;

    if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_FILE_BYTES) {
        return Err(bad_input(format!("{}: is larger than 1 GB, the limit for samples", path.display())));
    }
    Ok(file)
}

/// Returns a sample's line, with its newline.
fn format_sample(sample: &Sample) -> String {
    let position = write_position(&sample.position).replace('\n', " ");
    format!("{}\t{}\t{position}\n", sample.lead, sample.points)
}

/// Parses a sample's line, or fails with the reason.
fn parse_sample(variant: &Arc<Variant>, line: &str) -> Result<Sample, String> {
    let fields: Vec<&str> = line.splitn(3, '\t').collect();
    let [lead_text, points_text, position_text] = fields[..] else {
        return Err(MALFORMED_LINE.into());
    };

    let lead = lead_text.parse().map_err(|_| MALFORMED_LINE)?;
    let points: f32 = points_text.parse().map_err(|_| MALFORMED_LINE)?;
    if !(0.0..=1.0).contains(&points) {
        return Err(MALFORMED_LINE.into());
    }

    let position = read_position(variant, position_text).map_err(|error| error.to_string())?;
    Ok(Sample { position, lead, points })
}
