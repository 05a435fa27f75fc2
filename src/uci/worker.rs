//! The worker thread, which searches and writes the `info` and `bestmove` lines while the server's thread
//! goes on reading commands.

use std::io::Write;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::MoveForm;
use super::output::UciOutput;
use super::search_signals::SearchSignals;
use crate::engine::eval::Evaluator;
use crate::engine::tablebase::Tablebases;
use crate::engine::{Analysis, Engine, Limits, Score};
use crate::rules::{Game, Move};

/// The answer to `go` when there is no move to give.
const NO_MOVE_ANSWER: &str = "bestmove (none)";
/// Converts a rate per microsecond into a rate per second.
const MICROSECONDS_PER_SECOND: u128 = 1_000_000;

/// One `go`, as it waits in the worker's queue.
pub(super) struct SearchRequest {
    /// `None` if the last `position` was refused, so that there is nothing to search.
    pub task: Option<SearchTask>,
    pub signals: Arc<SearchSignals>,
}

/// What to search and how to write the answer, with the options that were in force when `go` was read.
pub(super) struct SearchTask {
    pub game: Arc<Game>,
    pub evaluator: Arc<Evaluator>,
    pub limits: Limits,
    /// A mate in at most this many moves ends the search.
    pub wanted_mate: Option<u64>,
    pub form: MoveForm,
    /// The size of the transposition table, in megabytes.
    pub hash_mb: usize,
    /// Whether the engine must first forget its earlier searches.
    pub is_new_game: bool,
    /// Whether `bestmove` also names the expected reply, for the client to start pondering with.
    pub should_name_ponder_move: bool,
}

/// Answers each request with exactly one `bestmove`, in the order of arrival, until the queue is closed.
pub(super) fn answer_requests(
    requests: Receiver<SearchRequest>,
    tablebases: Tablebases,
    output: &UciOutput<impl Write>,
) {
    let mut engine = Engine::new();
    engine.use_tablebases(tablebases);

    for request in requests {
        let answer = match &request.task {
            Some(task) => {
                let analysis = task.search(&mut engine, &request.signals, output);
                task.best_move_line(&analysis)
            }
            None => NO_MOVE_ANSWER.into(),
        };

        // The server unparks this thread whenever it has changed a signal.
        while request.signals.is_waiting_for_client() {
            std::thread::park();
        }
        output.send(&answer);
    }
}

impl SearchTask {
    /// Runs the search, and sends `info` lines as it progresses and once more at its end.
    fn search(
        &self,
        engine: &mut Engine,
        signals: &SearchSignals,
        output: &UciOutput<impl Write>,
    ) -> Analysis {
        let started = Instant::now();
        engine.use_evaluator(&self.evaluator);
        if self.is_new_game {
            engine.new_game();
        }
        engine.set_hash_size(self.hash_mb);

        let analysis = engine.think(&self.game, &self.limits, &signals.should_end_search, |progress| {
            output.send(&self.info_lines(progress, started.elapsed()));
            if self.is_wanted_mate(progress.score()) {
                signals.end_search();
            }
        });

        output.send(&self.info_lines(&analysis, started.elapsed()));
        if let Some(warning) = &analysis.warning {
            output.send_message(warning);
        }
        analysis
    }

    /// Returns whether a score is a mate that is as short as `go mate` asked for.
    fn is_wanted_mate(&self, score: Score) -> bool {
        let Score::Mates(moves) = score else {
            return false;
        };
        self.wanted_mate.is_some_and(|max_moves| u64::from(moves) <= max_moves)
    }

    /// Writes a move in the form that the client expects.
    fn write_move(&self, mv: Move) -> String {
        self.form.write(self.game.variant(), mv)
    }

    /// Returns the `bestmove` line for a finished search.
    fn best_move_line(&self, analysis: &Analysis) -> String {
        let Some(best_line) = analysis.lines.first() else {
            return NO_MOVE_ANSWER.into();
        };
        match best_line.moves[..] {
            [] => NO_MOVE_ANSWER.into(),
            [best, reply, ..] if self.should_name_ponder_move => {
                format!("bestmove {} ponder {}", self.write_move(best), self.write_move(reply))
            }
            [best, ..] => format!("bestmove {}", self.write_move(best)),
        }
    }

    /// Returns one `info` line for each line of play in the analysis.
    fn info_lines(&self, analysis: &Analysis, elapsed: Duration) -> String {
        let depth = analysis.depth;
        let nodes = analysis.nodes;
        let nodes_per_second = u128::from(nodes) * MICROSECONDS_PER_SECOND / elapsed.as_micros().max(1);
        let statistics = format!("nodes {nodes} nps {nodes_per_second} time {}", elapsed.as_millis());

        let mut info_lines = Vec::new();
        for (index, line) in analysis.lines.iter().enumerate() {
            let rank = index + 1;
            let score = write_score(line.score);
            let mut text = format!("info depth {depth} multipv {rank} score {score} {statistics}");
            if !line.moves.is_empty() {
                let moves: Vec<_> = line.moves.iter().map(|&mv| self.write_move(mv)).collect();
                text += &format!(" pv {}", moves.join(" "));
            }
            info_lines.push(text);
        }
        info_lines.join("\n")
    }
}

/// Writes a score for an `info` line: `cp 35`, `mate 3`, or `mate -3` if the engine is being mated.
fn write_score(score: Score) -> String {
    match score {
        Score::Centipawns(lead) => format!("cp {lead}"),
        Score::Mates(moves) => format!("mate {moves}"),
        Score::Mated(moves) => format!("mate {}", -i64::from(moves)),
    }
}
