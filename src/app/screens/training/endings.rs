//! The Endings tab. The learner plays White in a won ending against a lone king, while the endgame tables
//! defend and count the moves to mate.
//!
//! The tables give a `Dtm`, or distance to mate: whether the player to move wins or loses, and in how many
//! moves.

use std::time::Duration;

use super::command::{TrainingCommand, TrainingParams};
use crate::app::board::{BoardInput, BoardState, CameraCommand, add_king_flight_marks};
use crate::app::computer::{Exercise, ExerciseState};
use crate::app::persistence::now_in_millis;
use crate::app::platform::Job;
use crate::app::settings::Settings;
use crate::diagram::Mark;
use crate::engine::Prng;
use crate::engine::tablebase::{Dtm, TablebaseError, Tablebases};
use crate::models::Rgb;
use crate::notation::describe_state;
use crate::rules::{Brush, DEFAULT_VARIANT, Game, Move, Outcome, Player, Position, built_in_variant};
use crate::training::{WON_ENDINGS, WonEnding};

/// The time before Black's reply, so that the learner sees their own move first.
const REPLY_PAUSE: Duration = Duration::from_millis(450);

/// The weight, from 0 to 1, of the arrow that shows the best move as a hint.
const HINT_ARROW_WEIGHT: f32 = 1.0;

/// The ending that is chosen, and how far it has got.
#[derive(Default)]
pub(super) struct EndingPractice {
    /// The index of the chosen ending in [`WON_ENDINGS`].
    pub ending_index: usize,
    pub stage: EndingStage,
}

/// An ending can be played only once its table has been built and a won position has been found in it.
#[derive(Default)]
pub(super) enum EndingStage {
    /// The tab has not been shown yet.
    #[default]
    NotBegun,
    /// Another thread is building the table and choosing the position.
    Preparing(Job<Result<Position, TablebaseError>>),
    /// The table could not be built.
    Failed(TablebaseError),
    Playing(Box<EndingAttempt>),
}

/// The learner's try at winning one position.
pub(super) struct EndingAttempt {
    /// A move that loses the win comes with a sentence that says so.
    pub exercise: Exercise<String>,
    /// How many moves White needed to mate with best play, at each of White's turns so far.
    pub distances_to_mate: Vec<u32>,
    /// The best move, if the learner has asked for it on this turn. There are no milder hints.
    hinted_move: Option<Move>,
}

impl EndingPractice {
    pub(super) fn ending(&self) -> &'static WonEnding {
        &WON_ENDINGS[self.ending_index]
    }

    /// Returns the learner's try, or `None` if there is no position to play yet.
    pub(super) fn attempt(&self) -> Option<&EndingAttempt> {
        match &self.stage {
            EndingStage::Playing(attempt) => Some(attempt),
            _ => None,
        }
    }

    /// Returns the game on the board, or `None` if there is no position to play yet.
    pub(super) fn game(&self) -> Option<&Game> {
        self.attempt().map(|attempt| &attempt.exercise.sandbox.game)
    }

    /// Applies a command. While there is no position to play, only another ending can be chosen.
    pub(super) fn apply(&mut self, command: TrainingCommand, params: &mut TrainingParams) {
        if let TrainingCommand::Choose(index) = command {
            self.begin(index, params);
            return;
        }
        let EndingStage::Playing(attempt) = &mut self.stage else { return };
        let tables = &params.computer.tablebases;
        let has_ended = attempt.exercise.is_solved() || attempt.exercise.has_gone_wrong();

        match command {
            TrainingCommand::Next if has_ended => self.begin(self.ending_index, params),
            TrainingCommand::Hint => attempt.give_hint(tables),
            TrainingCommand::Back => attempt.take_back(),
            TrainingCommand::Input(input) if !has_ended => {
                attempt.handle(input, tables);
                if attempt.exercise.is_solved() {
                    params.progress.mark_done(ending_key(self.ending()));
                }
            }
            _ => {}
        }
    }

    /// Begins the first ending, collects a prepared position, or plays Black's reply when it is due.
    /// Returns whether the board has changed.
    pub(super) fn update(&mut self, params: &mut TrainingParams) -> bool {
        match &mut self.stage {
            EndingStage::NotBegun => {
                self.begin(self.ending_index, params);
                false
            }
            EndingStage::Preparing(job) => {
                let Some(prepared) = job.poll() else { return false };
                self.start_playing(prepared, params);
                true
            }
            EndingStage::Playing(attempt) if attempt.exercise.is_pause_over() => {
                attempt.play_reply(&params.computer.tablebases);
                true
            }
            EndingStage::Playing(attempt) => {
                attempt.exercise.wake_after_pause(&mut params.redraw);
                false
            }
            EndingStage::Failed(_) => false,
        }
    }

    /// Describes the board for the view: with any hint, or at the game's end with the king's flight cells.
    pub(super) fn describe(&self, settings: &Settings) -> Option<BoardState> {
        let attempt = self.attempt()?;
        let game = &attempt.exercise.sandbox.game;

        let mut board = attempt.exercise.describe_board(settings);
        if let Some(mv) = attempt.hinted_move {
            board.marks.push(Mark::for_move(game.position(), mv, Rgb::brush(Brush::Blue), HINT_ARROW_WEIGHT));
        }
        if game.outcome().is_some() {
            add_king_flight_marks(&mut board, game.position(), Player::Black, settings);
        }
        Some(board)
    }

    /// Starts preparing a random won position of the ending with this index.
    fn begin(&mut self, index: usize, params: &TrainingParams) {
        let tables = params.computer.tablebases.clone();
        let variant = built_in_variant(DEFAULT_VARIANT).expect("it is built in");
        let job = Job::start(&params.waker, move |worker| {
            let mut prng = Prng(now_in_millis() as u64);
            WON_ENDINGS[index].random_position(variant, &tables, &mut prng, &worker.stop)
        });

        self.ending_index = index;
        self.stage = EndingStage::Preparing(job);
    }

    /// Sets up the position that has been prepared, or keeps the reason why there is none.
    fn start_playing(&mut self, prepared: Result<Position, TablebaseError>, params: &mut TrainingParams) {
        params.camera.write(CameraCommand::TurnToPlayerIfNeeded(Player::White));
        self.stage = match prepared {
            Ok(position) => {
                let attempt = EndingAttempt::new(position, &params.computer.tablebases);
                EndingStage::Playing(Box::new(attempt))
            }
            Err(error) => EndingStage::Failed(error),
        };
    }
}

