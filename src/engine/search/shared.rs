//! One search as a whole: what its threads share, how they are run, and when they stop.
//!
//! The threads work by *lazy SMP*. All search the same tree, and the helper threads are of use only through
//! what they leave in the transposition table (TT). The result is that of the main thread.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.
//! `by_width!` runs an expression with the `W` that fits a variant.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::{Duration, Instant};

use super::game_end::repetition_span;
use super::history::History;
use super::searcher::Searcher;
use super::tt::TranspositionTable;
use crate::engine::eval::Evaluator;
use crate::engine::limits::TimeBudget;
use crate::engine::skill_level::Handicap;
use crate::engine::{Analysis, Limits, Line, Score};
use crate::rules::{Game, Player, Position, by_width, splitmix64};

/// The most threads that one search uses.
pub(crate) const MAX_THREADS: usize = 256;

/// The index of the thread that reports progress, decides when to stop, and gives the result.
pub(super) const MAIN_THREAD: usize = 0;

/// The usual time is divided by this if there is only one move, which leaves just enough for a fair score.
const FORCED_MOVE_TIME_DIVISOR: u32 = 16;

/// The search of one position: the request, and everything that the threads share.
pub(in crate::engine) struct SharedSearch<'a> {
    pub(super) root_position: &'a Position,
    /// The Zobrist keys of the game's positions that could still be repeated, ending with the root's.
    pub(super) game_keys: Vec<u64>,
    /// The player to move at the root, for whom the search is run.
    pub(super) root_player: Player,
    /// How many other players are still in the game at the root: 1 or 2.
    pub(super) opponent_count: i32,
    pub(super) limits: &'a Limits,
    /// What holds the skill level back in this move.
    pub(super) handicap: Handicap,
    pub(super) evaluator: &'a Evaluator,
    /// Whether the correction history applies. It does only at full strength, and not among three
    /// players, where a score depends on whose search it is.
    pub(super) corrects_eval: bool,
    pub(super) tt: &'a TranspositionTable,
    /// A number that is mixed into every TT key, to keep apart the entries of searches that would score a
    /// position differently.
    pub(super) tt_salt: u64,
    /// The seed for the noise on the root moves, and for which moves a weak level overlooks.
    pub(super) noise_seed: u64,
    /// The nodes of all threads. Each thread adds its own in batches.
    pub(super) nodes: AtomicU64,
    time_budget: Option<TimeBudget>,
    started: Instant,
    /// The flag by which the caller stops the search.
    stop: &'a AtomicBool,
    /// The flag that stops the other threads once the main thread is done, or any thread has panicked.
    is_finished: AtomicBool,
}

impl<'a> SharedSearch<'a> {
    /// Prepares a search of the game's current position.
    ///
    /// Searches share TT entries only if they are given the same `tt_salt`. The time limits count from
    /// `started`.
    pub(in crate::engine) fn new(
        game: &'a Game,
        limits: &'a Limits,
        evaluator: &'a Evaluator,
        tt: &'a TranspositionTable,
        mut tt_salt: u64,
        stop: &'a AtomicBool,
        started: Instant,
    ) -> SharedSearch<'a> {
        let root_position = game.position();
        let root_player = root_position.turn();
        let opponent_count = root_position.remaining_players().count() as i32 - 1;
        let noise_seed = splitmix64(limits.seed) ^ root_position.key();
        let handicap = limits.level.handicap(splitmix64(noise_seed));

        // Among three players, a score depends on who the root player is. The number is inverted because
        // `splitmix64` leaves 0 as it is.
        if opponent_count > 1 {
            tt_salt ^= splitmix64(!(root_player as u64));
        }
        // A weak level must neither profit from the search for a hint, nor leave its errors behind.
        if !is_full_strength(handicap) {
            tt_salt ^= splitmix64(noise_seed ^ u64::from(handicap.depth));
        }

