//! The command line. Results go to standard output, and errors, warnings and progress to standard error.
//!
//! `args` declares the commands for `clap`, and [`execute`] hands each to its file:
//!
//! | file | commands |
//! | --- | --- |
//! | `window` | no command, which opens the window; `screenshot` |
//! | `queries` | `variants`, `moves`, `perft`, `reach` |
//! | `best_move` | `best` |
//! | `engine_match` | `match` |
//! | `shell_help` | `completions`, `man` |
//!
//! Every other command has a file of its own name, except `uci`, which is the few lines of [`serve_uci`].
//!
//! The commands share `load_game`, which makes a game from the arguments, `failure`, which reports errors,
//! and `progress`, which shows a progress bar.

mod args;
mod bench;
mod best_move;
mod check;
mod diagram;
mod endgame;
mod engine_match;
mod export;
mod failure;
mod invite;
mod join;
mod load_game;
mod openings;
mod progress;
mod puzzles;
mod queries;
mod review;
mod serve;
mod shell_help;
mod show;
mod solve;
mod tune;
mod window;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use args::{Arguments, Command};
use failure::{Failure, print_to_stderr};

/// Runs the command that the process's arguments ask for, and returns the exit code.
pub(crate) fn run() -> ExitCode {
    let arguments = Arguments::parse_or_exit();
    let mut out = BufWriter::new(io::stdout());

    // The output is flushed even after a failure, but the command's own error is the one to report.
    let executed = execute(arguments, &mut out);
    let flushed = out.flush().map_err(Failure::Output);

    match executed.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        // A closed pipe only means that a reader such as `head` has seen enough.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            print_to_stderr(failure);
            ExitCode::FAILURE
        }
    }
}

/// Carries out a command, and writes its results to `out`.
fn execute(arguments: Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let Some(command) = arguments.command else {
        let screenshot_path = None;
        return window::open(&arguments.game, screenshot_path, arguments.size);
    };

    match command {
        Command::Variants => queries::list_variants(out),
        Command::Moves { game } => queries::list_moves(&game.load()?, out),
        Command::Perft { depth, game, divide } => queries::perft(&game.load()?, depth, divide, out),
        Command::Reach { piece, cell, game, captures } => {
            queries::list_reach(&game.load()?, &piece, &cell, captures, out)
        }
        Command::Show { game } => show::run(&game.load()?, out),
        Command::Check { files, variant, options } => check::run(&files, variant, options, out),
        Command::Export(arguments) => export::run(&arguments),
        Command::Diagram(arguments) => diagram::run(&arguments),
        Command::Screenshot { out: path, game, size } => window::take_screenshot(path, &game, size),
        Command::Best { game, limits } => best_move::run(&game.load()?, &limits, out),
        Command::Solve(arguments) => solve::run(&arguments, out),
        Command::Endgame(arguments) => endgame::run(&arguments, out),
        Command::Review { game } => review::run(&game, out),
        Command::Puzzles(arguments) => puzzles::run(&arguments, out),
        Command::Openings(arguments) => openings::run(&arguments, out),
        Command::Serve(arguments) => serve::run(&arguments, out),
        Command::Invite(arguments) => invite::run(&arguments, out),
        Command::Join(arguments) => join::run(&arguments, out),
        Command::Uci => serve_uci(),
        Command::Match(arguments) => engine_match::run(&arguments, out),
        Command::Tune(arguments) => tune::run(&arguments, out),
        Command::Bench { depth } => bench::run(depth, out),
        Command::Completions { shell } => shell_help::print_completions(shell, out),
        Command::Man { folder } => shell_help::write_manual_pages(&folder),
    }
}

/// The `uci` command: acts as a chess engine on standard input and output.
fn serve_uci() -> Result<(), Failure> {
    let tablebases = endgame::open_tablebases();
    crate::uci::serve(io::stdin().lock(), io::stdout(), tablebases)?;
    Ok(())
}
