//! Lazy SMP: what all the threads of one search share.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::{Duration, Instant};

use super::{History, MAX_THREADS, Searcher};
use crate::engine::eval::Evaluator;
use crate::engine::limits::TimeBudget;
use crate::engine::search::tt::TranspositionTable;
use crate::engine::skill_level::Handicap;
use crate::engine::{Analysis, Limits, Line, Score};
use crate::rules::{Game, Player, Position, by_width, mix};

/// How many turns back the position may have stood before. A short way is always searched, since
/// some pawns can go back and captured pieces can return.
pub(super) fn look_back(position: &Position) -> usize {
    (position.quiet_turns() as usize).max(16)
}

pub(in crate::engine) struct SharedSearch<'a> {
    pub(super) position: &'a Position,
    /// Of the positions that could still be repeated, ending with the root.
    pub(super) keys: Vec<u64>,
    pub(super) limits: &'a Limits,
    pub(super) handicap: Handicap,
    pub(super) evaluator: &'a Evaluator,
    /// Whether the correction history applies. Among three, a score depends on whose search it is.
    pub(super) corrects_eval: bool,
    pub(super) tt: &'a TranspositionTable,
    /// Goes into the table's keys, to keep apart searches that would score a position differently.
    pub(super) salt: u64,
    /// Decides this move's noise and missed moves.
    pub(super) noise_seed: u64,
    pub(super) root_player: Player,
    pub(super) opponents: i32,
    pub(super) nodes: AtomicU64,
    time_budget: Option<TimeBudget>,
    started: Instant,
    stop: &'a AtomicBool,
    finished: AtomicBool,
}

impl<'a> SharedSearch<'a> {
    pub(in crate::engine) fn new(
        game: &'a Game,
        limits: &'a Limits,
        evaluator: &'a Evaluator,
        tt: &'a TranspositionTable,
        mut salt: u64,
        stop: &'a AtomicBool,
        started: Instant,
    ) -> SharedSearch<'a> {
        let position = game.position();
        let recent = game.ancestry(game.current()).take(look_back(position) + 1);
        let mut keys: Vec<_> = recent.map(|node| game.key_at(node)).collect();
        keys.reverse();
        let (root_player, opponents) = (position.turn(), position.players_in().count() as i32 - 1);
        let noise_seed = mix(limits.seed) ^ position.key();
        let handicap = limits.level.handicap(mix(noise_seed));
        if opponents > 1 {
            salt ^= mix(!(root_player as u64));
        }
        // A weak level must not borrow the insight of a hint, nor leave its errors behind.
        if handicap.depth < u8::MAX {
            salt ^= mix(noise_seed ^ u64::from(handicap.depth));
        }
        SharedSearch {
            position,
            keys,
            limits,
            handicap,
            evaluator,
            corrects_eval: opponents == 1 && handicap.depth == u8::MAX,
            tt,
            salt,
            noise_seed,
            root_player,
            opponents,
            nodes: AtomicU64::new(0),
            time_budget: limits.time_budget(),
            started,
            stop,
            finished: AtomicBool::new(false),
        }
    }

    /// Further threads search the same tree, and help only by what they leave in the table. A panic in
    /// any of them ends the search with a warning, and the best move so far.
    pub(in crate::engine) fn run(
        &self,
        history: &mut History,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let (variant, panic, mut latest) = (self.position.variant(), OnceLock::new(), None);
        let search = |thread: usize, history: &mut History, progress: &mut dyn FnMut(&Analysis)| {
            let search = || by_width!(variant, W => Searcher::<W>::new(self, history).iterative_deepening(thread, progress));
            catch_unwind(AssertUnwindSafe(search)).map_err(|payload| {
                self.finished.store(true, Relaxed);
                let text = payload
                    .downcast_ref::<String>()
                    .map(|text| &**text)
                    .or(payload.downcast_ref::<&str>().copied());
                panic.get_or_init(|| format!("the search failed: {}", text.unwrap_or("no reason was given")));
            })
        };
        let threads = if self.handicap.depth < u8::MAX { 1 } else { self.limits.threads.min(MAX_THREADS) };
        let analysis = thread::scope(|scope| {
            for thread in 1..threads {
                // If the system refuses a thread, the search does without.
                let help = move || search(thread, &mut History::new(variant), &mut |_| {});
                let _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            let analysis = search(0, history, &mut |analysis| {
                latest = Some(analysis.clone());
                progress(analysis);
            });
            self.finished.store(true, Relaxed);
            analysis
        });
        let analysis = analysis.ok().or(latest).unwrap_or_else(|| {
            let moves = self.position.legal_moves().into_iter().take(1).collect();
            Analysis { lines: vec![Line { score: Score::Centipawns(0), moves }], ..Analysis::default() }
        });
        Analysis { warning: panic.into_inner(), ..analysis }
    }

    /// Whether the search has a time budget, and has used up the part of it that `limit` picks.
    fn has_used(&self, limit: impl Fn(TimeBudget) -> Duration) -> bool {
        let Some(budget) = self.time_budget else { return false };
        self.limits.time_used(self.started).is_some_and(|used| used >= limit(budget))
    }

    /// The search for short mates leaves half of the time to the main one.
    pub(super) fn is_out_of_time_for_mates(&self) -> bool {
        self.stop.load(Relaxed) || self.has_used(|budget| budget.hard / 2)
    }

    pub(super) fn hits_hard_limit(&self, nodes: u64) -> bool {
        self.stop.load(Relaxed)
            || self.finished.load(Relaxed)
            || self.limits.nodes.into_iter().chain(self.handicap.nodes).any(|most| nodes >= most)
            || self.has_used(|budget| budget.hard)
    }

    /// Whether to answer now rather than begin another depth. A forced move gets just the time
    /// for a fair score. Only an analysis goes on once the mate is `settled`.
    pub(super) fn should_stop(&self, forced: bool, settled: bool) -> bool {
        let is_analysis = self.limits.nodes.is_none() && self.time_budget.is_none();
        if settled && !is_analysis {
            return true;
        }
        let hurry = if forced { 16 } else { 1 };
        self.has_used(|budget| budget.soft / hurry)
    }
}
