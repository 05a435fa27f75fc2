//! The one rule for writing over a file. Every command and dialog asks [`check_overwrite`] before it
//! writes to a path that the user has named.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::de::{DeserializeOwned, IgnoredAny};

use crate::notation::{FileError, GameFile, read_bytes, tag, write_game};
use crate::rules::Game;
use crate::session::Session;
use crate::storage::{decode_own_file, describe, keep_old_copy, read_start};
use crate::text::counted;

/// So many of a file's games are tried, to tell a file of games from other text.
const GAMES_TO_TRY: usize = 20;

/// The largest variant, exhibit or file of weights, in bytes.
const LARGEST_RON_FILE: u64 = 1 << 20;

/// How the files that the program exports begin: PNG, GIF, PDF, SVG and HTML.
const EXPORT_SIGNATURES: [&[u8]; 6] = [b"\x89PNG", b"GIF8", b"%PDF", b"<?xml", b"<svg", b"<!doctype html"];

/// The number of bytes that is enough for any of the [`EXPORT_SIGNATURES`].
const SIGNATURE_LENGTH: u64 = 16;

const EXPORT_ENDINGS: [&str; 6] = ["png", "gif", "pdf", "svg", "html", "htm"];

/// What a path holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SaveTarget {
    /// Nothing that could be lost: no file, an empty one, or a device.
    Free,
    /// A game file with this many games.
    Games(usize),
    /// Anything else, with the reason why it is no game file, and its size.
    Unreadable { reason: String, bytes: u64 },
}

/// What is about to be written over a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NewContents {
    /// A picture, an animation, a web page or a PDF.
    Export,
    /// The weights of an evaluation.
    Weights,
    /// A game that the user has read from a file, to write it in the place of another.
    GameFromFile,
    /// A game that the command line describes, with moves or a position. The user may have named the file
    /// in order to read it.
    GameFromArguments,
    /// A game with neither moves nor a position of its own.
    EmptyGame,
    /// A game in the window, which can ask the user.
    GameAfterAsking,
}

/// The refusal to write over a file, with what the file holds.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{reason}")]
pub(crate) struct Occupied {
    pub target: SaveTarget,
    reason: String,
}

/// Decides whether `new` may take the place of whatever is at `path`, without a further question.
///
/// A game, a variant or an exhibit is never replaced by something of another kind, and a file of several
/// games is never replaced by one.
pub(crate) fn check_overwrite(path: &Path, new: NewContents) -> Result<(), Occupied> {
    let target = inspect(path);
    let is_allowed = match (&target, new) {
        (SaveTarget::Free, _) => true,
        (SaveTarget::Games(1), NewContents::GameFromFile) => true,
        (SaveTarget::Games(1), NewContents::GameFromArguments) => {
            only_game(path).is_some_and(|old| is_bare(&old))
        }
        (SaveTarget::Games(1), NewContents::EmptyGame) => {
            only_game(path).is_some_and(|old| is_bare(&old) && Session::new(old).is_blank())
        }
        (SaveTarget::Unreadable { .. }, NewContents::Export) => is_export(path),
        (_, NewContents::Weights) => holds_weights(path),
        _ => false,
    };
    if is_allowed {
        return Ok(());
    }
    let reason = match &target {
        SaveTarget::Games(count) => format!("it holds {}, which would be lost", counted(*count, "game")),
        _ if holds_variant_or_exhibit(path) => "it holds a variant or an exhibit, which would be lost".into(),
        _ => "it holds something of another kind, which would be lost".into(),
    };
    Err(Occupied { target, reason })
}

/// Copies the game at `path` to a file beside it, if writing `new` there would lose anything of it.
/// Returns the path of the copy.
pub(crate) fn keep_replaced_game(path: &Path, new: &Game) -> io::Result<Option<PathBuf>> {
    if inspect(path) == SaveTarget::Free {
        return Ok(None);
    }
    let is_dispensable = |old: Game| is_bare(&old) || write_game(&old) == write_game(new);
    if only_game(path).is_some_and(is_dispensable) {
        return Ok(None);
    }
    keep_old_copy(path).map(Some)
}

