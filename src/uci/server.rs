//! The engine's end of the protocol: reading commands and carrying them out.
//!
//! The calling thread reads the commands. It queues each `go` for a worker thread, so that `stop` and
//! `isready` are still handled during a search.

use std::io::{self, BufRead, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Weak};
use std::thread::{self, Thread};

use super::command::{OptionArguments, PositionArguments, UciCommand, parse_command};
use super::go::GoArguments;
use super::line::{ProtocolLine, read_line};
use super::options::{CLEAR_HASH_OPTION, UciOptions};
use super::output::UciOutput;
use super::search_signals::SearchSignals;
use super::worker::{SearchRequest, SearchTask, answer_requests};
use super::{MoveForm, NULL_MOVE};
use crate::engine::eval::Evaluator;
use crate::engine::tablebase::Tablebases;
use crate::notation::read_position;
use crate::rules::{Choices, Game, Move, Position, Variant};
use crate::storage;
use crate::text::excerpt;

/// The most searches that wait in the queue, since a script may send `go` again before the previous `go` has
/// been answered. Beyond this many, reading pauses.
const MAX_WAITING_SEARCHES: usize = 256;

/// Acts as a UCI engine until `quit`, or until the input ends and the searches that have a limit are done.
pub(crate) fn serve(
    mut input: impl BufRead,
    output: impl Write + Send,
    tablebases: Tablebases,
) -> io::Result<()> {
    let output = &UciOutput::new(output);
    let options = UciOptions::default();
    let variant = load_variant(&options).map_err(io::Error::other)?;
    let evaluator = load_evaluator(&options, &variant).map_err(io::Error::other)?;

    // Dropping the server closes the queue. The scope then waits for the worker to answer what is left.
    thread::scope(|scope| {
        let (sender, receiver) = sync_channel(MAX_WAITING_SEARCHES);
        let run_worker = move || answer_requests(receiver, tablebases, output);
        let worker = thread::Builder::new().spawn_scoped(scope, run_worker)?;

        let mut server = UciServer {
            output,
            options,
            evaluator,
            position: Some(SentPosition::new(Position::start(&variant))),
            is_new_game: false,
            search_queue: sender,
            worker: worker.thread().clone(),
            pending_searches: Vec::new(),
        };
        while let Ok(Some(line)) = read_line(&mut input) {
            if server.execute(&line).is_break() {
                break;
            }
        }
        server.stop_endless_searches();
        Ok(())
    })
}

/// The state of the thread that reads commands.
struct UciServer<'a, W> {
    output: &'a UciOutput<W>,
    options: UciOptions,
    /// The evaluation that the options select. It also holds the current variant.
    evaluator: Arc<Evaluator>,
    /// The position to search. `None` after a `position` that was refused, since a move for the previous
    /// position would be a wrong answer.
    position: Option<SentPosition>,
    /// Whether the engine must forget its earlier searches before the next one.
    is_new_game: bool,
    search_queue: SyncSender<SearchRequest>,
    /// The thread that searches, which must be woken when a signal changes.
    worker: Thread,
    /// The signals of the queued and running searches. The worker drops each as it answers the search.
    pending_searches: Vec<Weak<SearchSignals>>,
}

