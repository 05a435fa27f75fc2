//! The exercise of finding a known move: in a puzzle, or in place of a mistake in a reviewed game.
//!
//! The solution is the start of a line from the engine. A move that follows the line is right, and is
//! answered by the line's next move. Any other move is reviewed by the engine on another thread, which
//! tells why it is wrong, or that it is as good.

use std::time::Duration;

use bevy::prelude::Deref;

use super::exercise::{Exercise, ExerciseState};
use crate::app::board::{BoardInput, BoardState};
use crate::app::platform::{Job, Waker};
use crate::app::settings::Settings;
use crate::coach::{
    HINT_STEPS, MoveReview, Tactic, explain_attacked_piece, hint, numbered_line, review_move,
};
use crate::diagram::Explanation;
use crate::engine::{Engine, Line, Score};
use crate::models::Rgb;
use crate::notation::NotationStyle;
use crate::rules::{Brush, Game, Move, NodeId, Outcome, Player, Position};
use crate::text::capitalised;

/// The time between moves that are played for the learner to follow.
pub(crate) const MOVE_PAUSE: Duration = Duration::from_millis(900);

/// How many hints do not count as a miss. The first gives only the idea, and the second shows the piece.
const FREE_HINTS: u8 = 1;

/// How many plies of the line are quoted when no tactic explains the solution.
const PLIES_QUOTED: usize = 5;

/// The state of a [`Solving`]. A wrong move comes with its review, and stays until the next click.
pub(crate) type SolvingState = ExerciseState<Box<MoveReview>>;

/// The learner's try at finding the moves of a known solution.
#[derive(Deref)]
pub(crate) struct Solving {
    #[deref]
    exercise: Exercise<Box<MoveReview>>,
    /// What the try counts as, or `None` until that is decided. It never changes afterwards.
    pub result: Option<SolvingResult>,
    /// The position in which the solution begins.
    start: Position,
    /// The solution, followed by how the engine expects play to go on.
    line: Line,
    /// How many plies of `line` are the solution.
    solution_plies: usize,
    reached: PointInLine,
    /// Whether a move outside the line solves the exercise if the engine finds no fault with it.
    accepts_any_good_move: bool,
    /// Whether the learner has solved the exercise by a move outside the line.
    has_found_alternative: bool,
    /// The engine's review of a move outside the line, while the learner waits for it.
    review_job: Option<Job<Option<MoveReview>>>,
}

/// What a try counts as for the rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SolvingResult {
    /// The learner made no wrong move, and was not shown the piece.
    Solved,
    /// The learner went wrong, needed a second hint, or gave up.
    Missed,
}

/// How far the line has been played. The board returns here when a wrong move is taken back.
struct PointInLine {
    plies: usize,
    node: NodeId,
    position: Position,
}

impl PointInLine {
    /// Returns the point at the cursor of `game`, which is `plies` into the line.
    fn at_cursor(game: &Game, plies: usize) -> PointInLine {
        PointInLine { plies, node: game.current(), position: game.position().clone() }
    }
}

impl Solving {
    /// Begins at the cursor of `game`. `line` starts there, and its first `solution_plies` moves are the
    /// solution. With `accepts_any_good_move`, any move that the engine does not fault solves it too.
    pub(crate) fn new(game: Game, line: Line, solution_plies: usize, accepts_any_good_move: bool) -> Solving {
        let start = game.position().clone();
        let reached = PointInLine::at_cursor(&game, 0);
        Solving {
            exercise: Exercise::new(game),
            result: None,
            start,
            line,
            solution_plies,
            reached,
            accepts_any_good_move,
            has_found_alternative: false,
            review_job: None,
        }
    }

    /// Returns the side that the learner plays.
    pub(crate) fn player(&self) -> Player {
        self.start.turn()
    }

    /// Acts on a click or a drag on the board. After a wrong move, any input takes that move back.
    pub(crate) fn handle(&mut self, input: BoardInput, waker: &Waker) {
        if !self.exercise.is_learners_turn() {
            self.try_again();
            return;
        }
        let Some(mv) = self.exercise.sandbox.handle(input) else { return };
        if mv == self.next_move_of_line() {
            self.play_right_move();
        } else {
            self.play_other_move(mv, waker);
        }
    }

    /// Takes back a wrong move, if one is on the board.
    pub(crate) fn try_again(&mut self) {
        if self.exercise.has_gone_wrong() {
            self.return_to_line();
            self.exercise.enter(ExerciseState::LearnersTurn);
        }
    }

