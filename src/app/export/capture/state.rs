//! The state of a capture of the 3D view: what is to be taken, and how far that has got.
//!
//! A picture is taken in *tiles*: rectangles that are small enough to fit the window.

use std::sync::mpsc::Sender;

use bevy::prelude::*;

use super::tiling::Tiling;
use crate::app::board::View;
use crate::app::requests::ExportKind;
use crate::models::Rgb;

/// The number of frames in an animation of the camera going once round the board.
pub(super) const FRAMES_PER_TURN: usize = 60;

/// How many frames of the app it takes for a change to be seen. It reaches the panels, then the camera, and
/// then the screen.
pub(super) const UPDATES_TO_SETTLE: u8 = 3;

/// The capture that is in progress. The resource exists only while there is one.
#[derive(Resource)]
pub(crate) struct Capture {
    /// What is being exported: `View`, `Turntable` or `GameInSpace`.
    pub(super) kind: ExportKind,
    /// The number of frames of the animation, which is 1 for a still picture.
    pub(super) frame_count: usize,
    /// The backgrounds on each of which every frame is taken. `None` stands for the usual backdrop.
    pub(super) backgrounds: Vec<Option<Rgb>>,
    pub(super) tiling: Tiling,
    /// How many tiles have been taken, counted over all frames and backgrounds.
    pub(super) tiles_done: usize,
    /// What the current tile is waiting for.
    pub(super) stage: TileStage,
    /// The picture that is being put together, as RGBA, row by row.
    pub(super) pixels: Vec<u8>,
    /// Takes each finished picture to the thread that encodes the file.
    pub(super) picture_sender: Sender<Vec<u8>>,
    /// The player's view from before the capture, which is restored at the end.
    pub(super) original_view: View,
    /// The value of `Redraw::fixed_step` from before the capture, which is restored at the end.
    pub(super) original_fixed_step: Option<f32>,
}

impl Capture {
    /// Returns whether every tile of every frame has been taken.
    pub(super) fn is_complete(&self) -> bool {
        self.tiles_done == self.frame_count * self.tiles_per_frame()
    }

    /// Returns whether the current tile is the first of an animation's second or later frame.
    pub(super) fn is_starting_next_frame(&self) -> bool {
        self.tiles_done > 0 && self.tiles_done.is_multiple_of(self.tiles_per_frame())
    }

    /// Returns the index of the current tile within its picture.
    pub(super) fn current_tile(&self) -> usize {
        self.tiles_done % self.tiling.tile_count()
    }

    /// Returns the background of the current picture, or `None` for the usual backdrop.
    pub(super) fn current_background(&self) -> Option<Rgb> {
        let pictures_done = self.tiles_done / self.tiling.tile_count();
        self.backgrounds[pictures_done % self.backgrounds.len()]
    }

    /// Goes on to the next tile. If the current one has completed a picture, sends that to the encoder.
    pub(super) fn finish_tile(&mut self) {
        self.tiles_done += 1;
        self.stage = TileStage::AFTER_PREVIOUS_TILE;

        let is_picture_complete = self.tiles_done.is_multiple_of(self.tiling.tile_count());
        if is_picture_complete {
            // Sending fails only if the encoder has given up, and then its job reports the reason.
            let _ = self.picture_sender.send(self.pixels.clone());
        }
    }

    /// Returns how many tiles make up one frame of the animation, on all of its backgrounds.
    fn tiles_per_frame(&self) -> usize {
        self.tiling.tile_count() * self.backgrounds.len()
    }
}

/// What the tile that is being taken is waiting for.
#[derive(Clone, Copy)]
pub(super) enum TileStage {
    /// The tile is on its way to the screen. The screenshot is requested after this many more frames of the
    /// app.
    Settling { updates_left: u8 },
    /// The screenshot has been requested, and has yet to arrive from the graphics device.
    AwaitingScreenshot,
}

impl TileStage {
    /// The first stage of a tile that directly follows another.
    pub(super) const AFTER_PREVIOUS_TILE: TileStage = TileStage::Settling { updates_left: UPDATES_TO_SETTLE };

    /// The first stage of a tile that follows the normal window, at the start or after a pause. The whole
    /// view has to change, so it waits twice as long.
    pub(super) const AFTER_NORMAL_WINDOW: TileStage =
        TileStage::Settling { updates_left: 2 * UPDATES_TO_SETTLE };

    /// Returns whether the last [`UPDATES_TO_SETTLE`] frames of the wait have yet to begin. Until they do,
    /// the capture can pause without doing anything twice.
    pub(super) fn is_between_tiles(self) -> bool {
        match self {
            TileStage::Settling { updates_left } => updates_left >= UPDATES_TO_SETTLE,
            TileStage::AwaitingScreenshot => false,
        }
    }
}
