//! Quiet sounds for a move, a capture and a check, made from a few dying sine waves.

use std::f32::consts::TAU;
use std::time::Duration;

use bevy::prelude::*;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::scene::Scene;
use super::store::Settings;
use super::{Mode, Step};
use crate::rules::Piece;

const LENGTH: Duration = Duration::from_millis(700);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, listen.in_set(Step::Draw));
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sound {
    Move,
    Capture,
    Check,
}

impl Sound {
    /// Each wave's start in seconds, pitch in hertz, loudness, and the seconds in which it dies.
    fn waves(self) -> &'static [[f32; 4]] {
        match self {
            Sound::Move => &[[0.0, 210.0, 0.16, 0.03], [0.0, 640.0, 0.07, 0.012]],
            Sound::Capture => {
                &[[0.0, 900.0, 0.1, 0.01], [0.05, 170.0, 0.2, 0.04], [0.05, 520.0, 0.08, 0.015]]
            }
            Sound::Check => &[[0.0, 210.0, 0.16, 0.03], [0.04, 660.0, 0.06, 0.07], [0.14, 880.0, 0.06, 0.08]],
        }
    }

    fn sample(self, seconds: f32) -> f32 {
        let wave = |&[start, pitch, loudness, decay]: &[f32; 4]| {
            let age = (seconds - start).max(0.0);
            loudness * (TAU * pitch * age).sin() * (-age / decay).exp()
        };
        self.waves().iter().map(wave).sum()
    }

    /// The device is open only while it sounds, so that a quiet window costs nothing. Having none is no fault.
    fn play(self) -> Option<()> {
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?.config();
        let (channels, rate) = (usize::from(config.channels), config.sample_rate.0 as f32);
        let mut samples = (0u32..).map(move |index| self.sample(index as f32 / rate));
        let fill = move |buffer: &mut [f32], _: &_| {
            buffer.chunks_mut(channels).zip(&mut samples).for_each(|(frame, sample)| frame.fill(sample))
        };
        let stream = device.build_output_stream(&config, fill, |_| {}, None).ok()?;
        stream.play().ok()?;
        std::thread::sleep(LENGTH);
        Some(())
    }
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
        std::thread::spawn(move || sound.play());
    }
}

#[cfg(test)]
mod tests {
    use super::{LENGTH, Sound};

    #[test]
    fn every_sound_is_heard_but_quiet_and_ends_without_a_click() {
        for sound in [Sound::Move, Sound::Capture, Sound::Check] {
            let peak =
                (0..20_000).map(|index| sound.sample(index as f32 / 48_000.0).abs()).fold(0.0, f32::max);
            assert!((0.05..0.35).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(sound.sample(0.0) == 0.0 && sound.sample(LENGTH.as_secs_f32()).abs() < 1e-4, "{sound:?}");
        }
    }
}
