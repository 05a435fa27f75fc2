//! Reading a file or a pasted text, to find out what it holds.
//!
//! These functions run on another thread, so they change nothing in the window. Each returns an [`Opened`].
//!
//! A pasted text may be a *letter*, which carries a correspondence game by mail or chat.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::game::CurrentGame;
use crate::library::{Autosave, Library, Lock, SourceFile};
use crate::notation::{GameError, GameFile, StartOptions, has_letter, is_fen, read_letter, read_position};
use crate::rules::{Game, Position, Variant};
use crate::storage::{is_variant_file, load_variant};
use crate::text::capitalised;

/// The index of the first game in a file.
const FIRST_GAME: usize = 0;

/// What a file or a text has turned out to hold.
pub(super) enum Opened {
    /// One game, with its own players and moves.
    Game(OpenedGame),
    /// A variant or a position, as a game that has neither players nor moves yet.
    StartingPosition(Box<Game>),
    /// Several games, among which the player must choose. `path` is `None` for a pasted text.
    Collection { file: Arc<GameFile>, path: Option<PathBuf> },
    /// A correspondence move, as the whole game up to that move.
    Letter(Box<Game>),
    /// A game of the library that another window has open. `copy` is that game, read like any other file.
    InOtherWindow { copy: Box<Opened> },
    /// Nothing that can be opened. Of a broken game, `readable_part` holds the moves before the fault.
    Unreadable { reason: String, readable_part: Option<Box<Game>> },
}

/// A game that is ready to become the current one.
pub(super) struct OpenedGame {
    pub game: Box<CurrentGame>,
    /// The lock on the game's file, if the game comes from the library.
    pub lock: Option<Lock>,
    /// What was doubtful in the game's text, the most important first.
    pub warnings: Vec<String>,
}

impl Opened {
    /// Returns the result for something of which no part can be read.
    fn unreadable(reason: impl ToString) -> Opened {
        Opened::Unreadable { reason: reason.to_string(), readable_part: None }
    }

    /// Returns the result for a game whose text has a fault.
    fn broken_game(error: GameError) -> Opened {
        Opened::Unreadable { reason: error.to_string(), readable_part: error.partial_game }
    }

    /// Returns the result for a position from which a new game can start.
    fn starting_position(position: Position) -> Opened {
        Opened::StartingPosition(Box::new(Game::new(position)))
    }
}

/// Reads a file of the player's, which holds games or a variant.
pub(super) fn read_file(path: PathBuf) -> Opened {
    // A folder cannot be read, and a pipe or a device might never end.
    let is_special_file = path.metadata().is_ok_and(|metadata| !metadata.is_file());
    if is_special_file {
        return Opened::unreadable(format!("{}: is not a plain file", path.display()));
    }
    if is_variant_file(&path) {
        return read_variant_file(&path);
    }

    match GameFile::open(&path) {
        Ok(file) => read_game_or_collection(file, Some(path), &StartOptions::default()),
        Err(error) => Opened::unreadable(error),
    }
}

/// Reads a variant's file, and returns the variant's starting position under its default options.
fn read_variant_file(path: &Path) -> Opened {
    let variant = load_variant(path).and_then(|definition| definition.build(&[]));
    match variant {
        Ok(variant) => Opened::starting_position(Position::start(&variant)),
        Err(faults) => Opened::unreadable(faults),
    }
}

/// Reads a file of the library. If it holds a single game, the file is locked for this window.
pub(super) fn read_library_file(library: &Library, path: &Path) -> Opened {
    // The lock comes first, so that no other window can change the file once it has been read.
    let lock = library.claim(path);
    let file = match library.read(path) {
        Ok(file) => file,
        Err(error) => return Opened::unreadable(error),
    };

    if file.game_count() > 1 {
        return Opened::Collection { file: Arc::new(file), path: Some(path.into()) };
    }
    if lock.is_none() {
        let copy = read_game_or_collection(file, Some(path.into()), &StartOptions::default());
        return Opened::InOtherWindow { copy: Box::new(copy) };
    }

    let mut autosave = match Autosave::read(path, &file) {
        Ok(autosave) => autosave,
        Err(error) => return Opened::broken_game(error),
    };
    let main_line_end = autosave.game.main_line_end();
    autosave.game.go_to(main_line_end);

    let warnings = Vec::from_iter(file.encoding_warning());
    Opened::Game(OpenedGame { game: Box::new(CurrentGame::new(autosave)), lock, warnings })
}

