//! The player's games on disk: the library of autosaves, and the files that he names himself.
//!
//! Everything here may wait for the disk, so the window calls it from other threads.

mod append;
mod autosave;
mod entry;
mod folder;
mod known_contents;
mod overwrite;
mod save;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use append::GameLog;
pub(crate) use autosave::{Autosave, Lock, find_cursor, name_cursor};
pub(crate) use entry::{EntryKey, GameEntry, SortOrder, select};
pub(crate) use folder::Library;
pub(crate) use overwrite::{NewContents, SaveTarget, check_overwrite, keep_replaced_game};
pub(crate) use save::{EncodingChange, Placement, Saved, SourceFile, save};
pub(crate) use writer::{FileWriter, PendingWrite, WriteFailure, WriteOutcome, WriterHandle};
