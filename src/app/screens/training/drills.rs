//! The Drills tab: an endless run of quick questions, asked on the board of the current game's variant.
//!
//! Each question is made on another thread, since that may play dozens of random moves. After a right answer
//! the next question comes by itself, and after a wrong one it waits for the player.

use std::sync::Arc;
use std::time::Duration;

use super::command::{TrainingCommand, TrainingParams};
use crate::aids::{attack_line_marks, position_after};
use crate::app::board::{BoardInput, BoardState};
use crate::app::persistence::now_in_millis;
use crate::app::platform::Job;
use crate::app::settings::Settings;
use crate::diagram::{Mark, MoveTarget};
use crate::engine::Prng;
use crate::layout::Location;
use crate::models::{MarkColours, Rgb};
use crate::rules::{Cell, Move, Piece, Position, Variant};
use crate::training::{Drill, DrillTask, ProgressEvent, Question};

/// How long a right answer stays before the next question.
const PRAISE_TIME: Duration = Duration::from_millis(900);

/// The opacity of the tint on the cell that a question is about.
const HIGHLIGHT_OPACITY: f32 = 0.85;

/// The weight, from 0 to 1, of the arrows along a piece's route.
const ROUTE_ARROW_WEIGHT: f32 = 0.6;

/// The chosen drill, its current question, and the player's run of right answers.
#[derive(Default)]
pub(crate) struct DrillRun {
    /// The index of the chosen drill in [`Drill::ALL`].
    pub(super) drill_index: usize,
    /// The variant that the last question was asked for. `None` until the tab is first shown.
    variant: Option<Arc<Variant>>,
    /// `None` before the first question, and if the variant gives no question for this drill.
    pub question: Option<Question>,
    /// Makes the next question. Meanwhile the old one stays on the board, but takes no answers.
    next_question: Option<Job<Option<Question>>>,
    /// How many right answers the player has given in a row.
    pub(super) streak: u32,
}

impl DrillRun {
    /// Returns whether the next question is being made.
    pub(super) fn is_preparing(&self) -> bool {
        self.next_question.is_some()
    }

    /// Chooses a drill, takes an answer, or goes on to the next question.
    pub(super) fn apply(&mut self, command: TrainingCommand, params: &mut TrainingParams) {
        if let TrainingCommand::Choose(index) = command {
            self.drill_index = index;
            self.streak = 0;
            self.ask_after(Duration::ZERO, params);
            return;
        }
        if self.is_preparing() {
            return;
        }
        let Some(question) = &self.question else { return };

        match command {
            TrainingCommand::Next if is_answered(question) => self.ask_after(Duration::ZERO, params),
            TrainingCommand::Answer(cell) => self.answer(cell, params),
            TrainingCommand::Input(BoardInput::Click(Some(Location::Cell(cell))))
                if takes_clicks(question) =>
            {
                self.answer(cell, params);
            }
            _ => {}
        }
    }

    /// Starts afresh if the variant is new, and collects the next question once it is made.
    /// Returns whether the board has changed.
    pub(super) fn update(&mut self, params: &TrainingParams) -> bool {
        let current_variant = params.current.game().variant();
        let is_same_variant =
            self.variant.as_ref().is_some_and(|variant| Arc::ptr_eq(variant, current_variant));
        if !is_same_variant {
            self.streak = 0;
            self.ask_after(Duration::ZERO, params);
        }

        let Some(question) = self.next_question.as_ref().and_then(Job::poll) else { return false };
        self.question = question;
        self.next_question = None;
        true
    }

    /// Describes the board for the view, or returns `None` if there is no question.
    pub(super) fn describe(&self, settings: &Settings) -> Option<BoardState> {
        let question = self.question.as_ref()?;
        let colours = settings.mark_colours();

        let mut board = match &question.task {
            DrillTask::Name { cell, .. } => name_board(question, *cell, colours),
            DrillTask::Attackers { position, cell, attackers } => {
                attackers_board(question, position, *cell, attackers, colours)
            }
            DrillTask::SafeCell { position, from, moves } => {
                safe_cell_board(question, position, *from, moves, colours)
            }
            DrillTask::Route { piece, shortest } => route_board(question, *piece, shortest, colours),
        };

        if is_answered_wrongly(question)
            && let Some(&wrong_cell) = question.answers.last()
        {
            board.marks.push(Mark::Cross(wrong_cell, colours.danger));
        }
        // The name of the cell under the pointer would give the answer away.
        board.hides_names = self.drill() == Drill::Names && !is_answered(question);
        Some(board)
    }

    fn drill(&self) -> Drill {
        Drill::ALL[self.drill_index]
    }

    /// Gives `cell` as an answer. Some questions need several cells before they have a verdict.
    fn answer(&mut self, cell: Cell, params: &mut TrainingParams) {
        let Some(question) = &mut self.question else { return };
        question.answer(cell);

        if is_answered_rightly(question) {
            self.streak += 1;
            params.progress.record(ProgressEvent::Drill { drill: self.drill(), streak: self.streak });
            self.ask_after(PRAISE_TIME, params);
        } else if is_answered_wrongly(question) {
            self.streak = 0;
        }
    }

