//! One game's file in the library. The window that plays it keeps it locked and up to date.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::SourceFile;
use crate::notation::{GameError, GameFile, Written, tag, with_autosave_source};
use crate::rules::{Game, NodeId};
use crate::session::set_date;

/// Holds an autosave against other windows.
#[derive(Debug)]
pub(crate) struct Lock {
    pub path: PathBuf,
    /// The autosave itself is replaced at every change, so the lock is on a file beside it.
    _file: Option<File>,
}

impl Lock {
    /// Nothing if another window holds it.
    pub(super) fn claim(path: &Path) -> Option<Lock> {
        // Windows refuses to lock a file that is open only for appending.
        let file = File::options()
            .create(true)
            .truncate(false)
            .read(true)
            .write(true)
            .open(Lock::file_for(path))
            .ok();
        let is_taken =
            file.as_ref().is_some_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)));
        (!is_taken).then(|| Lock { path: path.into(), _file: file })
    }

    /// Whether the program named the locked file. Any other was put in the library by the player.
    pub(crate) fn is_on_autosave(&self) -> bool {
        begun(&self.path).is_some()
    }

    pub(crate) fn file_for(path: &Path) -> PathBuf {
        path.with_extension("lock")
    }
}

/// A game, and what the window knows of it besides.
#[derive(Debug)]
pub(crate) struct Autosave {
    pub game: Game,
    pub source: Option<SourceFile>,
}

impl Autosave {
    /// Drops the tags that only an autosave may have: a game from elsewhere must not say where it is to be saved.
    pub(crate) fn new(mut game: Game, source: Option<SourceFile>) -> Autosave {
        game.tags.retain(|(name, _)| !tag::is_among(&tag::AUTOSAVE, name));
        Autosave { game, source }
    }

    /// The one game of a file, with the cursor where the file has it, if it has one.
    pub(crate) fn read(path: &Path, file: &GameFile) -> Result<Autosave, GameError> {
        let mut game = file.game(0)?;
        let source = game.tag(tag::AUTOSAVE_SOURCE).and_then(|text| ron::from_str(text).ok());
        let cursor = game.tag(tag::AUTOSAVE_CURSOR).and_then(|text| find_cursor(&game, text));
        game.go_to(cursor.unwrap_or(game.current()));
        if let Some(begun) = begun(path).filter(|_| game.tag(tag::DATE).is_none() && source.is_none()) {
            set_date(&mut game, begun);
        }
        Ok(Autosave::new(game, source))
    }

    pub(crate) fn text(&self) -> Result<String, String> {
        let written = Written::of(&self.game);
        let (text, _) = written.alone()?;
        match self.source.as_ref().and_then(|source| ron::to_string(source).ok()) {
            Some(source) => Ok(with_autosave_source(text, &source)),
            None => Ok(text.into()),
        }
    }
}

/// An autosave's name starts with the microseconds from 1970 to its making. For one that has no
/// `Date`, that is the only record of when the game was played.
pub(super) fn begun(path: &Path) -> Option<DateTime> {
    let (micros, _) = path.file_stem()?.to_str()?.split_once('-').filter(|(micros, _)| micros.len() == 16)?;
    Some(TimeZone::system().to_datetime(Timestamp::from_microsecond(micros.parse().ok()?).ok()?))
}

pub(super) fn fresh_name() -> String {
    format!("{}-{}.pgn", Timestamp::now().as_microsecond(), std::process::id())
}

/// The cursor's depth, and each place where its way leaves the first child: `12 5:1`.
pub(crate) fn name_cursor(game: &Game) -> String {
    let mut way: Vec<_> = game.ancestry(game.current()).collect();
    way.reverse();
    let turnings = way.windows(2).enumerate().filter_map(|(depth, pair)| {
        let branch = game.children(pair[0]).iter().position(|&child| child == pair[1])?;
        (branch > 0).then(|| format!(" {depth}:{branch}"))
    });
    (way.len() - 1).to_string() + &turnings.collect::<String>()
}

pub(crate) fn find_cursor(game: &Game, text: &str) -> Option<NodeId> {
    let mut words = text.split(' ');
    let length: usize = words.next()?.parse().ok()?;
    let turning = |word: &str| {
        word.split_once(':').and_then(|(depth, branch)| depth.parse().ok().zip(branch.parse().ok()))
    };
    let turnings: HashMap<usize, usize> = words.map(turning).collect::<Option<_>>()?;
    (0..length).try_fold(Game::ROOT, |node, depth| {
        game.children(node).get(*turnings.get(&depth).unwrap_or(&0)).copied()
    })
}
