//! The thread that searches, so that the other can go on reading commands.

use std::io::Write;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::MoveForm;
use crate::engine::eval::Evaluator;
use crate::engine::tablebase::Tablebases;
use crate::engine::{Analysis, Engine, Limits, PonderHit, Score};
use crate::rules::{Game, Move};

/// The answer to `go` when there is no move to give.
const NO_MOVE: &str = "bestmove (none)";

/// One `go`, with all that was in force when it was read.
pub(super) struct SearchOrder {
    /// None if the last `position` was refused, so that there is nothing to search.
    pub task: Option<SearchTask>,
    pub signals: Arc<SearchSignals>,
}

/// What to search, and how to write the answer.
pub(super) struct SearchTask {
    pub game: Arc<Game>,
    pub evaluator: Arc<Evaluator>,
    pub limits: Limits,
    /// A mate in at most this many moves ends the search.
    pub wanted_mate: Option<u64>,
    pub form: MoveForm,
    pub hash_mb: usize,
    pub is_new_game: bool,
    /// Whether `bestmove` also names the expected reply, for the client to start pondering with.
    pub names_ponder_move: bool,
}

/// What the client has said of a search since its `go`. Whoever changes it must unpark the worker.
pub(super) struct SearchSignals {
    is_infinite: bool,
    ponder_hit: Option<PonderHit>,
    /// Whether the client has sent `stop`.
    is_stopped: AtomicBool,
    /// Ends the search, though its answer may still be held back.
    ends_search: AtomicBool,
}

impl SearchSignals {
    pub(super) fn new(is_infinite: bool, ponder_hit: Option<PonderHit>) -> SearchSignals {
        SearchSignals { is_infinite, ponder_hit, is_stopped: false.into(), ends_search: false.into() }
    }

    pub(super) fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
        self.ends_search.store(true, Relaxed);
    }

    /// Turns a pondering search into an ordinary one, and leaves any other as it is.
    pub(super) fn ponder_hit(&self) {
        if let Some(hit) = &self.ponder_hit {
            hit.record();
        }
    }

    /// Whether `bestmove` may not be sent until the client says more.
    pub(super) fn waits_for_client(&self) -> bool {
        let is_pondering = self.ponder_hit.as_ref().is_some_and(|hit| hit.time().is_none());
        (self.is_infinite || is_pondering) && !self.is_stopped.load(Relaxed)
    }
}

/// Writes whole lines for either thread.
pub(super) struct UciOutput<W>(pub Mutex<W>);

impl<W: Write> UciOutput<W> {
    /// Errors are dropped: a client that has gone closes the input too, which ends the session.
    pub(super) fn send(&self, lines: &str) {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = writeln!(output, "{lines}").and_then(|()| output.flush());
    }

    pub(super) fn send_message(&self, message: &str) {
        for line in message.lines() {
            self.send(&format!("info string {line}"));
        }
    }
}

/// Answers each order with exactly one `bestmove`, in the order of their arrival.
pub(super) fn work(orders: Receiver<SearchOrder>, tablebases: Tablebases, output: &UciOutput<impl Write>) {
    let mut engine = Engine::new();
    engine.use_tablebases(tablebases);
    for order in orders {
        let answer = match &order.task {
            Some(task) => task.best_move_line(&task.search(&mut engine, &order.signals, output)),
            None => NO_MOVE.into(),
        };
        while order.signals.waits_for_client() {
            std::thread::park();
        }
        output.send(&answer);
    }
}

impl SearchTask {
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
        let analysis = engine.think(&self.game, &self.limits, &signals.ends_search, |analysis| {
            output.send(&self.info_lines(analysis, started.elapsed()));
            if self.is_wanted_mate(analysis.score()) {
                signals.ends_search.store(true, Relaxed);
            }
        });
        output.send(&self.info_lines(&analysis, started.elapsed()));
        if let Some(warning) = &analysis.warning {
            output.send_message(warning);
        }
        analysis
    }

    fn is_wanted_mate(&self, score: Score) -> bool {
        let Score::Mates(moves) = score else { return false };
        self.wanted_mate.is_some_and(|most| u64::from(moves) <= most)
    }

    fn write_move(&self, mv: Move) -> String {
        self.form.write(self.game.variant(), mv)
    }

    fn best_move_line(&self, analysis: &Analysis) -> String {
        let best_line = analysis.lines.first().map_or(&[][..], |line| &line.moves);
        match *best_line {
            [] => NO_MOVE.into(),
            [best, reply, ..] if self.names_ponder_move => {
                format!("bestmove {} ponder {}", self.write_move(best), self.write_move(reply))
            }
            [best, ..] => format!("bestmove {}", self.write_move(best)),
        }
    }

    /// An `info` line for each line of play in the analysis.
    fn info_lines(&self, analysis: &Analysis, time: Duration) -> String {
        let Analysis { depth, nodes, .. } = *analysis;
        let speed = u128::from(nodes) * 1_000_000 / time.as_micros().max(1);
        let effort = format!("nodes {nodes} nps {speed} time {}", time.as_millis());
        let mut lines = Vec::new();
        for (line, rank) in analysis.lines.iter().zip(1..) {
            let score = match line.score {
                Score::Centipawns(lead) => format!("cp {lead}"),
                Score::Mates(moves) => format!("mate {moves}"),
                Score::Mated(moves) => format!("mate {}", -i64::from(moves)),
            };
            let mut text = format!("info depth {depth} multipv {rank} score {score} {effort}");
            if !line.moves.is_empty() {
                let moves: Vec<_> = line.moves.iter().map(|&mv| self.write_move(mv)).collect();
                text += &format!(" pv {}", moves.join(" "));
            }
            lines.push(text);
        }
        lines.join("\n")
    }
}