/// Reads the game of a file that holds exactly one. Any other file is returned as a collection.
fn read_game_or_collection(file: GameFile, path: Option<PathBuf>, start: &StartOptions) -> Opened {
    if file.game_count() == 1 {
        return read_game_in_file(&file, path.as_deref(), FIRST_GAME, start);
    }
    Opened::Collection { file: Arc::new(file), path }
}

/// Reads the game at `index` in a file. `path` is `None` if the file is a pasted text, and `start` supplies
/// the variant for a game that names none.
pub(super) fn read_game_in_file(
    file: &GameFile,
    path: Option<&Path>,
    index: usize,
    start: &StartOptions,
) -> Opened {
    let (game, mut warnings) = match file.game_and_warnings(index, start) {
        Ok(game_and_warnings) => game_and_warnings,
        Err(error) => return Opened::broken_game(error),
    };
    if let Some(warning) = file.encoding_warning() {
        warnings.insert(0, warning);
    }

    let source = path.and_then(|path| source_for_saving(file, path, index));
    let game = CurrentGame::new(Autosave::new(game, source));
    Opened::Game(OpenedGame { game: Box::new(game), lock: None, warnings })
}

/// Returns the place in its file to which a game is saved back.
///
/// Returns `None` for a file in another program's format, such as the `.rgn` of raumschach.org. Saving would
/// put this program's format in its place.
fn source_for_saving(file: &GameFile, path: &Path, index: usize) -> Option<SourceFile> {
    let is_rgn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rgn"));
    if file.is_foreign() || is_rgn {
        return None;
    }

    let mut source = SourceFile::new(path, file, index);
    source.untouched = true;
    Some(source)
}

/// Reads a pasted text as a letter, or else as a position, or else as games.
///
/// A text that names no variant is read under the rules of `current_variant` if it can be, and otherwise as
/// it would be in a file.
pub(super) fn read_pasted_text(text: &str, current_variant: &Arc<Variant>) -> Opened {
    // A text with a `Result` tag is a game in PGN, even if it quotes a letter.
    if has_letter(text) && !text.contains("[Result ") {
        return read_pasted_letter(text);
    }

    let position_error = match read_position(current_variant, text) {
        Ok(position) => return Opened::starting_position(position),
        Err(error) => error,
    };

    // The text is no position of the current variant, but FEN may yet describe one of another.
    if is_fen(text) {
        let start = StartOptions { position: Some(text.into()), ..StartOptions::default() };
        return match start.new_game() {
            Ok(game) => Opened::StartingPosition(Box::new(game)),
            Err(_) => Opened::unreadable(format!("The pasted FEN: {position_error}")),
        };
    }
    if is_meant_as_piece_list(text) {
        return Opened::unreadable(format!("The pasted position: {position_error}"));
    }

    read_pasted_games(text, current_variant)
}

/// Reads the latest letter in a pasted text.
fn read_pasted_letter(text: &str) -> Opened {
    match read_letter(text) {
        Ok(letter) => Opened::Letter(Box::new(letter)),
        Err(error) => Opened::unreadable(capitalised(&format!("{error}."))),
    }
}

/// Returns whether a text looks like a position that lists its pieces, as in "White: K Aa1. Black: K Ee5.".
fn is_meant_as_piece_list(text: &str) -> bool {
    // A game can have such a list too, but only within a tag.
    let has_tags = text.contains('[');
    if has_tags {
        return false;
    }

    let lowercase = text.to_lowercase();
    lowercase.contains("white:") || lowercase.contains("black:")
}

/// Reads a pasted text as one game or several.
fn read_pasted_games(text: &str, current_variant: &Variant) -> Opened {
    let file = match GameFile::from_text("The pasted text", text) {
        Ok(file) => file,
        Err(error) => return Opened::unreadable(error),
    };
    let start = choose_start_options(text, &file, current_variant);
    read_game_or_collection(file, None, &start)
}

/// Decides under which variant pasted games are read. It is the current one, unless the text names a variant
/// or its first game can be read only as it would be in a file.
fn choose_start_options(text: &str, file: &GameFile, current_variant: &Variant) -> StartOptions {
    let names_variant = text.to_lowercase().contains("[variant");
    if names_variant {
        return StartOptions::default();
    }

    let as_current_variant = StartOptions {
        definition: Some(current_variant.definition.clone()),
        options: current_variant.choices(),
        position: None,
    };
    let fits_current_variant = file.game_with_options(FIRST_GAME, &as_current_variant).is_ok();
    if !fits_current_variant && file.game(FIRST_GAME).is_ok() {
        return StartOptions::default();
    }
    as_current_variant
}
