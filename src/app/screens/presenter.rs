//! Steps through a presentation: an exhibit, a lesson or an annotated game.
//!
//! The [`Presenter`] knows which step is shown, and describes its board. If the step sets a task, it also
//! passes the learner's clicks and moves to an [`Attempt`], which judges them. The museum and the lessons
//! both use it.
//!
//! The *explorer* is the view of the Explore screen, which a step can show in place of a position. A piece's
//! *reach* is the cells that it can go to, and a king's *flight cells* are those next to it.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::Deref;

use crate::aids::reach_marks;
use crate::app::board::{
    BoardInput, BoardState, CameraAngle, SandboxGame, View, add_king_flight_marks, add_unicorn_colours,
    add_warnings,
};
use crate::app::computer::{Exercise, ExerciseState};
use crate::app::controls::Control;
use crate::app::platform::Redraw;
use crate::app::settings::{Settings, UnicornColours};
use crate::diagram::Mark;
use crate::exhibits::{Attempt, AttemptVerdict, Presentation, PresentationStep, TaskGoal};
use crate::layout::Location;
use crate::models::{MarkColours, Rgb};
use crate::notation::{NotationStyle, Viewpoint};
use crate::rules::{Cell, Game, Move};

/// How long a wrong move stays on the board.
const WRONG_MOVE_TIME: Duration = Duration::from_millis(1800);

/// The hint level at which the answer is marked on the board. The level below gives the hint in words.
const HINT_ON_BOARD: u8 = 2;

/// The spread, or distance between the levels, beyond which the learner has slid them apart.
const SPREAD_APART: f32 = 0.7;

/// The opacity of the tint on a cell that a step circles.
const CIRCLED_OPACITY: f32 = 0.6;

/// The opacity of the tint under a piece whose reach a step shows.
const REACHING_OPACITY: f32 = 0.8;

/// The weight, from 0 to 1, of the arrow that shows the answer to a task.
const HINT_ARROW_WEIGHT: f32 = 1.0;

/// A presentation that is being shown, with the learner's attempt at the task of its current step.
#[derive(Deref)]
pub(crate) struct Presenter {
    pub presentation: Presentation,
    /// The index of the step that is shown.
    pub step_index: usize,
    /// The step's board, and the state of its task. Without a task it is always the learner's turn, so that
    /// a piece can be picked up to see where it could go. Why a move is wrong is kept in `correction`.
    #[deref]
    exercise: Exercise<()>,
    /// Judges the learner's clicks and moves. `None` if the step has no task.
    pub attempt: Option<Attempt>,
    /// What was wrong with the last try. It stays after a wrong move has been taken back.
    pub correction: Option<String>,
    /// What the explorer has found, in one line, if the step shows the explorer.
    pub findings: Option<String>,
    /// The view that the step asks for, until the screen passes it on to the camera.
    pub pending_viewpoint: Option<Viewpoint>,
    /// The indices of the steps whose tasks were solved when the learner left them.
    solved_steps: BTreeSet<usize>,
}

// Going from step to step.
impl Presenter {
    /// Opens a presentation at its first step.
    pub(crate) fn new(presentation: Presentation) -> Presenter {
        let exercise = Exercise::new(presentation.steps[0].game());
        let mut presenter = Presenter {
            presentation,
            step_index: 0,
            exercise,
            attempt: None,
            correction: None,
            findings: None,
            pending_viewpoint: None,
            solved_steps: BTreeSet::new(),
        };
        presenter.go_to(0);
        presenter
    }

    /// Returns the step that is shown.
    pub(crate) fn step(&self) -> &PresentationStep {
        &self.presentation.steps[self.step_index]
    }

    /// Returns whether the last step is shown.
    pub(crate) fn is_at_end(&self) -> bool {
        self.step_index == self.last_index()
    }

    /// Returns whether the last step is shown and every task has been solved, with none skipped.
    pub(crate) fn is_complete(&self) -> bool {
        self.is_at_end() && (0..self.presentation.steps.len()).all(|index| self.is_step_done(index))
    }

