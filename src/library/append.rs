//! Adding games to the end of a file as they are played, without writing its old bytes again.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::overwrite::read_games;
use crate::notation::{Written, write_game};
use crate::rules::Game;
use crate::storage::{FileEncoding, describe};

/// A game file that is open for appending.
pub(crate) struct GameLog {
    file: File,
    encoding: FileEncoding,
    line_ending: &'static str,
    /// What must stand before the next game, to leave one empty line.
    separator: &'static str,
}

impl GameLog {
    /// Opens or creates the file. Fails unless a game like `sample` can be added to what it holds.
    pub(crate) fn open(path: &Path, sample: &Game) -> Result<GameLog, String> {
        let mut encoding = FileEncoding::UTF_8;
        let mut line_ending = "\n";
        let mut separator = "";
        if let Some(old) = read_games(path)? {
            Written::of(sample)
                .splice(&old.bytes, &old.file, old.file.len())
                .map_err(|error| error.to_string())?;
            encoding = old.file.encoding();
            line_ending = encoding.line_ending(&old.bytes);
            separator = old.file.separator_after_last_game();
        } else if path.is_file() {
            // An editor may have left a byte-order mark in a file that is otherwise empty.
            let bytes = std::fs::read(path).map_err(|error| describe(&error))?;
            encoding = FileEncoding::of_own_file(&bytes);
        }
        let file = File::options().append(true).create(true).open(path).map_err(|error| describe(&error))?;
        Ok(GameLog { file, encoding, line_ending, separator })
    }

    /// Adds a game in the file's encoding and with its line endings.
    pub(crate) fn add(&mut self, game: &Game) -> Result<(), String> {
        let text = format!("{}{}", self.separator, write_game(game));
        let text = text.replace('\n', self.line_ending);
        let bytes = self.encoding.encode(&text).map_err(|error| error.to_string())?;
        self.file.write_all(&bytes).map_err(|error| describe(&error))?;
        self.separator = "\n";
        Ok(())
    }
}
