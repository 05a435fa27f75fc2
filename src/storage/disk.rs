//! Where the user's files live, and writing them so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use tempfile::NamedTempFile;

use super::encoding::FileEncoding;
use crate::rules::{Definition, Faults, VariantFiles, built_in_ids};

/// A draft's name begins and ends so, with random letters in between.
const DRAFT_PREFIX: &str = ".raumschach-";
const DRAFT_SUFFIX: &str = ".draft";

/// The most letters in a name that [`file_name`] makes.
const LONGEST_FILE_NAME: usize = 50;

#[derive(Clone, Debug)]
pub(crate) struct Folders {
    pub settings: PathBuf,
    pub progress: PathBuf,
    pub games: PathBuf,
    pub variants: PathBuf,
    pub exhibits: PathBuf,
    pub cache: PathBuf,
    pub error_log: PathBuf,
}

impl Folders {
    /// Under `RAUMSCHACH_HOME` if that is set, and else where the platform keeps such things.
    pub(crate) fn find() -> Option<Folders> {
        if let Some(home) = std::env::var_os("RAUMSCHACH_HOME").filter(|home| !home.is_empty()) {
            return Some(Folders::under(Path::new(&home)));
        }
        let platform = ProjectDirs::from("", "", "raumschach")?;
        Some(Folders { cache: platform.cache_dir().into(), ..Folders::under(platform.data_dir()) })
    }

    pub(crate) fn under(home: &Path) -> Folders {
        Folders {
            settings: home.join("settings.ron"),
            progress: home.join("progress.jsonl"),
            games: home.join("games"),
            variants: home.join("variants"),
            exhibits: home.join("exhibits"),
            cache: home.join("cache"),
            error_log: home.join("error.log"),
        }
    }
}

pub(crate) fn is_variant_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// A name for a file, from the first of these texts that has a word in it. No file system can misread it.
pub(crate) fn file_name<const N: usize>(texts: [&str; N]) -> String {
    let words = |text: &str| {
        let plain = deunicode::deunicode(text);
        plain
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("-")
    };
    let name = texts.map(words).into_iter().find(|name| !name.is_empty());
    let Some(name) = name else {
        return "game".into();
    };
    let name: String = name.chars().take(LONGEST_FILE_NAME).collect();
    if is_windows_device(&name) { format!("{name}-1") } else { name }
}

/// Whether Windows takes a file of this name for a device, whatever its ending. Files travel, so such a
/// name is avoided on every system.
fn is_windows_device(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    match name.as_bytes() {
        b"CON" | b"PRN" | b"AUX" | b"NUL" => true,
        [b'C', b'O', b'M', digit] | [b'L', b'P', b'T', digit] => digit.is_ascii_digit(),
        _ => false,
    }
}

/// Returns the first path that is not in use among `game-2.pgn`, `game-3.pgn` and so on, for `game.pgn`.
pub(crate) fn numbered_path(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let ending = path.extension().unwrap_or_default();
    first_unused(
        (2..).map(|number| path.with_file_name(format!("{stem}-{number}")).with_added_extension(ending)),
    )
}

/// Returns the first of an endless series of paths at which there is no file.
fn first_unused(mut paths: impl Iterator<Item = PathBuf>) -> PathBuf {
    paths.find(|path| path.symlink_metadata().is_err()).expect("the numbers never end")
}

/// For a new `.ron` file in a folder, whose stem is neither in use nor `is_taken`.
pub(crate) fn free_path(folder: &Path, title: &str, is_taken: impl Fn(&str) -> bool) -> PathBuf {
    let stem = file_name([title, "mine"]).to_lowercase();
    let stems = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
    first_unused(stems.filter(|stem| !is_taken(stem)).map(|stem| folder.join(stem + ".ron")))
}

/// At most `limit` bytes.
pub(crate) fn read_start(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes).map(|_| bytes)
}

