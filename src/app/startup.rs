//! Opening the window, or saying why it cannot be opened.

use std::path::PathBuf;

use bevy::app::PluginGroupBuilder;
use bevy::light::cluster::GlobalClusterSettings;
use bevy::log::{Level, LogPlugin};
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::batching::gpu_preprocessing::{GpuPreprocessingMode, GpuPreprocessingSupport};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::{RenderApp, RenderPlugin, RenderStartup, init_gpu_resource};
use bevy::window::WindowResolution;

use crate::app::board::entities::material;
use crate::app::board::{BoardState, View};
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::persistence::{SettingsFile, open_storage};
use crate::app::platform::{
    RendererPlugin, WindowFailure, accessibility, antialiasing, device_loss, failure, redraw, screenshot,
    window,
};
use crate::app::profile::Profile;
use crate::app::requests::{CopyVariant, FileRequest};
use crate::app::settings::Settings;
use crate::app::{
    board, computer, controls, dialog, dialogs, export, game, persistence, platform, report, schedule,
    screens, shell, widgets,
};
use crate::notation::StartOptions;
use crate::rules::Game;
use crate::storage::Folders;

const USUAL_SIZE: (u32, u32) = (1920, 1080);
const REMEMBERED_SIZES: (u32, u32) = (480, 8192);

/// Silences the crates that log errors when nothing is wrong. `pulseaudio` does so whenever its client is
/// closed, which is after every sound.
const LOG_FILTER: &str = "wgpu_hal=off,sctk_adwaita=off,pulseaudio=off";

const NO_DISPLAY: &str = "there is no display to open a window on. Start raumschach from a desktop session \
    (on Linux, WAYLAND_DISPLAY or DISPLAY must name a running server), or see `raumschach --help` for the commands that need none";
const NO_LIBRARY: &str = "a library of the window system is missing \
    (on Debian: apt install libxkbcommon-x11-0 libxcursor1 libxi6)";

/// What the command line asks of the window.
#[derive(Default)]
pub(crate) struct Launch {
    pub game: Option<Game>,
    /// A game file, to be opened as the player would open it.
    pub file: Option<PathBuf>,
    /// Draw one picture to this file and close, without reading or changing anything stored.
    pub screenshot: Option<PathBuf>,
    pub size: Option<(u32, u32)>,
}

pub(crate) fn run(launch: Launch) -> Result<(), String> {
    #[cfg(windows)]
    window::close_own_console();
    let folders = Folders::find().filter(|_| launch.screenshot.is_none());
    let log = folders.as_ref().map(|folders| folders.error_log.clone());
    if let Some(log) = log.clone() {
        failure::log_panics(log);
        device_loss::restart_on_panic();
    }
    let ended = run_app(launch, folders);
    if let (Err(reason), Some(log)) = (&ended, log) {
        failure::write_log(&log, reason);
        device_loss::restart_if_lost();
    }
    ended
}

fn run_app(launch: Launch, folders: Option<Folders>) -> Result<(), String> {
    let mut app = App::new();
    insert_stored_state(&mut app, launch.game, folders)?;
    let remembered = app.world().resource::<Profile>().window.filter(|&(width, height)| {
        [width, height].iter().all(|side| (REMEMBERED_SIZES.0..=REMEMBERED_SIZES.1).contains(side))
    });
    let size = launch.size.or(remembered).unwrap_or(USUAL_SIZE);
    let mut resolution = WindowResolution::from(size);
    if launch.screenshot.is_some() {
        resolution.set_scale_factor_override(Some(1.0));
        app.add_systems(Update, window::size_in_pixels(size.into()));
    } else if launch.size.is_none() {
        app.add_systems(Update, window::fit_to_screen(size.into()));
    }
    open(&mut app, engine(resolution))?;
    if let Some(path) = launch.file {
        app.world_mut().write_message(FileRequest::Open(path));
    }
    if let Some(path) = launch.screenshot {
        screenshot::shoot_and_exit(&mut app, path);
    }
    let failure = app.world().resource::<WindowFailure>().clone();
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(failure.reason().unwrap_or("the window failed".into())),
    }
}

