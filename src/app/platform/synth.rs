//! The sounds of a move, a capture, a check and the player's turn. Each is computed as the sum of a few sine waves that die away
//! exponentially, so the program needs no audio files.

use std::f32::consts::TAU;
use std::time::Duration;

/// After how many of its decay times a wave counts as silent. It then has e⁻⁸, or 0.03%, of its amplitude.
const DECAY_TIMES_UNTIL_SILENT: f32 = 8.0;

/// One knock.
const MOVE_WAVES: &[Wave] = &[
    Wave { start: 0.0, frequency: 210.0, amplitude: 0.16, decay_time: 0.03 },
    Wave { start: 0.0, frequency: 640.0, amplitude: 0.07, decay_time: 0.012 },
];

/// A click, and then a deeper knock.
const CAPTURE_WAVES: &[Wave] = &[
    Wave { start: 0.0, frequency: 900.0, amplitude: 0.1, decay_time: 0.01 },
    Wave { start: 0.05, frequency: 170.0, amplitude: 0.2, decay_time: 0.04 },
    Wave { start: 0.05, frequency: 520.0, amplitude: 0.08, decay_time: 0.015 },
];

/// A knock, and then two rising tones.
const CHECK_WAVES: &[Wave] = &[
    Wave { start: 0.0, frequency: 210.0, amplitude: 0.16, decay_time: 0.03 },
    Wave { start: 0.04, frequency: 660.0, amplitude: 0.06, decay_time: 0.07 },
    Wave { start: 0.14, frequency: 880.0, amplitude: 0.06, decay_time: 0.08 },
];

/// Two soft bells, which begin after the knock of the opponent's move.
const TURN_WAVES: &[Wave] = &[
    Wave { start: 0.2, frequency: 784.0, amplitude: 0.08, decay_time: 0.09 },
    Wave { start: 0.32, frequency: 1175.0, amplitude: 0.07, decay_time: 0.12 },
];

/// A short, quiet sound that goes with a move on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sound {
    Move,
    Capture,
    Check,
    /// A player elsewhere is waiting for this one.
    Turn,
}

impl Sound {
    /// Returns the whole sound as mono samples between -1 and 1, at `sample_rate` samples a second.
    pub(super) fn samples(self, sample_rate: u32) -> impl Iterator<Item = f32> {
        let samples_per_second = sample_rate as f32;
        let last_index = (self.duration().as_secs_f32() * samples_per_second) as u32;
        (0..=last_index).map(move |index| self.value_at(index as f32 / samples_per_second))
    }

    /// Returns the time until the last wave has died away.
    pub(super) fn duration(self) -> Duration {
        let latest_end = self.waves().iter().map(Wave::end).fold(0.0, f32::max);
        Duration::from_secs_f32(latest_end)
    }

    /// Returns the sum of the waves, this many seconds into the sound.
    fn value_at(self, seconds: f32) -> f32 {
        self.waves().iter().map(|wave| wave.value_at(seconds)).sum()
    }

    fn waves(self) -> &'static [Wave] {
        match self {
            Sound::Move => MOVE_WAVES,
            Sound::Capture => CAPTURE_WAVES,
            Sound::Check => CHECK_WAVES,
            Sound::Turn => TURN_WAVES,
        }
    }
}

/// A sine wave that dies away exponentially.
struct Wave {
    /// When the wave begins, in seconds into the sound.
    start: f32,
    /// The pitch, in hertz.
    frequency: f32,
    /// The amplitude at the start, where 1 is the loudest that a device can play.
    amplitude: f32,
    /// The seconds in which the amplitude falls by a factor of e.
    decay_time: f32,
}

impl Wave {
    /// Returns when the wave has become silent, in seconds into the sound.
    fn end(&self) -> f32 {
        self.start + DECAY_TIMES_UNTIL_SILENT * self.decay_time
    }

    /// Returns the wave's value this many seconds into the sound. It is 0 before the wave's start.
    fn value_at(&self, seconds: f32) -> f32 {
        let age = (seconds - self.start).max(0.0);
        let oscillation = (TAU * self.frequency * age).sin();
        let envelope = (-age / self.decay_time).exp();
        self.amplitude * oscillation * envelope
    }
}

#[cfg(test)]
mod tests {
    use super::Sound;

    #[test]
    fn every_sound_is_heard_but_quiet_and_ends_without_a_click() {
        let sample_rate = 48_000;
        for sound in [Sound::Move, Sound::Capture, Sound::Check, Sound::Turn] {
            let samples: Vec<f32> = sound.samples(sample_rate).collect();

            let peak = samples.iter().map(|sample| sample.abs()).fold(0.0, f32::max);
            let audible_but_quiet = 0.05..0.35;
            assert!(audible_but_quiet.contains(&peak), "{sound:?} peaks at {peak}");

            // A jump from or to silence would be heard as a click.
            let first = samples[0];
            let last = samples[samples.len() - 1];
            assert_eq!(first, 0.0, "{sound:?}");
            assert!(last.abs() < 1e-4, "{sound:?}");
        }
    }
}