/// Returns a warning that names the encoding of a small text file, if that has to be guessed.
pub(crate) fn encoding_warning(path: &Path) -> Option<String> {
    const LARGEST_FILE: u64 = 1 << 20;
    let bytes = read_start(path, LARGEST_FILE).ok()?;
    FileEncoding::of_user_file(&bytes).warning(&path.display().to_string())
}

struct Disk;

impl VariantFiles for Disk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        read_start(path, limit)
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        dunce::canonicalize(path).ok().filter(|path| path.is_file())
    }
}

/// Reads a variant file and its ancestors, and checks them.
pub(crate) fn load_variant(path: &Path) -> Result<Definition, Faults> {
    Definition::load(path, &Disk)
}

/// Takes the id of a built-in variant, the path of a file, or the id of a file in the user's folder.
pub(crate) fn open_variant(name: &str) -> Result<Definition, Faults> {
    let own = || Some(Folders::find()?.variants.join(format!("{name}.ron"))).filter(|path| path.is_file());
    match name {
        _ if built_in_ids().contains(&name) => Definition::built_in(name),
        _ if is_variant_file(Path::new(name)) || Path::new(name).is_file() => load_variant(Path::new(name)),
        _ => own().map_or_else(|| Definition::built_in(name), |path| load_variant(&path)),
    }
}

/// Writes where a shell's `>` would, and leaves links and owners as it would. A full disk leaves the
/// old bytes. So does a crash, wherever a finished draft can take the file's place.
pub(crate) fn write_safely(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Err(_) if path.is_symlink() => return fs::write(path, bytes),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return replace(path, draft_beside(path)?, bytes);
        }
        old => old?,
    };
    // `/dev/stdout` may lead to a plain file, but whoever holds that open would not see it replaced.
    if !old.is_file()
        || ["/dev/std", "/dev/fd/", "/proc/"].iter().any(|stream| path.to_string_lossy().starts_with(stream))
    {
        return fs::write(path, bytes);
    } else if old.permissions().readonly() {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let (file, path) = (File::options().write(true).open(path)?, dunce::canonicalize(path)?);
    match draft_beside(&path) {
        Ok(draft) if copy_access_rights(&file, draft.as_file()).is_ok() => {
            drop(file);
            replace(&path, draft, bytes)
        }
        Err(error) if error.kind() != ErrorKind::PermissionDenied => Err(error),
        _ => overwrite(file, old.len(), bytes),
    }
}

/// Whether this is a file that [`write_safely`] made and, after a crash, left behind.
pub(crate) fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX)
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened here, since the crate would make a file that only its owner can read.
    tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |path| File::create_new(path))
}

fn replace(path: &Path, draft: NamedTempFile, bytes: &[u8]) -> io::Result<()> {
    draft.as_file().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Gives a draft the owner, mode and extended attributes of the file that it is to replace. On Linux the
/// attributes include the access control list. Fails if the draft cannot be made the same, or if the file
/// has a second name that would keep the old bytes.
#[cfg(unix)]
fn copy_access_rights(file: &File, draft: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let old = file.metadata()?;
    let new = draft.metadata()?;
    if old.nlink() != 1 {
        return Err(ErrorKind::TooManyLinks.into());
    }
    if new.uid() != old.uid() || new.gid() != old.gid() {
        fchown(draft, Some(old.uid()), Some(old.gid()))?;
    }
    copy_extended_attributes(file, draft)?;
    draft.set_permissions(old.permissions())
}

#[cfg(unix)]
fn copy_extended_attributes(file: &File, draft: &File) -> io::Result<()> {
    use xattr::FileExt;

    let names = match file.list_xattr() {
        Err(error) if error.kind() == ErrorKind::Unsupported => return Ok(()),
        names => names?,
    };
    // The draft may have inherited an access control list from its folder.
    for name in draft.list_xattr()? {
        if file.get_xattr(&name)?.is_none() {
            draft.remove_xattr(&name)?;
        }
    }
    for name in names {
        let value = file.get_xattr(&name)?;
        if value != draft.get_xattr(&name)? {
            draft.set_xattr(&name, &value.unwrap_or_default())?;
        }
    }
    Ok(())
}

#[cfg(not(unix))]
fn copy_access_rights(file: &File, draft: &File) -> io::Result<()> {
    draft.set_permissions(file.metadata()?.permissions())
}

/// The file grows first, so that a full disk is found out before an old byte has changed.
fn overwrite(mut file: File, old_length: u64, bytes: &[u8]) -> io::Result<()> {
    let (head, tail) = bytes.split_at(bytes.len().min(old_length as usize));
    file.seek(SeekFrom::Start(head.len() as u64))?;
    file.write_all(tail).and_then(|()| file.sync_data()).inspect_err(|_| _ = file.set_len(old_length))?;
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// The reason alone, in lower case: "no space left on device".
pub(crate) fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).split(" at path ").next().unwrap_or(&text).to_lowercase()
}

