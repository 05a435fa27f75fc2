//! Handing over to the window.

use std::path::PathBuf;

use super::args::GameArguments;
use super::{Failure, bad_input};

#[cfg(feature = "gui")]
pub(super) fn open(
    arguments: &GameArguments,
    screenshot: Option<PathBuf>,
    size: Option<(u32, u32)>,
) -> Result<(), Failure> {
    // Given only a file, the window itself offers its games, or the sound part of a broken one.
    let file = arguments.file.clone().filter(|path| {
        screenshot.is_none() && !arguments.has_flags() && !crate::storage::is_variant_file(path)
    });
    if let Some(path) = &file {
        crate::notation::GameFile::open(path).map_err(bad_input)?;
    }
    let is_given = arguments.file.is_some() || arguments.has_flags();
    let game = (is_given && file.is_none()).then(|| arguments.load()).transpose()?;
    crate::app::startup::run(crate::app::startup::Launch { game, file, screenshot, size }).map_err(bad_input)
}

#[cfg(not(feature = "gui"))]
pub(super) fn open(_: &GameArguments, _: Option<PathBuf>, _: Option<(u32, u32)>) -> Result<(), Failure> {
    Err(bad_input(
        "this build has no window: it was made without the `gui` feature. `raumschach --help` lists the commands that need none",
    ))
}
