//! How a command fails, and how it tells the user.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::library::{NewContents, SaveTarget, check_overwrite};

/// Why a command did not finish. Malformed arguments never get this far, since `clap` reports them.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    /// The command cannot do what was asked. This holds the whole message for the user.
    #[error("{0}")]
    BadInput(String),
    /// Standard output could not be written. Beware that `?` turns every [`io::Error`] into this.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// Makes a failure with the text of `error` as its message.
pub(super) fn bad_input(error: impl ToString) -> Failure {
    Failure::BadInput(error.to_string())
}

/// Makes the failure that says why the file at `path` is not written.
pub(super) fn not_written(path: &Path, reason: impl Display) -> Failure {
    bad_input(format!("{}: is not written: {reason}", path.display()))
}

/// Fails if writing `new` to the file at `path` would lose what is there.
pub(super) fn ensure_safe_to_overwrite(path: &Path, new: NewContents) -> Result<(), Failure> {
    let Err(refusal) = check_overwrite(path, new) else {
        return Ok(());
    };

    let mut reason = refusal.to_string();
    // If the file holds games, the user has probably swapped the file to write and the file to read.
    if matches!(refusal.target, SaveTarget::Games(_)) {
        reason += ". The file to write comes first, and then the game. To replace this file, delete it first";
    }
    Err(not_written(path, reason))
}

/// Prints a line on standard error. Unlike `eprintln!`, this does not panic if that is a closed pipe.
pub(super) fn print_to_stderr(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