/// Whether two paths lead to one file, be it through links.
pub(crate) fn is_same_file(first: &Path, second: &Path) -> bool {
    if first == second {
        return true;
    }
    match (first.canonicalize(), second.canonicalize()) {
        (Ok(first), Ok(second)) => first == second,
        _ => false,
    }
}

/// Renames a damaged file out of the way, never over an earlier one.
pub(crate) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let kept = first_unused((1..).map(|number| path.with_added_extension(format!("damaged-{number}"))));
    fs::rename(path, &kept)?;
    Ok(kept)
}

/// Copies a file that the user wrote to `NAME.old-1` or the next free number, before it is written over.
/// Returns the path of the copy, which may be an earlier one with the same bytes.
pub(crate) fn keep_old_copy(path: &Path) -> io::Result<PathBuf> {
    let bytes = fs::read(path)?;
    let mut number = 1;
    loop {
        let copy = path.with_added_extension(format!("old-{number}"));
        if copy.symlink_metadata().is_err() {
            fs::copy(path, &copy)?;
            return Ok(copy);
        }
        if fs::read(&copy).is_ok_and(|kept| kept == bytes) {
            return Ok(copy);
        }
        number += 1;
    }
}

/// Adds lines at the end of a log, which is created if need be. The old bytes are never written again. If
/// the last line was cut short, the new ones still begin on a line of their own.
pub(crate) fn append_lines(path: &Path, lines: &str) -> io::Result<()> {
    /// The length of the longest byte-order mark.
    const MARK_LENGTH: u64 = 3;

    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let encoding = FileEncoding::of_own_file(&read_start(path, MARK_LENGTH)?);
    let encode = |text| encoding.encode(text).map_err(io::Error::other);
    let line_end = encode("\n")?;
    let mut bytes = Vec::new();
    if file.metadata()?.len() > 0 && !ends_with(&mut file, &line_end) {
        bytes.extend(line_end);
    }
    bytes.extend(encode(lines)?);
    file.write_all(&bytes)?;
    file.sync_data()
}

fn ends_with(file: &mut File, ending: &[u8]) -> bool {
    let mut last = vec![0; ending.len()];
    let sought = file.seek(SeekFrom::End(-(ending.len() as i64)));
    sought.is_ok() && file.read_exact(&mut last).is_ok() && last == ending
}