/// Finds out what a path holds.
pub(super) fn inspect(path: &Path) -> SaveTarget {
    match read_games(path) {
        Ok(None) => SaveTarget::Free,
        Ok(Some(stored)) => SaveTarget::Games(stored.file.len()),
        Err(reason) => {
            let bytes = path.metadata().map_or(0, |metadata| metadata.len());
            SaveTarget::Unreadable { reason, bytes }
        }
    }
}

/// A game file as it is on the disk.
pub(super) struct StoredGames {
    pub bytes: Vec<u8>,
    pub file: GameFile,
}

/// Reads the games at a path. Returns `None` if there is nothing to lose there, and an error that says
/// why if the file holds anything but games.
pub(super) fn read_games(path: &Path) -> Result<Option<StoredGames>, String> {
    let has_contents = path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    if !has_contents {
        return Ok(None);
    }
    let in_words = |error: FileError| format!("it {}", error.problem);
    let start = read_start(path, SIGNATURE_LENGTH)
        .map_err(|error| format!("it cannot be read: {}", describe(&error)))?;
    if has_export_signature(&start) {
        return Err("it is a picture or a document".into());
    }
    if holds_variant_or_exhibit(path) {
        return Err("it holds a variant or an exhibit".into());
    }
    let bytes = read_bytes(path).map_err(in_words)?;
    if decode_own_file(&bytes).trim().is_empty() {
        return Ok(None);
    }
    let file = GameFile::from_bytes("", &bytes).map_err(in_words)?;
    if file.is_foreign() {
        return Err("it is another program's save".into());
    }
    let is_game = |index| file.has_tags(index) || file.game(index).is_ok();
    if !(0..file.len().min(GAMES_TO_TRY)).any(is_game) {
        return Err("it holds text that is no game".into());
    }
    Ok(Some(StoredGames { bytes, file }))
}

fn only_game(path: &Path) -> Option<Game> {
    GameFile::open(path).ok()?.game(0).ok()
}

/// Whether a game is no more than `export` makes of its arguments: tags that say nothing, and one line of
/// moves without notes.
fn is_bare(game: &Game) -> bool {
    let has_empty_tags = !game.tags.is_empty() && game.tags.iter().all(|(_, value)| !tag::is_known(value));
    let mut nodes = std::iter::once(Game::ROOT).chain(game.main_line());
    has_empty_tags && nodes.all(|node| game.notes(node).is_bare() && game.variations(node).is_empty())
}

/// Whether a file that holds no games is an earlier export, by its contents or else by its name.
fn is_export(path: &Path) -> bool {
    if read_start(path, SIGNATURE_LENGTH).is_ok_and(|start| has_export_signature(&start)) {
        return true;
    }
    let ending = path.extension().unwrap_or_default();
    let is_named_as_export = EXPORT_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known));
    let is_foreign_save = GameFile::open(path).is_ok_and(|file| file.is_foreign());
    is_named_as_export && !is_foreign_save && !holds_variant_or_exhibit(path)
}

fn has_export_signature(start: &[u8]) -> bool {
    EXPORT_SIGNATURES.iter().any(|signature| start.starts_with(signature))
}

/// Whether a file holds a RON structure with one of the fields that mark a variant or an exhibit.
fn holds_variant_or_exhibit(path: &Path) -> bool {
    let Some(ron::Value::Map(fields)) = read_ron(path) else {
        return false;
    };
    let marks = ["parent", "board", "steps"];
    marks.iter().any(|&mark| fields.get(&ron::Value::String(mark.into())).is_some())
}

/// Whether a file holds a RON map from names to lists, as a file of weights does.
fn holds_weights(path: &Path) -> bool {
    read_ron::<BTreeMap<String, Vec<IgnoredAny>>>(path).is_some()
}

fn read_ron<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let bytes = read_start(path, LARGEST_RON_FILE).ok()?;
    ron::from_str(&decode_own_file(&bytes)).ok()
}
