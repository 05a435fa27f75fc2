//! Pictures of the window.
//!
//! The `screenshot` command takes one picture of the whole window, and this file does that. The `export`
//! plugin takes a picture of any size in window-sized tiles. It notes the tile here, so that the board and
//! the panels can draw accordingly.

use std::error::Error;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use bevy::image::ImageFormat;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::failure::WindowFailure;
use super::redraw::Redraw;
use crate::app::schedule::AppSet;
use crate::export::write_export;
use crate::models::Rgb;

/// How many still frames pass before a screenshot. The panels need them to find their sizes, and the renderer
/// to load every mesh.
const WARM_UP_FRAMES: u8 = 5;

/// Registers [`PendingScreenshot`], and the system that takes a requested screenshot.
pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PendingScreenshot>();
    app.add_systems(Update, capture_after_warm_up.after(AppSet::Draw));
}

/// The picture that is being taken, if any.
#[derive(Resource, Default)]
pub(crate) struct PendingScreenshot {
    /// The picture of the whole window that the `screenshot` command has asked for.
    whole_window: Option<ScreenshotRequest>,
    /// The tile of an exported picture that the window is to show.
    pub tile: Option<PictureTile>,
}

impl PendingScreenshot {
    /// Returns whether the window shows a tile of an exported picture, and therefore no panels.
    pub(crate) fn is_exporting(&self) -> bool {
        self.tile.is_some()
    }

    /// Returns whether any picture is being taken. Notices and the pointer's marks must then stay hidden.
    pub(crate) fn is_pending(&self) -> bool {
        self.whole_window.is_some() || self.is_exporting()
    }
}

/// One window-sized part of an exported picture, which may be far larger than the window.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PictureTile {
    /// Where the whole picture lies relative to the window, in the window's logical pixels.
    pub picture: Rect,
    /// The zoom factor for what egui draws on the picture, such as the coordinates.
    pub zoom: f32,
    /// A plain colour that replaces the table and the backdrop, if any.
    pub background: Option<Rgb>,
}

/// A picture of the whole window that has been asked for, and is not yet written.
struct ScreenshotRequest {
    /// The PNG file to write.
    path: PathBuf,
    /// How many more still frames must pass before the picture is taken.
    frames_to_wait: u8,
    /// Whether Bevy has been asked for the picture, which arrives some frames later.
    is_taken: bool,
}

/// Makes the app write a picture of its window to `path` as a PNG, and then exit.
pub(crate) fn shoot_and_exit(app: &mut App, path: PathBuf) {
    // An infinite time step ends every animation at once.
    app.world_mut().resource_mut::<Redraw>().fixed_step = Some(f32::INFINITY);

    let request = ScreenshotRequest { path, frames_to_wait: WARM_UP_FRAMES, is_taken: false };
    app.insert_resource(PendingScreenshot { whole_window: Some(request), tile: None });
}

/// Counts down the warm-up frames of a requested screenshot, and then asks Bevy for the picture.
fn capture_after_warm_up(
    mut commands: Commands,
    mut screenshot: ResMut<PendingScreenshot>,
    mut redraw: ResMut<Redraw>,
) {
    // This runs in every frame, and must not make the resource look changed to other systems.
    let Some(request) = &mut screenshot.bypass_change_detection().whole_window else {
        return;
    };
    redraw.request();

    if !redraw.is_moving() {
        request.frames_to_wait = request.frames_to_wait.saturating_sub(1);
    }
    if request.frames_to_wait == 0 && !request.is_taken {
        request.is_taken = true;
        commands.spawn(Screenshot::primary_window()).observe(save_and_exit);
    }
}

/// Writes the captured picture to the requested file, and ends the app.
fn save_and_exit(
    captured: On<ScreenshotCaptured>,
    mut screenshot: ResMut<PendingScreenshot>,
    mut exit: MessageWriter<AppExit>,
    failure: Res<WindowFailure>,
) {
    let Some(request) = screenshot.whole_window.take() else {
        return;
    };
    match write_png(&captured.image, &request.path) {
        Ok(()) => {
            exit.write(AppExit::Success);
        }
        Err(reason) => {
            failure.set(format!("{} was not written: {reason}", request.path.display()));
            exit.write(AppExit::error());
        }
    }
}

/// Writes an image to a PNG file, without its alpha channel.
fn write_png(image: &Image, path: &Path) -> Result<(), Box<dyn Error>> {
    let pixels = image.clone().try_into_dynamic()?.to_rgb8();
    let format = ImageFormat::Png.as_image_crate_format().ok_or("PNG is not built in")?;

    let mut encoded = Cursor::new(Vec::new());
    pixels.write_to(&mut encoded, format)?;
    write_export(path, encoded.get_ref())?;
    Ok(())
}
