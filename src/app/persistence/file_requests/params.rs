//! The queue of file requests, and the resources that serving one can reach.

use std::collections::VecDeque;
use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::app::board::CameraCommand;
use crate::app::dialog::Dialog;
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::persistence::library::Browser;
use crate::app::persistence::storage::Storage;
use crate::app::platform::{Job, Waker};
use crate::app::profile::Profile;
use crate::app::requests::{FileRequest, LinkRequest, RunningExport};
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::library::Library;

/// Everything that serving a file request can read or change.
#[derive(SystemParam)]
pub(super) struct FileParams<'w> {
    pub queue: ResMut<'w, FileQueue>,
    pub current: ResMut<'w, CurrentGame>,
    pub next_screen: ResMut<'w, NextState<Screen>>,
    pub dialog: ResMut<'w, Dialog>,
    pub notices: ResMut<'w, Notices>,
    pub profile: ResMut<'w, Profile>,
    pub browser: ResMut<'w, Browser>,
    pub running_export: ResMut<'w, RunningExport>,
    /// The player's folders, or `None` if the program runs without any.
    pub storage: Option<ResMut<'w, Storage>>,
    pub settings: Res<'w, Settings>,
    pub waker: Res<'w, Waker>,
    pub camera_commands: MessageWriter<'w, CameraCommand>,
    pub link_requests: MessageWriter<'w, LinkRequest>,
    pub exits: MessageWriter<'w, AppExit>,
}

impl FileParams<'_> {
    /// Runs `work` on another thread, and in a later frame passes its result to `continuation`. No other
    /// request is served until `continuation` has run.
    pub(super) fn run_in_background<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        continuation: impl FnOnce(&mut FileParams, T) + Send + 'static,
    ) {
        // The job returns the continuation with the result bound to it, so that all jobs have the same type.
        let job = Job::start(&self.waker, move |_worker| -> Continuation {
            let result = work();
            Box::new(move |files: &mut FileParams| continuation(files, result))
        });
        self.queue.job = Some(job);
    }

    /// Returns a handle on the library that can be sent to another thread, or `None` if there is no library.
    pub(super) fn library(&self) -> Option<Library> {
        self.storage.as_ref().map(|storage| storage.library.clone())
    }

    /// Returns whether `path` is the current game's file in the library.
    pub(super) fn is_current_game(&self, path: &Path) -> bool {
        self.storage.as_ref().is_some_and(|storage| storage.current_game_path() == Some(path))
    }

    /// Returns which game is current, and how far it has come.
    pub(super) fn current_version(&self) -> GameVersion {
        GameVersion { serial: self.current.serial, revision: self.current.session.revision() }
    }
}

/// The file requests that wait to be served, and how the player's last saves have gone.
#[derive(Resource, Default)]
pub(crate) struct FileQueue {
    /// The requests that have yet to be served, the oldest first.
    pub(super) waiting: VecDeque<FileRequest>,
    /// The work on another thread for the request that is being served, if there is one.
    pub(super) job: Option<Job<Continuation>>,
    /// The state of the game that the player last saved to a file of their own.
    pub(super) last_saved_version: Option<GameVersion>,
    /// The player's last attempt to save the current game to a file of their own, if it failed.
    pub(super) failed_save: Option<FailedSave>,
}

impl FileQueue {
    /// Returns whether a request is being served or is waiting.
    pub(crate) fn is_busy(&self) -> bool {
        self.job.is_some() || !self.waiting.is_empty()
    }

    /// Returns whether a request to quit is waiting.
    pub(super) fn has_waiting_quit(&self) -> bool {
        self.waiting.iter().any(|request| matches!(request, FileRequest::Quit))
    }
}

/// What is left to do for a request, in the window, once its work on another thread has ended.
pub(super) type Continuation = Box<dyn FnOnce(&mut FileParams) + Send>;

/// One state of one game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct GameVersion {
    /// The [`CurrentGame::serial`] of the game.
    pub serial: u64,
    /// The revision of the game's session, which counts its changes.
    pub revision: u64,
}

/// A save to a file of the player's that has failed.
pub(super) struct FailedSave {
    /// The [`CurrentGame::serial`] of the game that was not saved.
    pub serial: u64,
    /// The warning that the player was shown.
    pub warning: String,
}
