//! Chess clocks with a Fischer increment.
//!
//! The clocks do not tick. They note the moment at which one was started, and work out the time left whenever
//! they are asked, so they are right however seldom they are read.

use std::time::{Duration, Instant};

use crate::notation::tag;
use crate::rules::{Game, Player};

/// A time in a tag must be shorter than this many seconds. It is nearly four months, far beyond any game.
const MAX_SECONDS: f64 = 1e7;

/// The time that a player gets when their loss on time is taken back.
const REPRIEVE: Duration = Duration::from_secs(60);

/// With less time left than this, a clock shows tenths of a second.
const SHOW_TENTHS_BELOW: Duration = Duration::from_secs(10);

/// The clocks of all players, of which at most one runs.
#[derive(Clone, Debug)]
pub(crate) struct Clocks {
    pub control: TimeControl,
    /// Each player's time when their clock last stood still, indexed by [`Player::index`].
    banked_time: [Duration; 3],
    /// The clock that is running, or `None` if all are stopped.
    running_clock: Option<RunningClock>,
}

/// Whose clock is running, and since when.
#[derive(Clone, Copy, Debug)]
struct RunningClock {
    player: Player,
    started: Instant,
}

/// How much time the players have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    /// The time that each player starts with.
    pub base: Duration,
    /// The time that a player gains with each move.
    pub increment: Duration,
}

impl TimeControl {
    /// The time controls on offer, from the shortest to the longest. A position in space takes longer to read
    /// than a flat one, so all have an increment.
    pub(crate) const PRESETS: [TimeControl; 5] = [
        TimeControl::minutes_plus_seconds(3, 2),
        TimeControl::minutes_plus_seconds(5, 3),
        TimeControl::minutes_plus_seconds(10, 5),
        TimeControl::minutes_plus_seconds(15, 10),
        TimeControl::minutes_plus_seconds(30, 20),
    ];

    /// Returns the time control that chess players write as "minutes + seconds", such as 5+3.
    pub(crate) const fn minutes_plus_seconds(base_minutes: u64, increment_seconds: u64) -> TimeControl {
        TimeControl {
            base: Duration::from_mins(base_minutes),
            increment: Duration::from_secs(increment_seconds),
        }
    }
}

impl Clocks {
    /// Returns clocks that are full and stopped.
    pub(super) fn new(control: TimeControl) -> Clocks {
        Clocks { control, banked_time: [control.base; 3], running_clock: None }
    }

    /// Returns the player whose clock is running, or `None` if the clocks are stopped.
    pub(crate) fn running_player(&self) -> Option<Player> {
        self.running_clock.map(|clock| clock.player)
    }

    /// Returns the time that a player has left.
    pub(crate) fn time_left(&self, player: Player, now: Instant) -> Duration {
        let time_used = match self.running_clock {
            Some(clock) if clock.player == player => now.saturating_duration_since(clock.started),
            _ => Duration::ZERO,
        };
        self.banked_time[player.index()].saturating_sub(time_used)
    }

    /// Returns for how long the running clock has run, which is no time if none is running.
    pub(crate) fn running_for(&self, now: Instant) -> Duration {
        self.running_clock.map_or(Duration::ZERO, |clock| now.saturating_duration_since(clock.started))
    }

    /// Returns when the running clock reaches zero, or `None` if none is running.
    pub(crate) fn runs_out_at(&self) -> Option<Instant> {
        let clock = self.running_clock?;
        Some(clock.started + self.banked_time[clock.player.index()])
    }

    /// Returns the text that a player's clock shows, such as "4:41".
    pub(crate) fn time_left_text(&self, player: Player, now: Instant) -> String {
        format_clock_time(self.time_left(player, now))
    }

    /// Returns how long it is until the running clock shows another text, or `None` if none is running.
    pub(crate) fn until_next_digit(&self, now: Instant) -> Option<Duration> {
        let player = self.running_player()?;
        let time_left = self.time_left(player, now);
        let millis_per_digit = if time_left < SHOW_TENTHS_BELOW { 100 } else { 1000 };

        // The text is rounded down, so it changes one millisecond after the remainder has run out.
        let millis_to_wait = time_left.subsec_millis() % millis_per_digit + 1;
        Some(Duration::from_millis(u64::from(millis_to_wait)))
    }

    /// Stops the clock that is running, if one is.
    pub(super) fn stop(&mut self, now: Instant) {
        if let Some(player) = self.running_player() {
            self.banked_time[player.index()] = self.time_left(player, now);
        }
        self.running_clock = None;
    }

    /// Stops the clock that is running, and starts that of `next_player` if there is one.
    pub(super) fn switch_to(&mut self, next_player: Option<Player>, now: Instant) {
        self.stop(now);
        self.running_clock = next_player.map(|player| RunningClock { player, started: now });
    }

    /// Presses the clock after a move: the mover gains the increment, and the next player's time starts.
    /// A move that is made while the clocks are stopped earns no increment.
    pub(super) fn press(&mut self, mover: Player, next_player: Option<Player>, now: Instant) {
        let has_earned_increment = self.running_player() == Some(mover);
        self.switch_to(next_player, now);
        if has_earned_increment {
            self.banked_time[mover.index()] += self.control.increment;
        }
    }