    /// Takes back any wrong move, and gives the next hint.
    pub(crate) fn give_hint(&mut self) {
        self.try_again();
        if !self.exercise.is_learners_turn() {
            return;
        }
        self.exercise.raise_hint_level(HINT_STEPS);
        if self.exercise.hint_level > FREE_HINTS {
            self.decide_result(SolvingResult::Missed);
        }
    }

    /// Gives up. The rest of the solution is then played, with a pause before each move.
    pub(crate) fn show_solution(&mut self) {
        if self.exercise.is_over() {
            return;
        }
        self.review_job = None;
        self.return_to_line();
        self.decide_result(SolvingResult::Missed);
        self.exercise.enter_and_pause(ExerciseState::SolutionShown, MOVE_PAUSE);
    }

    /// Acts on a review that has arrived or a pause that has ended. Returns whether anything has changed.
    ///
    /// There are pauses only in a solution of several moves, and while a solution is shown. A caller that
    /// allows either must also call [`Exercise::wake_after_pause`].
    pub(crate) fn update(&mut self) -> bool {
        if let Some(review) = self.review_job.as_ref().and_then(Job::poll) {
            self.review_job = None;
            match review {
                Some(review) => self.judge_other_move(review),
                // The engine found no line, so there is nothing to judge the move by.
                None => self.continue_line(),
            }
            return true;
        }

        if !self.exercise.is_pause_over() {
            return false;
        }
        if matches!(self.exercise.state, ExerciseState::SolutionShown) {
            self.show_next_move();
        } else {
            self.continue_line();
        }
        true
    }

    /// Plays the learner's move, which is the line's next, and waits for the reply if there is one.
    fn play_right_move(&mut self) {
        self.advance_along_line();
        if self.is_solution_complete() {
            self.mark_solved();
        } else {
            self.exercise.enter_and_pause(ExerciseState::Waiting, MOVE_PAUSE);
        }
    }

    /// Plays a move that is not the line's, and has the engine review it unless it wins at once.
    fn play_other_move(&mut self, mv: Move, waker: &Waker) {
        let game_before = self.exercise.sandbox.game.clone();
        self.exercise.sandbox.play(mv);

        let outcome = self.exercise.sandbox.game.outcome();
        let has_won = matches!(outcome, Some(Outcome::Win { winner, .. }) if winner == self.player());
        if has_won {
            self.has_found_alternative = true;
            self.mark_solved();
            return;
        }

        let job =
            Job::start(waker, move |worker| review_move(&mut Engine::new(), &game_before, mv, &worker.stop));
        self.review_job = Some(job);
        self.exercise.enter(ExerciseState::Waiting);
    }

    /// Decides by its review whether a move outside the line is wrong, or as good as the solution.
    fn judge_other_move(&mut self, review: MoveReview) {
        // The move is compared with the known solution, which the review's short search may not have found.
        let review = MoveReview { best: self.rest_of_line(), ..review };

        if self.accepts_any_good_move && review.judgement().is_none() {
            self.has_found_alternative = true;
            self.mark_solved();
        } else {
            self.decide_result(SolvingResult::Missed);
            self.exercise.enter(ExerciseState::Wrong(Box::new(review)));
        }
    }

    /// Plays the line's next move for the learner to answer.
    fn continue_line(&mut self) {
        self.return_to_line();
        self.advance_along_line();
        self.exercise.enter(ExerciseState::LearnersTurn);
    }

    /// Plays one more move of a solution that is being shown.
    fn show_next_move(&mut self) {
        self.advance_along_line();
        if self.is_solution_complete() {
            self.exercise.enter(ExerciseState::SolutionShown);
        } else {
            self.exercise.enter_and_pause(ExerciseState::SolutionShown, MOVE_PAUSE);
        }
    }

    fn mark_solved(&mut self) {
        self.decide_result(SolvingResult::Solved);
        self.exercise.enter(ExerciseState::Solved);
    }

    /// Sets the result, unless it is decided already: only the first try counts.
    fn decide_result(&mut self, result: SolvingResult) {
        if self.result.is_none() {
            self.result = Some(result);
        }
    }

    fn next_move_of_line(&self) -> Move {
        self.line.moves[self.reached.plies]
    }

    fn is_solution_complete(&self) -> bool {
        self.reached.plies >= self.solution_plies
    }

    /// Plays the line's next move on the board. Hints begin afresh in the new position.
    fn advance_along_line(&mut self) {
        let mv = self.next_move_of_line();
        self.exercise.sandbox.play(mv);
        self.reached = PointInLine::at_cursor(&self.exercise.sandbox.game, self.reached.plies + 1);
        self.exercise.hint_level = 0;
    }

