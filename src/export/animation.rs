//! Makes an animated GIF of a game or an exhibit, with a diagram and a caption for each step.

use glam::Vec2;

use super::GifEncoder;
use super::formats::{rasterise, size_in_pixels};
use super::pictures::step_picture;
use super::progress::{ProgressCallback, report_progress};
use crate::diagram::{Caption, Svg};
use crate::exhibits::Presentation;

/// The most pixels that a side of the animation may have.
const MAX_SIDE: f32 = 1200.0;
/// The most pixels for each unit of a drawing, so that a small board is not blown up.
const MAX_SCALE: f32 = 2.0;

/// The most lines of a caption that one frame shows. A longer caption goes on in further frames of the
/// same picture, so that its type stays large enough to read.
const LINES_PER_FRAME: usize = 10;

/// How long a frame without a caption is shown, in hundredths of a second.
const BASE_DELAY: usize = 100;
/// The time to read each character of a frame's caption, in hundredths of a second.
const DELAY_PER_CHARACTER: usize = 6;
/// The pause before the animation starts again, in hundredths of a second.
const DELAY_AT_END: usize = 200;

/// Returns a GIF file that shows the steps of `presentation` one after another.
pub(super) fn presentation_gif(
    presentation: &Presentation,
    on_progress: ProgressCallback,
) -> Result<Vec<u8>, String> {
    let storyboard = Storyboard::new(presentation);
    let canvas_size = storyboard.canvas_size();
    let scale = (MAX_SIDE / canvas_size.max_element()).min(MAX_SCALE);
    let mut encoder = GifEncoder::new(size_in_pixels(canvas_size, scale))?;

    let frame_count = storyboard.frames.len();
    for (index, frame) in storyboard.frames.iter().enumerate() {
        report_progress(on_progress, index, frame_count)?;

        let mut delay = frame.reading_time();
        let is_last_frame = index + 1 == frame_count;
        if is_last_frame {
            delay += DELAY_AT_END;
        }
        let delay = u16::try_from(delay).unwrap_or(u16::MAX);

        let mut pixmap = rasterise(&storyboard.draw(frame), canvas_size, scale)?;
        encoder.add_frame(pixmap.data_mut(), delay)?;
    }
    encoder.finish()
}

/// The frames of an animation, before they are turned into pixels.
pub(super) struct Storyboard {
    /// The picture of each step, without a caption.
    pictures: Vec<Svg>,
    pub frames: Vec<AnimationFrame>,
}

impl Storyboard {
    /// Draws each step, and gives it as many frames as its caption needs.
    pub(super) fn new(presentation: &Presentation) -> Storyboard {
        let no_fixed_aspect_ratio = None;
        let pictures: Vec<_> =
            presentation.steps.iter().map(|step| step_picture(step, no_fixed_aspect_ratio)).collect();

        // All frames are as wide as the widest picture, so every caption may use that width.
        let caption_width = pictures.iter().map(|picture| picture.size.x).fold(1.0, f32::max);

        let mut frames = Vec::new();
        for (step_index, step) in presentation.steps.iter().enumerate() {
            let paragraphs = [step.moves.clone(), presentation.caption_if_changed(step_index).into()];
            let whole_caption = Caption::new(&paragraphs, caption_width);
            for caption in whole_caption.split(LINES_PER_FRAME, LINES_PER_FRAME) {
                frames.push(AnimationFrame { step_index, caption });
            }
        }
        Storyboard { pictures, frames }
    }

    /// Returns the picture of a frame, with its part of the caption below it.
    pub(super) fn draw(&self, frame: &AnimationFrame) -> Svg {
        let picture = self.pictures[frame.step_index].clone();
        picture.with_caption(frame.caption.clone())
    }

    /// Returns the smallest size that holds every frame, in the units of the drawings.
    fn canvas_size(&self) -> Vec2 {
        let mut canvas_size = Vec2::ONE;
        for frame in &self.frames {
            let picture = &self.pictures[frame.step_index];
            let frame_size = Vec2::new(frame.caption.width, picture.size.y + frame.caption.height());
            canvas_size = canvas_size.max(frame_size);
        }
        canvas_size
    }
}

/// One frame of an animation.
pub(super) struct AnimationFrame {
    /// The index of the step whose picture the frame shows.
    step_index: usize,
    /// As much of that step's caption as is shown at once.
    caption: Caption,
}

impl AnimationFrame {
    /// Returns how long it takes to look at the frame and read its caption, in hundredths of a second.
    fn reading_time(&self) -> usize {
        let character_count: usize = self.caption.lines.iter().map(|line| line.chars().count()).sum();
        BASE_DELAY + DELAY_PER_CHARACTER * character_count
    }
}
