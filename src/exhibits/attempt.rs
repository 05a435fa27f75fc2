//! Judging a learner's moves and clicks.

use super::{PresentationStep, TaskGoal, plan};
use crate::notation::{Style, describe_piece, explain_illegal_move};
use crate::rules::{Cell, Game, Move, Origin, Position, Setup};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AttemptVerdict {
    Going,
    Done,
    /// Why, in a sentence or two. Show the attempt's game with it, then start anew.
    Wrong(String),
}

/// A learner's progress at one task. Each move or click gives a new attempt and leaves this one as it is.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    /// Where nobody replies, it starts afresh after every move with the learner on turn again.
    pub game: Game,
    pub verdict: AttemptVerdict,
    /// How many moves have been made.
    pub moves: usize,
    /// Its `piece` follows the piece as it moves.
    aim: TaskGoal,
}

impl Attempt {
    /// Nothing if the step has no task.
    pub(crate) fn new(step: &PresentationStep) -> Option<Attempt> {
        let aim = step.task.as_ref()?.aim;
        Some(Attempt { game: step.game(), verdict: AttemptVerdict::Going, moves: 0, aim })
    }

    /// Where the piece stands, in a task for one piece.
    pub(crate) fn piece(&self) -> Option<Cell> {
        self.aim.piece()
    }

    /// Changes nothing unless the task is to click a cell.
    pub(crate) fn click(&self, cell: Cell) -> Attempt {
        let board = &self.game.variant().board;
        let TaskGoal::Click(target) = self.aim else { return self.clone() };
        let parts = [
            ("level", board.same_level(cell, target)),
            ("file", board.file_letter(cell) == board.file_letter(target)),
            ("rank", board.place(cell).rank() == board.place(target).rank()),
        ];
        let wrong: Vec<_> = parts.iter().filter(|part| !part.1).map(|part| part.0).collect();
        let name = board.display_name(cell);
        self.judged(match wrong[..] {
            [] => AttemptVerdict::Done,
            [part] => AttemptVerdict::Wrong(format!("That is {name}. Only the {part} is wrong.")),
            _ => AttemptVerdict::Wrong(format!("That is {name}. Look for {}.", board.display_name(target))),
        })
    }

    /// Changes nothing once the task is done, or if it is not one of moving.
    pub(crate) fn play(&self, mv: Move) -> Attempt {
        let takes_moves =
            !matches!(self.aim, TaskGoal::TurnCamera | TaskGoal::SlideApart | TaskGoal::Click(_));
        if !takes_moves || self.verdict == AttemptVerdict::Done {
            return self.clone();
        }
        let before = self.game.position();
        if let Some(piece) = self.aim.piece().filter(|&piece| mv.from() != Origin::Cell(piece)) {
            return self.judged(AttemptVerdict::Wrong(format!(
                "Move only {}.",
                describe_piece(before, piece, Style::default())
            )));
        }
        let mut game = self.game.clone();
        if game.try_play(mv).is_none() {
            let why = before
                .why_illegal(mv.from(), before.target(mv))
                .map(|why| explain_illegal_move(before, why, Style::default()));
            let why = why.unwrap_or_else(|| "that is not a legal move".into());
            return self.judged(AttemptVerdict::Wrong(format!("Not allowed: {why}.")));
        }
        let aim = self.aim.with_piece_on(mv.to());
        if aim.piece().is_some() {
            let setup =
                Setup { turn: before.turn(), pieces: game.position().pieces().collect(), ..Setup::default() };
            game = setup.check(before.variant()).map_or(game, Game::new);
        }
        Attempt { verdict: verdict(aim, mv, game.position()), game, moves: self.moves + 1, aim }
    }

    /// The next move of a shortest solution, for a hint.
    pub(crate) fn best_move(&self) -> Option<Move> {
        let position = self.game.position();
        let mut moves = position.legal_moves().into_iter().filter(|_| self.verdict == AttemptVerdict::Going);
        let Some(piece) = self.aim.piece() else {
            return moves.find(|&mv| self.play(mv).verdict == AttemptVerdict::Done);
        };
        let &(to, kind) = plan::shortest(position, self.aim)?.first()?;
        moves.find(|mv| {
            mv.from() == Origin::Cell(piece) && mv.to() == to && mv.promotion().is_none_or(|k| k == kind)
        })
    }

    fn judged(&self, verdict: AttemptVerdict) -> Attempt {
        Attempt { verdict, ..self.clone() }
    }
}

fn verdict(aim: TaskGoal, mv: Move, after: &Position) -> AttemptVerdict {
    let is_check = after.players_in().any(|player| after.in_check(player));
    let wrong = |why: &str| AttemptVerdict::Wrong(why.into());
    match aim {
        TaskGoal::TakeAll { .. } if after.pieces().all(|(_, piece)| piece.owner == after.turn()) => {
            AttemptVerdict::Done
        }
        TaskGoal::Visit { target, .. } if mv.to() == target => AttemptVerdict::Done,
        TaskGoal::Promote { .. } if mv.promotion().is_some() => AttemptVerdict::Done,
        TaskGoal::Play(wanted) if mv == wanted => AttemptVerdict::Done,
        TaskGoal::Play(_) => wrong("That is allowed, but it is not what was asked."),
        TaskGoal::Escape => AttemptVerdict::Done,
        TaskGoal::Check if is_check => AttemptVerdict::Done,
        TaskGoal::Check => wrong("That does not attack the king."),
        TaskGoal::Mate => match (is_check, after.legal_moves().first()) {
            (true, None) => AttemptVerdict::Done,
            (false, None) => {
                wrong("Stalemate! The king cannot move, but he is not in check: that is a draw.")
            }
            (false, Some(_)) => wrong("A mate must attack the king, and that does not."),
            (true, Some(&reply)) => {
                AttemptVerdict::Wrong(format!("Check, but not mate: {}.", defence(after, reply)))
            }
        },
        _ if plan::shortest(after, aim).is_some() => AttemptVerdict::Going,
        _ => wrong("From there it can no longer be done."),
    }
}

fn defence(position: &Position, reply: Move) -> String {
    let to = position.variant().board.display_name(reply.to());
    let Origin::Cell(from) = reply.from() else { return format!("a piece can be placed on {to}") };
    let mover = describe_piece(position, from, Style::default());
    match position.captured_by(reply) {
        Some(_) => {
            format!(
                "{mover} takes {}",
                describe_piece(position, position.victim_cell(reply), Style::default())
            )
        }
        None if position.king(position.turn()) == Some(from) => format!("the king escapes to {to}"),
        None => format!("{mover} blocks on {to}"),
    }
}
