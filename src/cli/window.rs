//! Opening the window: to play, if no command is given, or to draw one picture for the `screenshot` command.

use std::path::PathBuf;

use super::args::{GameArguments, PixelSize};
use super::failure::{Failure, bad_input, ensure_safe_to_overwrite, not_written};
use crate::export::lowercase_extension;
use crate::library::NewContents;

/// The `screenshot` command: draws the window's picture of a game to the PNG file at `path`.
pub(super) fn take_screenshot(
    path: PathBuf,
    arguments: &GameArguments,
    size: Option<PixelSize>,
) -> Result<(), Failure> {
    ensure_safe_to_overwrite(&path, NewContents::Export)?;
    if lowercase_extension(&path).is_some_and(|extension| extension != "png") {
        return Err(not_written(&path, "the picture to write comes first, and its name must end in .png"));
    }
    open(arguments, Some(path), size)
}

/// Opens the window on the game that the arguments describe, and returns when it is closed.
///
/// With a `screenshot` path, the window draws one picture to that file and closes.
#[cfg(feature = "gui")]
pub(super) fn open(
    arguments: &GameArguments,
    screenshot: Option<PathBuf>,
    size: Option<PixelSize>,
) -> Result<(), Failure> {
    use crate::app::startup::{self, Launch};
    use crate::notation::GameFile;

    let mut launch = Launch { game: None, file: None, link: None, screenshot, size };

    let opens_as_it_is = !arguments.has_flags() && launch.screenshot.is_none();
    if opens_as_it_is && let Some(link) = arguments.link()? {
        launch.link = Some(link);
    } else if opens_as_it_is && let Some(path) = arguments.game_file() {
        // Given nothing but a game file, the window opens it itself, and so can offer a choice of its games,
        // or the sound part of a broken one. Only a file that cannot be read at all is reported here.
        GameFile::open(path).map_err(bad_input)?;
        launch.file = Some(path.into());
    } else if arguments.file.is_some() || arguments.has_flags() {
        launch.game = Some(arguments.load()?);
    }

    startup::run(launch).map_err(bad_input)
}

/// Fails with an explanation, since this build has no window.
#[cfg(not(feature = "gui"))]
pub(super) fn open(
    _arguments: &GameArguments,
    _screenshot: Option<PathBuf>,
    _size: Option<PixelSize>,
) -> Result<(), Failure> {
    Err(bad_input(
        "this build has no window: it was made without the `gui` feature. \
         `raumschach --help` lists the commands that need none",
    ))
}
