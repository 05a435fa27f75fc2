//! Playing sounds. The device is open only while it sounds, so that a quiet window costs nothing.

use std::error::Error;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use super::synth::Sound;

/// ALSA complains on standard error at each try.
const RETRY_AFTER: Duration = Duration::from_secs(60);

type DeviceResult = Result<(), Box<dyn Error>>;

/// One thread plays them all: on Windows, the device must not outlive the thread that first opened it.
pub(crate) struct Speaker(Sender<Sound>);

impl Default for Speaker {
    fn default() -> Speaker {
        let (sender, sounds) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(first) = sounds.recv() {
                // Only the newest is still on time, and having no device is no fault.
                if device::play(sounds.try_iter().last().unwrap_or(first)).is_err() {
                    std::thread::sleep(RETRY_AFTER);
                    sounds.try_iter().for_each(drop);
                }
            }
        });
        Speaker(sender)
    }
}

impl Speaker {
    pub(crate) fn play(&self, sound: Sound) {
        _ = self.0.send(sound);
    }
}

#[cfg(target_os = "linux")]
mod device {
    use std::os::unix::net::UnixStream;

    use bevy::tasks::futures_lite::io::Cursor;
    use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
    use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
    use pulseaudio::{Client, ClientError};

    use super::DeviceResult;
    use crate::app::platform::synth::Sound;

    /// Samples a second.
    const RATE: u32 = 48_000;

    /// The buffer that the server is asked for, which holds 50 ms. With its default of two seconds, each
    /// sound would keep the next one waiting for that long.
    const BUFFER_BYTES: u32 = RATE / 20 * size_of::<f32>() as u32;

    /// The length of the secret by which a server knows its clients, in bytes.
    const COOKIE_LENGTH: usize = 256;

    pub(super) fn play(sound: Sound) -> DeviceResult {
        let samples: Vec<f32> = sound.samples(RATE).collect();
        let played = through_pulseaudio(&samples);
        #[cfg(feature = "sound")]
        let played = played.or_else(|_| through_alsa(&samples));
        played
    }

    /// Plays through a PulseAudio server. PipeWire speaks this protocol too.
    fn through_pulseaudio(samples: &[f32]) -> DeviceResult {
        let client = connect()?;
        let stream = PlaybackStreamParams {
            sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate: RATE },
            channel_map: ChannelMap::mono(),
            buffer_attr: BufferAttr { target_length: BUFFER_BYTES, ..Default::default() },
            flags: StreamFlags { adjust_latency: true, ..Default::default() },
            ..Default::default()
        };
        let bytes: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        let playing =
            async { client.create_playback_stream(stream, Cursor::new(bytes)).await?.play_all().await };
        Ok(bevy::tasks::block_on(playing)?)
    }

    fn connect() -> Result<Client, ClientError> {
        let socket_path = pulseaudio::socket_path_from_env().ok_or(ClientError::ServerUnavailable)?;
        let stored_cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        // A server admits its own user whatever the cookie says, but only if it has the right length.
        let mut cookie = stored_cookie.unwrap_or_default();
        cookie.resize(COOKIE_LENGTH, 0);
        Client::new_unix(c"Raumschach", UnixStream::connect(socket_path)?, Some(cookie))
    }

    #[cfg(feature = "sound")]
    fn through_alsa(samples: &[f32]) -> DeviceResult {
        use alsa::pcm::{Access, Format, HwParams, PCM};
        let device = PCM::new("default", alsa::Direction::Playback, false)?;
        let format = HwParams::any(&device)?;
        format.set_channels(1)?;
        format.set_rate(RATE, alsa::ValueOr::Nearest)?;
        format.set_format(Format::float())?;
        format.set_access(Access::RWInterleaved)?;
        device.hw_params(&format)?;
        device.io_f32()?.writei(samples)?;
        Ok(device.drain()?)
    }
}

#[cfg(not(target_os = "linux"))]
mod device {
    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
    use cpal::{Device, FromSample, SampleFormat, SizedSample, StreamConfig};

    use super::DeviceResult;
    use crate::app::platform::synth::Sound;

    pub(super) fn play(sound: Sound) -> DeviceResult {
        let device = cpal::default_host().default_output_device().ok_or("no device")?;
        let usual = device.default_output_config()?;
        match usual.sample_format() {
            SampleFormat::U8 => play_as::<u8>(sound, &device, &usual.config()),
            SampleFormat::I16 => play_as::<i16>(sound, &device, &usual.config()),
            SampleFormat::U16 => play_as::<u16>(sound, &device, &usual.config()),
            SampleFormat::I32 => play_as::<i32>(sound, &device, &usual.config()),
            _ => play_as::<f32>(sound, &device, &usual.config()),
        }
    }

    fn play_as<S: SizedSample + FromSample<f32>>(
        sound: Sound,
        device: &Device,
        config: &StreamConfig,
    ) -> DeviceResult {
        let channels = usize::from(config.channels);
        let mut samples = sound.samples(config.sample_rate.0).chain(std::iter::repeat(0.0));
        let fill = move |buffer: &mut [S], _: &_| {
            for (frame, sample) in buffer.chunks_mut(channels).zip(&mut samples) {
                frame.fill(S::from_sample(sample));
            }
        };
        let stream = device.build_output_stream(config, fill, |_| {}, None)?;
        stream.play()?;
        std::thread::sleep(sound.length());
        Ok(())
    }
}
