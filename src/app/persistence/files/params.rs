//! What serving a request can reach, and the steps that the requests share.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::app::board::CameraCommand;
use crate::app::dialog::Dialog;
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::persistence::browser::Browser;
use crate::app::persistence::storage::Storage;
use crate::app::platform::{Job, Waker};
use crate::app::profile::Profile;
use crate::app::requests::{FileRequest, RunningExport};
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::library::{Library, Lock};
use crate::rules::Game;

/// What is left to do on the main thread once a task has ended.
pub(crate) type Continuation = Box<dyn FnOnce(&mut FileParams) + Send>;

#[derive(Resource, Default)]
pub(crate) struct FileQueue {
    pub waiting: VecDeque<FileRequest>,
    pub task: Option<Job<Continuation>>,
    /// Why the last save of the player's failed, with the [`CurrentGame::serial`] of the game then in hand.
    pub failed_save: Option<(u64, String)>,
    /// The [`CurrentGame::serial`] and the session's revision at the last save that succeeded.
    pub saved: Option<(u64, u64)>,
}

impl FileQueue {
    pub(crate) fn is_busy(&self) -> bool {
        self.task.is_some() || !self.waiting.is_empty()
    }
}

#[derive(SystemParam)]
pub(crate) struct FileParams<'w> {
    pub queue: ResMut<'w, FileQueue>,
    pub current: ResMut<'w, CurrentGame>,
    pub screen: ResMut<'w, NextState<Screen>>,
    pub dialog: ResMut<'w, Dialog>,
    pub notices: ResMut<'w, Notices>,
    pub profile: ResMut<'w, Profile>,
    pub browser: ResMut<'w, Browser>,
    pub export: ResMut<'w, RunningExport>,
    pub storage: Option<ResMut<'w, Storage>>,
    pub settings: Res<'w, Settings>,
    pub waker: Res<'w, Waker>,
    pub camera: MessageWriter<'w, CameraCommand>,
    pub exit: MessageWriter<'w, AppExit>,
}

impl FileParams<'_> {
    /// No other request is served until `continuation` has run.
    pub(crate) fn in_background<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        continuation: impl FnOnce(&mut FileParams, T) + Send + 'static,
    ) {
        self.queue.task = Some(Job::start(&self.waker, move |_| -> Continuation {
            let result = work();
            Box::new(move |files: &mut FileParams| continuation(files, result))
        }));
    }

    pub(crate) fn library(&self) -> Option<Library> {
        self.storage.as_ref().map(|storage| storage.library.clone())
    }

    pub(crate) fn is_in_hand(&self, path: &std::path::Path) -> bool {
        self.storage.as_ref().is_some_and(|storage| storage.path_in_hand() == Some(path))
    }

    /// `lock` holds the new game's autosave, if it has one.
    pub(crate) fn swap(&mut self, current: CurrentGame, lock: Option<Lock>) {
        if let Some(storage) = &mut self.storage {
            storage.change_game(&self.current, lock);
        }
        *self.current = current;
        self.notices.withdraw_undo();
    }

    pub(crate) fn take(&mut self, current: CurrentGame, lock: Option<Lock>) {
        self.swap(current, lock);
        self.show_game();
    }

    pub(crate) fn show_game(&mut self) {
        (*self.screen).set_if_neq(Screen::Play);
        *self.dialog = Dialog::None;
    }

    /// Somebody who plays alone against the computer gets his side of the board.
    pub(crate) fn begin(&mut self, game: Game) {
        self.take(CurrentGame::begin(game), None);
        if let [human] = self.current.session.humans().collect::<Vec<_>>()[..] {
            self.camera.write(CameraCommand::Face(human));
        }
    }

    pub(crate) fn play_from(&mut self, mut game: Game) {
        game.tags.clear();
        game.end_main_line_at(game.current());
        self.current.session.arrangements().write_tags(&mut game);
        self.begin(game);
    }
}
