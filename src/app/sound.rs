//! Playing a sound for each move that arrives.

use bevy::prelude::*;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::scene::Scene;
use super::store::Settings;
use super::waves::{LENGTH, Sound};
use super::{Mode, Step};
use crate::rules::Piece;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, listen.in_set(Step::Draw));
}

fn listen(
    (scene, settings, mode): (Res<Scene>, Res<Settings>, Res<Mode>),
    mut before: Local<Vec<Option<Piece>>>,
) {
    if !scene.is_changed() || *before == scene.pieces {
        return;
    }
    let count = |pieces: &[Option<Piece>]| pieces.iter().flatten().count();
    let takes = count(&scene.pieces) < count(&std::mem::replace(&mut *before, scene.pieces.clone()));
    if settings.sound && scene.arrival.is_some() && *mode != Mode::Explore && !mode.is_changed() {
        let sound = if !scene.checks.is_empty() {
            Sound::Check
        } else if takes {
            Sound::Capture
        } else {
            Sound::Move
        };
        std::thread::spawn(move || play(sound));
    }
}

/// The device is open only while it sounds, so that a quiet window costs nothing. Having none is no fault.
fn play(sound: Sound) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (channels, rate) = (usize::from(config.channels), config.sample_rate.0 as f32);
    let mut samples = (0u32..).map(move |index| sound.sample(index as f32 / rate));
    let fill = move |buffer: &mut [f32], _: &_| {
        buffer.chunks_mut(channels).zip(&mut samples).for_each(|(frame, sample)| frame.fill(sample))
    };
    let stream = device.build_output_stream(&config, fill, |_| {}, None).ok()?;
    stream.play().ok()?;
    std::thread::sleep(LENGTH);
    Some(())
}
