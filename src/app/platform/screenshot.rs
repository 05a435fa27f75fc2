//! Pictures of the window: the whole of it for the `screenshot` command, and tiles of an export.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use bevy::image::ImageFormat;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::failure::WindowFailure;
use super::redraw::Redraw;
use crate::app::schedule::AppSet;
use crate::models::Rgb;

/// Time for the panels to find their sizes and for the renderer to take up every mesh.
const WARM_UP_FRAMES: u8 = 5;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PendingScreenshot>().add_systems(Update, shoot.after(AppSet::Draw));
}

/// The picture that is being taken, if any.
#[derive(Resource, Default)]
pub(crate) struct PendingScreenshot {
    whole: Option<ScreenshotRequest>,
    pub tile: Option<PictureTile>,
}

/// The window shows nothing but one part of a picture, which may be far larger.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PictureTile {
    /// Where the whole picture lies, in the window's logical pixels.
    pub picture: Rect,
    /// Of what egui draws on it.
    pub zoom: f32,
    /// In place of the room.
    pub ground: Option<Rgb>,
}

struct ScreenshotRequest {
    path: PathBuf,
    frames_to_wait: u8,
    taken: bool,
}

impl PendingScreenshot {
    pub(crate) fn is_exporting(&self) -> bool {
        self.tile.is_some()
    }

    /// Notices and pointer marks keep out of the picture.
    pub(crate) fn is_pending(&self) -> bool {
        self.whole.is_some() || self.is_exporting()
    }
}

pub(crate) fn shoot_and_exit(app: &mut App, path: PathBuf) {
    app.world_mut().resource_mut::<Redraw>().fixed_step = Some(f32::INFINITY);
    let request = ScreenshotRequest { path, frames_to_wait: WARM_UP_FRAMES, taken: false };
    app.insert_resource(PendingScreenshot { whole: Some(request), tile: None });
}

fn shoot(mut commands: Commands, mut screenshot: ResMut<PendingScreenshot>, mut redraw: ResMut<Redraw>) {
    let Some(shot) = &mut screenshot.bypass_change_detection().whole else { return };
    redraw.request();
    shot.frames_to_wait = shot.frames_to_wait.saturating_sub(u8::from(!redraw.is_moving()));
    if shot.frames_to_wait == 0 && !std::mem::replace(&mut shot.taken, true) {
        commands.spawn(Screenshot::primary_window()).observe(develop);
    }
}

fn develop(
    captured: On<ScreenshotCaptured>,
    mut screenshot: ResMut<PendingScreenshot>,
    (mut exit, failure): (MessageWriter<AppExit>, Res<WindowFailure>),
) {
    let Some(shot) = screenshot.whole.take() else { return };
    exit.write(match write_png(&captured.image, &shot.path) {
        Ok(()) => AppExit::Success,
        Err(reason) => {
            failure.set(format!("{} was not written: {reason}", shot.path.display()));
            AppExit::error()
        }
    });
}

fn write_png(image: &Image, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let picture = image.clone().try_into_dynamic()?;
    let mut bytes = Cursor::new(Vec::new());
    picture
        .to_rgb8()
        .write_to(&mut bytes, ImageFormat::Png.as_image_crate_format().ok_or("PNG is not built in")?)?;
    Ok(crate::export::write_export(path, bytes.get_ref())?)
}
