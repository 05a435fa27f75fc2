//! Finding out what kind of thing a file holds, before anything is written to it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};

use crate::notation::{FileError, GameFile, read_game_file_bytes};
use crate::storage::{describe_io_error, read_at_most};
use crate::text::decode_own_file;

/// How many of a file's supposed games are tried, to tell a file of games from other text.
const GAMES_TO_TRY: usize = 20;

/// The greatest size of a variant, an exhibit or a file of weights, in bytes.
const MAX_RON_FILE_BYTES: u64 = 1 << 20;

/// The fields that mark a RON structure as a variant (`parent`, `board`) or as an exhibit (`steps`).
const VARIANT_AND_EXHIBIT_FIELDS: [&str; 3] = ["parent", "board", "steps"];

/// How the files that the program exports begin: PNG, GIF, PDF, SVG (in two ways) and HTML.
const EXPORT_SIGNATURES: [&[u8]; 6] = [b"\x89PNG", b"GIF8", b"%PDF", b"<?xml", b"<svg", b"<!doctype html"];

/// A number of bytes that is enough for any of the [`EXPORT_SIGNATURES`].
const SIGNATURE_LENGTH: u64 = 16;

/// The extensions of the files that the program exports.
const EXPORT_EXTENSIONS: [&str; 6] = ["png", "gif", "pdf", "svg", "html", "htm"];

/// What is at a path that the user wants to write to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SaveTarget {
    /// Nothing that could be lost: no file, a blank one, or a device.
    Free,
    /// A game file with this many games.
    Games(usize),
    /// A file that cannot be read as games.
    Unreadable {
        /// Why it is no game file, such as "it is a picture or a document".
        reason: String,
        /// The size of the file.
        bytes: u64,
    },
}

/// A game file as it is on the disk.
pub(super) struct StoredGames {
    /// The file's bytes, in its own encoding.
    pub bytes: Vec<u8>,
    /// The same bytes, decoded and split into games.
    pub file: GameFile,
}

/// Finds out what is at a path.
pub(super) fn inspect(path: &Path) -> SaveTarget {
    match read_games(path) {
        Ok(None) => SaveTarget::Free,
        Ok(Some(stored)) => SaveTarget::Games(stored.file.game_count()),
        Err(reason) => {
            let size = path.metadata().map_or(0, |metadata| metadata.len());
            SaveTarget::Unreadable { reason, bytes: size }
        }
    }
}

/// Reads the games at a path, so that others can be written among them.
///
/// Returns `None` if there is nothing to lose there. Fails with the reason if the file holds anything but
/// games in a form that the program writes.
pub(super) fn read_games(path: &Path) -> Result<Option<StoredGames>, String> {
    let has_contents = path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    if !has_contents {
        return Ok(None);
    }

    let first_bytes = read_at_most(path, SIGNATURE_LENGTH)
        .map_err(|error| format!("it cannot be read: {}", describe_io_error(&error)))?;
    if has_export_signature(&first_bytes) {
        return Err("it is a picture or a document".into());
    }
    if holds_variant_or_exhibit(path) {
        return Err("it holds a variant or an exhibit".into());
    }

    let bytes = read_game_file_bytes(path).map_err(describe_file_error)?;
    let is_blank = decode_own_file(&bytes).trim().is_empty();
    if is_blank {
        return Ok(None);
    }

    let stored = StoredGames::from_bytes(bytes)?;
    if stored.file.is_foreign() {
        return Err("it is another program's save".into());
    }
    if !has_real_game(&stored.file) {
        return Err("it holds text that is no game".into());
    }
    Ok(Some(stored))
}

impl StoredGames {
    /// Splits a file's bytes into games, or fails with the reason.
    pub(super) fn from_bytes(bytes: Vec<u8>) -> Result<StoredGames, String> {
        // The reason for a failure leaves out the file's name, so none is needed.
        let file_name = "";
        let file = GameFile::from_bytes(file_name, &bytes).map_err(describe_file_error)?;
        Ok(StoredGames { bytes, file })
    }
}

/// Describes an error as the reason in a sentence that has named the file already: "it holds no game".
pub(super) fn describe_file_error(error: FileError) -> String {
    format!("it {}", error.problem)
}

/// Whether one of a file's first games has tags or can be played through. Almost any text splits into
/// "games".
fn has_real_game(file: &GameFile) -> bool {
    let games_to_try = file.game_count().min(GAMES_TO_TRY);
    (0..games_to_try).any(|index| file.has_tags(index) || file.game(index).is_ok())
}

/// Whether a file that holds no games is an earlier export, judged by its first bytes or else by its name.
pub(super) fn holds_export(path: &Path) -> bool {
    if let Ok(first_bytes) = read_at_most(path, SIGNATURE_LENGTH)
        && has_export_signature(&first_bytes)
    {
        return true;
    }

    let extension = path.extension().unwrap_or_default();
    let is_named_as_export = EXPORT_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
    let is_foreign_save = GameFile::open(path).is_ok_and(|file| file.is_foreign());
    is_named_as_export && !is_foreign_save && !holds_variant_or_exhibit(path)
}

/// Whether a file's first bytes are those of a format that the program exports.
fn has_export_signature(first_bytes: &[u8]) -> bool {
    EXPORT_SIGNATURES.iter().any(|signature| first_bytes.starts_with(signature))
}

/// Whether a file holds a RON structure with one of the fields that mark a variant or an exhibit.
pub(super) fn holds_variant_or_exhibit(path: &Path) -> bool {
    let Some(ron::Value::Map(fields)) = read_ron(path) else {
        return false;
    };
    VARIANT_AND_EXHIBIT_FIELDS.into_iter().any(|name| {
        let key = ron::Value::String(name.into());
        fields.get(&key).is_some()
    })
}

/// Whether a file holds a RON map from names to lists, as a file of the evaluation's weights does.
pub(super) fn holds_weights(path: &Path) -> bool {
    let weights: Option<BTreeMap<String, Vec<IgnoredAny>>> = read_ron(path);
    weights.is_some()
}

/// Reads a RON file as a `T`. Returns `None` if the file cannot be read, or holds something else.
fn read_ron<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let bytes = read_at_most(path, MAX_RON_FILE_BYTES).ok()?;
    ron::from_str(&decode_own_file(&bytes)).ok()
}
