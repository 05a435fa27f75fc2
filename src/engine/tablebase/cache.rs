//! Keeps finished tables on disk, so that a later run need not build them again.
//!
//! A file is named by a hash of its ending. It holds a checksum of eight bytes, and then one byte for each
//! slot of the table.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::endgame::Endgame;
use crate::storage::write_safely;

/// The version of the files. Raise it whenever the order or the meaning of the slots changes.
const VERSION: u32 = 1;

/// The length of the checksum at the start of a file.
const CHECKSUM_BYTES: usize = size_of::<u64>();

/// Returns the slots of the ending's table, or `None` if its file is missing or damaged.
pub(super) fn load(folder: &Path, endgame: &Endgame) -> Option<Vec<u8>> {
    let path = file_path(folder, endgame);
    let mut bytes = fs::read(&path).ok()?;

    if !has_valid_checksum(endgame, &bytes) {
        // A damaged file that stayed would be read again by every probe. If it cannot be removed, that
        // costs only time.
        let _ = fs::remove_file(path);
        return None;
    }
    bytes.drain(..CHECKSUM_BYTES);
    Some(bytes)
}

/// Writes the slots of the ending's table to its file, and makes the folder if need be.
///
/// The file appears whole or not at all, even if several threads or programs save it at once.
pub(super) fn save(folder: &Path, endgame: &Endgame, slots: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let checksum = digest(endgame, slots).to_le_bytes();
    let contents = [&checksum, slots].concat();
    write_safely(&file_path(folder, endgame), &contents)
}

/// Returns the path of the file for this ending.
fn file_path(folder: &Path, endgame: &Endgame) -> PathBuf {
    let endgame_hash = digest(endgame, &[]);
    folder.join(format!("endgame-v{VERSION}-{endgame_hash:016x}.table"))
}

/// Returns whether a file's contents start with the checksum of the rest.
fn has_valid_checksum(endgame: &Endgame, contents: &[u8]) -> bool {
    let Some((checksum, slots)) = contents.split_first_chunk::<CHECKSUM_BYTES>() else {
        return false;
    };
    *checksum == digest(endgame, slots).to_le_bytes()
}

/// Hashes the version, an ending and the slots of its table.
///
/// The standard library may change its hash function. The tables are then merely built again.
fn digest(endgame: &Endgame, slots: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    VERSION.hash(&mut hasher);
    endgame.hash(&mut hasher);
    slots.hash(&mut hasher);
    hasher.finish()
}
