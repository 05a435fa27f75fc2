//! The record of the changes that the window has made to the player's own exhibits.
//!
//! An edit is recorded as the whole file before and after it, so undoing one is a matter of writing
//! the old bytes back. One history covers all exhibits, and lasts until the window closes.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::notices::NoticeAction;

/// The changes to exhibits that can be undone, and those that can be made again.
#[derive(Default)]
pub(super) struct History {
    /// The changes that Ctrl+Z can undo, with the latest last.
    pub undo_stack: Vec<ExhibitChange>,
    /// The edits that Ctrl+Y can make again. Each is stored as the rewrite that undid it, so
    /// redoing is the undoing of that rewrite.
    pub redo_stack: Vec<FileRewrite>,
}

/// A change that the window has made to an exhibit.
pub(super) enum ExhibitChange {
    /// The exhibit's file was given new contents.
    Rewritten(FileRewrite),
    /// The exhibit's file was moved into the folder of deleted exhibits.
    Deleted { moved_to: PathBuf },
}

/// An exhibit's file before and after an edit.
pub(super) struct FileRewrite {
    pub path: PathBuf,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    /// The index of the step that was visible at the time, to which undoing goes back.
    pub step_index: usize,
}

impl FileRewrite {
    /// Returns the rewrite that undoes this one.
    pub(super) fn reversed(self) -> FileRewrite {
        FileRewrite { before: self.after, after: self.before, ..self }
    }
}

/// Asks to undo the latest change to an exhibit, or to make an undone edit again.
#[derive(Message, Clone, Copy, PartialEq)]
pub(super) enum HistoryRequest {
    Undo,
    Redo,
}

/// Returns the "Undo" button for a notice that reports a change to an exhibit.
pub(super) fn undo_button() -> NoticeAction {
    NoticeAction::undo("Undo", HistoryRequest::Undo)
}
