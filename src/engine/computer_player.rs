//! The computer player: it answers from the endgame tables if it can, and otherwise runs a search.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::eval::Evaluator;
use super::search::tt::TranspositionTable;
use super::search::{History, SharedSearch};
use super::tablebase::{Tablebases, probe};
use super::{Analysis, Limits, Line, Score};
use crate::rules::{Game, Outcome, Position, Variant, splitmix64};

/// The depth in plies of the short search for each move that completes a line among three players.
const COMPLETION_DEPTH: u8 = 2;

/// The most nodes of the short search for each move that completes a line among three players.
const COMPLETION_NODES: u64 = 500;

/// The computer player, for any variant. It keeps what it has learnt from one move to the next.
#[derive(Debug, Default)]
pub(crate) struct Engine {
    tt: TranspositionTable,
    /// The history tables of the earlier searches with the current evaluator, if there were any.
    history: Option<History>,
    /// The evaluator that was last used or given.
    evaluator: Option<Arc<Evaluator>>,
    /// How often the evaluator has been replaced. The number goes into every key of the transposition table,
    /// so that old entries stop matching without the table being cleared.
    evaluator_changes: u64,
    tablebases: Tablebases,
}

/// The evaluator for one search.
struct LoadedEvaluator {
    evaluator: Arc<Evaluator>,
    /// A message for the player, if the variant's weights have just been refused.
    warning: Option<String>,
}

impl Engine {
    pub(crate) fn new() -> Engine {
        Engine::default()
    }

    /// Lets the engine play, at full strength, from those endgame tables that are built or cached. It never
    /// builds one itself.
    pub(crate) fn use_tablebases(&mut self, tablebases: Tablebases) {
        self.tablebases = tablebases;
    }

    /// Makes the engine use this evaluator, for as long as it is given games of the evaluator's variant.
    pub(crate) fn use_evaluator(&mut self, evaluator: &Arc<Evaluator>) {
        if let Some(current) = &self.evaluator {
            if Arc::ptr_eq(current, evaluator) {
                return;
            }
            self.evaluator_changes += 1;
        }
        self.evaluator = Some(evaluator.clone());
        self.history = None;
    }

    /// Sets the most memory that the transposition table may take.
    pub(crate) fn set_hash_size(&mut self, megabytes: usize) {
        self.tt.max_megabytes = Some(megabytes);
    }

    /// Forgets the earlier searches, so that the next does not depend on them.
    pub(crate) fn new_game(&mut self) {
        self.tt.clear();
        self.history = None;
        self.evaluator_changes = 0;
    }

    /// Analyses the position at the game's cursor, until a limit is reached or `stop` is set.
    ///
    /// Unless the game is over there, the answer holds a move, however soon the search ends. `progress` is
    /// called after each depth.
    pub(crate) fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Analysis),
    ) -> Analysis {
        if let Some(score) = final_score(game, limits) {
            let line = Line { score, moves: Vec::new() };
            return Analysis { lines: vec![line], ..Analysis::default() };
        }
        if let Some(analysis) = probe::probe_root(&self.tablebases, game.position(), limits) {
            progress(&analysis);
            return analysis;
        }

        let LoadedEvaluator { evaluator, warning } = self.load_evaluator(game.variant());
        // The time starts only now. Making an evaluator for a new variant can take long, and must not leave
        // the first move without a search.
        let started = Instant::now();
        self.tt.prepare(limits.expected_nodes());
        let mut history = self.history.take().unwrap_or_else(|| History::new(game.variant()));

        let mut report_depth = |analysis: &Analysis| {
            let mut analysis = analysis.clone();
            complete_lines(&mut analysis, &evaluator, game.position());
            progress(&analysis);
        };
        let key_salt = splitmix64(self.evaluator_changes);
        let search = SharedSearch::new(game, limits, &evaluator, &self.tt, key_salt, stop, started);
        let mut analysis = search.run(&mut history, &mut report_depth);
        complete_lines(&mut analysis, &evaluator, game.position());

        self.history = Some(history);
        if analysis.warning.is_none() {
            analysis.warning = warning;
        }
        analysis
    }

    /// Returns the current evaluator if it is for this variant, and otherwise makes one and keeps it.
    fn load_evaluator(&mut self, variant: &Arc<Variant>) -> LoadedEvaluator {
        if let Some(current) = &self.evaluator
            && Arc::ptr_eq(current.variant(), variant)
        {
            return LoadedEvaluator { evaluator: current.clone(), warning: None };
        }

        let loaded = match Evaluator::new(variant) {
            Ok(evaluator) => LoadedEvaluator { evaluator: Arc::new(evaluator), warning: None },
            Err(error) => LoadedEvaluator {
                evaluator: Arc::new(Evaluator::untuned(variant)),
                warning: Some(format!("{error}; the generic weights are used instead")),
            },
        };
        self.use_evaluator(&loaded.evaluator);
        loaded
    }
}

/// Returns the score of the player to move if the game is over, or `None` if there is a move to search for.
fn final_score(game: &Game, limits: &Limits) -> Option<Score> {
    let position = game.position();
    match game.outcome()? {
        Outcome::Win { winner, .. } if winner == position.turn() => Some(Score::Mates(0)),
        Outcome::Win { .. } => Some(Score::Mated(0)),
        Outcome::Draw(_) if limits.plays_on_after_draw && position.count_moves() > 0 => None,
        Outcome::Draw(_) => Some(Score::Centipawns(0)),
    }
}

/// Among three players, extends every line from `root` until each player has moved once.
///
/// The search lets an opponent pass, and its line ends there.
fn complete_lines(analysis: &mut Analysis, evaluator: &Evaluator, root: &Position) {
    let player_count = root.remaining_players().count();
    if player_count < 3 {
        return;
    }
    for line in &mut analysis.lines {
        if line.moves.len() < player_count {
            extend_line(line, player_count, evaluator, root);
        }
    }
}

/// Extends a line from `root` to `length` moves, or to the end of the game. Each added move is its player's
/// own choice, by a short search.
fn extend_line(line: &mut Line, length: usize, evaluator: &Evaluator, root: &Position) {
    let limits = Limits { depth: Some(COMPLETION_DEPTH), nodes: Some(COMPLETION_NODES), ..Limits::default() };
    let never_stop = AtomicBool::new(false);
    let mut game = Game::new(root.clone());
    let mut history = History::new(root.variant());

    // A separate table keeps these searches from changing the main search. The smallest size will do.
    let mut tt = TranspositionTable::default();
    let expected_nodes = 0;
    tt.prepare(expected_nodes);
    let key_salt = 0;

    for ply in 0..length {
        let is_end_of_line = ply == line.moves.len();
        if is_end_of_line && game.outcome().is_none() {
            let started = Instant::now();
            let search = SharedSearch::new(&game, &limits, evaluator, &tt, key_salt, &never_stop, started);
            let analysis = search.run(&mut history, &mut |_| {});
            if let Some(best_move) = analysis.best_move() {
                line.moves.push(best_move);
            }
        }
        if let Some(&mv) = line.moves.get(ply) {
            game.try_play(mv);
        }
    }
}
