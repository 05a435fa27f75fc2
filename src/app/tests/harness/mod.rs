//! The [`Harness`], which runs the whole app without a window and drives it as a player would.
//!
//! # Writing a test
//!
//! Start the app, act on it, and then look at the game or at any resource:
//!
//! ```ignore
//! let mut harness = Harness::with(new_game("raumschach"));
//!
//! harness.click_cells("Bc2 Cc2");
//! assert_eq!(harness.main_line(), "Bc2Cc2");
//!
//! harness.press("Take back");
//! assert_eq!(harness.main_line(), "");
//! ```
//!
//! [`Harness::with`] starts an app that stores nothing. To test what is stored, give [`Harness::at_home`] a
//! temporary folder. Dropping the harness closes the app, and a new one on the same folder is the next start.
//!
//! # Frames and waiting
//!
//! The app runs only while the harness runs frames. Most actions run as many as they need to take effect.
//! The raw inputs, such as [`Harness::point_at`], run none, so follow them with [`Harness::frames`].
//! Animations end at once, unless the test changes [`Redraw::fixed_step`]. For the work of other threads,
//! such as the computer's move, wait with [`Harness::until`].
//!
//! # Notation
//!
//! A cell of Raumschach is named by level, file and rank, as in `Bc2`. Moves come back from the harness in
//! *machine form*, which is the two cells and nothing else: `Bc2Cc2`. A *place* is a point in the window, in
//! logical pixels from its top left corner.
//!
//! # Where the methods are
//!
//! - This file: starting the app, running frames, sending messages and reading resources.
//! - `setups`: the games and seats that tests begin with.
//! - `game`: playing moves, seating players, and reading the current game.
//! - `board`: finding cells on the screen, and reading what the board shows.
//! - `pointer` and `keyboard`: the mouse and the keys.
//! - `panels`: finding and pressing widgets by name, the notices, and the size of the window.
//! - `files`: saving, exporting, the library and quitting.
//!
//! A helper that only one file of tests needs is a plain function in that file.

mod board;
mod files;
mod game;
mod keyboard;
mod panels;
mod pointer;
mod setups;

pub(crate) use panels::shapes_in_layer;
pub(crate) use setups::{computer, game_after, game_from, human, new_game, own_variant};

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::app::PluginGroupBuilder;
use bevy::ecs::component::Mutable;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::window::PrimaryWindow;
use bevy::winit::WinitPlugin;

use crate::app::controls::Control;
use crate::app::persistence::FileQueue;
use crate::app::platform::{Redraw, RendererPlugin};
use crate::app::startup;
use crate::rules::Game;
use crate::storage::Folders;

/// How long the harness waits before it fails the test. Only a hang takes this long on any machine.
const TIMEOUT: Duration = Duration::from_secs(300);

/// The width and height of the window at the start, in logical pixels.
const WINDOW_SIZE: (u32, u32) = (1920, 1080);

/// The number of frames in which a new app lays out its panels and frames the board.
const STARTUP_FRAMES: usize = 6;

/// A running app that has neither a real window nor a renderer. The module's documentation has an example.
pub(crate) struct Harness {
    pub app: App,
    /// The entity of the primary window, which input messages have to name.
    pub window: Entity,
}

// Starting the app.
impl Harness {
    /// Starts the app on `game`, with the default settings. It has no autosave, library or settings file.
    pub(crate) fn with(game: Game) -> Harness {
        Harness::launch(Some(game), None)
    }

    /// Starts the app with its settings, library and other stored files in the folder `home`.
    ///
    /// It resumes the game that was last open there, or else begins a new game of Raumschach.
    pub(crate) fn at_home(home: &Path) -> Harness {
        Harness::launch(None, Some(Folders::under(home)))
    }

    /// Builds the app as the real program does, and runs it until it is ready for input.
    fn launch(game: Option<Game>, folders: Option<Folders>) -> Harness {
        let mut app = App::new();
        startup::insert_stored_state(&mut app, game, folders).unwrap();
        app.add_plugins((headless_engine(), startup::core_plugin));

        // `App::run` would do this, but the harness runs the frames itself.
        app.finish();
        app.cleanup();

        // An infinite step ends every animation in its first frame.
        let world = app.world_mut();
        world.resource_mut::<Redraw>().fixed_step = Some(f32::INFINITY);

        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let mut harness = Harness { app, window };
        harness.frames(STARTUP_FRAMES);
        harness
    }
}

/// Returns Bevy's plugins as the real program sets them up, less the window system, the GPU and the log.
fn headless_engine() -> PluginGroupBuilder {
    let no_backends = WgpuSettings { backends: None, ..default() };
    let renderer_without_gpu = RenderPlugin { render_creation: no_backends.into(), ..default() };

    startup::bevy_plugins(WINDOW_SIZE.into())
        .disable::<RendererPlugin>()
        .add_after::<RendererPlugin>(renderer_without_gpu)
        .disable::<WinitPlugin>()
        .disable::<LogPlugin>()
}

// Resources.
impl Harness {
    /// Returns one of the app's resources.
    pub(crate) fn get<T: Resource>(&self) -> &T {
        self.app.world().resource()
    }

    /// Returns one of the app's resources for changing. The app sees the change in its next frame.
    pub(crate) fn get_mut<T: Resource<Mutability = Mutable>>(&mut self) -> Mut<'_, T> {
        self.app.world_mut().resource_mut()
    }
}

// Frames and messages.
impl Harness {
    /// Runs `count` frames.
    ///
    /// If a frame starts to open or save a file, further frames run until that is done, and are not counted.
    /// So a test does not depend on the speed of the disk.
    pub(crate) fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.app.update();
            self.finish_file_requests();
        }
    }

    /// Runs frames until no request to open, save or paste is under way.
    fn finish_file_requests(&mut self) {
        let start = Instant::now();
        while self.get::<FileQueue>().is_busy() {
            assert!(start.elapsed() < TIMEOUT, "still waiting for a file");
            std::thread::sleep(Duration::from_millis(1));
            self.app.update();
        }
    }

    /// Runs frames until `condition` holds. If it never does, the test fails with a message that names
    /// `awaited`, such as "the computer's reply".
    pub(crate) fn until(&mut self, awaited: &str, condition: impl Fn(&Harness) -> bool) {
        let start = Instant::now();
        while !condition(self) {
            assert!(start.elapsed() < TIMEOUT, "still waiting for {awaited}");
            std::thread::sleep(Duration::from_millis(10));
            self.frames(1);
        }
    }

    /// Queues a message for the next frame, and runs no frame.
    pub(crate) fn queue(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    /// Sends a message, such as a `GameCommand` or a `FileRequest`, and runs two frames to apply it.
    pub(crate) fn send(&mut self, message: impl Message) {
        self.queue(message);
        self.frames(2);
    }

    /// Sends a [`Control`], as its key or menu item would, and runs two frames.
    pub(crate) fn control(&mut self, control: Control) {
        self.send(control);
    }

    /// Sends the same [`Control`] several times, with two frames after each.
    pub(crate) fn repeat_control(&mut self, control: Control, times: usize) {
        for _ in 0..times {
            self.control(control);
        }
    }
}
