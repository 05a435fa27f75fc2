//! A practice mate. The learner plays White and must mate in so many moves, and the exact solver defends.
//!
//! After each of the learner's moves, one search finds Black's best defence and the *keys* after it: the
//! moves that still force mate in time. If there is no key, the learner's move was wrong.

use std::time::Duration;

use bevy::prelude::Deref;

use crate::app::board::{BoardInput, BoardState, add_king_flight_marks};
use crate::app::computer::{Exercise, ExerciseState};
use crate::app::platform::{Job, Redraw, Waker};
use crate::app::settings::Settings;
use crate::coach::moves_in_display_notation;
use crate::diagram::Mark;
use crate::engine::solver;
use crate::models::Rgb;
use crate::notation::NotationStyle;
use crate::rules::{Game, Move, Outcome, Position};
use crate::training::{PracticeMate, practice_mates};

/// The shortest time before Black's reply, so that the learner sees their own move first.
const REPLY_PAUSE: Duration = Duration::from_millis(500);

/// The hint level at which the panel gives the idea in words.
const HINT_IDEA: u8 = 1;

/// The hint level at which the piece to move is ringed.
const HINT_PIECE: u8 = 2;

/// The hint level at which the move is shown as an arrow.
const HINT_MOVE: u8 = 3;

/// The learner's try at one of the practice mates.
#[derive(Deref)]
pub(crate) struct MatePractice {
    /// The index of the mate in [`practice_mates`].
    pub(super) index: usize,
    /// A wrong move comes with a sentence that says why it fails.
    #[deref]
    exercise: Exercise<String>,
    /// How many more moves the learner may make.
    pub(super) moves_left: u32,
    /// The moves that force mate in time on the learner's turn. Empty until the first search has finished.
    keys: Vec<Move>,
    search: Option<Job<SearchResult>>,
}

/// What the solver has found.
struct SearchResult {
    /// Black's defence. `None` in the starting position, where it is the learner's turn.
    reply: Option<Move>,
    /// The moves that force mate in time, after the reply if there is one.
    keys: Vec<Move>,
}

impl MatePractice {
    /// Sets up the mate with this index, and starts the search for its key, which the hints need.
    pub(super) fn new(index: usize, waker: &Waker) -> MatePractice {
        let mate = &practice_mates()[index];
        let position = mate.position();
        let moves_left = mate.moves;

        let exercise = Exercise::new(Game::new(position.clone()));
        let search = Job::start(waker, move |_| SearchResult {
            reply: None,
            keys: solver::mating_keys(&position, moves_left),
        });
        MatePractice { index, exercise, moves_left, keys: Vec::new(), search: Some(search) }
    }

    pub(super) fn mate(&self) -> &'static PracticeMate {
        &practice_mates()[self.index]
    }

    /// Begins the same mate again, without any hints.
    pub(super) fn restart(&mut self, waker: &Waker) {
        *self = MatePractice::new(self.index, waker);
    }

    /// Gives the next hint: the idea, the piece, and then the move.
    pub(super) fn give_hint(&mut self) {
        self.exercise.raise_hint_level(HINT_MOVE);
    }

    /// Acts on a click or a drag on the board. If that makes a move, starts the search for the defence.
    pub(super) fn handle(&mut self, input: BoardInput, waker: &Waker) {
        let has_moved = self.exercise.play_input(input);
        if !has_moved {
            return;
        }
        self.moves_left -= 1;
        self.search = None;
        // The idea holds for the whole mate, but the piece and the move must be asked for anew.
        self.exercise.hint_level = self.exercise.hint_level.min(HINT_IDEA);

        match self.exercise.sandbox.game.outcome() {
            Some(Outcome::Win { .. }) => self.exercise.enter(ExerciseState::Solved),
            Some(Outcome::Draw(_)) => {
                let why = "That is a draw: the king has no move, but is not in check.";
                self.exercise.enter(ExerciseState::Wrong(why.into()));
            }
            None => {
                let position = self.exercise.sandbox.position().clone();
                let moves_left = self.moves_left;
                self.search = Some(Job::start(waker, move |_| find_defence(position, moves_left)));
                self.exercise.enter_and_pause(ExerciseState::Waiting, REPLY_PAUSE);
            }
        }
    }

    /// Takes the search's result once the search and the pause are both over, and plays the reply.
    /// Returns whether anything has changed.
    pub(super) fn update(&mut self, style: NotationStyle, redraw: &mut Redraw) -> bool {
        // A search that is still running wakes the window itself when it ends.
        let Some(search) = &self.search else { return false };
        if !search.is_done() {
            return false;
        }
        if self.exercise.is_waiting() && !self.exercise.is_pause_over() {
            self.exercise.wake_after_pause(redraw);
            return false;
        }

        let Some(result) = search.poll() else { return false };
        self.search = None;
        self.keys = result.keys;
        if let Some(reply) = result.reply {
            self.play_reply(reply, style);
        }
        true
    }

    /// Plays Black's defence. The learner goes on if a key is left, and has gone wrong otherwise.
    fn play_reply(&mut self, reply: Move, style: NotationStyle) {
        let mut game_before = Game::new(self.exercise.sandbox.position().clone());
        let written_reply = moves_in_display_notation(&mut game_before, &[reply], style).concat();
        self.exercise.sandbox.play(reply);

        let state = if !self.keys.is_empty() {
            ExerciseState::LearnersTurn
        } else if self.moves_left == 0 {
            ExerciseState::Wrong(format!("That is not mate: Black plays {written_reply}."))
        } else {
            ExerciseState::Wrong(format!("After {written_reply} there is no mate in {}.", self.moves_left))
        };
        self.exercise.enter(state);
    }

    /// Describes the board for the view: with any hint, or after the mate with the king's flight cells.
    pub(super) fn describe(&self, settings: &Settings) -> BoardState {
        let mut board = self.exercise.describe_board(settings);
        if self.exercise.is_learners_turn() {
            board.marks.extend(self.hint_mark(settings.mark_colours().secondary));
        } else if self.exercise.is_solved() {
            let position = self.exercise.sandbox.position();
            add_king_flight_marks(&mut board, position, position.turn(), settings);
        }
        board
    }

    /// Returns the mark for the hint on the board, if the hint level is high enough to have one.
    fn hint_mark(&self, colour: Rgb) -> Option<Mark> {
        let key = *self.keys.first()?;
        let arrow_weight = 1.0;
        match self.exercise.hint_level {
            HINT_PIECE => Some(Mark::Ring(key.from().cell()?, colour)),
            HINT_MOVE => Some(Mark::for_move(self.exercise.sandbox.position(), key, colour, arrow_weight)),
            _ => None,
        }
    }
}

/// Finds Black's best defence in `position`, and the keys after it when White has `moves_left` moves.
fn find_defence(position: Position, moves_left: u32) -> SearchResult {
    let mut game = Game::new(position);
    let mut reply = None;
    if let Some(defence) = solver::best_defence(game.position(), moves_left)
        && game.try_play(defence).is_some()
    {
        reply = Some(defence);
    }

    let keys = if moves_left > 0 { solver::mating_keys(game.position(), moves_left) } else { Vec::new() };
    SearchResult { reply, keys }
}
