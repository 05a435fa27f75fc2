//! Replacing a file's contents so that a failure loses nothing.
//!
//! The new bytes go to a *draft*: a temporary file in the same folder, which is renamed over the old file
//! once it is complete. If the renaming would change more than the contents, as when the old file has a
//! second hard link, the file is overwritten in place instead.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::access_rights::copy_access_rights;

/// How a draft's name begins. Random letters follow.
const DRAFT_PREFIX: &str = ".raumschach-";

/// How a draft's name ends.
const DRAFT_SUFFIX: &str = ".draft";

/// How the paths begin that stand for a stream which is already open, such as `/dev/stdout`.
const STREAM_PREFIXES: [&str; 3] = ["/dev/std", "/dev/fd/", "/proc/"];

/// Makes `bytes` the contents of the file at `path`, which is created if need be.
///
/// Like a shell's `>`, this follows links and keeps the file's owner and access rights. A full disk leaves
/// the old bytes as they were. So does a crash, unless the file has to be overwritten in place.
pub(crate) fn write_safely(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let metadata = match fs::metadata(path) {
        Ok(metadata) => metadata,
        // A dangling link has no bytes to lose, and a draft would replace the link itself.
        Err(_) if path.is_symlink() => return fs::write(path, bytes),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let draft = create_draft_beside(path)?;
            return replace_with_draft(path, draft, bytes);
        }
        Err(error) => return Err(error),
    };

    // A device or a pipe cannot be replaced. A stream may lead to a plain file, but whoever holds that file
    // open would not see it replaced.
    if !metadata.is_file() || is_stream(path) {
        return fs::write(path, bytes);
    }
    if metadata.permissions().readonly() {
        return Err(ErrorKind::PermissionDenied.into());
    }
    rewrite_plain_file(path, metadata.len(), bytes)
}

/// Whether a path has the name of a draft. [`write_safely`] leaves one behind only after a crash.
pub(crate) fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX)
}

/// Whether a path stands for a stream that is already open.
fn is_stream(path: &Path) -> bool {
    let path = path.to_string_lossy();
    STREAM_PREFIXES.iter().any(|prefix| path.starts_with(prefix))
}

/// Replaces the contents of an existing file of `old_length` bytes: by a draft if possible, or else in place.
fn rewrite_plain_file(path: &Path, old_length: u64, bytes: &[u8]) -> io::Result<()> {
    let file = File::options().write(true).open(path)?;
    // If `path` is a symbolic link, the draft must replace the link's target.
    let real_path = dunce::canonicalize(path)?;

    let draft = match create_draft_beside(&real_path) {
        Ok(draft) => draft,
        // The user may be allowed to write to the file, but not to its folder.
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            return overwrite_in_place(file, old_length, bytes);
        }
        Err(error) => return Err(error),
    };
    if copy_access_rights(&file, draft.as_file()).is_err() {
        return overwrite_in_place(file, old_length, bytes);
    }

    // Windows may refuse to replace a file that is still open.
    drop(file);
    replace_with_draft(&real_path, draft, bytes)
}

/// Creates an empty draft in the folder of `path`. Dropping the draft deletes it.
fn create_draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    };

    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX);
    // Left to itself, `tempfile` would create a file that only its owner can read.
    builder.make_in(folder, |draft_path| File::create_new(draft_path))
}

