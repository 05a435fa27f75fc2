//! Adding lines to a log, which is a text file that only ever grows.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::reading::read_at_most;
use crate::text::FileEncoding;

/// The length in bytes of the longest byte-order mark, which is that of UTF-8.
const MAX_BYTE_ORDER_MARK_LENGTH: u64 = 3;

/// Adds `lines` at the end of a log, which is created if need be. The old bytes are never written again.
///
/// If the log's last line was cut short, the new lines still begin on a line of their own.
pub(crate) fn append_lines(path: &Path, lines: &str) -> io::Result<()> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;

    // An editor may have saved the log as UTF-16, and the new lines must then be UTF-16 too.
    let first_bytes = read_at_most(path, MAX_BYTE_ORDER_MARK_LENGTH)?;
    let encoding = FileEncoding::from_byte_order_mark(&first_bytes);
    let line_ending = encoding.encode("\n").map_err(io::Error::other)?;
    let encoded_lines = encoding.encode(lines).map_err(io::Error::other)?;

    let mut new_bytes = Vec::new();
    let is_last_line_cut = file.metadata()?.len() > 0 && !file_ends_with(&mut file, &line_ending);
    if is_last_line_cut {
        new_bytes.extend(line_ending);
    }
    new_bytes.extend(encoded_lines);

    file.write_all(&new_bytes)?;
    file.sync_data()
}

/// Whether the last bytes of a file can be read, and are `suffix`.
fn file_ends_with(file: &mut File, suffix: &[u8]) -> bool {
    let suffix_start = SeekFrom::End(-(suffix.len() as i64));
    if file.seek(suffix_start).is_err() {
        return false;
    }

    let mut last_bytes = vec![0; suffix.len()];
    file.read_exact(&mut last_bytes).is_ok() && last_bytes == suffix
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn appending_leaves_a_cut_line_as_it_is_and_begins_a_new_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");

        // In UTF-8, α is the two bytes CE B1.
        append_lines(&path, "α\n").unwrap();
        append_lines(&path, "b\n").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"\xce\xb1\nb\n");

        // The second line is cut in the middle of an α.
        fs::write(&path, b"\xce\xb1\r\n\xce").unwrap();
        append_lines(&path, "b\n").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"\xce\xb1\r\n\xce\nb\n");

        // The mark FF FE declares little-endian UTF-16, and the line "a" has no ending.
        fs::write(&path, b"\xff\xfea\0").unwrap();
        append_lines(&path, "b\n").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"\xff\xfea\0\n\0b\0\n\0");
    }
}