#[cfg(test)]
mod tests {
    use super::*;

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
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    #[cfg(unix)]
    fn links_stay_links_and_lead_to_the_new_bytes() {
        let folder = tempfile::tempdir().unwrap();
        let [file, soft, hard] = ["file", "soft", "hard"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("file", &soft).unwrap();
        write_safely(&soft, b"through a dangling link").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"through a dangling link");
        write_safely(&soft, b"through a link").unwrap();
        assert_eq!((soft.is_symlink(), &*fs::read(&file).unwrap()), (true, &b"through a link"[..]));

        fs::hard_link(&file, &hard).unwrap();
        for bytes in [&b"much longer than it was"[..], b"short"] {
            write_safely(&hard, bytes).unwrap();
            assert_eq!(fs::read(&file).unwrap(), bytes);
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }

    #[test]
    #[cfg(unix)]
    fn a_file_keeps_its_owner_and_mode_and_a_new_one_gets_the_usual_mode() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
        let folder = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
        let rights =
            |path: &Path| fs::metadata(path).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
        fs::write(&old, "theirs").unwrap();
        write_safely(&new, b"ours").unwrap();
        assert_eq!(rights(&new), rights(&old));

        // Only root can give a file away.
        let _ = chown(&old, Some(4321), Some(4321));
        fs::set_permissions(&old, fs::Permissions::from_mode(0o660)).unwrap();
        let before = rights(&old);
        write_safely(&old, b"ours").unwrap();
        assert_eq!((rights(&old), &*fs::read(&old).unwrap()), (before, &b"ours"[..]));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_stream_that_leads_to_a_file_is_written_and_not_replaced() {
        use std::os::fd::AsRawFd;
        let mut held = NamedTempFile::new().unwrap();
        write_safely(Path::new(&format!("/dev/fd/{}", held.as_file().as_raw_fd())), b"game").unwrap();
        let mut text = String::new();
        held.read_to_string(&mut text).unwrap();
        assert_eq!(text, "game");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_keeps_its_access_control_list_and_gains_none() {
        use std::os::unix::fs::MetadataExt;
        const ACCESS: &str = "system.posix_acl_access";
        // What `chmod 600` and `setfacl -m u:1234:rw` leave: version 2, then for the owner, user 1234, the
        // group, the mask and all others a tag, the rights and an id.
        let entries =
            [(1_u16, 6_u16, u32::MAX), (2, 6, 1234), (4, 0, u32::MAX), (16, 6, u32::MAX), (32, 0, u32::MAX)];
        let mut list = 2_u32.to_le_bytes().to_vec();
        for (tag, rights, id) in entries {
            list.extend(tag.to_le_bytes());
            list.extend(rights.to_le_bytes());
            list.extend(id.to_le_bytes());
        }
        let folder = tempfile::tempdir().unwrap();
        let shared = folder.path().join("shared.pgn");
        let private = folder.path().join("private.pgn");
        fs::write(&shared, "old").unwrap();
        fs::write(&private, "old").unwrap();
        xattr::set(&shared, ACCESS, &list).expect("the folder for temporary files has access control lists");
        let access = |path: &Path| (xattr::get(path, ACCESS).unwrap(), path.metadata().unwrap().mode());
        let shared_before = access(&shared);
        let private_before = access(&private);

        write_safely(&shared, b"new").unwrap();
        xattr::set(folder.path(), "system.posix_acl_default", &list).unwrap();
        write_safely(&private, b"new").unwrap();

        assert_eq!(access(&shared), shared_before);
        assert_eq!(access(&private), private_before);
        assert_eq!(fs::read(&shared).unwrap(), b"new");
    }

    #[test]
    fn no_file_is_named_after_a_device_of_windows() {
        for (title, name) in
            [("CON", "CON-1"), ("nul", "nul-1"), ("Com¹", "Com1-1"), ("LPT9!", "LPT9-1"), ("Conga", "Conga")]
        {
            assert_eq!(file_name([title]), name);
        }
    }

    #[test]
    fn appending_leaves_a_cut_line_as_it_is_and_begins_a_new_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        append_lines(&path, "α\n").unwrap();
        append_lines(&path, "b\n").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"\xce\xb1\nb\n");

        fs::write(&path, b"\xce\xb1\r\n\xce").unwrap();
        append_lines(&path, "b\n").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"\xce\xb1\r\n\xce\nb\n");

        fs::write(&path, b"\xff\xfea\0").unwrap();
        append_lines(&path, "b\n").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"\xff\xfea\0\n\0b\0\n\0");
    }

    #[test]
    fn every_damaged_file_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        let kept = ["one", "two"].map(|text| {
            fs::write(&path, text).unwrap();
            set_aside(&path).unwrap()
        });
        assert_eq!(kept.map(|path| fs::read_to_string(path).unwrap()), ["one", "two"]);
        assert!(!path.exists());
    }
}
