//! Starting the app: loads what is stored, opens the window and adds the plugins. If the window cannot be
//! opened, the reason comes back as a sentence for the user.
//!
//! [`run`] does all of it. Tests and benchmarks assemble an app of their own from the steps.

use std::any::Any;
use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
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
use crate::app::persistence::{SettingsFile, Storage, open_storage};
use crate::app::platform::{
    RendererPlugin, WindowFailure, accessibility, device_loss, effects, failure, redraw, screenshot, window,
};
use crate::app::profile::Profile;
use crate::app::requests::{CopyVariant, FileRequest, LinkRequest};
use crate::app::settings::Settings;
use crate::app::{
    board, computer, controls, dialog, dialogs, export, game, online, persistence, platform, report,
    schedule, screens, shell, widgets,
};
use crate::notation::StartOptions;
use crate::online::GameLink;
use crate::rules::{Game, Variant};
use crate::storage::Folders;

/// The window's size in logical pixels, unless the command line or the profile gives one.
const DEFAULT_WINDOW_SIZE: UVec2 = UVec2::new(1920, 1080);

/// The widths and heights, in logical pixels, that a remembered window size may have. Any other is ignored.
const PLAUSIBLE_WINDOW_SIDES: RangeInclusive<u32> = 480..=8192;

/// Silences the crates that log errors when nothing is wrong. `pulseaudio` does so whenever its client is
/// closed, which is after every sound.
const LOG_FILTER: &str = "wgpu_hal=off,sctk_adwaita=off,pulseaudio=off";

/// The error message for a start outside a desktop session.
const NO_DISPLAY: &str = "there is no display to open a window on. Start raumschach from a desktop session \
    (on Linux, WAYLAND_DISPLAY or DISPLAY must name a running server), \
    or see `raumschach --help` for the commands that need none";

/// The error message for a shared library that is loaded at run time and is not installed.
const NO_LIBRARY: &str = "a library of the window system is missing \
    (on Debian: apt install libxkbcommon-x11-0 libxcursor1 libxi6)";

/// What the command line asks of the window.
#[derive(Default)]
pub(crate) struct Launch {
    /// The game to start with, in place of the one that was played last.
    pub game: Option<Game>,
    /// A game file, to be opened as if the player had chosen it.
    pub file: Option<PathBuf>,
    /// The link of a game, to be joined as if the player had pasted it.
    pub link: Option<GameLink>,
    /// If set, the window draws one picture to this file and closes, without reading or changing anything
    /// that is stored.
    pub screenshot: Option<PathBuf>,
    /// The width and the height of the window.
    pub size: Option<(u32, u32)>,
}

/// Opens the window and runs the app until it closes. On failure, returns the reason for the user.
///
/// Except for a screenshot, a failure also goes into the error log, and a lost graphics device restarts the
/// program.
pub(crate) fn run(launch: Launch) -> Result<(), String> {
    #[cfg(windows)]
    window::close_own_console();

    let folders = if launch.screenshot.is_some() { None } else { Folders::find() };
    let Some(folders) = folders else {
        return run_app(launch, None);
    };

    let error_log = folders.error_log.clone();
    failure::log_panics(error_log.clone());
    device_loss::restart_on_panic();

    let outcome = run_app(launch, Some(folders));
    if let Err(reason) = &outcome {
        failure::write_log(&error_log, reason);
        device_loss::restart_if_lost();
    }
    outcome
}

