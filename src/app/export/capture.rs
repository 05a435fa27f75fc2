//! Pictures and animations of the 3D view. The window shows one tile after another, so a picture may be of any size.

use std::f32::consts::TAU;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::PrimaryWindow;

use super::dialog::{ExportChoices, Ground};
use crate::app::board::{CameraCommand, View};
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::platform::{Job, PendingScreenshot, PictureTile, Redraw, Waker, Worker};
use crate::app::requests::{ExportKind, FileRequest, RunningExport};
use crate::app::settings::Settings;
use crate::export::{Animation, ending, png_of_pixels, write_export};
use crate::models::Rgb;

const FRAMES_A_TURN: usize = 60;
/// In points. What is written at the window's edge is moved or left out, so no tile is taken from there.
const BORDER: f32 = 44.0;
/// The height of a picture on which marks and names have their usual size.
const USUAL_HEIGHT: f32 = 820.0;
/// A change reaches the panels, then the camera, and then the screen.
const FRAMES_TO_SETTLE: u8 = 3;

#[derive(Resource)]
pub(crate) struct Capture {
    kind: ExportKind,
    frames: usize,
    /// Each frame is taken on each of them.
    grounds: Vec<Option<Rgb>>,
    /// In physical pixels: of the picture, of the part of the window that is taken, and of each tile within the picture.
    size: UVec2,
    taken: URect,
    corners: Vec<UVec2>,
    zoom: f32,
    /// How many tiles are done, of all frames and grounds.
    done: usize,
    frames_to_wait: Option<u8>,
    pixels: Vec<u8>,
    pictures: Sender<Vec<u8>>,
    /// To put back at the end.
    before: (View, Option<f32>),
}

/// On black a pixel is already multiplied by its alpha, and white shows how much gets through.
fn with_alpha(mut on_black: Vec<u8>, on_white: &[u8]) -> Vec<u8> {
    for (dark, light) in on_black.chunks_mut(4).zip(on_white.chunks(4)) {
        let through: u32 =
            (0..3).map(|channel| u32::from(light[channel].saturating_sub(dark[channel]))).sum();
        let alpha = 255 - (through / 3) as u8;
        dark.iter_mut().for_each(|part| *part = alpha.min(*part));
    }
    on_black
}

/// Takes the pictures as they come. Their channel closes early if the export is cancelled.
fn write(
    (kind, frames, is_clear): (ExportKind, usize, bool),
    (size, path): (UVec2, &Path),
    pictures: Receiver<Vec<u8>>,
    worker: &Worker<Result<(), String>>,
) -> Result<(), String> {
    let next = || pictures.recv().map_err(|_| "it was cancelled".to_owned());
    let bytes = if kind == ExportKind::View {
        let first = next()?;
        worker.advance(1, 2);
        png_of_pixels(if is_clear { with_alpha(first, &next()?) } else { first }, size)?
    } else {
        let mut animation = Animation::new(size)?;
        for frame in 1..=frames {
            let delay = if kind == ExportKind::Turn {
                10
            } else if frame == frames {
                300
            } else {
                100
            };
            animation.add(&mut next()?, delay)?;
            worker.advance(frame, frames);
        }
        animation.finish()?
    };
    if worker.is_stopped() { Ok(()) } else { write_export(path, &bytes) }
}

pub(crate) fn start(
    (mut requests, mut controls, mut commands): (
        MessageReader<FileRequest>,
        MessageWriter<Control>,
        Commands,
    ),
    (choices, current, view, waker): (Res<ExportChoices>, Res<CurrentGame>, Res<View>, Res<Waker>),
    window: Single<&Window, With<PrimaryWindow>>,
    (mut running, mut notices, mut redraw): (ResMut<RunningExport>, ResMut<Notices>, ResMut<Redraw>),
) {
    for request in requests.read() {
        let FileRequest::Export(kind, path) = request.clone() else { continue };
        let (frames, size) = match kind {
            ExportKind::View => (1, choices.picture_size),
            ExportKind::Turn => (FRAMES_A_TURN, choices.animation_size),
            ExportKind::GameInSpace => (current.game().line().len() + 1, choices.animation_size),
            _ => continue,
        };
        if ending(&path).is_some_and(|ending| ending != kind.endings()[0]) {
            notices.warn(format!(
                "{}: is not written: its name must end in .{}",
                path.display(),
                kind.endings()[0]
            ));
            continue;
        } else if !running.is_free(&mut notices) {
            continue;
        }
        let grounds = match choices.ground {
            Ground::Backdrop => vec![None],
            Ground::Clear if kind == ExportKind::View => vec![Some(Rgb::BLACK), Some(Rgb::WHITE)],
            _ => vec![Some(Rgb::WHITE)],
        };
        let zoom = (size.y as f32 / window.scale_factor() / USUAL_HEIGHT)
            .max(0.7)
            .min(window.size().min_element() / 240.0);
        let border = (BORDER * zoom * window.scale_factor()).ceil() as u32;
        let taken = URect::from_corners(UVec2::splat(border), window.physical_size() - border);
        let along = |axis: usize| (0..size[axis]).step_by(taken.size()[axis].max(1) as usize);
        let corners = along(1).flat_map(|y| along(0).map(move |x| UVec2::new(x, y))).collect();
        let ((pictures, received), file, is_clear) = (channel(), path.clone(), grounds.len() > 1);
        let job = Job::start(&waker, move |worker| {
            let written = write((kind, frames, is_clear), (size, &file), received, worker);
            written.map_err(|reason| format!("{}: is not written: {reason}", file.display()))
        });
        running.0 = Some((path, job));
        controls.write_batch((kind == ExportKind::GameInSpace).then_some(Control::First));
        let (before, pixels) = (
            (*view, redraw.fixed_step.replace(f32::INFINITY)),
            vec![255; 4 * size.element_product() as usize],
        );
        // The first tile has the whole change of view to wait for.
        let frames_to_wait = Some(2 * FRAMES_TO_SETTLE);
        commands.insert_resource(Capture {
            kind,
            frames,
            grounds,
            size,
            taken,
            corners,
            zoom,
            done: 0,
            frames_to_wait,
            pixels,
            pictures,
            before,
        });
    }
}

