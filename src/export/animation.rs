//! A game or an exhibit as a moving diagram.

use glam::Vec2;

use super::formats::{Animation, paint};
use super::{Progress, STOPPED, pictures};
use crate::diagram::{Caption, Svg};
use crate::exhibits::Presentation;

/// In pixels.
const LONGEST_SIDE: f32 = 1200.0;
const LARGEST_SCALE: f32 = 2.0;
/// A longer caption goes on in further frames of the same picture, so that its type stays large enough to read.
const LINES_A_FRAME: usize = 10;
/// In hundredths of a second.
const DELAY_OF_A_FRAME: usize = 100;
const DELAY_OF_A_LETTER: usize = 6;
const DELAY_AT_THE_END: usize = 200;

/// One frame: the index of a step, and as much of its caption as is shown at once.
pub(super) struct AnimationFrame {
    step: usize,
    caption: Caption,
}

/// The frames of an animation, before they are painted.
pub(super) struct Storyboard {
    pictures: Vec<Svg>,
    pub frames: Vec<AnimationFrame>,
}

impl Storyboard {
    pub(super) fn of(tour: &Presentation) -> Storyboard {
        let pictures: Vec<_> = tour.steps.iter().map(|step| pictures::of_step(step, None)).collect();
        let width = pictures.iter().map(|picture| picture.size.x).fold(1.0, f32::max);
        let mut frames = Vec::new();
        for (index, step) in tour.steps.iter().enumerate() {
            let caption = Caption::new(&[step.moves.clone(), tour.new_caption(index).into()], width);
            let parts = caption.parts(LINES_A_FRAME, LINES_A_FRAME);
            frames.extend(parts.into_iter().map(|caption| AnimationFrame { step: index, caption }));
        }
        Storyboard { pictures, frames }
    }

    pub(super) fn drawing(&self, frame: &AnimationFrame) -> Svg {
        self.pictures[frame.step].clone().with_caption(frame.caption.clone())
    }

    /// Returns the size that holds every frame.
    fn room(&self) -> Vec2 {
        let size = |frame: &AnimationFrame| {
            Vec2::new(frame.caption.width, self.pictures[frame.step].size.y + frame.caption.height())
        };
        self.frames.iter().map(size).fold(Vec2::ONE, Vec2::max)
    }
}

pub(super) fn gif(tour: &Presentation, progress: Progress) -> Result<Vec<u8>, String> {
    let storyboard = Storyboard::of(tour);
    let room = storyboard.room();
    let scale = (LONGEST_SIDE / room.max_element()).min(LARGEST_SCALE);
    let mut animation = Animation::new((room * scale).ceil().as_uvec2())?;
    let count = storyboard.frames.len();
    for (index, frame) in storyboard.frames.iter().enumerate() {
        if !progress(index, count) {
            return Err(STOPPED.into());
        }
        let letters: usize = frame.caption.lines.iter().map(|line| line.chars().count()).sum();
        let mut delay = DELAY_OF_A_FRAME + DELAY_OF_A_LETTER * letters;
        if index + 1 == count {
            delay += DELAY_AT_THE_END;
        }
        let mut pixels = paint(&storyboard.drawing(frame), room, scale)?;
        animation.add(pixels.data_mut(), u16::try_from(delay).unwrap_or(u16::MAX))?;
    }
    animation.finish()
}