    /// Goes to the step that `control` asks for. Returns `false` if it does not ask for a step.
    pub(crate) fn navigate(&mut self, control: Control) -> bool {
        let wanted = match control {
            Control::First => 0,
            Control::Back => self.step_index.saturating_sub(1),
            Control::Forward => self.step_index + 1,
            Control::Last => self.last_index(),
            Control::Step(index) => index,
            _ => return false,
        };
        // Going to the step that is shown already would start its task afresh.
        if wanted.min(self.last_index()) != self.step_index {
            self.go_to(wanted);
        }
        true
    }

    /// Shows the step with this index, or the last step if the index is beyond that.
    pub(crate) fn go_to(&mut self, index: usize) {
        if self.exercise.is_solved() {
            self.solved_steps.insert(self.step_index);
        }

        let index = index.min(self.last_index());
        let game = self.presentation.steps[index].game();
        let is_same_board = Arc::ptr_eq(game.variant(), self.exercise.sandbox.game.variant());
        let keeps_view = is_same_board && self.can_keep_view_for(index);
        self.pending_viewpoint = if keeps_view { None } else { self.viewpoint_at(index) };
        self.set_up_board(game, is_same_board);

        self.step_index = index;
        self.attempt = Attempt::new(self.step());
        self.correction = None;
        self.findings = self.step().explorer.as_ref().map(|explorer| {
            let (_, findings) = explorer.view(MarkColours::DEFAULT);
            findings.in_one_line()
        });
    }

    fn last_index(&self) -> usize {
        self.presentation.steps.len() - 1
    }

    /// Returns whether the step with this index has no task, or one that has been solved.
    fn is_step_done(&self, index: usize) -> bool {
        let is_solved_now = index == self.step_index && self.exercise.is_solved();
        self.presentation.steps[index].task.is_none() || self.solved_steps.contains(&index) || is_solved_now
    }

    /// Returns the view for the step with this index: its own, or else the last that an earlier step has.
    fn viewpoint_at(&self, index: usize) -> Option<Viewpoint> {
        self.presentation.steps[..=index].iter().rev().find_map(|step| step.camera)
    }

    /// Returns whether the camera can stay as it is on the way from the current step to another.
    ///
    /// If the player has turned the board, that lasts until the presentation asks for a different view, sets
    /// a task, or enters or leaves the explorer.
    fn can_keep_view_for(&self, next_index: usize) -> bool {
        let next_step = &self.presentation.steps[next_index];
        let involves_explorer = next_step.explorer.is_some() || self.step().explorer.is_some();

        next_index != self.step_index
            && self.viewpoint_at(next_index) == self.viewpoint_at(self.step_index)
            && next_step.task.is_none()
            && !involves_explorer
    }

    /// Begins a new exercise at the cursor of `game`.
    ///
    /// If the position on the board is the one just before that, the new board starts there too and steps
    /// forward, so that the move between them is animated.
    fn set_up_board(&mut self, mut game: Game, is_same_board: bool) {
        let node = game.current();
        game.go_to(game.parent(node).unwrap_or(node));
        let follows_on = game.position() == self.exercise.sandbox.position() && is_same_board;
        if !follows_on {
            game.go_to(node);
        }

        self.exercise = Exercise::new(game);
        self.exercise.sandbox.go_to(node);
    }
}

// The task of the current step.
impl Presenter {
    /// Returns whether the step has a task that is not solved yet.
    pub(crate) fn is_task_open(&self) -> bool {
        self.attempt.is_some() && !self.exercise.is_solved()
    }

    /// Gives the next hint: first in words, and then on the board.
    pub(crate) fn give_hint(&mut self) {
        self.exercise.raise_hint_level(HINT_ON_BOARD);
    }

    /// Puts the board and the task back to the start of the step. The hints and the correction stay.
    pub(crate) fn restart_step(&mut self) {
        self.exercise.sandbox = SandboxGame::new(self.step().game());
        self.exercise.enter(ExerciseState::LearnersTurn);
        self.attempt = Attempt::new(self.step());
    }

