//! Playing one sound on every system except Linux, such as Windows and macOS, through the `cpal` crate.

use std::error::Error;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, FromSample, SampleFormat, SizedSample, StreamConfig};

use crate::app::platform::synth::Sound;

/// Plays a sound on the default device, in that device's own format, and returns when the sound has ended.
pub(super) fn play(sound: Sound) -> Result<(), Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("no device")?;
    let default_config = device.default_output_config()?;
    let config = default_config.config();

    match default_config.sample_format() {
        SampleFormat::U8 => play_in_format::<u8>(sound, &device, &config),
        SampleFormat::I16 => play_in_format::<i16>(sound, &device, &config),
        SampleFormat::U16 => play_in_format::<u16>(sound, &device, &config),
        SampleFormat::I32 => play_in_format::<i32>(sound, &device, &config),
        _ => play_in_format::<f32>(sound, &device, &config),
    }
}

/// Plays a sound on a device whose samples have the type `S`.
fn play_in_format<S: SizedSample + FromSample<f32>>(
    sound: Sound,
    device: &Device,
    config: &StreamConfig,
) -> Result<(), Box<dyn Error>> {
    let channels = usize::from(config.channels);
    let cpal::SampleRate(sample_rate) = config.sample_rate;

    // The device asks for samples until the stream is dropped, so endless silence follows the sound.
    let silence = std::iter::repeat(0.0);
    let mut samples = sound.samples(sample_rate).chain(silence);

    // A frame holds one sample for each channel. The sound is mono, so all of them get the same.
    let fill_buffer = move |buffer: &mut [S], _: &_| {
        for (frame, sample) in buffer.chunks_mut(channels).zip(&mut samples) {
            frame.fill(S::from_sample(sample));
        }
    };
    let timeout = None;
    let stream = device.build_output_stream(config, fill_buffer, |_ignored_error| {}, timeout)?;

    // The stream plays in the background, and stops when it is dropped.
    stream.play()?;
    std::thread::sleep(sound.duration());
    Ok(())
}
