//! Adding games to the end of a file as they are played, without writing its old bytes again.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use super::inspect::{StoredGames, read_games};
use crate::notation::{WrittenGames, write_game};
use crate::rules::Game;
use crate::storage::describe_io_error;
use crate::text::FileEncoding;

/// A game file that is open for appending.
pub(crate) struct GameLog {
    file: File,
    /// The file's encoding, which new games get too.
    encoding: FileEncoding,
    /// The file's line ending, which new games get too.
    line_ending: &'static str,
    /// The newlines that must go before the next game, to leave one empty line after the last.
    separator: &'static str,
}

impl GameLog {
    /// Opens or creates the file at `path`.
    ///
    /// Fails with the reason unless a game like `sample` can be added to what the file holds.
    pub(crate) fn open(path: &Path, sample: &Game) -> Result<GameLog, String> {
        let Some(stored) = read_games(path)? else {
            return GameLog::open_empty(path);
        };
        check_can_append(&stored, sample)?;

        let encoding = stored.file.encoding();
        Ok(GameLog {
            file: open_for_appending(path)?,
            encoding,
            line_ending: encoding.line_ending(&stored.bytes),
            separator: stored.file.separator_after_last_game(),
        })
    }

    /// Opens or creates a file that holds no games yet.
    fn open_empty(path: &Path) -> Result<GameLog, String> {
        // An editor may have left a byte-order mark in a file that is otherwise empty.
        let encoding = if path.is_file() {
            let bytes = fs::read(path).map_err(|error| describe_io_error(&error))?;
            FileEncoding::from_byte_order_mark(&bytes)
        } else {
            FileEncoding::UTF_8
        };
        Ok(GameLog { file: open_for_appending(path)?, encoding, line_ending: "\n", separator: "" })
    }

    /// Adds a game at the end of the file, in the file's encoding and with its line endings.
    pub(crate) fn add(&mut self, game: &Game) -> Result<(), String> {
        let text = format!("{}{}", self.separator, write_game(game));
        let text = text.replace('\n', self.line_ending);
        let bytes = self.encoding.encode(&text).map_err(|error| error.to_string())?;
        self.file.write_all(&bytes).map_err(|error| describe_io_error(&error))?;

        // A written game ends with a newline, so one more makes the empty line.
        self.separator = "\n";
        Ok(())
    }
}

/// Adds `game` to a copy of the file in memory, and fails with the reason if that does not work.
fn check_can_append(stored: &StoredGames, game: &Game) -> Result<(), String> {
    let after_last_game = stored.file.game_count();
    match WrittenGames::from_game(game).splice(&stored.bytes, &stored.file, after_last_game) {
        Ok(_) => Ok(()),
        Err(error) => Err(error.to_string()),
    }
}

/// Opens or creates a file to which every write goes at the end.
fn open_for_appending(path: &Path) -> Result<File, String> {
    File::options().append(true).create(true).open(path).map_err(|error| describe_io_error(&error))
}
