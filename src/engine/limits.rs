//! What the engine is asked to do, and how long that lets it think.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::SkillLevel;
use crate::rules::Move;

/// Kept on the clock for the move to reach the board.
const LAG: Duration = Duration::from_millis(50);
/// A clock is shared out as if at most this many moves were left.
const MOVES_LEFT: u32 = 30;
/// On one thread.
const NODES_A_MILLISECOND: u64 = 1000;

/// The first limit that is reached ends the search. With none, full strength runs until stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub level: SkillLevel,
    /// At full strength a clock takes its place.
    pub time: Option<Duration>,
    /// The time remaining and the increment.
    pub clock: Option<(Duration, Duration)>,
    /// Until the clock is filled again.
    pub moves_to_go: Option<u32>,
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    /// How many of the best moves to give a line for.
    pub lines: usize,
    /// Only with one is a search repeatable.
    pub threads: usize,
    /// Varies the openings; 0 does not.
    pub seed: u64,
    /// Judges this move instead of looking for the best, if it is legal.
    pub only: Option<Move>,
    /// Looks for the best among these, if any is legal.
    pub search_moves: Vec<Move>,
    /// Gives a move in a position that is drawn by rule, for a client whose draws must be claimed.
    pub plays_on_after_draw: bool,
    /// Leaves mates in two to the main search, where many tiny searches matter more than any one.
    pub skips_short_mates: bool,
    /// Makes the search ponder: the limits of time count only from the ponder hit.
    pub ponder_hit: Option<PonderHit>,
}

/// The moment at which the opponent played the move that a search ponders on. Clones share it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PonderHit(Arc<OnceLock<Instant>>);

impl PonderHit {
    /// Starts the clock of the pondering search. A second call changes nothing.
    pub(crate) fn record(&self) {
        self.0.get_or_init(Instant::now);
    }

    /// When the hit came, or None while the search still ponders.
    pub(crate) fn time(&self) -> Option<Instant> {
        self.0.get().copied()
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            level: SkillLevel::MASTER,
            time: None,
            clock: None,
            moves_to_go: None,
            depth: None,
            nodes: None,
            lines: 1,
            threads: 1,
            seed: 0,
            only: None,
            search_moves: Vec::new(),
            plays_on_after_draw: false,
            skips_short_mates: false,
            ponder_hit: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TimeBudget {
    /// The search is cut off here.
    pub hard: Duration,
    /// No new depth is begun after this.
    pub soft: Duration,
}

impl Limits {
    pub(crate) fn for_level(level: SkillLevel) -> Limits {
        Limits { level, time: Some(level.time()), ..Limits::default() }
    }

    /// Whether only a stop would end the search.
    pub(crate) fn is_endless(&self) -> bool {
        self.level == SkillLevel::MASTER
            && self.time_budget().is_none()
            && self.depth.is_none()
            && self.nodes.is_none()
    }

    /// How much of its own time a search that began at `started` has used, or None while it ponders.
    pub(super) fn time_used(&self, started: Instant) -> Option<Duration> {
        let clock_started = match &self.ponder_hit {
            Some(hit) => hit.time()?.max(started),
            None => started,
        };
        Some(clock_started.elapsed())
    }

    /// A generous guess, to size the tables by.
    pub(super) fn expected_nodes(&self) -> u64 {
        let handicap = self.level.handicap(0);
        let depth = self.depth.unwrap_or(u8::MAX).min(handicap.depth);
        let by_time = self.time_budget().map(|time_budget| {
            let millis = u64::try_from(time_budget.hard.as_millis()).unwrap_or(u64::MAX);
            millis.saturating_mul(NODES_A_MILLISECOND).saturating_mul(self.threads.max(1) as u64)
        });
        // A game's searches build on each other, so there is room for several.
        let by_limits = by_time
            .into_iter()
            .chain(self.nodes)
            .chain(handicap.nodes)
            .min()
            .unwrap_or(u64::MAX)
            .saturating_mul(2);
        by_limits.min(3u64.saturating_pow(depth.into()).saturating_mul(300))
    }

    /// Leaves those of the legal moves that the search may choose from.
    pub(super) fn restrict<T>(&self, moves: &mut Vec<T>, name: impl Fn(&T) -> Move) {
        for wanted in [self.only.as_slice(), &self.search_moves] {
            if moves.iter().any(|each| wanted.contains(&name(each))) {
                moves.retain(|each| wanted.contains(&name(each)));
            }
        }
    }

    pub(super) fn time_budget(&self) -> Option<TimeBudget> {
        let time = self.time.filter(|_| self.clock.is_none() || self.level < SkillLevel::MASTER);
        let fixed = time.map(|time| TimeBudget { hard: time, soft: time });
        let clocked = self.clock.map(|(remaining, increment)| {
            let spare = remaining.saturating_sub(LAG);
            let share = (spare / self.moves_to_go.unwrap_or(MOVES_LEFT).clamp(1, MOVES_LEFT))
                .saturating_add(increment - increment / 4);
            let hard = share.saturating_mul(2).min(spare / 3);
            TimeBudget { hard, soft: hard / 3 }
        });
        fixed.into_iter().chain(clocked).min()
    }
}
