//! The `completions` and `man` commands, which describe the command line to a shell and to `man`.

use std::io::Write;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::args::Arguments;
use super::failure::{Failure, bad_input};

/// The `completions` command: prints the script that makes a shell complete the program's arguments.
pub(super) fn print_completions(shell: Shell, out: &mut impl Write) -> Result<(), Failure> {
    // `clap_complete` would panic on a closed pipe, so it writes to memory first.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "raumschach", &mut script);

    out.write_all(&script)?;
    Ok(())
}

/// The `man` command: writes a manual page for the program, and one for each command, into `folder`.
pub(super) fn write_manual_pages(folder: &Path) -> Result<(), Failure> {
    let written = clap_mangen::generate_to(Arguments::command(), folder);
    written.map_err(|error| bad_input(format!("{}: {error}", folder.display())))
}