    /// Puts the board back to the last position that was reached on the line.
    fn return_to_line(&mut self) {
        self.exercise.sandbox.go_to(self.reached.node);
    }

    /// Returns the part of the line that is still to be played, with a mate counted from there.
    fn rest_of_line(&self) -> Line {
        let moves_played = self.reached.plies as u32 / 2;
        let score = match self.line.score {
            Score::Mates(moves) => Score::Mates(moves.saturating_sub(moves_played)),
            score => score,
        };
        Line { score, moves: self.line.moves[self.reached.plies..].into() }
    }
}

// What the learner is shown.
impl Solving {
    /// Describes the board for the view, with the marks of the explanation.
    pub(crate) fn describe(&self, settings: &Settings) -> BoardState {
        let mut board = self.exercise.describe_board(settings);
        board.marks.extend(self.explanation(settings).marks);
        board
    }

    /// Returns the words and marks for the hint, the last try or the solution. Both may be empty.
    pub(crate) fn explanation(&self, settings: &Settings) -> Explanation {
        let style = settings.notation;
        match &self.exercise.state {
            ExerciseState::LearnersTurn if self.exercise.hint_level > 0 => self.explain_hint(style),
            ExerciseState::LearnersTurn if self.reached.plies > 0 => without_marks("Right so far. Go on."),
            ExerciseState::LearnersTurn | ExerciseState::Waiting => Explanation::default(),
            ExerciseState::Wrong(review) => self.explain_wrong_move(review, settings),
            ExerciseState::Solved if self.has_found_alternative => self.explain_alternative(style),
            ExerciseState::Solved | ExerciseState::SolutionShown => self.explain_solution(style),
        }
    }

    fn explain_hint(&self, style: NotationStyle) -> Explanation {
        let position = &self.reached.position;
        let colour = Rgb::brush(Brush::Blue);
        hint(position, &self.rest_of_line(), self.exercise.hint_level, style, colour).unwrap_or_default()
    }

    fn explain_wrong_move(&self, review: &MoveReview, settings: &Settings) -> Explanation {
        let before = &self.reached.position;
        if let Some(reason) = review.refutation(before) {
            return Explanation {
                text: review.explain(&reason, before, settings.notation),
                marks: review.marks(&reason, before, settings.mark_colours()),
            };
        }
        if matches!(self.line.score, Score::Mates(_)) {
            return without_marks("There is a quicker mate.");
        }
        self.explain_weaker_move(review, settings)
    }

    /// Explains a move that has no refutation and is merely weaker than the solution. It names a piece
    /// that the move leaves under attack, or else the engine's answer.
    fn explain_weaker_move(&self, review: &MoveReview, settings: &Settings) -> Explanation {
        let style = settings.notation;
        let position = self.exercise.sandbox.position();

        // The reviewed line begins with the learner's move, so the answer is its second, if it has one.
        let answer_move = review.played.moves.get(1..2).unwrap_or_default();
        let answer = numbered_line(position, answer_move, style);

        let detail =
            match explain_attacked_piece(position, self.player(), style, settings.mark_colours().danger) {
                Some(attack) => attack,
                None => without_marks(&format!("The computer would answer {answer}.")),
            };
        let detail_text = if answer.is_empty() { "" } else { &detail.text };
        Explanation { text: format!("There is a stronger move. {detail_text}"), marks: detail.marks }
    }

    fn explain_alternative(&self, style: NotationStyle) -> Explanation {
        let expected = numbered_line(&self.reached.position, &[self.next_move_of_line()], style);
        without_marks(&format!("That is as good as the computer's {expected}."))
    }

    /// Describes the tactic behind the solution, or else quotes the start of the line.
    fn explain_solution(&self, style: NotationStyle) -> Explanation {
        let Some(tactic) = Tactic::find(&self.start, &self.line) else {
            let quoted_plies = self.line.moves.len().min(PLIES_QUOTED);
            let expected = numbered_line(&self.start, &self.line.moves[..quoted_plies], style);
            return without_marks(&format!("The computer expects {expected}."));
        };

        // The tactic's marks belong to the first move, and do not fit the board after later ones.
        let marks = if self.reached.plies <= 1 { tactic.marks(Rgb::brush(Brush::Blue)) } else { Vec::new() };
        Explanation { text: capitalised(&tactic.describe(style)) + ".", marks }
    }
}

fn without_marks(text: &str) -> Explanation {
    Explanation { text: text.into(), marks: Vec::new() }
}