/// Assembles the app and runs it. Without `folders`, nothing is loaded or stored.
fn run_app(launch: Launch, folders: Option<Folders>) -> Result<(), String> {
    let mut app = App::new();
    insert_stored_state(&mut app, launch.game, folders)?;

    let size = match launch.size {
        Some(size) => UVec2::from(size),
        None => remembered_window_size(app.world().resource::<Profile>()).unwrap_or(DEFAULT_WINDOW_SIZE),
    };
    let mut resolution = WindowResolution::new(size.x, size.y);
    if launch.screenshot.is_some() {
        // The picture must have exactly this many pixels, whatever the monitor's scale.
        resolution.set_scale_factor_override(Some(1.0));
        app.add_systems(Update, window::keep_physical_size(size));
    } else if launch.size.is_none() {
        app.add_systems(Update, window::fit_to_monitor(size));
    }
    open_window(&mut app, bevy_plugins(resolution))?;

    if let Some(path) = launch.file {
        app.world_mut().write_message(FileRequest::Open(path));
    }
    if let Some(link) = launch.link {
        app.world_mut().write_message(LinkRequest::Join(link.to_string()));
    }
    if let Some(path) = launch.screenshot {
        screenshot::shoot_and_exit(&mut app, path);
    }

    // Running the app uses up its world, so the reason for a failure is read through a clone.
    let failure = app.world().resource::<WindowFailure>().clone();
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(failure.reason().unwrap_or("the window failed".into())),
    }
}

/// Returns the size that the window had last, or `None` if that is unknown or implausible.
fn remembered_window_size(profile: &Profile) -> Option<UVec2> {
    let (width, height) = profile.window?;
    if !PLAUSIBLE_WINDOW_SIDES.contains(&width) || !PLAUSIBLE_WINDOW_SIDES.contains(&height) {
        return None;
    }
    Some(UVec2::new(width, height))
}

/// Gives the app the settings and the profile that are stored in `folders`, and its first game and view.
///
/// The first game is `game` if there is one, or else the game that was played last, or else a new one.
pub(crate) fn insert_stored_state(
    app: &mut App,
    game: Option<Game>,
    folders: Option<Folders>,
) -> Result<(), String> {
    let mut notices = Notices::default();
    let (mut storage, settings, profile) = match folders {
        Some(folders) => {
            let (storage, settings, profile) = open_storage(folders, &mut notices);
            (Some(storage), settings, profile)
        }
        // An app that stores nothing skips the welcome of a first start.
        None => (None, Settings::default(), Profile { welcomed: true, ..default() }),
    };
    if storage.as_ref().is_some_and(|storage| storage.may_write_settings) {
        app.insert_resource(SettingsFile::new(settings.clone(), profile.clone()));
    }

    let current = match game {
        Some(game) => CurrentGame::begin(game),
        None => last_or_new_game(storage.as_mut(), &profile, &mut notices)?,
    };
    app.insert_resource(first_view(&profile, current.game().variant()));
    app.insert_resource(BoardState::from_position(current.position()));
    app.insert_resource(current);
    app.insert_resource(settings);
    app.insert_resource(profile);
    app.insert_resource(notices);
    if let Some(storage) = storage {
        app.insert_resource(storage);
    }
    Ok(())
}

/// Resumes the game that was played last if that is possible, and else starts a game of the default variant.
fn last_or_new_game(
    storage: Option<&mut Storage>,
    profile: &Profile,
    notices: &mut Notices,
) -> Result<CurrentGame, String> {
    if let Some(storage) = storage
        && let Some(last_game) = storage.resume_last_game(profile, notices)
    {
        return Ok(last_game);
    }
    let new_game = StartOptions::default().new_game()?;
    Ok(CurrentGame::begin(new_game))
}

/// Returns the remembered view if it belongs to this variant, or else the view that suits the variant best.
fn first_view(profile: &Profile, variant: &Variant) -> View {
    match &profile.view {
        Some((variant_id, view)) if variant_id == variant.id() => view.fitted_to(variant),
        _ => View::best_for(variant),
    }
}

/// Returns Bevy's own plugins, set up for this app and for a window of the given size.
pub(crate) fn bevy_plugins(resolution: WindowResolution) -> PluginGroupBuilder {
    let window =
        Window { title: "Raumschach".into(), name: Some("raumschach".into()), resolution, ..default() };
    DefaultPlugins
        // Closing is a request like Quit, which may have to ask about unsaved games first.
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: LOG_FILTER.into(), ..default() })
        // `RendererPlugin` finds a graphics device, and then adds `RenderPlugin` itself.
        .disable::<RenderPlugin>()
        .add_after::<RenderPlugin>(RendererPlugin)
        // The scene is small, and a software renderer would spend half of each frame building these buffers.
        .set(PbrPlugin { use_gpu_instance_buffer_builder: false, ..default() })
        // A frame in the pipeline would stay there while the window sleeps.
        .disable::<PipelinedRenderingPlugin>()
}