    /// Starts a job that makes the next question after `delay`.
    fn ask_after(&mut self, delay: Duration, params: &TrainingParams) {
        let drill = self.drill();
        let variant = params.current.game().variant().clone();
        self.variant = Some(variant.clone());

        let job = Job::start(&params.waker, move |_| {
            std::thread::sleep(delay);
            Question::new(drill, &variant, &mut Prng(now_in_millis() as u64))
        });
        self.next_question = Some(job);
    }
}

pub(super) fn is_answered(question: &Question) -> bool {
    question.is_correct.is_some()
}

pub(super) fn is_answered_rightly(question: &Question) -> bool {
    question.is_correct == Some(true)
}

pub(super) fn is_answered_wrongly(question: &Question) -> bool {
    question.is_correct == Some(false)
}

/// Returns whether a question is answered on the board. All are, except one that asks what a marked cell is
/// called: clicking that cell would be no answer, so the panel offers names.
fn takes_clicks(question: &Question) -> bool {
    match &question.task {
        DrillTask::Name { offered, .. } => offered.is_empty(),
        _ => true,
    }
}

/// Returns the empty board for a question about the name of `cell`. A cell that the player must find is
/// highlighted only after the answer.
fn name_board(question: &Question, cell: Cell, colours: MarkColours) -> BoardState {
    let mut board = BoardState::empty(&question.variant);
    board.placing_freely = true;

    if is_answered(question) {
        board.marks = highlight(cell, colours.target);
    } else if !takes_clicks(question) {
        board.marks = highlight(cell, colours.secondary);
    }
    board
}

/// Returns the board for finding the attackers of `cell`. It has lines from those that the player has
/// found, and after the answer from all of them.
fn attackers_board(
    question: &Question,
    position: &Position,
    cell: Cell,
    attackers: &[Cell],
    colours: MarkColours,
) -> BoardState {
    let shown_attackers = if is_answered(question) { attackers } else { &question.answers };

    let mut board = BoardState::from_position(position);
    board.marks = highlight(cell, colours.secondary);
    board.marks.extend(attack_line_marks(position, shown_attackers, cell, colours.danger));
    board
}

/// Returns the board for finding a safe move of the piece on `from`. Each of `moves` comes with the cells of
/// the pieces that could then take it.
///
/// At first every move is shown as a target. After the answer the chosen move is played, with lines from any
/// takers, and only the safe targets remain.
fn safe_cell_board(
    question: &Question,
    position: &Position,
    from: Cell,
    moves: &[(Move, Vec<Cell>)],
    colours: MarkColours,
) -> BoardState {
    let chosen = moves.iter().find(|(mv, _)| question.answers.contains(&mv.to()));
    let shown_position = match chosen {
        Some((mv, _)) => position_after(position, *mv),
        None => position.clone(),
    };

    let mut board = BoardState::from_position(&shown_position);
    board.marks = highlight(from, colours.secondary);
    if let Some((mv, takers)) = chosen {
        board.marks.extend(attack_line_marks(&shown_position, takers, mv.to(), colours.danger));
    }

    let shown_moves = moves.iter().filter(|(_, takers)| !is_answered(question) || takers.is_empty());
    board.targets = shown_moves.map(|&(mv, _)| plain_target(position, mv)).collect();
    board
}

/// Returns the target of a move, without the warning of a hazard that would give the answer away.
fn plain_target(position: &Position, mv: Move) -> MoveTarget {
    MoveTarget {
        cell: position.target(mv),
        landing: mv.to(),
        is_capture: position.captured_by(mv).is_some(),
        is_hazard: false,
        route: Vec::new(),
    }
}

/// Returns the board for bringing `piece` from the first cell of `shortest` to its last. Arrows show the
/// player's route so far, or after a wrong answer the shortest one.
fn route_board(question: &Question, piece: Piece, shortest: &[Cell], colours: MarkColours) -> BoardState {
    let start = shortest[0];
    let goal = shortest[shortest.len() - 1];
    let reached = question.answers.last().copied().unwrap_or(start);

    let mut board = BoardState::empty(&question.variant);
    board.pieces[reached.index()] = Some(piece);
    board.placing_freely = true;
    board.marks = highlight(goal, colours.secondary);

    let mut walked = vec![start];
    walked.extend(&question.answers);
    let route = if is_answered_wrongly(question) { shortest } else { &walked };
    for step in route.windows(2) {
        board.marks.push(Mark::Arrow(step[0], step[1], colours.target, ROUTE_ARROW_WEIGHT));
    }
    board
}

/// Returns the marks that make a cell stand out: a tint and a ring.
fn highlight(cell: Cell, colour: Rgb) -> Vec<Mark> {
    vec![Mark::Tint(Location::Cell(cell), colour, HIGHLIGHT_OPACITY), Mark::Ring(cell, colour)]
}