/// Gives the app what is stored, and a game: the given one, or else the last, or else a new one.
pub(crate) fn insert_stored_state(
    app: &mut App,
    game: Option<Game>,
    folders: Option<Folders>,
) -> Result<(), String> {
    let mut notices = Notices::default();
    let (mut storage, settings, profile) = match folders.map(|folders| open_storage(folders, &mut notices)) {
        Some((storage, settings, profile)) => (Some(storage), settings, profile),
        None => (None, Settings::default(), Profile { welcomed: true, ..default() }),
    };
    if storage.as_ref().is_some_and(|storage| storage.keeps_settings) {
        app.insert_resource(SettingsFile::new(settings.clone(), profile.clone()));
    }
    let current =
        match game.map(CurrentGame::begin).or_else(|| storage.as_mut()?.resume(&profile, &mut notices)) {
            Some(current) => current,
            None => CurrentGame::begin(StartOptions::default().start()?),
        };
    let variant = current.game().variant();
    let view =
        profile.view.clone().filter(|(id, _)| id == variant.id()).map(|(_, view)| view.fitted_to(variant));
    app.insert_resource(view.unwrap_or_else(|| View::best_for(variant)));
    app.insert_resource(BoardState::of(current.position()));
    app.insert_resource(current).insert_resource(settings).insert_resource(profile).insert_resource(notices);
    if let Some(storage) = storage {
        app.insert_resource(storage);
    }
    Ok(())
}

pub(crate) fn engine(resolution: WindowResolution) -> PluginGroupBuilder {
    let window =
        Window { title: "Raumschach".into(), name: Some("raumschach".into()), resolution, ..default() };
    DefaultPlugins
        // Closing is a request like Quit, which may have to ask about unsaved games first.
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: LOG_FILTER.into(), ..default() })
        .disable::<RenderPlugin>()
        .add_after::<RenderPlugin>(RendererPlugin)
        // The scene is small, and a software renderer would spend half of each frame on this.
        .set(PbrPlugin { use_gpu_instance_buffer_builder: false, ..default() })
        // A frame in the pipeline would stay there while the window sleeps.
        .disable::<PipelinedRenderingPlugin>()
}

pub(crate) fn open(app: &mut App, engine: PluginGroupBuilder) -> Result<(), String> {
    start_engine(app, engine)?;
    app.add_plugins((
        material::window_plugin,
        core_plugin,
        redraw::window_plugin,
        antialiasing::plugin,
        window::plugin,
        device_loss::plugin,
        accessibility::plugin,
        board::audio::plugin,
        report::plugin,
    ));
    Ok(())
}

/// All that needs neither a window nor a renderer. A plugin uses only those before it.
pub(crate) fn core_plugin(app: &mut App) {
    app.add_message::<FileRequest>().add_message::<CopyVariant>().add_plugins((
        schedule::plugin,
        controls::plugin,
        dialog::plugin,
        platform::plugin,
        widgets::plugin,
    ));
    app.add_plugins((
        board::plugin,
        game::plugin,
        persistence::plugin,
        computer::plugin,
        dialogs::plugin,
        screens::plugin,
        export::plugin,
        shell::plugin,
    ));
    schedule::run_on_one_thread(app);
}

/// Bevy panics if there is no display, so that panic is caught and put into words.
fn start_engine(app: &mut App, plugins: PluginGroupBuilder) -> Result<(), String> {
    let failure = WindowFailure::default();
    app.insert_resource(failure.clone());
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let added = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        app.add_plugins(plugins);
    }));
    std::panic::set_hook(hook);
    failure.reason().map_or(Ok(()), Err)?;
    app.add_systems(Startup, |mut clusters: ResMut<GlobalClusterSettings>| clusters.gpu_clustering = None);
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        // Otherwise opaque meshes would wait for the buffers that are switched off above.
        let unsupported = |mut support: ResMut<GpuPreprocessingSupport>| {
            support.max_supported_mode = GpuPreprocessingMode::None
        };
        renderer.add_systems(RenderStartup, unsupported.after(init_gpu_resource::<GpuPreprocessingSupport>));
    }
    added.map_err(|panic| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
        match message.unwrap_or_default() {
            text if text.contains("could not be loaded") || text.contains("LibraryOpenError") => {
                format!("{NO_LIBRARY}: {text}")
            }
            text if text.contains("event loop") => NO_DISPLAY.into(),
            text => format!("the window cannot be opened: {text}"),
        }
    })
}
