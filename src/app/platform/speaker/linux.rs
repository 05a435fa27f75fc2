//! Playing one sound on Linux, through a PulseAudio or PipeWire server. With the feature `sound`, ALSA is
//! tried if that fails.

use std::error::Error;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;

use bevy::tasks::block_on;
use bevy::tasks::futures_lite::io::Cursor;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{Client, ClientError};

use crate::app::platform::synth::Sound;

/// The sample rate, in hertz.
const SAMPLE_RATE: u32 = 48_000;

/// The size of the buffer that the server is asked for: a twentieth of a second of samples. With the server's
/// default of two seconds, each sound would keep the next one waiting for that long.
const BUFFER_BYTES: u32 = SAMPLE_RATE / 20 * size_of::<f32>() as u32;

/// The length in bytes of a cookie, the secret by which a PulseAudio server knows its clients.
const COOKIE_LENGTH: usize = 256;

/// Plays a sound, and returns when it has ended.
pub(super) fn play(sound: Sound) -> Result<(), Box<dyn Error>> {
    let samples: Vec<f32> = sound.samples(SAMPLE_RATE).collect();
    let outcome = play_through_pulseaudio(&samples);

    #[cfg(feature = "sound")]
    if outcome.is_err() {
        return play_through_alsa(&samples);
    }
    outcome
}

/// Plays mono samples through a PulseAudio server. PipeWire speaks this protocol too.
fn play_through_pulseaudio(samples: &[f32]) -> Result<(), Box<dyn Error>> {
    let socket_path = pulseaudio::socket_path_from_env().ok_or(ClientError::ServerUnavailable)?;
    let socket = UnixStream::connect(socket_path)?;
    let outcome = play_over_socket(socket.try_clone()?, samples);

    // Dropping the client does not always wake its thread, which would then keep the connection open for ever.
    // A server takes only so many connections. Shutting down fails only if the connection is closed already.
    let _ = socket.shutdown(Shutdown::Both);
    outcome
}

/// Plays mono samples on the server at the other end of `socket`, and returns when they have ended.
fn play_over_socket(socket: UnixStream, samples: &[f32]) -> Result<(), Box<dyn Error>> {
    let client = Client::new_unix(c"Raumschach", socket, Some(read_cookie()))?;
    let parameters = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate: SAMPLE_RATE },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr { target_length: BUFFER_BYTES, ..Default::default() },
        flags: StreamFlags { adjust_latency: true, ..Default::default() },
        ..Default::default()
    };
    let bytes: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();

    block_on(async {
        let stream = client.create_playback_stream(parameters, Cursor::new(bytes)).await?;
        stream.play_all().await
    })?;
    Ok(())
}

/// Returns the user's cookie, or one of zeros if there is none.
fn read_cookie() -> Vec<u8> {
    // A server admits its own user whatever the cookie says, but only if the cookie has the right length.
    let stored_cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    let mut cookie = stored_cookie.unwrap_or_default();
    cookie.resize(COOKIE_LENGTH, 0);
    cookie
}

/// Plays mono samples on ALSA's default device.
#[cfg(feature = "sound")]
fn play_through_alsa(samples: &[f32]) -> Result<(), Box<dyn Error>> {
    use alsa::pcm::{Access, Format, HwParams, PCM};

    let is_non_blocking = false;
    let device = PCM::new("default", alsa::Direction::Playback, is_non_blocking)?;

    let parameters = HwParams::any(&device)?;
    parameters.set_channels(1)?;
    parameters.set_rate(SAMPLE_RATE, alsa::ValueOr::Nearest)?;
    parameters.set_format(Format::float())?;
    parameters.set_access(Access::RWInterleaved)?;
    device.hw_params(&parameters)?;

    device.io_f32()?.writei(samples)?;
    // Draining waits until the last sample has been played.
    device.drain()?;
    Ok(())
}