impl<W: Write> UciServer<'_, W> {
    /// Carries out the command in a line. Returns `Break` for `quit`.
    fn execute(&mut self, line: &ProtocolLine) -> ControlFlow<()> {
        let mut skipped = Vec::new();
        let command = parse_command(line, &mut skipped);
        self.report_skipped(&skipped, "not understood");

        match command {
            UciCommand::Uci => self.send_handshake(),
            UciCommand::IsReady => self.output.send("readyok"),
            UciCommand::NewGame => self.is_new_game = true,
            UciCommand::SetOption(parse_result) => {
                let result = parse_result.and_then(|arguments| self.set_option(&arguments));
                if let Err(reason) = result {
                    self.report_refusal("setoption", &reason);
                }
            }
            UciCommand::Position(arguments) => {
                let previous = self.position.take();
                match arguments.and_then(|arguments| self.build_position(&arguments, previous)) {
                    Ok(position) => self.position = Some(position),
                    Err(reason) => self.report_refusal("position", &reason),
                }
            }
            UciCommand::Go(arguments) => self.queue_search(&arguments),
            UciCommand::Stop => self.signal_searches(SearchSignals::stop),
            UciCommand::PonderHit => self.signal_searches(SearchSignals::record_ponder_hit),
            UciCommand::Quit => {
                self.signal_searches(SearchSignals::stop);
                return ControlFlow::Break(());
            }
            UciCommand::Ignored => {}
        }
        ControlFlow::Continue(())
    }

    /// Answers `uci` with the engine's name, authors and options.
    fn send_handshake(&self) {
        let name = concat!("id name Raumschach ", env!("CARGO_PKG_VERSION"));
        let options = UciOptions::announcement();
        self.output.send(&format!("{name}\nid author the Raumschach authors\n{options}\nuciok"));
    }

    /// Tells the client that a command was refused.
    ///
    /// The protocol has no reply for that. Our client recognises a refusal by the command's name and a colon
    /// at the start of an `info string`.
    fn report_refusal(&self, command: &str, reason: &str) {
        for line in reason.lines() {
            self.output.send_message(&format!("{command}: {line}"));
        }
    }

    /// Tells the client which words of a command were skipped, if any were.
    fn report_skipped(&self, words: &[&str], reason: &str) {
        if !words.is_empty() {
            let quoted = excerpt(&words.join(" "));
            self.output.send_message(&format!("skipped `{quoted}`: {reason}"));
        }
    }

    /// Returns the form in which the current variant's moves are written.
    fn move_form(&self) -> MoveForm {
        MoveForm::for_variant_option(&self.options.variant)
    }

    /// Sets an option, or changes nothing if it is refused.
    fn set_option(&mut self, arguments: &OptionArguments) -> Result<(), String> {
        if arguments.name.eq_ignore_ascii_case(CLEAR_HASH_OPTION) {
            self.is_new_game = true;
            return Ok(());
        }

        // Change a copy, since the variant or the weights may yet fail to load.
        let mut options = self.options.clone();
        options.set(&arguments.name, arguments.value)?;

        let has_new_rules =
            options.variant != self.options.variant || options.choices != self.options.choices;
        if has_new_rules {
            let variant = load_variant(&options)?;
            self.evaluator = load_evaluator(&options, &variant)?;
            self.position = Some(SentPosition::new(Position::start(&variant)));
        } else if options.eval_file != self.options.eval_file {
            self.evaluator = load_evaluator(&options, self.evaluator.variant())?;
        }
        self.options = options;
        Ok(())
    }

    /// Builds the game that a `position` command describes.
    ///
    /// A client sends the whole game before each move. So if the game continues the `previous` one, only
    /// the new moves are read.
    fn build_position(
        &self,
        arguments: &PositionArguments,
        previous: Option<SentPosition>,
    ) -> Result<SentPosition, String> {
        let variant = self.evaluator.variant();
        let start = match arguments.start {
            Some(text) => read_position(variant, text).map_err(|error| error.to_string())?,
            None => Position::start(variant),
        };
        let mut position = match previous {
            Some(previous) if previous.is_beginning_of(&start, &arguments.moves) => previous,
            _ => SentPosition::new(start),
        };

        // This copies the game if a search is still using it.
        let game = Arc::make_mut(&mut position.game);
        let played_count = position.moves.len();
        for (index, &text) in arguments.moves.iter().enumerate().skip(played_count) {
            let played = if text == NULL_MOVE {
                game.play_null_move()
            } else {
                let mv = self.move_form().read(game.position(), text);
                mv.and_then(|mv| game.try_play(mv))
            };
            if played.is_none() {
                return Err(format!("move {}, `{}`, is not a legal move", index + 1, excerpt(text)));
            }
            position.moves.push(text.into());
        }
        Ok(position)
    }

    /// Carries out `go` by handing a search to the worker thread.
    fn queue_search(&mut self, arguments: &GoArguments) {
        let signals = Arc::new(SearchSignals::new(arguments));
        let weak_signals = Arc::downgrade(&signals);

        let mut task = None;
        if let Some(position) = &self.position {
            task = Some(self.search_task(&position.game, arguments, &signals));
            self.is_new_game = false;
        }

        let queued = self.search_queue.try_send(SearchRequest { task, signals });
        if let Err(TrySendError::Full(request)) = queued {
            // This thread is about to wait for space in the queue, and reads no commands meanwhile. An
            // earlier search that waits for `stop` or `ponderhit` would block the queue for ever, so such
            // searches are stopped first.
            self.stop_endless_searches();
            // Sending fails only if the worker has ended, and then nothing could answer anyway.
            self.search_queue.send(request).ok();
        }

        // Forget the searches that have been answered.
        self.pending_searches.retain(|signals| signals.strong_count() > 0);
        self.pending_searches.push(weak_signals);
    }

    /// Gathers all that the worker needs for a search, so that later commands cannot affect it.
    fn search_task(&self, game: &Arc<Game>, arguments: &GoArguments, signals: &SearchSignals) -> SearchTask {
        let position = game.position();
        let mut limits = arguments.limits(position.turn(), &self.options.limits);
        limits.search_moves = self.read_search_moves(&arguments.search_moves, position);
        limits.ponder_hit = signals.ponder_hit.clone();

        // To ponder is to search the position after the opponent's expected reply. With three players, it is
        // the other opponent's turn in that position, so there is nothing to ponder on.
        let can_ponder = position.remaining_players().count() == 2;
        let does_client_ponder = self.options.may_ponder || arguments.is_pondering;
        SearchTask {
            game: game.clone(),
            evaluator: self.evaluator.clone(),
            limits,
            wanted_mate: arguments.mate,
            form: self.move_form(),
            hash_mb: self.options.hash_mb,
            is_new_game: self.is_new_game,
            should_name_ponder_move: can_ponder && does_client_ponder,
        }
    }

    /// Reads the words after `searchmoves`, and skips and reports those that name no legal move.
    fn read_search_moves(&self, words: &[&str], position: &Position) -> Vec<Move> {
        if words.is_empty() {
            return Vec::new();
        }

        let legal_moves = self.move_form().legal_moves_by_name(position);
        let mut moves = Vec::new();
        let mut skipped = Vec::new();
        for &word in words {
            let Some(mv) = legal_moves.find(word) else {
                skipped.push(word);
                continue;
            };
            if !moves.contains(&mv) {
                moves.push(mv);
            }
        }
        self.report_skipped(&skipped, "not among the legal moves");
        moves
    }

    /// Calls `give_signal` for every search that has not been answered, and wakes the worker.
    fn signal_searches(&self, give_signal: impl Fn(&SearchSignals)) {
        for signals in self.pending_searches.iter().filter_map(Weak::upgrade) {
            give_signal(&signals);
        }
        self.worker.unpark();
    }

    /// Stops the searches that would never be answered without another command from the client.
    fn stop_endless_searches(&self) {
        self.signal_searches(|signals| {
            if signals.is_waiting_for_client() {
                signals.stop();
            }
        });
    }
}

