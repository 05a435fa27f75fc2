//! Tests that write real files in a temporary folder.
//!
//! `saving` covers the files that the player names, and `folder` the library of autosaves.

mod folder;
mod saving;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

/// A game with Cyrillic and Western letters, which Windows-1252 cannot both hold.
const CYRILLIC_GAME: &str = "[White \"Ерванд Müller\"] Bc2Cc2 {très bien}";

/// A file named `games.pgn` in a folder of its own. Dropping this deletes both.
struct TestFile {
    folder: TempDir,
    path: PathBuf,
}

impl TestFile {
    /// Creates the file with these contents.
    fn new(contents: impl AsRef<[u8]>) -> TestFile {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        fs::write(&path, contents).unwrap();
        TestFile { folder, path }
    }

    /// Returns the bytes that the file holds now.
    fn bytes(&self) -> Vec<u8> {
        fs::read(&self.path).unwrap()
    }
}
