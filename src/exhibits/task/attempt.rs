//! Follows a learner through one task, and offers the next move as a hint.

use super::verdict::{judge_click, judge_move};
use super::{AttemptVerdict, TaskGoal, shortest_solution};
use crate::exhibits::PresentationStep;
use crate::notation::{NotationStyle, describe_piece, explain_illegal_move};
use crate::rules::{Cell, Game, Move, Origin, Position, Setup};

/// A learner's progress at one task. Each move or click gives a new attempt and leaves this one as it is.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    /// The game after the learner's moves. In a task where nobody replies, it starts afresh after every
    /// move, with the learner to move again.
    pub game: Game,
    pub verdict: AttemptVerdict,
    /// How many moves the learner has made.
    pub move_count: usize,
    /// What is still to be achieved. If the goal names a piece's cell, that follows the piece as it moves.
    goal: TaskGoal,
}

impl Attempt {
    /// Starts an attempt at the task of `step`, or returns `None` if the step has no task.
    pub(crate) fn new(step: &PresentationStep) -> Option<Attempt> {
        let task = step.task.as_ref()?;
        Some(Attempt {
            game: step.game(),
            verdict: AttemptVerdict::InProgress,
            move_count: 0,
            goal: task.goal,
        })
    }

    /// Returns the cell of the one piece that may move, or `None` if the task is not for a single piece.
    pub(crate) fn solo_piece_cell(&self) -> Option<Cell> {
        self.goal.solo_piece_cell()
    }

    /// Returns the attempt after a click on `cell`. It is unchanged unless the task is to click a cell.
    pub(crate) fn click(&self, cell: Cell) -> Attempt {
        let TaskGoal::Click(target) = self.goal else {
            return self.clone();
        };
        let board = &self.game.variant().board;
        Attempt { verdict: judge_click(board, cell, target), ..self.clone() }
    }

    /// Returns the attempt after `mv`, which need not be legal. It is unchanged if the task is solved
    /// already, or is not one of moving.
    pub(crate) fn play(&self, mv: Move) -> Attempt {
        if !self.goal.is_reached_by_moves() || self.verdict == AttemptVerdict::Solved {
            return self.clone();
        }

        let before = self.game.position();
        let solo_piece_cell = self.goal.solo_piece_cell();
        if let Some(cell) = solo_piece_cell
            && mv.from() != Origin::Cell(cell)
        {
            let piece = describe_piece(before, cell, NotationStyle::default());
            return self.refuse(format!("Move only {piece}."));
        }

        let mut game = self.game.clone();
        let is_legal = game.try_play(mv).is_some();
        if !is_legal {
            return self.refuse(format!("Not allowed: {}.", explain_refusal(before, mv)));
        }

        if solo_piece_cell.is_some() {
            game = give_turn_back(game, before);
        }
        let goal = self.goal.with_piece_on(mv.to());
        let verdict = judge_move(goal, mv, game.position());
        Attempt { game, verdict, move_count: self.move_count + 1, goal }
    }

    /// Returns the next move of a shortest solution, for a hint. Returns `None` if the attempt is over,
    /// or if no move leads to the goal.
    pub(crate) fn best_move(&self) -> Option<Move> {
        if self.verdict != AttemptVerdict::InProgress {
            return None;
        }
        match self.goal.solo_piece_cell() {
            Some(cell) => self.best_solo_move(cell),
            None => self.solving_move(),
        }
    }

    /// Returns the first move of a shortest solution for the piece on `cell`, while nobody replies.
    fn best_solo_move(&self, cell: Cell) -> Option<Move> {
        let position = self.game.position();
        let solution = shortest_solution(position, self.goal)?;
        let first_move = solution.first()?;

        position.legal_moves().into_iter().find(|mv| {
            let has_right_cells = mv.from() == Origin::Cell(cell) && mv.to() == first_move.to;
            let has_right_promotion = mv.promotion().is_none_or(|kind| kind == first_move.kind_after);
            has_right_cells && has_right_promotion
        })
    }

    /// Returns a move that solves the task at once, by trying every legal one.
    fn solving_move(&self) -> Option<Move> {
        let legal_moves = self.game.position().legal_moves();
        legal_moves.into_iter().find(|&mv| self.play(mv).verdict == AttemptVerdict::Solved)
    }

    /// Returns this attempt with its game as it is, but judged wrong for this reason.
    fn refuse(&self, reason: String) -> Attempt {
        Attempt { verdict: AttemptVerdict::Wrong(reason), ..self.clone() }
    }
}

/// Says which rule forbids `mv` in `position`.
fn explain_refusal(position: &Position, mv: Move) -> String {
    match position.why_illegal(mv.from(), position.target(mv)) {
        Some(reason) => explain_illegal_move(position, reason, NotationStyle::default()),
        None => "that is not a legal move".into(),
    }
}

/// Returns a new game with the pieces as they stand in `game`, in which the player who has just moved
/// from the position `before` is to move again. Returns `game` itself if that position is not playable.
fn give_turn_back(game: Game, before: &Position) -> Game {
    let setup = Setup { turn: before.turn(), pieces: game.position().pieces().collect(), ..Setup::default() };
    match setup.check(before.variant()) {
        Ok(position) => Game::new(position),
        Err(_) => game,
    }
}
