//! Reading files up to a limit, so that a huge or endless one cannot fill the memory.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::text::FileEncoding;

/// How many bytes [`encoding_warning`] looks at: 1 MiB, which is enough for the small files that it is for.
const MAX_BYTES_TO_EXAMINE: u64 = 1 << 20;

/// Returns the first `limit` bytes of a file, or all of them if the file is shorter.
pub(crate) fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Returns a warning that names the encoding of a small text file, if that has to be guessed.
///
/// Returns `None` if the encoding is certain, or if the file cannot be read.
pub(crate) fn encoding_warning(path: &Path) -> Option<String> {
    let bytes = read_at_most(path, MAX_BYTES_TO_EXAMINE).ok()?;
    let encoding = FileEncoding::detect(&bytes);
    encoding.warning(&path.display().to_string())
}
