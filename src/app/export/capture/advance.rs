//! Drives a capture of the 3D view: makes the window show each tile in turn, and takes its screenshot.
//!
//! A *tile* is a rectangle of the exported picture that is small enough to fit the window.

use std::f32::consts::TAU;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::PrimaryWindow;

use super::state::{Capture, FRAMES_PER_TURN, TileStage, UPDATES_TO_SETTLE};
use super::tiling::WindowPixels;
use crate::app::board::CameraCommand;
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::notices::Notices;
use crate::app::platform::{PendingScreenshot, PictureTile, Redraw};
use crate::app::requests::{ExportKind, RunningExport};
use crate::app::settings::Settings;

/// Takes the capture one step further, if there is one. It ends the capture once that is complete or has
/// been cancelled.
pub(crate) fn advance(
    mut commands: Commands,
    capture: Option<ResMut<Capture>>,
    running: Res<RunningExport>,
    dialog: Res<Dialog>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut scene: SceneControls,
) {
    let Some(mut capture) = capture else {
        return;
    };
    // The window would otherwise go to sleep, since there is no input.
    scene.redraw.request();

    let is_cancelled = running.task.is_none();
    if is_cancelled || capture.is_complete() {
        scene.restore(&capture);
        commands.remove_resource::<Capture>();
        return;
    }

    // No dialog is drawn while the window shows a tile, so the capture pauses to let a question be seen.
    if dialog.is_open() && capture.stage.is_between_tiles() {
        scene.hide_tile();
        capture.stage = TileStage::AFTER_NORMAL_WINDOW;
        return;
    }

    scene.show_tile(PictureTile {
        picture: capture.tiling.picture_placement(capture.current_tile(), &window),
        zoom: capture.tiling.zoom,
        background: capture.current_background(),
    });

    match capture.stage {
        TileStage::Settling { updates_left: 0 } => {
            commands.spawn(Screenshot::primary_window()).observe(store_tile);
            capture.stage = TileStage::AwaitingScreenshot;
        }
        TileStage::Settling { updates_left } => {
            // Every tile's wait passes this point exactly once, with just enough time left for a change.
            if updates_left == UPDATES_TO_SETTLE && capture.is_starting_next_frame() {
                scene.step_animation(capture.kind);
            }
            capture.stage = TileStage::Settling { updates_left: updates_left - 1 };
        }
        TileStage::AwaitingScreenshot => {}
    }
}

/// Copies a screenshot that has arrived into the picture, and goes on to the next tile.
fn store_tile(
    captured: On<ScreenshotCaptured>,
    capture: Option<ResMut<Capture>>,
    mut running: ResMut<RunningExport>,
    mut notices: ResMut<Notices>,
) {
    // The capture may have been cancelled while the screenshot was on its way.
    let Some(capture) = capture else {
        return;
    };
    let capture = capture.into_inner();

    match WindowPixels::from_screenshot(&captured.image) {
        Some(screenshot) if screenshot.size == capture.tiling.window_size() => {
            let tile = capture.current_tile();
            capture.tiling.copy_tile(tile, &screenshot, &mut capture.pixels);
            capture.finish_tile();
        }
        _ => {
            running.task = None;
            notices.warn("The window changed its size, so the export is cancelled.");
        }
    }
}

/// Everything by which a capture changes what the window shows.
#[derive(SystemParam)]
pub(crate) struct SceneControls<'w> {
    /// Holds the tile that the window shows in place of its normal contents.
    screenshot: ResMut<'w, PendingScreenshot>,
    /// Its `is_on_paper` gives the board the colours for a white page, whatever the theme.
    settings: ResMut<'w, Settings>,
    redraw: ResMut<'w, Redraw>,
    camera: MessageWriter<'w, CameraCommand>,
    controls: MessageWriter<'w, Control>,
}

impl SceneControls<'_> {
    /// Makes the window show `tile`.
    fn show_tile(&mut self, tile: PictureTile) {
        // Writing the same values again would mark the resources as changed in every frame.
        if self.screenshot.tile == Some(tile) {
            return;
        }
        self.screenshot.tile = Some(tile);
        self.settings.is_on_paper = tile.background.is_some();
    }

    /// Returns the window to its normal contents, if it is showing a tile.
    fn hide_tile(&mut self) {
        let hidden_tile = self.screenshot.tile.take();
        if hidden_tile.is_some() {
            self.settings.is_on_paper = false;
        }
    }

    /// Moves on to the next frame of an animation of `kind`: turns the camera a little, or plays a move.
    fn step_animation(&mut self, kind: ExportKind) {
        match kind {
            ExportKind::Turntable => {
                let sideways_turn = Vec2::X * TAU / FRAMES_PER_TURN as f32;
                self.camera.write(CameraCommand::Orbit(sideways_turn));
            }
            ExportKind::GameInSpace => {
                self.controls.write(Control::Forward);
            }
            _ => {}
        }
    }

    /// Gives the window back to the player, with the view that it had before `capture`. After an animation
    /// of the game, the board shows the game's last move.
    fn restore(&mut self, capture: &Capture) {
        self.screenshot.tile = None;
        self.settings.is_on_paper = false;
        self.redraw.fixed_step = capture.original_fixed_step;

        self.camera.write(CameraCommand::Set(capture.original_view));
        if capture.kind == ExportKind::GameInSpace {
            self.controls.write(Control::Last);
        }
    }
}
