//! The player's games on disk.
//!
//! Games are kept in two ways. The *library* is a folder in which the program keeps an *autosave*, an
//! ordinary PGN file, for every game that has been played or opened. Besides that, the player can save games
//! in files that they name themselves.
//!
//! | file | job |
//! | --- | --- |
//! | `folder` | [`Library`]: finds, stores, renames and deletes the library's games |
//! | `autosave` | the contents and the name of one autosave |
//! | `cursor` | writes the shown move of a game as text, and reads it back |
//! | `lock` | keeps two windows from writing to the same autosave |
//! | `known_contents` | writes and removes the library's files, sparing what another program has changed |
//! | `writer` | writes files on a background thread, and retries what fails |
//! | `entry`, `search` | what a list shows of a game, and searching and sorting such a list |
//! | `save` | saves games in a file that the player names |
//! | `source_file` | finds a game again in the file that it came from |
//! | `game_log` | adds the games of an engine match to a file as they end |
//! | `overwrite` | [`check_overwrite`], the one rule for writing over a file |
//! | `inspect` | finds out what kind of thing a file holds |
//!
//! Everything here may wait for the disk, so the window calls it from background threads.

mod autosave;
mod cursor;
mod entry;
mod folder;
mod game_log;
mod inspect;
mod known_contents;
mod lock;
mod overwrite;
mod save;
mod search;
mod source_file;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use autosave::Autosave;
pub(crate) use cursor::{decode_cursor, encode_cursor};
pub(crate) use entry::{EntryKey, GameEntry, fold_for_search};
pub(crate) use folder::Library;
pub(crate) use game_log::GameLog;
pub(crate) use inspect::SaveTarget;
pub(crate) use lock::Lock;
pub(crate) use overwrite::{NewContents, check_overwrite, keep_replaced_game};
pub(crate) use save::{EncodingChange, Placement, Saved, save};
pub(crate) use search::{SortOrder, search_and_sort};
pub(crate) use source_file::SourceFile;
pub(crate) use writer::{FileWriter, PendingWrite, WriteFailure, WriteOutcome, WriterHandle};
