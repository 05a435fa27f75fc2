//! Saving a game in a file that the player names, without harm to whatever else is in it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::overwrite::{StoredGames, read_games};
use crate::notation::{GameFile, NewFile, SpliceError, Written, write_game};
use crate::storage::{describe, is_same_file, write_safely};

/// A game's place in a file of the player's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SourceFile {
    pub path: PathBuf,
    pub index: usize,
    /// Of the game as it stood there, to notice if something else has changed it since.
    pub fingerprint: u64,
    /// The game has only been looked at, so the library need not keep a copy.
    #[serde(default)]
    pub untouched: bool,
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
fn fingerprint(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

impl SourceFile {
    pub(crate) fn new(path: &Path, file: &GameFile, index: usize) -> SourceFile {
        SourceFile {
            path: path.into(),
            index,
            fingerprint: fingerprint(file.text_of(index)),
            untouched: false,
        }
    }

    pub(crate) fn is_in(&self, path: &Path) -> bool {
        is_same_file(&self.path, path)
    }

    /// Where the game stands now, unless it has been changed.
    fn find_in(&self, file: &GameFile) -> Option<usize> {
        let is_same = |&index: &usize| fingerprint(file.text_of(index)) == self.fingerprint;
        let found = std::iter::once(self.index).chain(0..file.len()).find(is_same);
        found.or_else(|| {
            older_fingerprints(file, self.index)?.contains(&self.fingerprint).then_some(self.index)
        })
    }
}

/// Some autosaves have the fingerprint of the game as their release would write it: with `Result` just
/// before `Variant`, no FEN, and no `Options` in a variant that had none then. It may stand so in the file.
fn older_fingerprints(file: &GameFile, index: usize) -> Option<[u64; 3]> {
    let text = write_game(&file.game(index).ok()?);
    let result = text.split_inclusive('\n').find(|line| line.starts_with("[Result "))?;
    let text = text.replacen(result, "", 1).replacen("[Variant ", &format!("{result}[Variant "), 1);
    let without = |tags: &[&str]| {
        text.split_inclusive('\n').filter(|line| !tags.iter().any(|tag| line.starts_with(tag))).collect()
    };
    let newer = ["[SetUp ", "[FEN ", "[Options "];
    Some(
        [without(&newer[..2]), without(&newer), format!("{}\n", file.text_of(index))]
            .map(|text| fingerprint(&text)),
    )
}

/// Where in a file games are saved.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Placement {
    /// After the file's games.
    Add,
    /// In the game's old place if it still stands there as it was, and else after the file's games.
    Update(SourceFile),
    /// Instead of all that the file holds.
    Replace,
}

/// What to do with a file whose encoding cannot hold the new text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EncodingChange {
    /// Fail with [`SpliceError::Unencodable`], so that the user can be asked.
    Refused,
    /// The user has agreed that the whole file becomes UTF-8.
    ToUtf8,
}

/// The result of a save.
#[derive(Debug)]
pub(crate) struct Saved {
    /// The new place of the first game that was saved.
    pub source: SourceFile,
    pub games_in_file: usize,
    /// The game was to be updated, but another program had changed it, so both versions are in the file.
    pub is_beside_changed_version: bool,
}

/// Saves games in a file, and leaves its other games as they are unless `placement` replaces them.
pub(crate) fn save(
    path: &Path,
    games: &Written,
    placement: &Placement,
    conversion: EncodingChange,
) -> Result<Saved, SpliceError> {
    let old = if *placement == Placement::Replace { None } else { read_games(path)? };
    let mut index = 0;
    let mut is_beside_changed_version = false;
    let new = match old {
        Some(mut old) => {
            let old_place = match placement {
                Placement::Update(source) => source.find_in(&old.file),
                _ => None,
            };
            is_beside_changed_version = matches!(placement, Placement::Update(_)) && old_place.is_none();
            index = old_place.unwrap_or(old.file.len());
            if conversion == EncodingChange::ToUtf8 {
                old = in_utf8(&old)?;
            }
            games.splice(&old.bytes, &old.file, index)?
        }
        None => {
            let (text, file) = games.alone()?;
            NewFile { bytes: text.into(), file }
        }
    };
    write_safely(path, &new.bytes).map_err(|error| describe(&error))?;
    Ok(Saved {
        source: SourceFile::new(path, &new.file, index),
        games_in_file: new.file.len(),
        is_beside_changed_version,
    })
}

fn in_utf8(old: &StoredGames) -> Result<StoredGames, String> {
    let bytes = old.file.encoding().decode_with_line_ends(&old.bytes).into_bytes();
    let file = GameFile::from_bytes("", &bytes).map_err(|error| format!("it {}", error.problem))?;
    Ok(StoredGames { bytes, file })
}
