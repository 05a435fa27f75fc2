//! What the engine is asked to do in one search, and how long that lets it think (time management).

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::SkillLevel;
use crate::rules::Move;

/// The time that is always left on the clock, for the move to reach the board.
const MOVE_OVERHEAD: Duration = Duration::from_millis(50);

/// A clock is shared out as if at most this many moves were left to play.
const MAX_MOVES_TO_GO: u32 = 30;

/// Roughly how many nodes one thread searches in a millisecond.
const NODES_PER_MILLISECOND: u64 = 1000;

/// Roughly by what factor each further ply multiplies the nodes of a search.
const BRANCHING_FACTOR: u64 = 3;

/// A search is guessed to visit this many nodes, times [`BRANCHING_FACTOR`] for each ply of its depth.
const BASE_NODES: u64 = 300;

/// The request for one search. The first limit that is reached ends the search. With no limit, a search at
/// full strength runs until it is stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub level: SkillLevel,
    /// A fixed time for the move. At full strength it is ignored if there is a `clock`.
    pub time: Option<Duration>,
    /// The mover's clock: the time remaining, and the increment for each move.
    pub clock: Option<(Duration, Duration)>,
    /// How many moves must be played before the clock is filled again.
    pub moves_to_go: Option<u32>,
    /// The greatest depth to search, in plies.
    pub depth: Option<u8>,
    /// The most positions to visit.
    pub nodes: Option<u64>,
    /// How many of the best moves to give a line for (MultiPV).
    pub line_count: usize,
    /// How many threads may search. Only with one is a search repeatable.
    pub threads: usize,
    /// Varies the choice of openings, unless it is 0.
    pub seed: u64,
    /// A move to score, in place of looking for the best. It is ignored if it is not legal.
    pub judged_move: Option<Move>,
    /// The moves among which to look for the best. They are ignored if none of them is legal.
    pub search_moves: Vec<Move>,
    /// Whether to give a move in a position that is drawn by rule, for a client whose draws must be claimed.
    pub plays_on_after_draw: bool,
    /// Whether to leave mates in two to the main search, where many tiny searches matter more than any one.
    pub skips_short_mates: bool,
    /// Makes the search ponder: the limits of time count only from the ponder hit.
    pub ponder_hit: Option<PonderHit>,
}

impl Default for Limits {
    /// Returns the request for the best move at full strength, on one thread and without any limit.
    fn default() -> Limits {
        Limits {
            level: SkillLevel::MASTER,
            time: None,
            clock: None,
            moves_to_go: None,
            depth: None,
            nodes: None,
            line_count: 1,
            threads: 1,
            seed: 0,
            judged_move: None,
            search_moves: Vec::new(),
            plays_on_after_draw: false,
            skips_short_mates: false,
            ponder_hit: None,
        }
    }
}

impl Limits {
    /// Returns the limits for playing a move at a skill level, in that level's usual time.
    pub(crate) fn for_level(level: SkillLevel) -> Limits {
        Limits { level, time: Some(level.default_time()), ..Limits::default() }
    }

    /// Whether the search would go on until it is stopped.
    pub(crate) fn is_endless(&self) -> bool {
        // Every level below the Master has a limit of its own, on depth or on nodes.
        self.level == SkillLevel::MASTER
            && self.time_budget().is_none()
            && self.depth.is_none()
            && self.nodes.is_none()
    }

    /// Returns the time that the search may take, or `None` if there is neither a fixed time nor a clock.
    pub(super) fn time_budget(&self) -> Option<TimeBudget> {
        let fixed_budget = self.time.map(TimeBudget::fixed);
        let Some((remaining, increment)) = self.clock else {
            return fixed_budget;
        };

        let clock_budget = TimeBudget::from_clock(remaining, increment, self.moves_to_go);
        match fixed_budget {
            // A weaker level keeps to its own time too, however much is on the clock.
            Some(fixed_budget) if self.level < SkillLevel::MASTER => Some(fixed_budget.min(clock_budget)),
            _ => Some(clock_budget),
        }
    }

