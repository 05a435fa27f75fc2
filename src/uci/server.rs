//! The engine's end of the protocol.

use std::io::{self, BufRead, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, Thread};

use super::command::{OptionArguments, PositionArguments, UciCommand, parse};
use super::go::GoArguments;
use super::line::{ProtocolLine, read_line};
use super::options::{CLEAR_HASH, UciOptions};
use super::worker::{SearchOrder, SearchSignals, SearchTask, UciOutput, work};
use super::{MoveForm, NULL_MOVE};
use crate::engine::PonderHit;
use crate::engine::eval::Evaluator;
use crate::engine::tablebase::Tablebases;
use crate::notation::read_position;
use crate::rules::{Choices, Game, Move, Position, Variant};
use crate::text::excerpt;

/// A script may send `go` again before the last has been answered. Beyond this many, reading pauses.
const MAX_WAITING_SEARCHES: usize = 256;

struct UciServer<'a, W> {
    output: &'a UciOutput<W>,
    options: UciOptions,
    evaluator: Arc<Evaluator>,
    /// None after a `position` that was refused: a move for the one before would be a wrong answer.
    position: Option<SentPosition>,
    is_new_game: bool,
    orders: SyncSender<SearchOrder>,
    worker: Thread,
    /// The signals of the searches, which the worker drops as it answers them.
    searches: Vec<Weak<SearchSignals>>,
}

/// What a `position` command has set up.
struct SentPosition {
    game: Arc<Game>,
    /// The moves as they were written.
    moves: Vec<String>,
}

impl SentPosition {
    fn new(start: Position) -> SentPosition {
        SentPosition { game: Arc::new(Game::new(start)), moves: Vec::new() }
    }

    /// Whether the game of these moves from this start passes through this position.
    fn leads_to(&self, start: &Position, moves: &[&str]) -> bool {
        self.game.start() == start && moves.get(..self.moves.len()).is_some_and(|first| self.moves == first)
    }
}

