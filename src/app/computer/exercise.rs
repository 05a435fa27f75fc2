//! What every exercise has in common: a board to try moves on, a state, a hint level and a pause.
//!
//! A lesson's task, a practice mate, a puzzle and an ending each own an [`Exercise`]. They differ in how
//! they judge a move and find the reply, and they set the state accordingly. In a mate in two, for
//! example, the state goes from the learner's turn to waiting, back to the learner's turn, and to solved.
//!
//! The pause is a deadline, and no thread sleeps through it. So in every frame its owner asks whether it is
//! over, and calls [`Exercise::wake_after_pause`], without which the window might sleep past it.

use std::time::{Duration, Instant};

use crate::app::board::{BoardInput, BoardState, SandboxGame};
use crate::app::platform::Redraw;
use crate::app::settings::Settings;
use crate::rules::Game;

/// One try at an exercise. `Why` is what its owner knows about a wrong move, such as a sentence to show.
pub(crate) struct Exercise<Why> {
    /// The game in which the learner moves. The current game is never touched.
    pub sandbox: SandboxGame,
    pub state: ExerciseState<Why>,
    /// How many hints the learner has asked for. Each gives away more than the one before.
    pub hint_level: u8,
    /// When the pause ends, or `None` if there is no pause.
    pause_ends_at: Option<Instant>,
}

/// How far the learner has got with an exercise.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ExerciseState<Why> {
    /// The learner is to move.
    LearnersTurn,
    /// The learner has moved, and waits for the reply or for the verdict on the move.
    Waiting,
    /// The learner has gone wrong, and the wrong move is still on the board.
    Wrong(Why),
    /// The learner has found a solution.
    Solved,
    /// The learner has given up. The solution is being played for them, or has been.
    SolutionShown,
}

impl<Why> Exercise<Why> {
    /// Begins an exercise at the cursor of `game`, with the learner to move.
    pub(crate) fn new(game: Game) -> Exercise<Why> {
        Exercise {
            sandbox: SandboxGame::new(game),
            state: ExerciseState::LearnersTurn,
            hint_level: 0,
            pause_ends_at: None,
        }
    }

    pub(crate) fn is_learners_turn(&self) -> bool {
        matches!(self.state, ExerciseState::LearnersTurn)
    }

    pub(crate) fn is_waiting(&self) -> bool {
        matches!(self.state, ExerciseState::Waiting)
    }

    pub(crate) fn has_gone_wrong(&self) -> bool {
        matches!(self.state, ExerciseState::Wrong(_))
    }

    pub(crate) fn is_solved(&self) -> bool {
        matches!(self.state, ExerciseState::Solved)
    }

    /// Returns whether there is nothing left to try: the learner has solved the exercise or given up.
    pub(crate) fn is_over(&self) -> bool {
        matches!(self.state, ExerciseState::Solved | ExerciseState::SolutionShown)
    }

    /// Passes a click or a drag to the board, and plays the move that it completes.
    ///
    /// Returns whether a move was played. Input is ignored unless it is the learner's turn.
    pub(crate) fn play_input(&mut self, input: BoardInput) -> bool {
        if !self.is_learners_turn() {
            return false;
        }
        match self.sandbox.handle(input) {
            Some(mv) => self.sandbox.play(mv),
            None => false,
        }
    }

    /// Goes on to the next hint, unless the level is at `highest` already.
    pub(crate) fn raise_hint_level(&mut self, highest: u8) {
        if self.hint_level < highest {
            self.hint_level += 1;
        }
    }

    /// Enters `state` and ends any pause.
    pub(crate) fn enter(&mut self, state: ExerciseState<Why>) {
        self.state = state;
        self.pause_ends_at = None;
    }

    /// Enters `state` and starts a pause, so that the learner sees the board before it changes again.
    pub(crate) fn enter_and_pause(&mut self, state: ExerciseState<Why>, pause: Duration) {
        self.state = state;
        self.pause_ends_at = Some(Instant::now() + pause);
    }

    /// Returns whether there is a pause whose time has run out. That holds until a state is entered.
    pub(crate) fn is_pause_over(&self) -> bool {
        self.pause_ends_at.is_some_and(|end| end <= Instant::now())
    }

    /// Asks for a frame at the end of the pause, if there is a pause. The request lasts for one frame only.
    pub(crate) fn wake_after_pause(&self, redraw: &mut Redraw) {
        if let Some(end) = self.pause_ends_at {
            redraw.wake_after(end.saturating_duration_since(Instant::now()));
        }
    }

    /// Describes the board for the view. Pieces can be picked up only on the learner's turn.
    pub(crate) fn describe_board(&self, settings: &Settings) -> BoardState {
        let mut board = self.sandbox.describe(settings.notation, settings.mark_colours());
        if !self.is_learners_turn() {
            board.movable.clear();
        }
        board
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::game;

    fn new_exercise() -> Exercise<()> {
        Exercise::new(game("raumschach", None, ""))
    }

    #[test]
    fn a_pause_is_over_from_its_deadline_until_the_next_state() {
        let mut exercise = new_exercise();
        assert!(!exercise.is_pause_over());

        exercise.enter_and_pause(ExerciseState::Waiting, Duration::from_secs(3600));
        assert!(!exercise.is_pause_over());

        exercise.enter_and_pause(ExerciseState::Waiting, Duration::ZERO);
        assert!(exercise.is_pause_over());

        exercise.enter(ExerciseState::LearnersTurn);
        assert!(!exercise.is_pause_over());
    }

    #[test]
    fn pieces_can_be_picked_up_only_on_the_learners_turn() {
        let settings = Settings::default();
        let mut exercise = new_exercise();
        assert!(!exercise.describe_board(&settings).movable.is_empty());

        exercise.enter(ExerciseState::Waiting);
        assert!(exercise.describe_board(&settings).movable.is_empty());
    }
}
