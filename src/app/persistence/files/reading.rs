//! Reading a file or a text, on another thread, to find out what it is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::game::CurrentGame;
use crate::library::{Autosave, Library, Lock, SourceFile};
use crate::notation::{GameError, GameFile, StartOptions, has_letter, is_fen, read_letter, read_position};
use crate::rules::{Game, Position, Variant};
use crate::storage::is_variant_file;

/// What a file or a text has turned out to be.
pub(crate) enum Opened {
    /// With the lock on its autosave, if it is from the library, and the reader's warnings.
    Game(Box<CurrentGame>, Option<Lock>, Vec<String>),
    /// A game that has yet to begin.
    Start(Box<Game>),
    Games(Arc<GameFile>, Option<PathBuf>),
    Letter(Box<Game>),
    /// A game of the library that another window has open, and that game as a copy.
    InOtherWindow(Box<Opened>),
    Unreadable(String, Option<Box<Game>>),
}

fn unreadable(reason: impl ToString) -> Opened {
    Opened::Unreadable(reason.to_string(), None)
}

impl From<GameError> for Opened {
    fn from(error: GameError) -> Opened {
        Opened::Unreadable(error.to_string(), error.partial)
    }
}

pub(crate) fn pick(file: &GameFile, path: Option<&Path>, index: usize, given: &StartOptions) -> Opened {
    // Saving would put our own form in the place of the other program's.
    let is_rgn = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rgn"));
    let path = path.filter(|path| !file.is_foreign() && !is_rgn(path));
    let source = path.map(|path| SourceFile { untouched: true, ..SourceFile::new(path, file, index) });
    file.game_and_warnings(index, given).map_or_else(Opened::from, |(game, mut warnings)| {
        warnings.splice(..0, file.encoding_warning());
        Opened::Game(Box::new(CurrentGame::new(Autosave::new(game, source))), None, warnings)
    })
}

fn offer(file: GameFile, path: Option<PathBuf>, given: &StartOptions) -> Opened {
    if file.len() == 1 { pick(&file, path.as_deref(), 0, given) } else { Opened::Games(Arc::new(file), path) }
}

/// Opens a file of the library, and locks it if it holds a single game.
pub(crate) fn open_autosave(library: &Library, path: &Path) -> Opened {
    let lock = library.claim(path);
    let file = match library.read(path) {
        Ok(file) => file,
        Err(error) => return unreadable(error),
    };
    if file.len() > 1 {
        return offer(file, Some(path.into()), &StartOptions::default());
    }
    if lock.is_none() {
        let copy = offer(file, Some(path.into()), &StartOptions::default());
        return Opened::InOtherWindow(Box::new(copy));
    }
    match Autosave::read(path, &file) {
        Ok(mut autosave) => {
            autosave.game.go_to(autosave.game.main_line_end());
            let warnings = Vec::from_iter(file.encoding_warning());
            Opened::Game(Box::new(CurrentGame::new(autosave)), lock, warnings)
        }
        Err(error) => error.into(),
    }
}

pub(crate) fn open_file(path: PathBuf) -> Opened {
    if path.metadata().is_ok_and(|file| !file.is_file()) {
        unreadable(format!("{}: is not a plain file", path.display()))
    } else if is_variant_file(&path) {
        let variant = crate::storage::load_variant(&path).and_then(|definition| definition.build(&[]));
        variant
            .map_or_else(unreadable, |variant| Opened::Start(Box::new(Game::new(Position::start(&variant)))))
    } else {
        GameFile::open(&path)
            .map_or_else(unreadable, |file| offer(file, Some(path), &StartOptions::default()))
    }
}

/// A text that names no variant is read as one of the variant in hand, or else as it would be in a file.
pub(crate) fn read_pasted(text: &str, variant: &Arc<Variant>) -> Opened {
    if has_letter(text) && !text.contains("[Result ") {
        let letter = read_letter(text).map_err(|error| crate::text::capitalised(&format!("{error}.")));
        return letter.map_or_else(unreadable, |letter| Opened::Letter(Box::new(letter)));
    }
    let lower = text.to_lowercase();
    match read_position(variant, text) {
        Ok(position) => return Opened::Start(Box::new(Game::new(position))),
        Err(error) if is_fen(text) => {
            let start = StartOptions { position: Some(text.into()), ..StartOptions::default() }.start();
            return start.map_or_else(
                |_| unreadable(format!("The pasted FEN: {error}")),
                |game| Opened::Start(Box::new(game)),
            );
        }
        Err(error) if !text.contains('[') && ["white:", "black:"].iter().any(|word| lower.contains(word)) => {
            return unreadable(format!("The pasted position: {error}"));
        }
        Err(_) => {}
    }
    let file = match GameFile::from_text("The pasted text", text) {
        Ok(file) => file,
        Err(error) => return unreadable(error),
    };
    let in_hand = StartOptions {
        definition: Some(variant.definition.clone()),
        options: variant.choices(),
        position: None,
    };
    let is_another =
        lower.contains("[variant") || file.game_with(0, &in_hand).is_err() && file.game(0).is_ok();
    offer(file, None, &if is_another { StartOptions::default() } else { in_hand })
}
