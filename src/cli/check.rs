//! The `check` command, which looks for faults in variants, exhibits and game files.
//!
//! Standard output gets one line with a verdict for each file. The faults and warnings themselves go to
//! standard error.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::failure::{Failure, bad_input, print_to_stderr};
use crate::exhibits::{Presentation, is_exhibit_file};
use crate::models::PieceModel;
use crate::notation::{GameFile, GameReport, StartOptions};
use crate::rules::{Choices, PieceType};
use crate::storage::{encoding_warning, is_variant_file, load_variant, load_variant_by_name};
use crate::text::{counted, excerpt};

/// Checks each file and prints its verdict. Fails if any file is faulty.
///
/// `variant_name` and `options` apply to the games that name no variant themselves.
pub(super) fn run(
    files: &[PathBuf],
    variant_name: Option<String>,
    options: Choices,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let definition = match variant_name {
        Some(name) => Some(load_variant_by_name(&name).map_err(bad_input)?),
        None => None,
    };
    let start_options = StartOptions { definition, options, position: None };

    let mut faulty_files = 0;
    let mut output_result = Ok(());
    for path in files {
        let verdict = check_file(path, &start_options);
        if !verdict.is_sound() {
            faulty_files += 1;
        }

        // The checks go on if the output fails, since the exit code must be right even if nobody reads it.
        if output_result.is_ok() {
            output_result = print_verdict(path, &verdict, out);
        }
    }

    if faulty_files > 0 {
        return Err(bad_input(format!("faulty files: {faulty_files} of {}", files.len())));
    }
    output_result.map_err(Failure::Output)
}

/// What the check of one file has found.
enum Verdict {
    /// The file has no fault. `contents` says what it holds, such as "3 sound games".
    Sound { contents: String, warning_count: usize },
    /// The file cannot be read, or is a variant or an exhibit with faults.
    Faulty,
    /// The file can be read, but some of its games have faults.
    FaultyGames { faulty_count: usize, game_count: usize },
}

impl Verdict {
    fn is_sound(&self) -> bool {
        matches!(self, Verdict::Sound { .. })
    }
}

impl Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Verdict::Sound { contents, warning_count: 0 } => write!(formatter, "ok, {contents}"),
            Verdict::Sound { contents, warning_count } => {
                write!(formatter, "ok, {contents}, with {}", counted(*warning_count, "warning"))
            }
            Verdict::Faulty => write!(formatter, "faulty"),
            Verdict::FaultyGames { faulty_count, game_count } => {
                write!(formatter, "faults in {faulty_count} of {}", counted(*game_count, "game"))
            }
        }
    }
}

/// Prints a file's verdict, and flushes it so that it appears next to the file's faults on standard error.
fn print_verdict(path: &Path, verdict: &Verdict, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}: {verdict}", path.display())?;
    out.flush()
}

/// Checks a file of any kind, and prints its faults and warnings.
fn check_file(path: &Path, start_options: &StartOptions) -> Verdict {
    // Variants and exhibits both end in `.ron`, so only their contents tell them apart.
    let is_ron_file = is_variant_file(path);
    if !is_ron_file {
        check_games(path, start_options)
    } else if is_exhibit_file(path) {
        check_exhibit(path)
    } else {
        check_variant(path)
    }
}

/// Checks a variant file, and warns of guessed encodings and of unknown piece models.
fn check_variant(path: &Path) -> Verdict {
    let variant = match load_variant(path).and_then(|definition| definition.build(&[])) {
        Ok(variant) => variant,
        Err(faults) => return report_faulty(faults),
    };

    let mut warnings = variant.definition.encoding_warnings();
    for piece in &variant.pieces {
        if names_unknown_model(piece) {
            let file = path.display();
            let model = excerpt(&piece.model);
            let letter = piece.letter;
            warnings.push(format!(
                "{file}: warning: there is no model `{model}`, so {letter} is shown by its letter"
            ));
        }
    }

    for warning in &warnings {
        print_to_stderr(warning);
    }
    Verdict::Sound { contents: "a sound variant".into(), warning_count: warnings.len() }
}

/// Whether a variant's file asks for a model of this piece that the program does not have.
fn names_unknown_model(piece: &PieceType) -> bool {
    // A piece for which the file names no model gets its own name as one, and that deserves no warning.
    let is_default_model = piece.model == piece.name.to_lowercase();
    if is_default_model {
        return false;
    }
    let model = PieceModel::new(Some(&piece.model), piece.letter);
    matches!(model, PieceModel::Lettered(_))
}

/// Checks the file of a museum exhibit.
fn check_exhibit(path: &Path) -> Verdict {
    let exhibit = match Presentation::load(path) {
        Ok(exhibit) => exhibit,
        Err(error) => return report_faulty(error),
    };

    let mut warning_count = 0;
    if let Some(warning) = encoding_warning(path) {
        print_to_stderr(warning);
        warning_count += 1;
    }
    if !exhibit.faults.is_empty() {
        return report_faulty(exhibit.faults.join("\n"));
    }

    let contents = format!("a sound exhibit of {}", counted(exhibit.steps.len(), "step"));
    Verdict::Sound { contents, warning_count }
}

/// Plays through every game of a game file.
fn check_games(path: &Path, start_options: &StartOptions) -> Verdict {
    let file = match GameFile::open(path) {
        Ok(file) => file,
        Err(error) => return report_faulty(error),
    };

    let mut warning_count = 0;
    if let Some(warning) = file.encoding_warning() {
        print_to_stderr(warning);
        warning_count += 1;
    }

    let game_count = file.game_count();
    let mut faulty_count = 0;
    for index in 0..game_count {
        let GameReport { faults, warnings } = file.report(index, start_options);
        for message in warnings.iter().chain(&faults) {
            print_to_stderr(message);
        }
        warning_count += warnings.len();
        if !faults.is_empty() {
            faulty_count += 1;
        }
    }

    if faulty_count > 0 {
        return Verdict::FaultyGames { faulty_count, game_count };
    }
    Verdict::Sound { contents: counted(game_count, "sound game"), warning_count }
}

/// Prints a file's faults, and returns the verdict that it is faulty.
fn report_faulty(faults: impl Display) -> Verdict {
    print_to_stderr(faults);
    Verdict::Faulty
}
