//! Keeping a file's old contents under another name, before the program puts new ones in their place.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::paths::{first_unused, is_unused};

/// Renames a damaged file to `NAME.damaged-1`, or the next free number, and returns its new path.
pub(crate) fn rename_as_damaged(path: &Path) -> io::Result<PathBuf> {
    let candidates = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let new_path = first_unused(candidates);
    fs::rename(path, &new_path)?;
    Ok(new_path)
}

/// Copies a file that the user wrote to `NAME.old-1`, or the next free number, and returns the copy's path.
///
/// If an earlier copy has the same bytes, its path is returned and no new copy is made.
pub(crate) fn keep_old_copy(path: &Path) -> io::Result<PathBuf> {
    let bytes = fs::read(path)?;

    let mut number = 1;
    loop {
        let copy_path = path.with_added_extension(format!("old-{number}"));
        if is_unused(&copy_path) {
            fs::copy(path, &copy_path)?;
            return Ok(copy_path);
        }

        let has_same_bytes = fs::read(&copy_path).is_ok_and(|copied_bytes| copied_bytes == bytes);
        if has_same_bytes {
            return Ok(copy_path);
        }
        number += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_damaged_file_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");

        fs::write(&path, "one").unwrap();
        let first_kept = rename_as_damaged(&path).unwrap();
        fs::write(&path, "two").unwrap();
        let second_kept = rename_as_damaged(&path).unwrap();

        assert_eq!(fs::read_to_string(first_kept).unwrap(), "one");
        assert_eq!(fs::read_to_string(second_kept).unwrap(), "two");
        assert!(!path.exists());
    }
}
