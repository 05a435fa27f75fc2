//! Saving games in a file that the player names, without harm to whatever else is in it.

use std::path::Path;

use super::inspect::{StoredGames, read_games};
use super::source_file::SourceFile;
use crate::notation::{NewFile, SpliceError, WrittenGames};
use crate::storage::{describe_io_error, write_safely};

/// Where in a file games are saved.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Placement {
    /// After the file's games.
    Add,
    /// In the place of the game's earlier version if that is still there unchanged, or else after the file's
    /// games.
    Update(SourceFile),
    /// Instead of all that the file holds.
    Replace,
}

/// Whether a save may change the file's encoding, as it must if the encoding lacks a character of the new
/// text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EncodingChange {
    /// Keep the encoding. If it lacks a character, fail with [`SpliceError::Unencodable`] so that the user
    /// can be asked.
    Refused,
    /// Convert the whole file to UTF-8, as the user has agreed.
    ToUtf8,
}

/// The result of a save.
#[derive(Debug)]
pub(crate) struct Saved {
    /// The new place of the first game that was saved.
    pub source: SourceFile,
    /// How many games the file holds now.
    pub games_in_file: usize,
    /// Whether the game was to be updated but another program had changed it, so that the file has both
    /// versions.
    pub is_beside_changed_version: bool,
}

/// Saves games in the file at `path`. Its other games stay as they are, unless `placement` replaces them.
pub(crate) fn save(
    path: &Path,
    games: &WrittenGames,
    placement: &Placement,
    encoding_change: EncodingChange,
) -> Result<Saved, SpliceError> {
    if *placement == Placement::Replace {
        return save_as_whole_file(path, games);
    }
    let Some(mut stored) = read_games(path)? else {
        return save_as_whole_file(path, games);
    };

    let mut index = stored.file.game_count();
    let mut is_beside_changed_version = false;
    if let Placement::Update(source) = placement {
        match source.find_in(&stored.file) {
            Some(earlier_version) => index = earlier_version,
            None => is_beside_changed_version = true,
        }
    }

    if encoding_change == EncodingChange::ToUtf8 {
        stored = convert_to_utf8(&stored)?;
    }
    let new_file = games.splice(&stored.bytes, &stored.file, index)?;
    let saved = write_new_file(path, &new_file, index)?;
    Ok(Saved { is_beside_changed_version, ..saved })
}

/// Writes a file that holds `games` and nothing else.
fn save_as_whole_file(path: &Path, games: &WrittenGames) -> Result<Saved, SpliceError> {
    let (text, file) = games.to_whole_file()?;
    let new_file = NewFile { bytes: text.into(), file };
    let first_index = 0;
    write_new_file(path, &new_file, first_index)
}

/// Writes a file's new contents, in which the saved games begin at `index`.
fn write_new_file(path: &Path, new_file: &NewFile, index: usize) -> Result<Saved, SpliceError> {
    write_safely(path, &new_file.bytes).map_err(|error| describe_io_error(&error))?;
    Ok(Saved {
        source: SourceFile::new(path, &new_file.file, index),
        games_in_file: new_file.file.game_count(),
        is_beside_changed_version: false,
    })
}

/// Returns the same games in UTF-8, with their line endings as they were.
fn convert_to_utf8(stored: &StoredGames) -> Result<StoredGames, String> {
    let text = stored.file.encoding().decode_keeping_line_ends(&stored.bytes);
    StoredGames::from_bytes(text.into_bytes())
}