    /// Acts on a click or a drag on the board. After a wrong move, any input takes that move back.
    ///
    /// Unless the task is to move, a piece can be picked up to see where it could go, but stays where it is.
    pub(crate) fn handle(&mut self, input: BoardInput) {
        if self.exercise.has_gone_wrong() {
            self.restart_step();
            return;
        }
        if !input.is_valid_for(self.exercise.sandbox.game.variant()) || !self.step().shows_position() {
            return;
        }

        let clicked_cell = match input {
            BoardInput::Click(Some(Location::Cell(cell))) => Some(cell),
            _ => None,
        };
        let goal = self.open_goal();
        if let Some(TaskGoal::Click(_)) = goal {
            if let Some(cell) = clicked_cell {
                self.judge_click(cell);
            }
            return;
        }

        // A task's piece stays selected between its moves. A learner who clicks it again to pick it up
        // must not end up deselecting it.
        if clicked_cell.is_some_and(|cell| self.task_piece() == Some(cell)) {
            return;
        }

        let Some(mv) = self.exercise.sandbox.handle(input) else { return };
        let is_task_to_move = !matches!(goal, None | Some(TaskGoal::TurnCamera | TaskGoal::SlideApart));
        if is_task_to_move {
            self.judge_move(mv, input);
        }
    }

    /// Takes back a wrong move once its time is up, and checks whether `view` solves the task.
    /// Returns whether anything has changed.
    pub(crate) fn update_task(&mut self, view: &View, redraw: &mut Redraw) -> bool {
        let mut has_changed = false;
        if self.exercise.is_pause_over() {
            self.restart_step();
            has_changed = true;
        }
        self.exercise.wake_after_pause(redraw);

        if self.is_solved_by_view(view) {
            self.exercise.enter(ExerciseState::Solved);
            has_changed = true;
        }
        has_changed
    }

    /// Returns the goal of the step's task, or `None` if there is no task or it is solved.
    fn open_goal(&self) -> Option<TaskGoal> {
        if !self.is_task_open() {
            return None;
        }
        self.step().task.as_ref().map(|task| task.goal)
    }

    /// Returns the cell of the one piece that may move, if the open task is for a single piece.
    fn task_piece(&self) -> Option<Cell> {
        if !self.is_task_open() {
            return None;
        }
        self.attempt.as_ref()?.solo_piece_cell()
    }

    /// Returns how many moves the learner has made in the task.
    fn moves_made(&self) -> usize {
        self.attempt.as_ref().map_or(0, |attempt| attempt.move_count)
    }

    /// Judges the answer to a task of clicking a cell. A wrong click leaves nothing to take back.
    fn judge_click(&mut self, cell: Cell) {
        let Some(attempt) = &self.attempt else { return };
        let judged = attempt.click(cell);
        if judged.verdict == AttemptVerdict::Solved {
            self.exercise.enter(ExerciseState::Solved);
        }
        self.keep_attempt(judged);
    }

    /// Plays and judges the move that `input` has completed.
    fn judge_move(&mut self, mv: Move, input: BoardInput) {
        let Some(attempt) = &self.attempt else { return };
        let judged = attempt.play(mv);

        // Playing the move animates it. The attempt's game then takes over, since in a task for one piece
        // it gives the learner the next move too.
        self.exercise.sandbox.play(mv);
        self.exercise.sandbox.game = judged.game.clone();

        match judged.verdict {
            AttemptVerdict::InProgress => {
                // A learner who moves by clicks can click the next target at once.
                let was_dragged = matches!(input, BoardInput::Drop(_));
                if !was_dragged {
                    self.exercise.sandbox.select(Location::Cell(mv.to()));
                }
            }
            AttemptVerdict::Solved => self.exercise.enter(ExerciseState::Solved),
            AttemptVerdict::Wrong(_) => {
                self.exercise.enter_and_pause(ExerciseState::Wrong(()), WRONG_MOVE_TIME)
            }
        }
        self.keep_attempt(judged);
    }

    /// Goes on from a judged attempt, and takes the correction from its verdict.
    fn keep_attempt(&mut self, attempt: Attempt) {
        self.correction = match &attempt.verdict {
            AttemptVerdict::Wrong(why) => Some(why.clone()),
            AttemptVerdict::InProgress | AttemptVerdict::Solved => None,
        };
        self.attempt = Some(attempt);
    }

    /// Returns whether the open task is to change the view, and `view` is as it asks.
    fn is_solved_by_view(&self, view: &View) -> bool {
        // Until the step's own view has been applied, `view` is still that of the step before.
        if self.pending_viewpoint.is_some() {
            return false;
        }
        match self.open_goal() {
            // Any view but that from White's seat, whose index is 0, counts as turned.
            Some(TaskGoal::TurnCamera) => view.vantage != CameraAngle::Seat || view.seat != 0,
            Some(TaskGoal::SlideApart) => view.spread > SPREAD_APART,
            _ => false,
        }
    }
}

