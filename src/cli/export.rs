//! Writing a game file, or something to take away.

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;

use super::args::GameArguments;
use super::progress::progress;
use super::{Failure, bad_input, complain, guard_file};
use crate::exhibits::Presentation;
use crate::export::{Document, ending};
use crate::library::{Autosave, EncodingChange, NewContents, Placement, keep_replaced_game, save};
use crate::notation::Written;
use crate::session::Session;
use crate::storage::{describe, encoding_warning, is_same_file};

#[derive(Debug, Args)]
pub(super) struct ExportArguments {
    /// The file to write: .pgn for the game, .html for a page that steps through it, .pdf for a handout, .gif for an animation
    #[arg(value_name = "OUT")]
    out: PathBuf,
    #[command(flatten)]
    game: GameArguments,
    /// An exhibit in place of a game: a built-in one, one in your exhibits folder, or a file
    #[arg(long, value_name = "ID-or-FILE.ron", conflicts_with_all = ["rules", "file", "variant", "options", "position", "moves"])]
    exhibit: Option<String>,
    /// The rules of the game's variant, as .pdf or .html
    #[arg(long)]
    rules: bool,
}

pub(super) fn export(arguments: &ExportArguments) -> Result<(), Failure> {
    let path = &arguments.out;
    let game = &arguments.game;
    let ending = ending(path);
    let is_of_game = arguments.exhibit.is_none() && !arguments.rules;
    if is_of_game && matches!(ending.as_deref(), None | Some("pgn" | "txt")) {
        return game_file(game, path);
    }
    guard_file(path, NewContents::Export)?;
    let document = match (&arguments.exhibit, ending.as_deref()) {
        (Some(name), _) => Document::Presentation(Box::new(exhibit(name)?)),
        _ if arguments.rules => Document::Rules(game.load()?.variant().clone()),
        (_, Some("html" | "htm" | "pdf" | "gif")) => {
            Document::Presentation(Box::new(Presentation::from_game(&game.load_first()?)))
        }
        _ => {
            return Err(bad_input(format!(
                "{}: is not written: the name must end in .pgn, .html, .pdf or .gif",
                path.display()
            )));
        }
    };
    let mut bar = progress();
    let mut report = |done, total| {
        bar(done, total);
        true
    };
    document.export(path, &mut report).map_err(bad_input)
}

fn exhibit(name: &str) -> Result<Presentation, Failure> {
    if let Some(warning) = encoding_warning(Path::new(name)) {
        complain(warning);
    }
    let tour = Presentation::find(name).map_err(bad_input)?;
    for fault in &tour.faults {
        complain(format!("warning: {fault}"));
    }
    Ok(tour)
}

/// Writes the game as PGN. It takes the place of one game at most, since there is nobody to ask.
fn game_file(arguments: &GameArguments, path: &Path) -> Result<(), Failure> {
    let session = Session::new(Autosave::new(arguments.load_first()?, None).game);
    let new = if arguments.game_file().is_some() {
        NewContents::GameFromFile
    } else if session.is_blank() {
        NewContents::EmptyGame
    } else {
        NewContents::GameFromArguments
    };
    guard_file(path, new)?;
    let game = session.record(Instant::now());
    let not_written = |reason: String| bad_input(format!("{}: is not written: {reason}", path.display()));

    // A game that is written back to its own file has lost nothing.
    let is_own_file = arguments.game_file().is_some_and(|file| is_same_file(file, path));
    let mut copy = None;
    if !is_own_file {
        copy = keep_replaced_game(path, &game).map_err(|error| not_written(describe(&error)))?;
    }
    save(path, &Written::of(&game), &Placement::Replace, EncodingChange::Refused)
        .map_err(|error| not_written(error.to_string()))?;
    if let Some(copy) = copy {
        complain(format!("{}: the game that it held is kept as {}", path.display(), copy.display()));
    }
    Ok(())
}
