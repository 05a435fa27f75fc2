//! Tables on disk: a checksum of eight bytes, then one byte for each slot.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use super::ending::Ending;

/// Raise this whenever the order or the meaning of the slots changes.
const VERSION: u32 = 1;

/// Should the standard library change its hash, tables are merely built again.
fn digest(ending: &Ending, values: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    (VERSION, ending, values).hash(&mut hasher);
    hasher.finish()
}

fn path(folder: &Path, ending: &Ending) -> PathBuf {
    folder.join(format!("endgame-v{VERSION}-{:016x}.table", digest(ending, &[])))
}

pub(super) fn load(folder: &Path, ending: &Ending) -> Option<Vec<u8>> {
    let path = path(folder, ending);
    let mut bytes = fs::read(&path).ok()?;
    match bytes.split_first_chunk() {
        Some((checksum, values)) if *checksum == digest(ending, values).to_le_bytes() => {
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
pub(super) fn save(folder: &Path, ending: &Ending, values: &[u8]) -> io::Result<()> {
    static DRAFTS: AtomicU32 = AtomicU32::new(0);
    fs::create_dir_all(folder)?;
    let path = path(folder, ending);
    let draft =
        path.with_extension(format!("{}-{}", std::process::id(), DRAFTS.fetch_add(1, Ordering::Relaxed)));
    let write = || {
        let mut file = fs::File::create(&draft)?;
        file.write_all(&digest(ending, values).to_le_bytes())?;
        file.write_all(values)
    };
    write().and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}
