//! Encodes the pictures of a capture as a PNG or GIF file. It runs on another thread, and takes each picture
//! as soon as the window has finished it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use bevy::prelude::UVec2;

use super::tiling::RGBA_BYTES;
use crate::app::platform::{Job, Waker, Worker};
use crate::app::requests::ExportKind;
use crate::export::{GifEncoder, pixels_to_png, write_export};

/// How long each frame of a turn round the board is shown, in hundredths of a second.
const TURN_FRAME_DELAY: u16 = 10;

/// How long each position of a game is shown, in hundredths of a second.
const POSITION_DELAY: u16 = 100;

/// How long the last position of a game is shown before the animation repeats, in hundredths of a second.
const LAST_POSITION_DELAY: u16 = 300;

/// How an export ends: with its file written, or with a message that says why it was not.
type ExportResult = Result<(), String>;

/// The receiving end of a capture, which turns its pictures into a file.
pub(super) struct Encoder {
    /// What is being exported: `View`, `Turntable` or `GameInSpace`.
    pub kind: ExportKind,
    /// The number of frames of the animation, which is 1 for a still picture.
    pub frame_count: usize,
    /// The width and height of each picture, in pixels.
    pub size: UVec2,
    /// Whether the still picture is to be transparent. It then arrives twice: on black, and then on white.
    pub is_transparent: bool,
    /// The pictures as RGBA. The channel closes early if the export is cancelled.
    pub pictures: Receiver<Vec<u8>>,
}

impl Encoder {
    /// Starts a thread that encodes the pictures and writes the file to `path`. Dropping the job cancels it.
    pub(super) fn start(self, path: PathBuf, waker: &Waker) -> Job<ExportResult> {
        Job::start(waker, move |worker| {
            let result = self.write_file(&path, worker);
            result.map_err(|reason| format!("{}: is not written: {reason}", path.display()))
        })
    }

    /// Encodes all pictures, and writes the file unless the export has been cancelled by then.
    fn write_file(self, path: &Path, worker: &Worker<ExportResult>) -> ExportResult {
        let bytes = match self.kind {
            ExportKind::View => self.encode_png(worker)?,
            _ => self.encode_gif(worker)?,
        };
        if worker.is_stopped() {
            return Ok(());
        }
        write_export(path, &bytes)
    }

    /// Waits for a still picture, and returns it as the bytes of a PNG file.
    fn encode_png(&self, worker: &Worker<ExportResult>) -> Result<Vec<u8>, String> {
        let mut pixels = self.wait_for_picture()?;
        // The first picture counts as half of the work.
        worker.report_progress(1, 2);

        if self.is_transparent {
            let on_white = self.wait_for_picture()?;
            pixels = recover_transparency(pixels, &on_white);
        }
        pixels_to_png(pixels, self.size)
    }

    /// Waits for each frame of an animation in turn, and returns them as the bytes of a GIF file.
    fn encode_gif(&self, worker: &Worker<ExportResult>) -> Result<Vec<u8>, String> {
        let mut animation = GifEncoder::new(self.size)?;
        for frame_number in 1..=self.frame_count {
            let mut pixels = self.wait_for_picture()?;
            animation.add_frame(&mut pixels, self.frame_delay(frame_number))?;
            worker.report_progress(frame_number, self.frame_count);
        }
        animation.finish()
    }

    /// Returns how long a frame is shown, in hundredths of a second. Frames are numbered from 1.
    fn frame_delay(&self, frame_number: usize) -> u16 {
        if self.kind == ExportKind::Turntable {
            TURN_FRAME_DELAY
        } else if frame_number == self.frame_count {
            LAST_POSITION_DELAY
        } else {
            POSITION_DELAY
        }
    }

    /// Blocks until the next picture arrives. Fails if the export has been cancelled.
    fn wait_for_picture(&self) -> Result<Vec<u8>, String> {
        self.pictures.recv().map_err(|_| "it was cancelled".to_owned())
    }
}

/// Returns a transparent picture, as premultiplied RGBA, from the same scene taken on black and on white.
///
/// This is difference matting. An opaque pixel is the same in both pictures, and a fully transparent one
/// differs by 255, so the difference says how much of the background shows through. The colours on black
/// are already multiplied by their alpha.
fn recover_transparency(mut on_black: Vec<u8>, on_white: &[u8]) -> Vec<u8> {
    for (pixel, pixel_on_white) in on_black.chunks_mut(RGBA_BYTES).zip(on_white.chunks(RGBA_BYTES)) {
        let alpha = u8::MAX - mean_brightening(pixel, pixel_on_white);

        // No premultiplied colour may exceed its alpha. The alpha channel was 255, so this sets it too.
        for channel in pixel {
            *channel = alpha.min(*channel);
        }
    }
    on_black
}

/// Returns by how much a pixel is brighter on white than on black, as the mean over red, green and blue.
fn mean_brightening(on_black: &[u8], on_white: &[u8]) -> u8 {
    let brightening = |channel: usize| u32::from(on_white[channel].saturating_sub(on_black[channel]));
    let total: u32 = (0..3).map(brightening).sum();
    (total / 3) as u8
}