/// Writes `bytes` to the draft, waits until they are on the disk, and renames the draft to `path`.
fn replace_with_draft(path: &Path, draft: NamedTempFile, bytes: &[u8]) -> io::Result<()> {
    draft.as_file().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Writes `bytes` over the contents of a file of `old_length` bytes.
///
/// The part that lies beyond the old end is written first, so that a full disk shows before any old byte has
/// changed.
fn overwrite_in_place(mut file: File, old_length: u64, bytes: &[u8]) -> io::Result<()> {
    let overlap_length = bytes.len().min(old_length as usize);
    let (overlap, beyond_old_end) = bytes.split_at(overlap_length);

    file.seek(SeekFrom::Start(overlap_length as u64))?;
    let grown = file.write_all(beyond_old_end).and_then(|()| file.sync_data());
    if let Err(error) = grown {
        // Cut off whatever was added. If that fails too, the first error is still the one to report.
        let _ = file.set_len(old_length);
        return Err(error);
    }

    file.rewind()?;
    file.write_all(overlap)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts the entries of a folder, to show that no draft is left in it.
    fn count_files(folder: &Path) -> usize {
        fs::read_dir(folder).unwrap().count()
    }

    #[test]
    fn a_refused_write_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.pgn");
        write_safely(&path, b"first").unwrap();
        write_safely(&path, b"second").unwrap();

        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();

        assert!(write_safely(&path, b"third").is_err());
        assert!(write_safely(&path.join("below"), b"third").is_err());
        assert_eq!(fs::read(&path).unwrap(), b"second");
        assert_eq!(count_files(folder.path()), 1);
    }

    #[test]
    #[cfg(unix)]
    fn links_stay_links_and_lead_to_the_new_bytes() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        let symbolic_link = folder.path().join("soft");
        let hard_link = folder.path().join("hard");

        std::os::unix::fs::symlink("file", &symbolic_link).unwrap();
        write_safely(&symbolic_link, b"through a dangling link").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"through a dangling link");

        write_safely(&symbolic_link, b"through a link").unwrap();
        assert!(symbolic_link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"through a link");

        fs::hard_link(&file, &hard_link).unwrap();
        write_safely(&hard_link, b"much longer than it was").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"much longer than it was");

        write_safely(&hard_link, b"short").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"short");

        assert_eq!(count_files(folder.path()), 3);
    }

    /// Who owns a file, and who may use it.
    #[cfg(unix)]
    #[derive(Debug, PartialEq)]
    struct Rights {
        owner: u32,
        group: u32,
        mode: u32,
    }

    #[cfg(unix)]
    fn rights_of(path: &Path) -> Rights {
        use std::os::unix::fs::MetadataExt;

        let metadata = fs::metadata(path).unwrap();
        Rights { owner: metadata.uid(), group: metadata.gid(), mode: metadata.mode() }
    }

    #[test]
    #[cfg(unix)]
    fn a_file_keeps_its_owner_and_mode_and_a_new_one_gets_the_usual_mode() {
        use std::os::unix::fs::{PermissionsExt, chown};

        let folder = tempfile::tempdir().unwrap();
        let old_file = folder.path().join("old");
        let new_file = folder.path().join("new");

        fs::write(&old_file, "theirs").unwrap();
        write_safely(&new_file, b"ours").unwrap();
        assert_eq!(rights_of(&new_file), rights_of(&old_file));

        // Only root can give a file away. For any other user the test goes on with the mode alone.
        let another_id = Some(4321);
        let _ = chown(&old_file, another_id, another_id);
        fs::set_permissions(&old_file, fs::Permissions::from_mode(0o660)).unwrap();
        let rights_before = rights_of(&old_file);

        write_safely(&old_file, b"ours").unwrap();
        assert_eq!(rights_of(&old_file), rights_before);
        assert_eq!(fs::read(&old_file).unwrap(), b"ours");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_stream_that_leads_to_a_file_is_written_and_not_replaced() {
        use std::io::Read;
        use std::os::fd::AsRawFd;

        let mut open_file = NamedTempFile::new().unwrap();
        let stream = format!("/dev/fd/{}", open_file.as_file().as_raw_fd());

        write_safely(Path::new(&stream), b"game").unwrap();

        let mut text = String::new();
        open_file.read_to_string(&mut text).unwrap();
        assert_eq!(text, "game");
    }

    /// Returns the access control list that `chmod 600` and `setfacl -m u:1234:rw` leave, as Linux stores it:
    /// a version number, and then for each entry a tag, the rights and an id.
    #[cfg(target_os = "linux")]
    fn list_that_shares_with_one_user() -> Vec<u8> {
        const VERSION: u32 = 2;

        const OWNER: u16 = 1;
        const NAMED_USER: u16 = 2;
        const GROUP: u16 = 4;
        const MASK: u16 = 16;
        const OTHERS: u16 = 32;

        const NO_RIGHTS: u16 = 0;
        const READ_AND_WRITE: u16 = 6;

        const NO_ID: u32 = u32::MAX;

        let entries = [
            (OWNER, READ_AND_WRITE, NO_ID),
            (NAMED_USER, READ_AND_WRITE, 1234),
            (GROUP, NO_RIGHTS, NO_ID),
            (MASK, READ_AND_WRITE, NO_ID),
            (OTHERS, NO_RIGHTS, NO_ID),
        ];
        let mut list = VERSION.to_le_bytes().to_vec();
        for (tag, rights, id) in entries {
            list.extend(tag.to_le_bytes());
            list.extend(rights.to_le_bytes());
            list.extend(id.to_le_bytes());
        }
        list
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_keeps_its_access_control_list_and_gains_none() {
        /// The extended attribute that holds a file's access control list.
        const FILE_LIST: &str = "system.posix_acl_access";
        /// The extended attribute of a folder that holds the list which its new files inherit.
        const INHERITED_LIST: &str = "system.posix_acl_default";

        let folder = tempfile::tempdir().unwrap();
        let shared = folder.path().join("shared.pgn");
        let private = folder.path().join("private.pgn");
        fs::write(&shared, "old").unwrap();
        fs::write(&private, "old").unwrap();

        let list = list_that_shares_with_one_user();
        xattr::set(&shared, FILE_LIST, &list)
            .expect("the folder for temporary files has access control lists");

        let list_and_mode = |path: &Path| (xattr::get(path, FILE_LIST).unwrap(), rights_of(path).mode);
        let shared_before = list_and_mode(&shared);
        let private_before = list_and_mode(&private);

        write_safely(&shared, b"new").unwrap();
        xattr::set(folder.path(), INHERITED_LIST, &list).unwrap();
        write_safely(&private, b"new").unwrap();

        assert_eq!(list_and_mode(&shared), shared_before);
        assert_eq!(list_and_mode(&private), private_before);
        assert_eq!(fs::read(&shared).unwrap(), b"new");
    }
}