pub(crate) fn advance(
    (capture, running): (Option<ResMut<Capture>>, Res<RunningExport>),
    dialog: Res<Dialog>,
    (mut screenshot, mut settings, mut redraw): (ResMut<PendingScreenshot>, ResMut<Settings>, ResMut<Redraw>),
    window: Single<&Window, With<PrimaryWindow>>,
    (mut commands, mut camera, mut controls): (
        Commands,
        MessageWriter<CameraCommand>,
        MessageWriter<Control>,
    ),
) {
    let Some(mut capture) = capture else { return };
    redraw.request();
    let (tiles, grounds) = (capture.corners.len(), capture.grounds.len());
    if running.0.is_none() || capture.done == capture.frames * grounds * tiles {
        (screenshot.tile, settings.is_on_paper, redraw.fixed_step) = (None, false, capture.before.1);
        camera.write(CameraCommand::Set(capture.before.0));
        controls.write_batch((capture.kind == ExportKind::GameInSpace).then_some(Control::Last));
        return commands.remove_resource::<Capture>();
    }
    // No dialog is drawn while a tile is, so the capture pauses between two tiles to let a question show.
    let is_between_tiles = capture.frames_to_wait >= Some(FRAMES_TO_SETTLE);
    if dialog.is_open() && is_between_tiles {
        if screenshot.tile.take().is_some() {
            settings.is_on_paper = false;
        }
        capture.frames_to_wait = Some(2 * FRAMES_TO_SETTLE);
        return;
    }
    let origin = (capture.taken.min.as_vec2() - capture.corners[capture.done % tiles].as_vec2())
        / window.scale_factor();
    let picture = Rect::from_corners(origin, origin + capture.size.as_vec2() / window.scale_factor());
    let tile =
        PictureTile { picture, zoom: capture.zoom, ground: capture.grounds[capture.done / tiles % grounds] };
    if screenshot.tile != Some(tile) {
        (screenshot.tile, settings.is_on_paper) = (Some(tile), tile.ground.is_some());
    }
    match capture.frames_to_wait {
        Some(FRAMES_TO_SETTLE) if capture.done > 0 && capture.done.is_multiple_of(tiles * grounds) => {
            camera.write_batch(
                (capture.kind == ExportKind::Turn)
                    .then_some(CameraCommand::Orbit(Vec2::X * TAU / FRAMES_A_TURN as f32)),
            );
            controls.write_batch((capture.kind == ExportKind::GameInSpace).then_some(Control::Forward));
        }
        Some(0) => drop(commands.spawn(Screenshot::primary_window()).observe(keep_tile)),
        _ => {}
    }
    capture.frames_to_wait = capture.frames_to_wait.and_then(|frames| frames.checked_sub(1));
}

fn keep_tile(
    captured: On<ScreenshotCaptured>,
    capture: Option<ResMut<Capture>>,
    mut running: ResMut<RunningExport>,
    mut notices: ResMut<Notices>,
) {
    let Some(mut capture) = capture else { return };
    let Capture { size, taken, corners, done, frames_to_wait, pixels, pictures, .. } = &mut *capture;
    let shot = captured.image.clone().try_into_dynamic().ok().map(|shot| shot.to_rgb8());
    let Some(shot) = shot.filter(|shot| UVec2::from(shot.dimensions()) == taken.max + taken.min) else {
        running.0 = None;
        return notices.warn("The window changed its size, so the export is cancelled.");
    };
    let corner = corners[*done % corners.len()];
    let part = taken.size().min(*size - corner);
    for at in (0..part.y).flat_map(|y| (0..part.x).map(move |x| UVec2::new(x, y))) {
        let (from, to) = (taken.min + at, corner + at);
        pixels[4 * (to.y * size.x + to.x) as usize..][..3].copy_from_slice(&shot.get_pixel(from.x, from.y).0);
    }
    (*done, *frames_to_wait) = (*done + 1, Some(FRAMES_TO_SETTLE));
    if done.is_multiple_of(corners.len()) {
        let _ = pictures.send(pixels.clone());
    }
}