    /// Sets each player's time, in the order of [`Player::index`], and starts the clock of `running`.
    pub(super) fn set(&mut self, readings: &[Duration], running: Option<Player>, now: Instant) {
        for (time, &reading) in self.banked_time.iter_mut().zip(readings) {
            *time = reading;
        }
        self.running_clock = running.map(|player| RunningClock { player, started: now });
    }

    /// Takes away all of a player's time.
    pub(super) fn set_to_zero(&mut self, player: Player) {
        self.banked_time[player.index()] = Duration::ZERO;
    }

    /// Gives a little time to a player who has none. Otherwise a player whose loss on time is taken back
    /// would lose on time again at once.
    pub(super) fn grant_reprieve_if_at_zero(&mut self, player: Player) {
        let time = &mut self.banked_time[player.index()];
        if time.is_zero() {
            *time = self.control.base.min(REPRIEVE);
        }
    }
}

// Storing the clocks in a game's tags, in seconds: `[TimeControl "300+3"] [Clocks "281.5 290.0"]`.
impl Clocks {
    /// Reads the clocks from a game's tags. They are stopped.
    ///
    /// Returns `None` if either tag is missing or malformed. So a `TimeControl` tag alone, as other programs
    /// write it, sets no clocks.
    pub(super) fn from_tags(game: &Game) -> Option<Clocks> {
        let (base, increment) = game.tag(tag::TIME_CONTROL)?.split_once('+')?;
        let control = TimeControl { base: parse_seconds(base)?, increment: parse_seconds(increment)? };
        let mut clocks = Clocks::new(control);

        let readings = game.tag(tag::CLOCKS)?.split(' ');
        for (time, reading) in clocks.banked_time.iter_mut().zip(readings) {
            *time = parse_seconds(reading)?;
        }
        Some(clocks)
    }

    /// Writes the time control and the clocks' present readings into a game's tags.
    pub(super) fn write_tags(&self, game: &mut Game, now: Instant) {
        let base_seconds = self.control.base.as_secs();
        let increment_seconds = self.control.increment.as_secs();
        game.set_tag(tag::TIME_CONTROL, &format!("{base_seconds}+{increment_seconds}"));

        let mut readings = Vec::new();
        for &player in game.variant().players() {
            let seconds_left = self.time_left(player, now).as_secs_f64();
            readings.push(format!("{seconds_left:.1}"));
        }
        game.set_tag(tag::CLOCKS, &readings.join(" "));
    }

    /// Removes the time control and the clocks' readings from a game's tags.
    pub(super) fn clear_tags(game: &mut Game) {
        game.set_tag(tag::TIME_CONTROL, "");
        game.set_tag(tag::CLOCKS, "");
    }
}

/// Parses a number of seconds. Returns `None` if the text is no number, or is negative or absurdly large.
fn parse_seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.parse().ok()?;
    if !(0.0..MAX_SECONDS).contains(&seconds) {
        return None;
    }
    Some(Duration::from_secs_f64(seconds))
}

/// Formats a time as a clock shows it: "1:05:00" or "4:41", and "0:08.5" in the last seconds.
pub(crate) fn format_clock_time(time_left: Duration) -> String {
    let total_seconds = time_left.as_secs();
    let hours = total_seconds / 3600;
    let minutes = total_seconds / 60 % 60;
    let seconds = total_seconds % 60;

    if time_left < SHOW_TENTHS_BELOW {
        let tenths = time_left.subsec_millis() / 100;
        format!("0:{seconds:02}.{tenths}")
    } else if hours == 0 {
        format!("{minutes}:{seconds:02}")
    } else {
        format!("{hours}:{minutes:02}:{seconds:02}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::StartOptions;
    use crate::rules::Player::{Black, White};

    #[test]
    fn time_is_charged_to_the_mover_survives_a_pause_and_is_saved() {
        let start = Instant::now();
        let at_millis = |millis| start + Duration::from_millis(millis);
        let control = TimeControl { base: Duration::from_secs(60), increment: Duration::from_secs(2) };
        let mut clocks = Clocks::new(control);

        // White's first move starts the clocks, and is free. Black then uses 7 seconds, and gains 2.
        clocks.press(White, Some(Black), at_millis(5_000));
        clocks.press(Black, Some(White), at_millis(12_000));
        assert_eq!(clocks.time_left_text(White, at_millis(12_300)), "0:59");
        assert_eq!(clocks.time_left_text(Black, at_millis(12_300)), "0:55");
        assert_eq!(clocks.until_next_digit(at_millis(12_300)), Some(Duration::from_millis(701)));

        // White has used 51.45 seconds when the pause begins, and loses none during it.
        clocks.stop(at_millis(63_450));
        assert_eq!(clocks.time_left_text(White, at_millis(900_000)), "0:08.5");

        // The game is saved 1.05 seconds after the pause.
        let mut game = StartOptions::default().new_game().unwrap();
        clocks.switch_to(Some(White), at_millis(900_000));
        clocks.write_tags(&mut game, at_millis(901_050));
        assert_eq!(game.tag("TimeControl"), Some("60+2"));
        assert_eq!(game.tag("Clocks"), Some("7.5 55.0"));

        let loaded = Clocks::from_tags(&game).unwrap();
        assert_eq!(loaded.running_player(), None);
        assert_eq!(loaded.time_left_text(White, start), "0:07.5");

        // The original clock has run on, and goes no further than zero.
        assert_eq!(clocks.time_left(White, at_millis(999_000)), Duration::ZERO);
    }
}
