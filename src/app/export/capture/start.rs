//! Starts a capture of the 3D view when a picture or an animation of it is requested.

use std::path::Path;
use std::sync::mpsc::channel;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::encoder::Encoder;
use super::state::{Capture, FRAMES_PER_TURN, TileStage};
use super::tiling::{RGBA_BYTES, Tiling};
use crate::app::board::View;
use crate::app::controls::Control;
use crate::app::export::choices::{Background, ExportChoices};
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::platform::{Redraw, Waker};
use crate::app::requests::{ExportKind, ExportTask, FileRequest, RunningExport};
use crate::export::lowercase_extension;
use crate::models::Rgb;

/// Starts each capture that has been requested, unless another export is running.
///
/// It starts the thread that encodes the file, and inserts the [`Capture`] resource that feeds it.
pub(crate) fn start(
    mut commands: Commands,
    mut requests: MessageReader<FileRequest>,
    mut controls: MessageWriter<Control>,
    choices: Res<ExportChoices>,
    current: Res<CurrentGame>,
    view: Res<View>,
    waker: Res<Waker>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut running: ResMut<RunningExport>,
    mut notices: ResMut<Notices>,
    mut redraw: ResMut<Redraw>,
) {
    for request in requests.read() {
        let FileRequest::Export(kind, path) = request else {
            continue;
        };
        let kind = *kind;
        let Some(frame_count) = count_frames(kind, &current) else {
            continue;
        };
        if let Err(reason) = check_extension(kind, path) {
            notices.warn(reason);
            continue;
        }
        if !running.is_idle_or_warn(&mut notices) {
            continue;
        }

        let size = if kind == ExportKind::View { choices.picture_size } else { choices.animation_size };
        let backgrounds = backgrounds_to_capture(kind, choices.background);
        let is_transparent = backgrounds.len() > 1;

        let (picture_sender, pictures) = channel();
        let encoder = Encoder { kind, frame_count, size, is_transparent, pictures };
        let job = encoder.start(path.clone(), &waker);
        running.task = Some(ExportTask { path: path.clone(), job });

        // An animation of the game begins at its starting position.
        if kind == ExportKind::GameInSpace {
            controls.write(Control::First);
        }

        // With an infinite time step, pieces and the camera jump to their places, so no tile catches them
        // on the way.
        let original_fixed_step = redraw.fixed_step;
        redraw.fixed_step = Some(f32::INFINITY);

        commands.insert_resource(Capture {
            kind,
            frame_count,
            backgrounds,
            tiling: Tiling::new(size, &window),
            tiles_done: 0,
            stage: TileStage::AFTER_NORMAL_WINDOW,
            pixels: opaque_white_picture(size),
            picture_sender,
            original_view: *view,
            original_fixed_step,
        });
    }
}

/// Returns how many frames an export of `kind` has, or `None` if it is not a capture of the 3D view.
fn count_frames(kind: ExportKind, current: &CurrentGame) -> Option<usize> {
    match kind {
        ExportKind::View => Some(1),
        ExportKind::Turntable => Some(FRAMES_PER_TURN),
        // There is a frame for each move, and one for the starting position.
        ExportKind::GameInSpace => Some(current.game().current_line().len() + 1),
        _ => None,
    }
}

/// Returns a message for the player if `path` has an extension other than that of the one format in which
/// `kind` is written. A path without an extension is accepted.
fn check_extension(kind: ExportKind, path: &Path) -> Result<(), String> {
    let required = kind.extensions()[0];
    if lowercase_extension(path).is_some_and(|extension| extension != required) {
        return Err(format!("{}: is not written: its name must end in .{required}", path.display()));
    }
    Ok(())
}

/// Returns the colours on which each frame has to be captured. `None` stands for the usual backdrop.
fn backgrounds_to_capture(kind: ExportKind, background: Background) -> Vec<Option<Rgb>> {
    match background {
        Background::Backdrop => vec![None],
        // A screenshot has no transparency, but the encoder can work it out from these two.
        Background::Transparent if kind == ExportKind::View => vec![Some(Rgb::BLACK), Some(Rgb::WHITE)],
        Background::Transparent | Background::White => vec![Some(Rgb::WHITE)],
    }
}

/// Returns the RGBA bytes of a white picture. Tiles replace only the colours, so it stays opaque.
fn opaque_white_picture(size: UVec2) -> Vec<u8> {
    let pixel_count = size.element_product() as usize;
    vec![u8::MAX; RGBA_BYTES * pixel_count]
}
