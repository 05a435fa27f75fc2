//! What can be asked of the files, and of the game in hand as a whole.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use crate::app::notices::Notices;
use crate::app::platform::Job;
use crate::library::{EncodingChange, GameEntry, Placement};
use crate::rules::{Choices, Game, Variant};

#[derive(Message, Clone)]
pub(crate) enum FileRequest {
    /// A new game, with the players that its tags name.
    Start(Box<Game>),
    /// A new game between the players of the one in hand.
    PlayFrom(Box<Game>),
    /// The sound part of a broken game. It gets no source: saving it must not cut the rest from its file.
    Salvage(Box<Game>),
    /// Takes the place of the game in hand, and leaves the screen as it is.
    Swap(Box<Game>),
    Rematch,
    Open(PathBuf),
    OpenEntry(Box<GameEntry>),
    Paste(String),
    /// Makes a letter's moves the main line, though they differ from ours.
    FollowLetter(Box<Game>),
    ShowLibrary,
    Rename(PathBuf, String),
    Delete(Box<GameEntry>),
    /// The game that was deleted last.
    Restore,
    /// The game in hand, in its file.
    Update,
    /// Asks first, unless nothing could be lost.
    SaveAs(Save),
    /// Saves without a further question.
    Write(Save, Placement, EncodingChange),
    Export(ExportKind, PathBuf),
    /// Writes a variant's file into the player's folder, and starts it with these choices.
    CreateVariant {
        name: String,
        text: String,
        choices: Choices,
    },
    /// Asks first if anything would be lost.
    Quit,
    /// Gives up the export that is running, and then quits as `Quit` does.
    CancelExportAndQuit,
}

/// The export that is under way, if any. There is one at a time.
#[derive(Resource, Default)]
pub(crate) struct RunningExport(pub Option<(PathBuf, Job<Result<(), String>>)>);

impl RunningExport {
    /// Whether another export may start. If not, a notice says why.
    pub(crate) fn is_free(&self, notices: &mut Notices) -> bool {
        let Some((path, _)) = &self.0 else {
            return true;
        };
        notices.warn(format!("{} is still being exported.", path.display()));
        false
    }
}

/// Opens the editor on a variant's armies, to make a variant of one's own.
#[derive(Message, Clone)]
pub(crate) struct CopyVariant(pub Arc<Variant>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ExportKind {
    #[default]
    View,
    Turn,
    GameInSpace,
    Diagram,
    WebPage,
    Handout,
    Diagrams,
    Rules,
}

impl ExportKind {
    /// The usual one first.
    pub(crate) fn endings(self) -> &'static [&'static str] {
        match self {
            ExportKind::View => &["png"],
            ExportKind::Turn | ExportKind::GameInSpace | ExportKind::Diagrams => &["gif"],
            ExportKind::Diagram => &["svg", "png", "pdf"],
            ExportKind::WebPage => &["html"],
            ExportKind::Handout => &["pdf"],
            ExportKind::Rules => &["pdf", "html"],
        }
    }
}

#[derive(Clone)]
pub(crate) struct Save {
    pub path: PathBuf,
    pub subject: Subject,
}

#[derive(Clone)]
pub(crate) enum Subject {
    /// The game in hand as it is when it is written, if it still has this serial.
    InHand(u64),
    Entries(Arc<[GameEntry]>),
}

impl Save {
    pub(crate) fn in_hand(serial: u64, path: PathBuf) -> Save {
        Save { path, subject: Subject::InHand(serial) }
    }

    pub(crate) fn count(&self) -> usize {
        if let Subject::Entries(entries) = &self.subject { entries.len() } else { 1 }
    }
}
