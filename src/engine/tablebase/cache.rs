//! Tables on disk: a checksum of eight bytes, then one byte for each slot.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::endgame::Endgame;
use crate::storage::write_safely;

/// Raise this whenever the order or the meaning of the slots changes.
const VERSION: u32 = 1;

/// Should the standard library change its hash, tables are merely built again.
fn digest(endgame: &Endgame, values: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    (VERSION, endgame, values).hash(&mut hasher);
    hasher.finish()
}

fn path(folder: &Path, endgame: &Endgame) -> PathBuf {
    folder.join(format!("endgame-v{VERSION}-{:016x}.table", digest(endgame, &[])))
}

pub(super) fn load(folder: &Path, endgame: &Endgame) -> Option<Vec<u8>> {
    let path = path(folder, endgame);
    let mut bytes = fs::read(&path).ok()?;
    match bytes.split_first_chunk() {
        Some((checksum, values)) if *checksum == digest(endgame, values).to_le_bytes() => {
            bytes.drain(..size_of::<u64>());
            Some(bytes)
        }
        _ => {
            // Otherwise every probe would read it again.
            let _ = fs::remove_file(path);
            None
        }
    }
}

/// The file appears whole or not at all, even if several threads or programs save it at once.
pub(super) fn save(folder: &Path, endgame: &Endgame, values: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    write_safely(&path(folder, endgame), &[&digest(endgame, values).to_le_bytes(), values].concat())
}
