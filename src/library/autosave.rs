//! An autosave: one game's file in the library, which the window that plays the game keeps up to date.
//!
//! It is an ordinary PGN file, with one extra tag if the game also has a place in a file of the player's. Its
//! name is the time of its creation, in microseconds since 1970, and the id of the process:
//! `1592222400000000-7.pgn`.

use std::path::Path;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::cursor::decode_cursor;
use super::source_file::SourceFile;
use crate::notation::{GameError, GameFile, WrittenGames, tag, with_autosave_source};
use crate::rules::Game;
use crate::session::set_date;

/// The number of digits in an autosave's time of creation, which holds for the years from 2001 to 2286.
const TIMESTAMP_DIGITS: usize = 16;

/// What an autosave stores: a game, and the player's file that it belongs to.
#[derive(Debug)]
pub(crate) struct Autosave {
    pub game: Game,
    /// The game's place in the file that it was opened from or last saved to, if there is one.
    pub source: Option<SourceFile>,
}

impl Autosave {
    /// Pairs a game with its source, and removes the tags that only an autosave's file may have.
    ///
    /// The tags go because a game from elsewhere must not be able to say where it is to be saved.
    pub(crate) fn new(mut game: Game, source: Option<SourceFile>) -> Autosave {
        game.tags.retain(|(name, _)| !tag::is_among(&tag::AUTOSAVE_ONLY, name));
        Autosave { game, source }
    }

    /// Reads the autosave from `file`, which was opened at `path`.
    ///
    /// The game's cursor is where the file's cursor tag puts it, or else at the end of the main line.
    pub(crate) fn read(path: &Path, file: &GameFile) -> Result<Autosave, GameError> {
        let mut game = file.game(0)?;

        let source_tag = game.tag(tag::AUTOSAVE_SOURCE);
        let source: Option<SourceFile> = source_tag.and_then(|text| ron::from_str(text).ok());

        if let Some(cursor_tag) = game.tag(tag::AUTOSAVE_CURSOR)
            && let Some(cursor) = decode_cursor(&game, cursor_tag)
        {
            game.go_to(cursor);
        }

        // For a game without a date, the file's name is the only record of when it was played. But a game
        // from one of the player's files was not played when its autosave was created.
        let needs_date = game.tag(tag::DATE).is_none() && source.is_none();
        if needs_date && let Some(created) = creation_time(path) {
            set_date(&mut game, created);
        }

        Ok(Autosave::new(game, source))
    }

    /// Returns the text of the autosave's file, or the reason why that text could not be read back.
    pub(crate) fn text(&self) -> Result<String, String> {
        let written = WrittenGames::from_game(&self.game);
        let (pgn, _read_back) = written.to_whole_file()?;

        if let Some(source) = &self.source
            && let Ok(source_tag) = ron::to_string(source)
        {
            return Ok(with_autosave_source(pgn, &source_tag));
        }
        Ok(pgn.into())
    }
}

/// Returns the file name for an autosave that is created now.
pub(super) fn new_autosave_name() -> String {
    let microseconds = Timestamp::now().as_microsecond();
    let process_id = std::process::id();
    format!("{microseconds}-{process_id}.pgn")
}

/// Returns the local time at which an autosave was created, or `None` if the path has no autosave's name.
pub(super) fn creation_time(path: &Path) -> Option<DateTime> {
    let stem = path.file_stem()?.to_str()?;
    let (digits, _process_id) = stem.split_once('-')?;
    if digits.len() != TIMESTAMP_DIGITS {
        return None;
    }

    let microseconds = digits.parse().ok()?;
    let timestamp = Timestamp::from_microsecond(microseconds).ok()?;
    Some(TimeZone::system().to_datetime(timestamp))
}