// What the board shows.
impl Presenter {
    /// Describes the step's board for the view, with its highlights and any hint.
    pub(crate) fn describe(&self, settings: &Settings) -> BoardState {
        let step = self.step();
        let colours = settings.mark_colours();
        if let Some(explorer) = &step.explorer {
            let (topic_view, _) = explorer.view(colours);
            return BoardState { has_caption: true, ..topic_view.into() };
        }

        // The captions name the levels as the variant does, so the board must too.
        let style = NotationStyle { latin_levels: false, ..settings.notation };
        let mut board = BoardState {
            has_caption: true,
            close_up_cells: step.cells_of_interest(),
            illustration: step.illustration.clone(),
            ..self.exercise.sandbox.describe(style, colours)
        };

        let goal = self.open_goal();
        let is_task_to_click = matches!(goal, Some(TaskGoal::Click(_)));
        if goal.is_some() && !is_task_to_click && !self.exercise.has_gone_wrong() {
            add_warnings(&mut board, &self.exercise.sandbox.game, settings);
        }
        self.add_highlights(&mut board, settings);
        if is_task_to_click {
            board.movable.clear();
        }
        board.marks.extend(self.hint_mark(colours.secondary));
        board
    }

    /// Adds what the step highlights: its drawings, the unicorn's colours, reaches and the king's flight
    /// cells.
    fn add_highlights(&self, board: &mut BoardState, settings: &Settings) {
        let highlights = &self.step().highlights;
        let position = self.exercise.sandbox.position();

        self.add_drawings(board);
        let cell_colours =
            if highlights.shows_unicorn_colours { UnicornColours::Full } else { UnicornColours::Off };
        add_unicorn_colours(board, cell_colours);

        // The reaches and the flight cells give way as soon as the learner picks up a piece.
        let has_moved = self.moves_made() > 0;
        let is_untouched = board.selected.is_none() && !has_moved;
        if is_untouched {
            self.add_reaches(board, settings.mark_colours());
        }

        let has_given_check = has_moved && position.in_check(position.turn());
        if (highlights.shows_flight_cells && is_untouched) || has_given_check {
            add_king_flight_marks(board, position, position.turn(), settings);
        }
    }

    /// Adds the step's arrows and circles, and tints each circled cell.
    fn add_drawings(&self, board: &mut BoardState) {
        let drawings = &self.step().highlights.drawings;
        let missing: Vec<_> = drawings.iter().filter(|drawing| !board.drawings.contains(drawing)).collect();
        board.drawings.extend(missing);

        for drawing in drawings {
            let is_circle = drawing.from == drawing.to;
            if is_circle {
                let colour = Rgb::brush(drawing.brush);
                board.marks.push(Mark::Tint(Location::Cell(drawing.to), colour, CIRCLED_OPACITY));
            }
        }
    }

    /// Marks where each of the pieces that the step names can go, in two colours by turns.
    fn add_reaches(&self, board: &mut BoardState, colours: MarkColours) {
        let position = self.exercise.sandbox.position();
        let alternating_colours = [colours.target, colours.secondary].into_iter().cycle();

        for (&from, colour) in self.step().highlights.show_moves_from.iter().zip(alternating_colours) {
            board.marks.push(Mark::Tint(Location::Cell(from), colours.selected, REACHING_OPACITY));
            board.marks.extend(reach_marks(position, from, colour, colours));
        }
    }

    /// Returns the mark that shows the answer to the open task, if the hints have got that far.
    fn hint_mark(&self, colour: Rgb) -> Option<Mark> {
        if self.exercise.hint_level < HINT_ON_BOARD {
            return None;
        }
        if let TaskGoal::Click(cell) = self.open_goal()? {
            return Some(Mark::Ring(cell, colour));
        }
        let best_move = self.attempt.as_ref()?.best_move()?;
        Some(Mark::for_move(self.exercise.sandbox.position(), best_move, colour, HINT_ARROW_WEIGHT))
    }
}