        SharedSearch {
            root_position,
            game_keys: repeatable_keys(game),
            root_player,
            opponent_count,
            limits,
            handicap,
            evaluator,
            corrects_eval: opponent_count == 1 && is_full_strength(handicap),
            tt,
            tt_salt,
            noise_seed,
            nodes: AtomicU64::new(0),
            time_budget: limits.time_budget(),
            started,
            stop,
            is_finished: AtomicBool::new(false),
        }
    }

    /// Runs the search until a limit is reached, and returns the best lines.
    ///
    /// The calling thread is the main thread: it uses `history`, and calls `progress` after each depth. A
    /// panic in any thread ends the search with a warning and the best move so far.
    pub(in crate::engine) fn run(
        &self,
        history: &mut History,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let panic_warning = OnceLock::new();
        let mut last_reported = None;
        let mut report = |analysis: &Analysis| {
            last_reported = Some(analysis.clone());
            progress(analysis);
        };

        let result = thread::scope(|scope| {
            for thread_index in 1..self.thread_count() {
                let panic_warning = &panic_warning;
                let helper = move || self.run_helper_thread(thread_index, panic_warning);
                // If the system refuses a thread, the search does without it.
                let _ = thread::Builder::new().spawn_scoped(scope, helper);
            }
            let result = self.run_thread(MAIN_THREAD, history, &mut report, &panic_warning);
            self.is_finished.store(true, Relaxed);
            result
        });

        let analysis = result.or(last_reported).unwrap_or_else(|| self.analysis_with_any_move());
        Analysis { warning: panic_warning.into_inner(), ..analysis }
    }

    /// Returns how many threads to use, counting the main thread. A weak level uses only the main thread.
    fn thread_count(&self) -> usize {
        if is_full_strength(self.handicap) { self.limits.threads.min(MAX_THREADS) } else { 1 }
    }

    /// Searches with a fresh history, only to fill the TT.
    fn run_helper_thread(&self, thread_index: usize, panic_warning: &OnceLock<String>) {
        let mut history = History::new(self.root_position.variant());
        let mut ignore_progress = |_: &Analysis| {};
        self.run_thread(thread_index, &mut history, &mut ignore_progress, panic_warning);
    }

    /// Runs one thread's search. If that panics, this stops the other threads, sets `panic_warning` unless
    /// another thread has, and returns `None`.
    fn run_thread(
        &self,
        thread_index: usize,
        history: &mut History,
        progress: &mut dyn FnMut(&Analysis),
        panic_warning: &OnceLock<String>,
    ) -> Option<Analysis> {
        let variant = self.root_position.variant();
        let search = || {
            // The searcher is compiled once for each size of cell set, and the variant's board picks one.
            by_width!(variant, W => {
                Searcher::<W>::new(self, history).iterative_deepening(thread_index, progress)
            })
        };

        match catch_unwind(AssertUnwindSafe(search)) {
            Ok(analysis) => Some(analysis),
            Err(payload) => {
                self.is_finished.store(true, Relaxed);
                panic_warning.get_or_init(|| format!("the search failed: {}", panic_message(&*payload)));
                None
            }
        }
    }

    /// Returns an analysis with the first legal move, for a search that panicked before it had a result.
    fn analysis_with_any_move(&self) -> Analysis {
        let moves = self.root_position.legal_moves().into_iter().take(1).collect();
        let line = Line { score: Score::Centipawns(0), moves };
        Analysis { lines: vec![line], ..Analysis::default() }
    }

    /// Returns how many players are still in the game at the root, which is also the plies in a round.
    #[inline(always)]
    pub(super) fn player_count(&self) -> usize {
        self.opponent_count as usize + 1
    }

    /// Returns whether three players are still in the game at the root.
    #[inline(always)]
    pub(super) fn has_two_opponents(&self) -> bool {
        self.opponent_count > 1
    }

    /// Returns whether the skill level is one that overlooks some moves.
    #[inline(always)]
    pub(super) fn overlooks_moves(&self) -> bool {
        self.handicap.miss_chance > 0
    }

    /// Returns whether the search must stop at once, now that all threads have searched `nodes` together.
    pub(super) fn has_reached_hard_limit(&self, nodes: u64) -> bool {
        self.stop.load(Relaxed)
            || self.is_finished.load(Relaxed)
            || self.limits.nodes.is_some_and(|limit| nodes >= limit)
            || self.handicap.nodes.is_some_and(|limit| nodes >= limit)
            || self.has_used_time(|budget| budget.hard)
    }

    /// Returns whether the search for short mates must stop. It leaves half of the time to the main search.
    pub(super) fn is_out_of_time_for_short_mates(&self) -> bool {
        self.stop.load(Relaxed) || self.has_used_time(|budget| budget.hard / 2)
    }

    /// Returns whether to answer now rather than begin another depth.
    ///
    /// `is_move_forced` says that there is only one move to choose from, and `is_mate_settled` that every
    /// line ends in a mate that more depth is unlikely to change.
    pub(super) fn should_stop_deepening(&self, is_move_forced: bool, is_mate_settled: bool) -> bool {
        // A search without a limit of time or nodes is an analysis, which goes on even after a mate.
        let is_analysis = self.limits.nodes.is_none() && self.time_budget.is_none();
        if is_mate_settled && !is_analysis {
            return true;
        }
        let divisor = if is_move_forced { FORCED_MOVE_TIME_DIVISOR } else { 1 };
        self.has_used_time(|budget| budget.soft / divisor)
    }

    /// Returns whether the search has a time budget, and has used up the part of it that `allowance` picks.
    /// A search that is pondering has used none.
    fn has_used_time(&self, allowance: impl Fn(TimeBudget) -> Duration) -> bool {
        let Some(budget) = self.time_budget else {
            return false;
        };
        self.limits.time_used(self.started).is_some_and(|used| used >= allowance(budget))
    }
}

/// Returns whether the handicap is that of the strongest level, which alone has no limit of depth.
fn is_full_strength(handicap: Handicap) -> bool {
    handicap.depth == u8::MAX
}

/// Returns the keys of the game's positions that could still be repeated, ending with the current one.
fn repeatable_keys(game: &Game) -> Vec<u64> {
    let count = repetition_span(game.position()) + 1;
    let latest_first = game.ancestry(game.current()).take(count);
    let mut keys: Vec<u64> = latest_first.map(|node| game.key_at(node)).collect();
    keys.reverse();
    keys
}

/// Returns the text that a panic was raised with.
fn panic_message(payload: &(dyn Any + Send)) -> &str {
    if let Some(message) = payload.downcast_ref::<String>() {
        message
    } else if let Some(message) = payload.downcast_ref::<&str>() {
        message
    } else {
        "no reason was given"
    }
}
