//! The places where the program keeps the user's files.

use std::fs::{self, DirBuilder};
use std::io;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// The environment variable that names one folder for all of the user's files.
const HOME_VARIABLE: &str = "RAUMSCHACH_HOME";

/// The paths of the user's files and folders. None of them need exist yet.
#[derive(Clone, Debug)]
pub(crate) struct Folders {
    /// The file of settings.
    pub settings: PathBuf,
    /// The file that logs the player's progress, such as solved puzzles and rated games.
    pub progress: PathBuf,
    /// The folder of the library of games.
    pub games: PathBuf,
    /// The folder of the user's own variants.
    pub variants: PathBuf,
    /// The folder of the user's own museum exhibits.
    pub exhibits: PathBuf,
    /// The folder of the user's seats in games by link, and of the games that the window hosts.
    pub seats: PathBuf,
    /// The folder of the games that `raumschach serve` keeps.
    pub server: PathBuf,
    /// The folder for what can be computed again, such as endgame tables.
    pub cache: PathBuf,
    /// The file that records why the window crashed or failed to open.
    pub error_log: PathBuf,
}

impl Folders {
    /// Returns the paths under `RAUMSCHACH_HOME` if that is set, and otherwise those in the operating
    /// system's usual folders for data and caches. Returns `None` if the system knows no home folder for the
    /// user.
    pub(crate) fn find() -> Option<Folders> {
        if let Some(home) = std::env::var_os(HOME_VARIABLE)
            && !home.is_empty()
        {
            return Some(Folders::under(Path::new(&home)));
        }

        let qualifier = "";
        let organisation = "";
        let system_folders = ProjectDirs::from(qualifier, organisation, "raumschach")?;

        let mut folders = Folders::under(system_folders.data_dir());
        folders.cache = system_folders.cache_dir().into();
        Some(folders)
    }

    /// Returns the paths that keep everything inside the folder `home`.
    pub(crate) fn under(home: &Path) -> Folders {
        Folders {
            settings: home.join("settings.ron"),
            progress: home.join("progress.jsonl"),
            games: home.join("games"),
            variants: home.join("variants"),
            exhibits: home.join("exhibits"),
            seats: home.join("seats"),
            server: home.join("server"),
            cache: home.join("cache"),
            error_log: home.join("error.log"),
        }
    }
}

/// Creates a folder for secrets if it is missing. On Unix, only its owner can look into it.
pub(crate) fn create_private_folder(folder: &Path) -> io::Result<()> {
    if let Some(parent) = folder.parent() {
        fs::create_dir_all(parent)?;
    }

    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
