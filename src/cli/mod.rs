//! The command line: results on standard output, errors on standard error.

mod args;
mod bench;
mod best;
mod check;
mod coach;
mod diagram;
mod endgame;
mod engine_match;
mod export;
mod game;
mod picture;
mod progress;
mod queries;
mod solve;
mod tune;
mod window;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use args::{Arguments, Command, GameArguments};
use clap::CommandFactory;

use crate::engine::tablebase::Tablebases;
use crate::library::{NewContents, SaveTarget, check_overwrite};

/// Why a command did not finish. A wrong call never gets this far: clap reports it.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    BadInput(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

fn bad_input(error: impl ToString) -> Failure {
    Failure::BadInput(error.to_string())
}

pub(crate) fn run() -> ExitCode {
    let arguments = Arguments::read();
    let mut out = BufWriter::new(io::stdout());
    let done = execute(arguments, &mut out);
    match done.and(out.flush().map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has seen enough.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            complain(failure);
            ExitCode::FAILURE
        }
    }
}

/// Unlike `eprintln!`, this cannot panic on a closed pipe.
fn complain(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Refuses to go on if writing `new` to this path would lose what is there.
fn guard_file(path: &Path, new: NewContents) -> Result<(), Failure> {
    check_overwrite(path, new).map_err(|occupied| {
        let mut message = format!("{}: is not written: {occupied}", path.display());
        if matches!(occupied.target, SaveTarget::Games(_)) {
            message +=
                ". The file to write comes first, and then the game. To replace this file, delete it first";
        }
        bad_input(message)
    })
}

fn screenshot(out: PathBuf, game: &GameArguments, size: Option<(u32, u32)>) -> Result<(), Failure> {
    guard_file(&out, NewContents::Export)?;
    if crate::export::ending(&out).is_some_and(|ending| ending != "png") {
        let reason = "the picture to write comes first, and its name must end in .png";
        return Err(bad_input(format!("{}: is not written: {reason}", out.display())));
    }
    window::open(game, Some(out), size)
}

fn execute(arguments: Arguments, out: &mut impl Write) -> Result<(), Failure> {
    match arguments.command {
        None => window::open(&arguments.game, None, arguments.size),
        Some(Command::Screenshot { out, game, size }) => screenshot(out, &game, size),
        Some(Command::Diagram(arguments)) => picture::diagram(&arguments),
        Some(Command::Variants) => queries::variants(out),
        Some(Command::Moves { game }) => queries::moves(&game.load()?, out),
        Some(Command::Perft { depth, game, divide }) => queries::perft(&game.load()?, depth, divide, out),
        Some(Command::Show { game }) => queries::show(&game.load()?, out),
        Some(Command::Solve(arguments)) => solve::solve(&arguments, out),
        Some(Command::Best { game, limits }) => best::best(&game.load()?, &limits, out),
        Some(Command::Endgame(arguments)) => endgame::endgame(&arguments, out),
        Some(Command::Review { game }) => coach::review(&game, out),
        Some(Command::Puzzles(arguments)) => coach::puzzles(&arguments, out),
        Some(Command::Openings(arguments)) => coach::openings(&arguments, out),
        Some(Command::Uci) => {
            let tablebases = Tablebases::new(endgame::cache_folder());
            Ok(crate::uci::serve(io::stdin().lock(), io::stdout(), tablebases)?)
        }
        Some(Command::Match(arguments)) => engine_match::play_match(&arguments, out),
        Some(Command::Tune(arguments)) => tune::tune(&arguments, out),
        Some(Command::Bench { depth }) => bench::bench(depth, out),
        Some(Command::Check { files, variant, options }) => check::check(&files, variant, options, out),
        Some(Command::Completions { shell }) => {
            // It would panic on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "raumschach", &mut script);
            Ok(out.write_all(&script)?)
        }
        Some(Command::Man { folder }) => clap_mangen::generate_to(Arguments::command(), &folder)
            .map_err(|error| bad_input(format!("{}: {error}", folder.display()))),
        Some(Command::Export(arguments)) => export::export(&arguments),
        Some(Command::Reach { piece, cell, game, captures }) => {
            queries::reach(&game.load()?, &piece, &cell, captures, out)
        }
    }
}
