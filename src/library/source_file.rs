//! Remembering a game's place in one of the player's files, so that it can be saved there again.
//!
//! Another program may edit the file in the meantime. So the game is recognised by a *fingerprint*, a hash of
//! its text, and not by its index alone.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::notation::{GameFile, write_game};
use crate::storage::is_same_file;

/// The starting value of the 64-bit FNV-1a hash.
const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;

/// The multiplier of the 64-bit FNV-1a hash.
const FNV_PRIME: u64 = 0x100_0000_01b3;

/// A game's place in one of the player's files. An autosave stores it in a tag.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SourceFile {
    pub path: PathBuf,
    /// The game's index among the games of the file.
    pub index: usize,
    /// A hash of the game's text when it was last read from the file or written to it.
    pub fingerprint: u64,
    /// Whether the game has only been looked at, so that the library need not keep a copy.
    #[serde(default)]
    pub untouched: bool,
}

impl SourceFile {
    /// Records the place of the game at `index` in `file`, which was read from `path`.
    pub(crate) fn new(path: &Path, file: &GameFile, index: usize) -> SourceFile {
        SourceFile {
            path: path.into(),
            index,
            fingerprint: fingerprint(file.game_text(index)),
            untouched: false,
        }
    }

    /// Whether the game's place is in the file at `path`.
    pub(crate) fn is_in(&self, path: &Path) -> bool {
        is_same_file(&self.path, path)
    }

    /// Returns the index that the game has in `file` now, or `None` if it has been changed or removed.
    pub(super) fn find_in(&self, file: &GameFile) -> Option<usize> {
        let is_game_at = |index: usize| fingerprint(file.game_text(index)) == self.fingerprint;
        if is_game_at(self.index) {
            return Some(self.index);
        }

        // Other games may have been added or removed before it.
        if let Some(new_index) = (0..file.game_count()).find(|&index| is_game_at(index)) {
            return Some(new_index);
        }

        let older_fingerprints = fingerprints_of_older_releases(file, self.index)?;
        if older_fingerprints.contains(&self.fingerprint) {
            return Some(self.index);
        }
        None
    }
}

/// Hashes a text with FNV-1a, which, unlike the standard library's hasher, is the same in every release.
fn fingerprint(text: &str) -> u64 {
    let mut hash = FNV_OFFSET_BASIS;
    for byte in text.bytes() {
        hash ^= u64::from(byte);
        hash = hash.wrapping_mul(FNV_PRIME);
    }
    hash
}

/// Returns the fingerprints that an autosave of an older release may have for the game at `index`, or `None`
/// if that game cannot be read.
///
/// Such a release hashed the game as it would have written it: with the `Result` tag just before `Variant`,
/// without a FEN, and without `Options` if the variant had none then.
fn fingerprints_of_older_releases(file: &GameFile, index: usize) -> Option<[u64; 3]> {
    let game = file.game(index).ok()?;
    let reordered = move_result_tag_before_variant(&write_game(&game))?;
    let without_fen = remove_lines_starting_with(&reordered, &["[SetUp ", "[FEN "]);
    let without_options = remove_lines_starting_with(&without_fen, &["[Options "]);

    // If that release wrote the file, then the file has the very text that was hashed, apart from the last
    // newline.
    let as_in_file = format!("{}\n", file.game_text(index));

    Some([fingerprint(&without_fen), fingerprint(&without_options), fingerprint(&as_in_file)])
}

/// Returns a game's PGN with the `Result` tag just before the `Variant` tag, or `None` if it has no `Result`.
fn move_result_tag_before_variant(pgn: &str) -> Option<String> {
    let result_line = pgn.split_inclusive('\n').find(|line| line.starts_with("[Result "))?;
    let without_result = pgn.replacen(result_line, "", 1);
    Some(without_result.replacen("[Variant ", &format!("{result_line}[Variant "), 1))
}

/// Returns a text without the lines that start with any of `prefixes`.
fn remove_lines_starting_with(text: &str, prefixes: &[&str]) -> String {
    let is_unwanted = |line: &str| prefixes.iter().any(|prefix| line.starts_with(prefix));
    text.split_inclusive('\n').filter(|line| !is_unwanted(line)).collect()
}