impl EndingAttempt {
    fn new(position: Position, tables: &Tablebases) -> EndingAttempt {
        let exercise = Exercise::new(Game::new(position));
        let mut attempt = EndingAttempt { exercise, distances_to_mate: Vec::new(), hinted_move: None };
        attempt.note_distance_to_mate(tables);
        attempt.judge_position();
        attempt
    }

    /// Returns whether there is a move to take back.
    pub(super) fn has_moved(&self) -> bool {
        self.exercise.sandbox.game.current() != Game::ROOT
    }

    fn give_hint(&mut self, tables: &Tablebases) {
        if self.exercise.is_learners_turn() {
            self.hinted_move = tables.best_move(self.exercise.sandbox.position());
        }
    }

    /// Acts on a click or a drag on the board. Black replies only to a move that keeps the win.
    fn handle(&mut self, input: BoardInput, tables: &Tablebases) {
        let has_moved = self.exercise.play_input(input);
        if !has_moved {
            return;
        }
        self.hinted_move = None;

        let game = &self.exercise.sandbox.game;
        let is_black_lost = matches!(tables.probe(game.position()), Some(Dtm::Loss(_)));
        if is_black_lost && game.outcome().is_none() {
            self.exercise.enter_and_pause(ExerciseState::Waiting, REPLY_PAUSE);
        } else {
            self.judge_position();
        }
    }

    /// Plays Black's longest defence.
    fn play_reply(&mut self, tables: &Tablebases) {
        if let Some(reply) = tables.best_move(self.exercise.sandbox.position()) {
            self.exercise.sandbox.play(reply);
        }
        self.note_distance_to_mate(tables);
        self.judge_position();
    }

    /// Takes back White's last move, and Black's reply to it if that has been played.
    fn take_back(&mut self) {
        let game = &self.exercise.sandbox.game;
        // The ancestry runs from the cursor back to the root, and includes both.
        let plies_played = game.ancestry(game.current()).count() - 1;
        let rounds_kept = plies_played.saturating_sub(1) / 2;
        let plies_taken_back = plies_played - 2 * rounds_kept;
        let node = game.ancestry(game.current()).nth(plies_taken_back).unwrap_or(Game::ROOT);

        self.exercise.sandbox.go_to(node);
        // The start has a distance, and so has the position after each round that is kept.
        self.distances_to_mate.truncate(rounds_kept + 1);
        self.hinted_move = None;
        self.judge_position();
    }

    /// Adds the distance to mate in the position on the board, if the player to move wins there.
    fn note_distance_to_mate(&mut self, tables: &Tablebases) {
        if let Some(Dtm::Win(moves)) = tables.probe(self.exercise.sandbox.position()) {
            self.distances_to_mate.push(moves);
        }
    }

    /// Sets the exercise's state from the position on the board, when no reply is to come.
    fn judge_position(&mut self) {
        let game = &self.exercise.sandbox.game;
        let state = match game.outcome() {
            Some(Outcome::Win { .. }) => ExerciseState::Solved,
            Some(Outcome::Draw(_)) => ExerciseState::Wrong(format!("{}.", describe_state(game))),
            None if game.position().turn() == Player::White => ExerciseState::LearnersTurn,
            None => ExerciseState::Wrong("That throws away the win. Take it back.".into()),
        };
        self.exercise.enter(state);
    }
}

/// Returns the key under which the stored progress knows an ending.
pub(super) fn ending_key(ending: &WonEnding) -> String {
    format!("ending {}", ending.white_pieces)
}
