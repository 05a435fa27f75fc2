//! Requests to start, open, save and export games.
//!
//! Any plugin may send them. They are declared here, apart from the `persistence` and `export` plugins that
//! serve them, so that a sender need not depend on those.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use crate::app::notices::Notices;
use crate::app::platform::Job;
use crate::library::{EncodingChange, GameEntry, Placement};
use crate::online::ServerLink;
use crate::online::client::InvitationOptions;
use crate::rules::{Choices, Game, Variant};

/// A request that concerns a file, or the current game as a whole.
///
/// The `export` plugin serves [`FileRequest::Export`]. The `persistence` plugin serves all others, one at a
/// time and in order.
#[derive(Message, Clone)]
pub(crate) enum FileRequest {
    /// Starts this game, with the players that its tags name.
    Start(Box<Game>),
    /// Starts a game from this game's position, between the players of the current game.
    PlayFrom(Box<Game>),
    /// Opens the readable part of a broken game. The game is not tied to its file, since saving it there
    /// would cut off the unreadable rest.
    Salvage(Box<Game>),
    /// Replaces the current game with this one, without switching to the Play screen.
    Swap(Box<Game>),
    /// Starts the next game between the same players.
    Rematch,
    /// Opens a game file.
    Open(PathBuf),
    /// Opens a game from the browser's list.
    OpenEntry(Box<GameEntry>),
    /// Opens the game, position, link or letter (a correspondence move) in a pasted text.
    Paste(String),
    /// Makes a letter's moves the main line, although they differ from those of the current game.
    FollowLetter(Box<Game>),
    /// Lists the library's games in the browser.
    ShowLibrary,
    /// Gives the library's game at this path a new title.
    Rename(PathBuf, String),
    /// Deletes a game from the library.
    Delete(Box<GameEntry>),
    /// Brings back the game that was deleted last.
    RestoreDeleted,
    /// Saves the current game in the file that it came from, or asks for a file if it has none.
    SaveToSource,
    /// Saves in a chosen file. Asks first, unless nothing in that file could be lost.
    SaveAs(Save),
    /// Saves in a chosen file without a further question.
    Write(Save, Placement, EncodingChange),
    /// Exports what is shown to this file.
    Export(ExportKind, PathBuf),
    /// Writes a variant's file into the player's folder, and starts a game of that variant.
    CreateVariant {
        /// The name of the new variant.
        name: String,
        /// The contents of the variant's file.
        text: String,
        /// The variant's options, as chosen for the game.
        choices: Choices,
    },
    /// Closes the program. Asks first if anything would be lost.
    Quit,
    /// Gives up the export that is running, and then quits as [`FileRequest::Quit`] does.
    CancelExportAndQuit,
}

/// A request to begin a game by link. The `online` plugin serves it.
#[derive(Message, Clone)]
pub(crate) enum LinkRequest {
    Invite(Box<InviteRequest>),
    /// Joins the game whose link is in this text, such as a pasted message.
    Join(String),
}

/// A new game, some of whose players are elsewhere.
#[derive(Clone)]
pub(crate) struct InviteRequest {
    /// The game, with the names, the computer's seats and the time control in its tags.
    pub game: Game,
    /// Its `shared_sides` are those that are played in this window.
    pub options: InvitationOptions,
    /// The server to play on, or `None` to host the game in this window.
    pub server: Option<ServerLink>,
}

/// A request to open the editor on a variant's armies, so that the player can make their own variant from it.
#[derive(Message, Clone)]
pub(crate) struct CopyVariant(pub Arc<Variant>);

/// What is to be saved, and in which file.
#[derive(Clone)]
pub(crate) struct Save {
    pub path: PathBuf,
    pub subject: SaveSubject,
}

/// The games that a [`Save`] writes.
#[derive(Clone)]
pub(crate) enum SaveSubject {
    /// The current game, as it is at the time of writing. Holds that game's serial number, so that nothing
    /// is written if another game has become the current one meanwhile.
    CurrentGame(u64),
    /// Games from the browser's list.
    Entries(Arc<[GameEntry]>),
}

impl Save {
    /// Describes saving the current game, whose serial number is `serial`, at `path`.
    pub(crate) fn of_current_game(serial: u64, path: PathBuf) -> Save {
        Save { path, subject: SaveSubject::CurrentGame(serial) }
    }

    /// Returns how many games are to be saved.
    pub(crate) fn game_count(&self) -> usize {
        match &self.subject {
            SaveSubject::CurrentGame(_) => 1,
            SaveSubject::Entries(entries) => entries.len(),
        }
    }
}

/// The kinds of picture, animation and document that can be exported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ExportKind {
    /// A picture of the 3D view.
    #[default]
    View,
    /// An animation in which the camera goes once round the board.
    Turntable,
    /// An animation of the game in the 3D view, move by move.
    GameInSpace,
    /// A picture of the flat diagram, or of the drawing that is shown in the board's place.
    Diagram,
    /// A game, an exhibit or a lesson as a web page.
    WebPage,
    /// A game, an exhibit or a lesson as a document for printing.
    Handout,
    /// A game, an exhibit or a lesson as an animation of flat diagrams.
    AnimatedDiagram,
    /// The rules of the visible variant as a document.
    Rules,
}

impl ExportKind {
    /// Returns the file extensions of the formats that this kind can be written in, the default first.
    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            ExportKind::View => &["png"],
            ExportKind::Turntable | ExportKind::GameInSpace | ExportKind::AnimatedDiagram => &["gif"],
            ExportKind::Diagram => &["svg", "png", "pdf"],
            ExportKind::WebPage => &["html"],
            ExportKind::Handout => &["pdf"],
            ExportKind::Rules => &["pdf", "html"],
        }
    }
}

/// A background job that writes an exported file. If it fails, its result is a message for the player.
type ExportJob = Job<Result<(), String>>;

/// The export that is being written. Only one runs at a time.
#[derive(Resource, Default)]
pub(crate) struct RunningExport {
    /// The export, or `None` if there is none. Dropping it cancels the export.
    pub task: Option<ExportTask>,
}

/// A file that is being exported, and the job that writes it.
pub(crate) struct ExportTask {
    pub path: PathBuf,
    pub job: ExportJob,
}

impl RunningExport {
    /// Returns whether another export may start. If not, also shows a warning that says why.
    pub(crate) fn is_idle_or_warn(&self, notices: &mut Notices) -> bool {
        let Some(ExportTask { path, .. }) = &self.task else {
            return true;
        };
        notices.warn(format!("{} is still being exported.", path.display()));
        false
    }
}