/// The game that a `position` command has set up.
struct SentPosition {
    game: Arc<Game>,
    /// The moves as they were written.
    moves: Vec<String>,
}

impl SentPosition {
    /// Makes a game without moves.
    fn new(start: Position) -> SentPosition {
        SentPosition { game: Arc::new(Game::new(start)), moves: Vec::new() }
    }

    /// Returns whether the game of `moves` from `start` begins with all of this game.
    fn is_beginning_of(&self, start: &Position, moves: &[&str]) -> bool {
        let Some(first_moves) = moves.get(..self.moves.len()) else {
            return false;
        };
        self.game.start() == start && self.moves == first_moves
    }
}

/// Builds the variant that the options name, with the rule choices from `VariantOptions`. Those choices may
/// be written in upper or lower case, since the protocol says that the case of values does not matter.
fn load_variant(options: &UciOptions) -> Result<Arc<Variant>, String> {
    let definition = storage::load_variant_by_name(&options.variant).map_err(|faults| faults.to_string())?;
    let faults = match definition.build(&options.choices) {
        Ok(variant) => return Ok(variant),
        Err(faults) => faults,
    };

    // Try again in lower case. If that fails too, report the faults of the choices as they were sent.
    let lower_case_choices: Choices =
        options.choices.iter().map(|(key, value)| (key.to_lowercase(), value.to_lowercase())).collect();
    definition.build(&lower_case_choices).map_err(|_| faults.to_string())
}

/// Builds the evaluation for a variant, with the weights of the option `EvalFile` if that is set.
fn load_evaluator(options: &UciOptions, variant: &Arc<Variant>) -> Result<Arc<Evaluator>, String> {
    let evaluator = match options.eval_file.as_str() {
        "" => Evaluator::new(variant),
        path => Evaluator::from_file(variant, path.as_ref()),
    };
    evaluator.map(Arc::new).map_err(|error| error.to_string())
}
