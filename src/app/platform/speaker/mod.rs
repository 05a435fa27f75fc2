//! Playing sounds on a thread of their own. The audio device is open only while a sound plays, so that a
//! quiet window costs nothing.
//!
//! `linux.rs` and `other_systems.rs` each have a `play` function that opens the device, plays one sound to
//! its end, and closes the device.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod other_systems;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

#[cfg(target_os = "linux")]
use linux as device;
#[cfg(not(target_os = "linux"))]
use other_systems as device;

use super::synth::Sound;

/// How long to stay silent after the device has failed. ALSA complains on standard error at each try.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(60);

/// A handle to the thread that plays sounds. The thread ends when the handle is dropped.
///
/// One thread plays all sounds, since on Windows the device must not outlive the thread that first opened it.
pub(crate) struct Speaker {
    queue: Sender<Sound>,
}

impl Default for Speaker {
    /// Starts the thread.
    fn default() -> Speaker {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || play_queued_sounds(&receiver));
        Speaker { queue: sender }
    }
}

impl Speaker {
    /// Asks for a sound to be played, and returns at once.
    pub(crate) fn play(&self, sound: Sound) {
        // If the thread has died, the game goes on in silence.
        let _ = self.queue.send(sound);
    }
}

/// Plays the sounds that arrive, until the [`Speaker`] is dropped.
fn play_queued_sounds(queue: &Receiver<Sound>) {
    while let Ok(oldest) = queue.recv() {
        // Of several waiting sounds, only the newest is still on time.
        let newest = queue.try_iter().last().unwrap_or(oldest);

        // A machine may well have no audio device, so a failure is not reported.
        if device::play(newest).is_err() {
            std::thread::sleep(PAUSE_AFTER_FAILURE);
            discard_waiting_sounds(queue);
        }
    }
}

/// Empties the queue without playing anything.
fn discard_waiting_sounds(queue: &Receiver<Sound>) {
    while queue.try_recv().is_ok() {}
}
