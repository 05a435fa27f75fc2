//! Where the user's files live, and writing them so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

#[derive(Clone, Debug)]
pub(crate) struct Folders {
    pub settings: PathBuf,
    pub games: PathBuf,
    pub variants: PathBuf,
    pub cache: PathBuf,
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
            games: home.join("games"),
            variants: home.join("variants"),
            cache: home.join("cache"),
        }
    }
}

pub(crate) fn is_variant_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// The file holds either all of its old bytes or all of the new ones, whenever the process dies.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would replace a link rather than what it points to.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let draft = path.with_file_name(format!(
        ".raumschach-{}-{:?}.draft",
        std::process::id(),
        std::thread::current().id()
    ));
    let written = File::create(&draft).and_then(|mut file| {
        file.write_all(bytes)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()?;
        fs::rename(&draft, &path)
    });
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Renames a damaged file out of the way, never over an earlier one.
pub(crate) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let name = |number: u32| path.with_added_extension(format!("damaged-{number}"));
    let free = (1..u32::MAX).map(name).find(|name| !name.exists()).ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, &free).map(|()| free)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_write_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.pgn");
        write_atomically(&path, b"first").unwrap();
        write_atomically(&path, b"second").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();

        assert!(write_atomically(&path, b"third").is_err());
        assert!(write_atomically(&path.join("below"), b"third").is_err());
        assert_eq!(fs::read(&path).unwrap(), b"second");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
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