/// Serves until `quit`, or until the input ends and the searches that have a limit are done.
pub(crate) fn serve(
    mut input: impl BufRead,
    output: impl Write + Send,
    tables: Tablebases,
) -> io::Result<()> {
    let output = &UciOutput(Mutex::new(output));
    let options = UciOptions::default();
    let variant = open_variant(&options).map_err(io::Error::other)?;
    let evaluator = open_evaluator(&options, &variant).map_err(io::Error::other)?;
    thread::scope(|scope| {
        let (orders, received) = sync_channel(MAX_WAITING_SEARCHES);
        let worker = thread::Builder::new().spawn_scoped(scope, move || work(received, tables, output))?;
        let mut server = UciServer {
            output,
            options,
            evaluator,
            position: Some(SentPosition::new(Position::start(&variant))),
            is_new_game: false,
            orders,
            worker: worker.thread().clone(),
            searches: Vec::new(),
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

/// Builds the variant that the options name. Its choices may be in any case, like all the protocol's values.
fn open_variant(options: &UciOptions) -> Result<Arc<Variant>, String> {
    let definition = crate::storage::open_variant(&options.variant).map_err(|faults| faults.to_string())?;
    definition.build(&options.choices).or_else(|faults| {
        let in_lower_case: Choices =
            options.choices.iter().map(|(key, value)| (key.to_lowercase(), value.to_lowercase())).collect();
        definition.build(&in_lower_case).map_err(|_| faults.to_string())
    })
}

fn open_evaluator(options: &UciOptions, variant: &Arc<Variant>) -> Result<Arc<Evaluator>, String> {
    let evaluator = match &*options.eval_file {
        "" => Evaluator::new(variant),
        path => Evaluator::from_file(variant, path.as_ref()),
    };
    evaluator.map(Arc::new).map_err(|error| error.to_string())
}

impl<W: Write> UciServer<'_, W> {
    /// Does what a line says, and breaks at `quit`.
    fn execute(&mut self, line: &ProtocolLine) -> ControlFlow<()> {
        let mut skipped = Vec::new();
        let command = parse(line, &mut skipped);
        self.report_skipped(&skipped, "not understood");
        match command {
            UciCommand::Uci => self.introduce(),
            UciCommand::IsReady => self.output.send("readyok"),
            UciCommand::NewGame => self.is_new_game = true,
            UciCommand::SetOption(arguments) => {
                if let Err(reason) = arguments.and_then(|arguments| self.set_option(&arguments)) {
                    self.report_refusal("setoption", &reason);
                }
            }
            UciCommand::Position(arguments) => {
                let known = self.position.take();
                match arguments.and_then(|arguments| self.set_up(&arguments, known)) {
                    Ok(position) => self.position = Some(position),
                    Err(reason) => self.report_refusal("position", &reason),
                }
            }
            UciCommand::Go(arguments) => self.go(&arguments),
            UciCommand::Stop => self.signal_searches(SearchSignals::stop),
            UciCommand::PonderHit => self.signal_searches(SearchSignals::ponder_hit),
            UciCommand::Quit => {
                self.signal_searches(SearchSignals::stop);
                return ControlFlow::Break(());
            }
            UciCommand::Ignored => {}
        }
        ControlFlow::Continue(())
    }

    fn introduce(&self) {
        let name = concat!("id name Raumschach ", env!("CARGO_PKG_VERSION"));
        let options = UciOptions::announcement();
        self.output.send(&format!("{name}\nid author the Raumschach authors\n{options}\nuciok"));
    }

    /// The protocol has no way to refuse a command. Our client knows a refusal by the command's name
    /// and a colon at the start of an `info string`.
    fn report_refusal(&self, command: &str, reason: &str) {
        for line in reason.lines() {
            self.output.send_message(&format!("{command}: {line}"));
        }
    }

    fn report_skipped(&self, words: &[&str], reason: &str) {
        if !words.is_empty() {
            self.output.send_message(&format!("skipped `{}`: {reason}", excerpt(&words.join(" "))));
        }
    }

    fn form(&self) -> MoveForm {
        MoveForm::for_option(&self.options.variant)
    }

    /// Sets an option, or changes nothing if it is refused.
    fn set_option(&mut self, arguments: &OptionArguments) -> Result<(), String> {
        if arguments.name.eq_ignore_ascii_case(CLEAR_HASH) {
            self.is_new_game = true;
            return Ok(());
        }
        let mut options = self.options.clone();
        options.set(&arguments.name, arguments.value)?;
        if options.variant != self.options.variant || options.choices != self.options.choices {
            let variant = open_variant(&options)?;
            self.evaluator = open_evaluator(&options, &variant)?;
            self.position = Some(SentPosition::new(Position::start(&variant)));
        } else if options.eval_file != self.options.eval_file {
            self.evaluator = open_evaluator(&options, self.evaluator.variant())?;
        }
        self.options = options;
        Ok(())
    }

    /// A client sends the whole game before each move, so the moves that are `known` are not read again.
    fn set_up(
        &self,
        arguments: &PositionArguments,
        known: Option<SentPosition>,
    ) -> Result<SentPosition, String> {
        let variant = self.evaluator.variant();
        let start = match arguments.start {
            Some(text) => read_position(variant, text).map_err(|error| error.to_string())?,
            None => Position::start(variant),
        };
        let mut position = match known {
            Some(known) if known.leads_to(&start, &arguments.moves) => known,
            _ => SentPosition::new(start),
        };
        let game = Arc::make_mut(&mut position.game);
        for (index, &text) in arguments.moves.iter().enumerate().skip(position.moves.len()) {
            let node = match text {
                NULL_MOVE => game.null_move(),
                _ => self.form().read(game.position(), text).and_then(|mv| game.try_play(mv)),
            };
            if node.is_none() {
                return Err(format!("move {}, `{}`, is not a legal move", index + 1, excerpt(text)));
            }
            position.moves.push(text.into());
        }
        Ok(position)
    }

    fn go(&mut self, arguments: &GoArguments) {
        let ponder_hit = arguments.ponder.then(PonderHit::default);
        let mut task = None;
        if let Some(position) = &self.position {
            task = Some(self.search_task(&position.game, arguments, ponder_hit.clone()));
            self.is_new_game = false;
        }
        let signals = Arc::new(SearchSignals::new(arguments.infinite, ponder_hit));
        let watched = Arc::downgrade(&signals);
        if let Err(TrySendError::Full(order)) = self.orders.try_send(SearchOrder { task, signals }) {
            // No `stop` is read while this waits for room, so no search ahead may wait for one.
            self.stop_endless_searches();
            let _ = self.orders.send(order);
        }
        self.searches.retain(|signals| signals.strong_count() > 0);
        self.searches.push(watched);
    }

    fn search_task(
        &self,
        game: &Arc<Game>,
        arguments: &GoArguments,
        ponder_hit: Option<PonderHit>,
    ) -> SearchTask {
        let position = game.position();
        let mut limits = arguments.limits(position.turn(), &self.options.limits);
        limits.search_moves = self.legal_moves_among(&arguments.search_moves, position);
        limits.ponder_hit = ponder_hit;
        // Among three, the engine is not on turn again after one reply.
        let can_ponder = position.players_in().count() == 2;
        SearchTask {
            game: game.clone(),
            evaluator: self.evaluator.clone(),
            limits,
            wanted_mate: arguments.mate,
            form: self.form(),
            hash_mb: self.options.hash_mb,
            is_new_game: self.is_new_game,
            names_ponder_move: can_ponder && (self.options.ponder || arguments.ponder),
        }
    }

    /// Reads the words after `searchmoves`, and skips those that name no legal move.
    fn legal_moves_among(&self, words: &[&str], position: &Position) -> Vec<Move> {
        if words.is_empty() {
            return Vec::new();
        }
        let legal = self.form().legal_moves(position);
        let mut moves = Vec::new();
        let mut skipped = Vec::new();
        for &word in words {
            match legal.find(word) {
                Some(mv) if moves.contains(&mv) => {}
                Some(mv) => moves.push(mv),
                None => skipped.push(word),
            }
        }
        self.report_skipped(&skipped, "not among the legal moves");
        moves
    }

    /// Gives a signal to every search that has not been answered.
    fn signal_searches(&self, signal: impl Fn(&SearchSignals)) {
        for signals in self.searches.iter().filter_map(Weak::upgrade) {
            signal(&signals);
        }
        self.worker.unpark();
    }

    /// Stops the searches that would never be answered without another word from the client.
    fn stop_endless_searches(&self) {
        self.signal_searches(|signals| {
            if signals.waits_for_client() {
                signals.stop();
            }
        });
    }
}
