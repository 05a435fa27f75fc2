//! Chess clocks. They count from a timestamp, so they are right however seldom they are read.

use std::time::{Duration, Instant};

use crate::notation::tag;
use crate::rules::{Game, Player};

/// In seconds; far beyond any game.
const LONGEST: f64 = 1e7;
const REPRIEVE: Duration = Duration::from_secs(60);
/// Below this the clock shows tenths.
const SCRAMBLE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// From blitz to a long evening. Space chess takes more looking than flat chess, so all have an increment.
    pub(crate) const PRESETS: [TimeControl; 5] = [
        TimeControl::of(3, 2),
        TimeControl::of(5, 3),
        TimeControl::of(10, 5),
        TimeControl::of(15, 10),
        TimeControl::of(30, 20),
    ];

    pub(crate) const fn of(minutes: u64, increment_seconds: u64) -> TimeControl {
        TimeControl { base: Duration::from_mins(minutes), increment: Duration::from_secs(increment_seconds) }
    }
}

/// As a clock shows it.
pub(crate) fn clock_face(left: Duration) -> String {
    let seconds = left.as_secs();
    match seconds {
        _ if left < SCRAMBLE => format!("0:{seconds:02}.{}", left.subsec_millis() / 100),
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Clocks {
    pub control: TimeControl,
    left: [Duration; 3],
    running: Option<(Player, Instant)>,
}

impl Clocks {
    pub(super) fn new(control: TimeControl) -> Clocks {
        Clocks { control, left: [control.base; 3], running: None }
    }

    /// Stopped. A time control alone, as other programs write it, sets no clocks.
    pub(super) fn from_tags(game: &Game) -> Option<Clocks> {
        let seconds = |text: &str| {
            text.parse().ok().filter(|s| (0.0..LONGEST).contains(s)).map(Duration::from_secs_f64)
        };
        let (base, increment) = game.tag(tag::TIME_CONTROL)?.split_once('+')?;
        let mut clocks = Clocks::new(TimeControl { base: seconds(base)?, increment: seconds(increment)? });
        for (left, text) in clocks.left.iter_mut().zip(game.tag(tag::CLOCKS)?.split(' ')) {
            *left = seconds(text)?;
        }
        Some(clocks)
    }

    pub(super) fn write_tags(&self, game: &mut Game, now: Instant) {
        let left = |&player: &Player| format!("{:.1}", self.left(player, now).as_secs_f64());
        let left: Vec<_> = game.variant().players().iter().map(left).collect();
        game.set_tag(
            tag::TIME_CONTROL,
            &format!("{}+{}", self.control.base.as_secs(), self.control.increment.as_secs()),
        );
        game.set_tag(tag::CLOCKS, &left.join(" "));
    }

    pub(super) fn clear_tags(game: &mut Game) {
        game.set_tag(tag::TIME_CONTROL, "");
        game.set_tag(tag::CLOCKS, "");
    }

    pub(crate) fn running(&self) -> Option<Player> {
        self.running.map(|(player, _)| player)
    }

    pub(crate) fn left(&self, player: Player, now: Instant) -> Duration {
        let since = self.running.filter(|running| running.0 == player).map_or(now, |running| running.1);
        self.left[player.index()].saturating_sub(now.saturating_duration_since(since))
    }

    /// Stops the clock that runs, and starts this player's.
    pub(super) fn run(&mut self, player: Option<Player>, now: Instant) {
        if let Some(before) = self.running() {
            self.left[before.index()] = self.left(before, now);
        }
        self.running = player.map(|player| (player, now));
    }

    /// After the main line has changed. A fallen flag that is taken back gets a reprieve, or it would
    /// fall again at once.
    pub(super) fn set_flag(&mut self, player: Player, has_fallen: bool) {
        let left = &mut self.left[player.index()];
        if has_fallen {
            *left = Duration::ZERO;
        } else if left.is_zero() {
            *left = self.control.base.min(REPRIEVE);
        }
    }

    /// After a move. One made while the clocks stand earns no increment.
    pub(super) fn press(&mut self, mover: Player, next: Option<Player>, now: Instant) {
        let earned = self.running() == Some(mover);
        self.run(next, now);
        if earned {
            self.left[mover.index()] += self.control.increment;
        }
    }

    pub(crate) fn face(&self, player: Player, now: Instant) -> String {
        clock_face(self.left(player, now))
    }

    /// How long the running clock's face stays as it is.
    pub(crate) fn until_next_digit(&self, now: Instant) -> Option<Duration> {
        let left = self.left(self.running()?, now);
        let digit = if left < SCRAMBLE { 100 } else { 1000 };
        Some(Duration::from_millis(u64::from(left.subsec_millis() % digit + 1)))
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
        let at = |millis| start + Duration::from_millis(millis);
        let mut clocks =
            Clocks::new(TimeControl { base: Duration::from_secs(60), increment: Duration::from_secs(2) });
        clocks.press(White, Some(Black), at(5_000));
        clocks.press(Black, Some(White), at(12_000));
        assert_eq!([White, Black].map(|player| clocks.face(player, at(12_300))), ["0:59", "0:55"]);
        assert_eq!(clocks.until_next_digit(at(12_300)), Some(Duration::from_millis(701)));

        clocks.run(None, at(63_450));
        assert_eq!(clocks.face(White, at(900_000)), "0:08.5");
        let mut game = StartOptions::default().start().unwrap();
        clocks.run(Some(White), at(900_000));
        clocks.write_tags(&mut game, at(901_050));
        assert_eq!((game.tag("TimeControl"), game.tag("Clocks")), (Some("60+2"), Some("7.5 55.0")));
        let read = Clocks::from_tags(&game).unwrap();
        assert_eq!((read.running(), read.face(White, start)), (None, "0:07.5".into()));
        assert_eq!(clocks.left(White, at(999_000)), Duration::ZERO);
    }
}