    /// Returns the time used by a search that began at `started`, or `None` while it still ponders.
    pub(super) fn time_used(&self, started: Instant) -> Option<Duration> {
        let clock_started = match &self.ponder_hit {
            Some(hit) => hit.time()?.max(started),
            None => started,
        };
        Some(clock_started.elapsed())
    }

    /// Returns a generous guess at the nodes that the search will visit, to size its hash tables by.
    pub(super) fn expected_nodes(&self) -> u64 {
        let handicap = self.level.mildest_handicap();

        let node_limits = [self.nodes_within_time_budget(), self.nodes, handicap.nodes];
        let tightest_limit = node_limits.into_iter().flatten().min().unwrap_or(u64::MAX);
        // The searches of a game build on each other, so the tables get space for more than one.
        let nodes_by_limits = tightest_limit.saturating_mul(2);

        let depth = self.depth.unwrap_or(u8::MAX).min(handicap.depth);
        let nodes_by_depth = BRANCHING_FACTOR.saturating_pow(u32::from(depth)).saturating_mul(BASE_NODES);

        nodes_by_limits.min(nodes_by_depth)
    }

    /// Guesses how many nodes all the threads can visit in the time allowed, if the time is limited.
    fn nodes_within_time_budget(&self) -> Option<u64> {
        let budget = self.time_budget()?;
        let milliseconds = u64::try_from(budget.hard.as_millis()).unwrap_or(u64::MAX);
        let nodes_per_thread = milliseconds.saturating_mul(NODES_PER_MILLISECOND);
        Some(nodes_per_thread.saturating_mul(self.threads.max(1) as u64))
    }

    /// Narrows a list of the legal moves down to those that the search may choose from. The list may be of
    /// any type, and `move_of` gets the move from an entry.
    pub(super) fn restrict_root_moves<T>(&self, entries: &mut Vec<T>, move_of: impl Fn(&T) -> Move) {
        keep_wanted_moves(entries, self.judged_move.as_slice(), &move_of);
        keep_wanted_moves(entries, &self.search_moves, &move_of);
    }
}

/// Keeps only the entries whose move is `wanted`, unless that would leave none.
fn keep_wanted_moves<T>(entries: &mut Vec<T>, wanted: &[Move], move_of: impl Fn(&T) -> Move) {
    let is_wanted = |entry: &T| wanted.contains(&move_of(entry));
    if entries.iter().any(is_wanted) {
        entries.retain(is_wanted);
    }
}

/// How long one search may take. Budgets compare by their hard limit first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TimeBudget {
    /// The search is cut off after this time.
    pub hard: Duration,
    /// No new depth is begun after this time.
    pub soft: Duration,
}

impl TimeBudget {
    /// Returns the budget that uses all of a fixed time.
    fn fixed(time: Duration) -> TimeBudget {
        TimeBudget { hard: time, soft: time }
    }

    /// Returns one move's part of the time on a clock.
    fn from_clock(remaining: Duration, increment: Duration, moves_to_go: Option<u32>) -> TimeBudget {
        let available = remaining.saturating_sub(MOVE_OVERHEAD);
        let moves_to_go = moves_to_go.unwrap_or(MAX_MOVES_TO_GO).clamp(1, MAX_MOVES_TO_GO);
        let three_quarters_of_increment = increment - increment / 4;
        let target = (available / moves_to_go).saturating_add(three_quarters_of_increment);

        // A move may take twice its target, but never more than a third of the clock.
        let hard = target.saturating_mul(2).min(available / 3);
        // A depth that is begun later than this would seldom finish in time.
        let soft = hard / 3;
        TimeBudget { hard, soft }
    }
}

/// The moment at which the opponent played the move that a search ponders on. Clones share that moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PonderHit {
    moment: Arc<OnceLock<Instant>>,
}

impl PonderHit {
    /// Starts the clock of the pondering search. A second call changes nothing.
    pub(crate) fn record(&self) {
        self.moment.get_or_init(Instant::now);
    }

    /// Returns when the hit came, or `None` while the search still ponders.
    pub(crate) fn time(&self) -> Option<Instant> {
        self.moment.get().copied()
    }
}
