//! Drawing only while something changes, and keeping time for animations.
//!
//! After a frame the window sleeps until there is input, unless a system has told [`Redraw`] otherwise:
//!
//! - [`Redraw::keep_moving`]: an animation is running.
//! - [`Redraw::request`]: something has changed that must still reach the screen.
//! - [`Redraw::wake_after`]: something will change at a known time.
//!
//! Another thread asks for a frame through the [`Waker`].

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings};

use super::waker::{AlarmClock, LONGEST_SLEEP, Waker};
use crate::app::settings::Settings;

/// How many frames follow an input or a request. The panels run late in a frame, so what they ask for shows
/// only one frame later.
const FRAMES_PER_REQUEST: u8 = 2;

/// The shortest time step of a frame, in seconds.
const MIN_STEP: f32 = 0.001;

/// The longest time step during an animation, in seconds, so that one slow frame does not skip all of it.
const MAX_STEP_WHILE_MOVING: f32 = 0.25;

/// The longest time step after a frame without animation, in seconds. The window may have slept since, and a
/// new animation must not start half over.
const MAX_STEP_AFTER_REST: f32 = 1.0 / 60.0;

/// How fast [`Redraw::approach`] closes in: after its duration, e⁻⁶ (0.25%) of the distance is left.
const APPROACH_RATE: f32 = 6.0;

/// The distance at which [`Redraw::approach`] jumps to its target, which it would otherwise never reach.
const APPROACH_SNAP_DISTANCE: f32 = 0.003;

/// Adds the timing of animations, which needs no window.
pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Redraw>();
    app.init_resource::<Waker>();
    app.add_systems(First, begin_frame);
}

/// Lets the window sleep between frames, and adds the means to wake it.
pub(crate) fn window_plugin(app: &mut App) {
    let waker = Waker::for_event_loop(app.world().resource::<EventLoopProxyWrapper>());
    let sleep_until_woken = UpdateMode::reactive_low_power(LONGEST_SLEEP);

    app.insert_resource(WinitSettings { focused_mode: sleep_until_woken, unfocused_mode: sleep_until_woken });
    app.insert_resource(AlarmClock::start(waker.clone()));
    app.insert_resource(waker);
    app.add_systems(Last, end_frame);
}

/// The time step of this frame, and the reasons to draw another.
#[derive(Resource, Default)]
pub(crate) struct Redraw {
    /// The seconds by which this frame advances every animation. If infinite, every animation ends at once.
    pub step_seconds: f32,
    /// A time step that every frame takes in place of the measured one, for screenshots, exports and tests.
    pub fixed_step: Option<f32>,
    /// Whether an animation has asked for another frame during this one.
    is_moving: bool,
    /// How many more frames must be drawn before the window may sleep.
    frames_owed: u8,
    /// The earliest time at which a system has asked to be woken during this frame.
    alarm: Option<Instant>,
}

impl Redraw {
    /// Notes that an animation is running. It must be called in every frame until the animation ends.
    pub(crate) fn keep_moving(&mut self) {
        self.is_moving = true;
    }

    /// Returns whether an animation has run so far in this frame and is not finished.
    pub(crate) fn is_moving(&self) -> bool {
        self.is_moving
    }

    /// Returns whether nothing is moving and every change has reached the screen.
    pub(crate) fn is_settled(&self) -> bool {
        !self.is_moving && self.frames_owed == 0
    }

    /// Asks for enough frames to bring a change to the screen.
    pub(crate) fn request(&mut self) {
        self.frames_owed = self.frames_owed.max(FRAMES_PER_REQUEST);
    }

    /// Asks for a frame after `delay` at the latest. Any frame before then cancels the request, so it must be
    /// repeated in every frame.
    pub(crate) fn wake_after(&mut self, delay: Duration) {
        let due = Instant::now() + delay;
        if self.alarm.is_none_or(|alarm| due < alarm) {
            self.alarm = Some(due);
        }
    }

    /// Moves `value` towards `target` by one frame's step, and returns the new value.
    ///
    /// This is exponential easing: quick at first and gentle at the end, and nearly over after `seconds`.
    /// The window keeps drawing until the target is reached.
    pub(crate) fn approach(&mut self, value: f32, target: f32, seconds: f32) -> f32 {
        let share_left = (-APPROACH_RATE * self.step_seconds / seconds).exp();
        let next_value = value + (target - value) * (1.0 - share_left);
        if (target - next_value).abs() < APPROACH_SNAP_DISTANCE {
            return target;
        }
        self.keep_moving();
        next_value
    }
}

/// Sets this frame's time step, and forgets what the last frame asked for.
fn begin_frame(
    mut redraw: ResMut<Redraw>,
    settings: Res<Settings>,
    mut last_frame_start: Local<Option<Instant>>,
) {
    let now = Instant::now();
    let elapsed_seconds = last_frame_start.map_or(0.0, |start| (now - start).as_secs_f32());
    *last_frame_start = Some(now);

    let was_moving = redraw.is_moving;
    let max_step = if was_moving { MAX_STEP_WHILE_MOVING } else { MAX_STEP_AFTER_REST };
    redraw.step_seconds = match redraw.fixed_step {
        Some(fixed_step) => fixed_step,
        None if settings.reduced_motion => f32::INFINITY,
        None => elapsed_seconds.clamp(MIN_STEP, max_step),
    };

    // An animation may end in this frame, and one more is then needed for the panels to catch up.
    redraw.frames_owed = if was_moving { 1 } else { redraw.frames_owed.saturating_sub(1) };
    redraw.is_moving = false;
    redraw.alarm = None;
}

/// Asks Bevy for another frame if one is needed, and sets the alarm clock.
pub(crate) fn end_frame(
    mut redraw: ResMut<Redraw>,
    mut window_events: MessageReader<WindowEvent>,
    mut redraw_requests: MessageWriter<RequestRedraw>,
    alarm_clock: Res<AlarmClock>,
) {
    if has_new_input(&mut window_events) {
        redraw.request();
    }
    if !redraw.is_settled() {
        redraw_requests.write(RequestRedraw);
    }
    alarm_clock.set(redraw.alarm);
}

/// Reads all new window events, and returns whether any of them could change what is shown.
pub(super) fn has_new_input(window_events: &mut MessageReader<WindowEvent>) -> bool {
    // `any` would stop at the first input, and leave the other events to be found in the next frame.
    let input_count = window_events.read().filter(|event| is_input(event)).count();
    input_count > 0
}

/// Returns whether an event counts as input. Raw mouse motion does not, since it arrives even while the
/// pointer is over another window.
fn is_input(event: &WindowEvent) -> bool {
    !matches!(event, WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_))
}
