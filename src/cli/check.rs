//! Checking variants, exhibits and game files.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, bad_input, complain};
use crate::exhibits::{Presentation, is_exhibit_file};
use crate::models::PieceModel;
use crate::notation::{GameFile, GameReport, StartOptions};
use crate::rules::{Choices, PieceType};
use crate::storage::is_variant_file;
use crate::text::{counted, excerpt};

/// One verdict a file goes to `out`, and the faults and warnings to standard error.
pub(super) fn check(
    files: &[PathBuf],
    variant: Option<String>,
    options: Choices,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let definition = variant.as_deref().map(crate::storage::open_variant).transpose().map_err(bad_input)?;
    let given = StartOptions { definition, options, position: None };
    let mut unsound = 0;
    let mut written = Ok(());
    for path in files {
        let verdict = match is_variant_file(path) {
            true if is_exhibit_file(path) => check_exhibit(path),
            true => check_variant(path),
            false => check_games(path, &given),
        };
        unsound += usize::from(verdict.is_err());
        let verdict = verdict.unwrap_or_else(|verdict| verdict);
        // The exit code must be right even if nobody reads the verdicts.
        written =
            written.and_then(|()| writeln!(out, "{}: {verdict}", path.display())).and_then(|()| out.flush());
    }
    match unsound {
        0 => Ok(written?),
        _ => Err(bad_input(format!("faulty files: {unsound} of {}", files.len()))),
    }
}

fn check_variant(path: &Path) -> Result<String, String> {
    let variant =
        crate::storage::load_variant(path).and_then(|definition| definition.build(&[])).map_err(report)?;
    let lacks_figure = |piece: &&PieceType| {
        piece.model != piece.name.to_lowercase()
            && matches!(PieceModel::new(Some(&piece.model), piece.letter), PieceModel::Lettered(_))
    };
    let warn = |piece: &PieceType| {
        let (file, model, letter) = (path.display(), excerpt(&piece.model), piece.letter);
        complain(format!("{file}: warning: there is no model `{model}`, so {letter} is shown by its letter"));
    };
    let encoding_warnings = variant.definition.encoding_warnings();
    encoding_warnings.iter().for_each(complain);
    let warnings = variant.pieces.iter().filter(lacks_figure).map(warn).count() + encoding_warnings.len();
    Ok(with_warnings("ok, a sound variant".into(), warnings))
}

fn check_exhibit(path: &Path) -> Result<String, String> {
    let tour = Presentation::load(path).map_err(report)?;
    let warning = crate::storage::encoding_warning(path).inspect(|warning| complain(warning));
    if !tour.faults.is_empty() {
        return Err(report(tour.faults.join("\n")));
    }
    let verdict = format!("ok, a sound exhibit of {}", counted(tour.steps.len(), "step"));
    Ok(with_warnings(verdict, usize::from(warning.is_some())))
}

fn check_games(path: &Path, given: &StartOptions) -> Result<String, String> {
    let file = GameFile::open(path).map_err(report)?;
    let (mut faulty, mut warned) = (0, 0);
    if let Some(warning) = file.encoding_warning() {
        complain(warning);
        warned += 1;
    }
    for index in 0..file.len() {
        let GameReport { faults, warnings } = file.report(index, given);
        warnings.iter().chain(&faults).for_each(complain);
        faulty += usize::from(!faults.is_empty());
        warned += warnings.len();
    }
    match faulty {
        0 => Ok(with_warnings(format!("ok, {}", counted(file.len(), "sound game")), warned)),
        faulty => Err(format!("faults in {faulty} of {}", counted(file.len(), "game"))),
    }
}

fn with_warnings(verdict: String, warnings: usize) -> String {
    if warnings == 0 { verdict } else { format!("{verdict}, with {}", counted(warnings, "warning")) }
}

fn report(error: impl std::fmt::Display) -> String {
    complain(error);
    "faulty".into()
}
