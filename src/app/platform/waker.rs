//! Waking the window, which sleeps while nothing changes: from another thread, or at a set time.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

/// The timeout of a wait that has no deadline. It is long enough to count as for ever.
pub(super) const LONGEST_SLEEP: Duration = Duration::from_secs(3600);

/// Lets any thread ask the window for a frame.
#[derive(Resource, Clone)]
pub(crate) struct Waker {
    wake_window: Arc<dyn Fn() + Send + Sync>,
}

impl Default for Waker {
    /// Makes a waker that does nothing, for an app without a window.
    fn default() -> Waker {
        Waker { wake_window: Arc::new(|| {}) }
    }
}

impl Waker {
    /// Makes a waker that sends an event to the window's event loop.
    pub(super) fn for_event_loop(event_loop: &EventLoopProxyWrapper) -> Waker {
        let proxy = (**event_loop).clone();
        let wake_window = move || {
            // Sending fails only when the event loop has ended, and there is no window left to wake.
            let _ = proxy.send_event(WinitUserEvent::WakeUp);
        };
        Waker { wake_window: Arc::new(wake_window) }
    }

    /// Makes the window draw a frame soon.
    pub(crate) fn wake(&self) {
        (self.wake_window)();
    }
}

/// A thread that wakes the window at a set time.
///
/// Bevy's own timeout in `WinitSettings` cannot do this, since every change of it draws a frame.
#[derive(Resource)]
pub(crate) struct AlarmClock {
    alarm_changes: Sender<Option<Instant>>,
}

impl AlarmClock {
    /// Starts the thread, with no alarm set. The thread ends when the alarm clock is dropped.
    pub(super) fn start(waker: Waker) -> AlarmClock {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || wait_for_alarms(&receiver, &waker));
        AlarmClock { alarm_changes: sender }
    }

    /// Sets the alarm in place of any earlier one, or switches it off if `alarm` is `None`.
    pub(super) fn set(&self, alarm: Option<Instant>) {
        // Sending cannot fail, since the thread runs for as long as this sender exists.
        let _ = self.alarm_changes.send(alarm);
    }
}

/// Sleeps until the alarm is changed or is due, and wakes the window whenever it is due.
fn wait_for_alarms(alarm_changes: &Receiver<Option<Instant>>, waker: &Waker) {
    let mut alarm: Option<Instant> = None;
    loop {
        let timeout = match alarm {
            Some(due) => due.saturating_duration_since(Instant::now()),
            None => LONGEST_SLEEP,
        };
        match alarm_changes.recv_timeout(timeout) {
            Ok(new_alarm) => alarm = new_alarm,
            Err(RecvTimeoutError::Timeout) => {
                if alarm.is_some() {
                    alarm = None;
                    waker.wake();
                }
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
