//! The `export` command, which writes a game as PGN, or a game, an exhibit or a variant's rules as a
//! document.
//!
//! The extension of the file to write chooses the format.

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;

use super::args::GameArguments;
use super::failure::{Failure, bad_input, ensure_safe_to_overwrite, not_written, print_to_stderr};
use super::progress::progress_bar;
use crate::exhibits::Presentation;
use crate::export::{Document, lowercase_extension};
use crate::library::{Autosave, EncodingChange, NewContents, Placement, keep_replaced_game, save};
use crate::notation::WrittenGames;
use crate::session::Session;
use crate::storage::{describe_io_error, encoding_warning, is_same_file};

// The arguments of the `export` command.
#[derive(Debug, Args)]
pub(super) struct ExportArguments {
    /// The file to write: .pgn for the game, .html for a page that steps through it, .pdf for a handout, .gif for an animation
    #[arg(value_name = "OUT")]
    out: PathBuf,

    #[command(flatten)]
    game: GameArguments,

    /// An exhibit in place of a game: a built-in one, one in your exhibits folder, or a file
    #[arg(
        long,
        value_name = "ID-or-FILE.ron",
        conflicts_with_all = ["rules", "file", "variant", "options", "position", "moves"]
    )]
    exhibit: Option<String>,

    /// The rules of the game's variant, as .pdf or .html
    #[arg(long)]
    rules: bool,
}

/// Writes the file that the arguments ask for.
pub(super) fn run(arguments: &ExportArguments) -> Result<(), Failure> {
    let exports_game = arguments.exhibit.is_none() && !arguments.rules;
    let is_named_as_pgn =
        matches!(lowercase_extension(&arguments.out).as_deref(), None | Some("pgn" | "txt"));

    if exports_game && is_named_as_pgn {
        export_pgn(&arguments.game, &arguments.out)
    } else {
        export_document(arguments)
    }
}

/// Writes a web page, a PDF or an animation, and shows a progress bar meanwhile.
fn export_document(arguments: &ExportArguments) -> Result<(), Failure> {
    ensure_safe_to_overwrite(&arguments.out, NewContents::Export)?;
    let document = load_document(arguments)?;

    let mut show_progress = progress_bar();
    // Returning `true` tells the export to go on, since the command has no way to cancel it.
    let mut on_progress = |done, total| {
        show_progress(done, total);
        true
    };
    document.export(&arguments.out, &mut on_progress).map_err(bad_input)
}

/// Loads what is to be exported: an exhibit, the rules of a variant, or a game to be shown step by step.
fn load_document(arguments: &ExportArguments) -> Result<Document, Failure> {
    if let Some(name) = &arguments.exhibit {
        let exhibit = load_exhibit(name)?;
        return Ok(Document::Presentation(Box::new(exhibit)));
    }
    if arguments.rules {
        let game = arguments.game.load()?;
        return Ok(Document::Rules(game.variant().clone()));
    }

    let is_named_as_document =
        matches!(lowercase_extension(&arguments.out).as_deref(), Some("html" | "htm" | "pdf" | "gif"));
    if !is_named_as_document {
        return Err(not_written(&arguments.out, "the name must end in .pgn, .html, .pdf or .gif"));
    }
    let game = arguments.game.load_and_warn_of_later_games()?;
    Ok(Document::Presentation(Box::new(Presentation::from_game(&game))))
}

/// Loads an exhibit by its id or its path. Faults that leave it usable are printed as warnings.
fn load_exhibit(name: &str) -> Result<Presentation, Failure> {
    if let Some(warning) = encoding_warning(Path::new(name)) {
        print_to_stderr(warning);
    }

    let exhibit = Presentation::find(name).map_err(bad_input)?;
    for fault in &exhibit.faults {
        print_to_stderr(format!("warning: {fault}"));
    }
    Ok(exhibit)
}

/// Writes the game as PGN. It overwrites one game at most, since the command cannot ask for confirmation.
fn export_pgn(arguments: &GameArguments, path: &Path) -> Result<(), Failure> {
    let loaded_game = arguments.load_and_warn_of_later_games()?;
    // If the game comes from an autosave, this removes the tags that only such a file may have.
    let cleaned_game = Autosave::new(loaded_game, None).game;
    let session = Session::new(cleaned_game);

    let new_contents = if arguments.game_file().is_some() {
        NewContents::GameFromFile
    } else if session.is_blank() {
        NewContents::EmptyGame
    } else {
        NewContents::GameFromArguments
    };
    ensure_safe_to_overwrite(path, new_contents)?;
    let game = session.record(Instant::now());

    // A game that is written back to its own file loses nothing, and needs no backup.
    let is_own_file = arguments.game_file().is_some_and(|source| is_same_file(source, path));
    let backup_path = if is_own_file {
        None
    } else {
        keep_replaced_game(path, &game).map_err(|error| not_written(path, describe_io_error(&error)))?
    };

    let saved = save(path, &WrittenGames::from_game(&game), &Placement::Replace, EncodingChange::Refused);
    saved.map_err(|error| not_written(path, error))?;

    if let Some(backup_path) = backup_path {
        let backup = backup_path.display();
        print_to_stderr(format!("{}: the game that it held is kept as {backup}", path.display()));
    }
    Ok(())
}