/// Adds Bevy's plugins and all of the app's own. Fails if there is no display or no graphics driver.
pub(crate) fn open_window(app: &mut App, plugins: PluginGroupBuilder) -> Result<(), String> {
    start_bevy(app, plugins)?;
    app.add_plugins((
        material::window_plugin,
        core_plugin,
        redraw::window_plugin,
        effects::plugin,
        window::plugin,
        device_loss::plugin,
        accessibility::plugin,
        board::audio::plugin,
        online::sound_plugin,
        report::plugin,
    ));
    Ok(())
}

/// Adds the plugins that need neither a window nor a renderer. Each uses only those before it.
pub(crate) fn core_plugin(app: &mut App) {
    app.add_message::<FileRequest>();
    app.add_message::<CopyVariant>();
    app.add_message::<LinkRequest>();
    app.add_plugins((
        schedule::plugin,
        controls::plugin,
        dialog::plugin,
        platform::plugin,
        widgets::plugin,
        board::plugin,
        game::plugin,
        persistence::plugin,
        online::plugin,
        computer::plugin,
        dialogs::plugin,
        screens::plugin,
        export::plugin,
        shell::plugin,
    ));
    schedule::run_on_one_thread(app);
}

/// Adds Bevy's plugins. Bevy panics if there is no display, so that panic is caught and put into words.
fn start_bevy(app: &mut App, plugins: PluginGroupBuilder) -> Result<(), String> {
    let failure = WindowFailure::default();
    app.insert_resource(failure.clone());

    let outcome = catch_panic_silently(|| {
        app.add_plugins(plugins);
    });
    // A reason that a plugin has given, such as a missing driver, is more exact than any panic after it.
    if let Some(reason) = failure.reason() {
        return Err(reason);
    }

    app.add_systems(Startup, disable_gpu_light_clustering);
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        let detect_support = init_gpu_resource::<GpuPreprocessingSupport>;
        render_app.add_systems(RenderStartup, disable_gpu_preprocessing.after(detect_support));
    }
    outcome.map_err(|payload| explain_panic(payload.as_ref()))
}

/// Runs `work`. If it panics, returns the panic's payload, and neither prints nor logs the panic.
fn catch_panic_silently(work: impl FnOnce()) -> Result<(), Box<dyn Any + Send>> {
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(previous_hook);
    outcome
}

/// Turns the payload of a panic during Bevy's start into a message for the user.
fn explain_panic(payload: &(dyn Any + Send)) -> String {
    // A formatted panic carries a `String`, and a literal one a `&str`.
    let message = match payload.downcast_ref::<String>() {
        Some(formatted) => formatted.as_str(),
        None => payload.downcast_ref::<&str>().copied().unwrap_or_default(),
    };

    if message.contains("could not be loaded") || message.contains("LibraryOpenError") {
        format!("{NO_LIBRARY}: {message}")
    } else if message.contains("event loop") {
        NO_DISPLAY.into()
    } else {
        format!("the window cannot be opened: {message}")
    }
}

/// Stops Bevy from sorting lights into clusters on the GPU. The board's shader uses none of Bevy's lights.
fn disable_gpu_light_clustering(mut clusters: ResMut<GlobalClusterSettings>) {
    clusters.gpu_clustering = None;
}

/// Tells Bevy that the GPU cannot preprocess meshes. Otherwise opaque meshes would wait for the instance
/// buffers that [`bevy_plugins`] switches off.
fn disable_gpu_preprocessing(mut support: ResMut<GpuPreprocessingSupport>) {
    support.max_supported_mode = GpuPreprocessingMode::None;
}
