//! One exhibit or lesson on its way: the step on show, and the learner's attempt at its task.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use crate::aids::reach_marks;
use crate::app::board::{
    BoardInput, BoardState, CameraAngle, SandboxGame, View, add_warnings, king_net, unicorn_colours,
};
use crate::app::controls::Control;
use crate::app::settings::{Settings, UnicornColours};
use crate::diagram::Mark;
use crate::exhibits::{Attempt, AttemptVerdict, Presentation, PresentationStep, TaskGoal};
use crate::layout::Location;
use crate::models::{MarkColours, Rgb};
use crate::notation::{Style, Viewpoint};

/// How long a wrong move stays on the board.
const WRONG_MOVE_TIME: Duration = Duration::from_millis(1800);

pub(crate) struct Presenter {
    pub tour: Presentation,
    pub index: usize,
    pub table: SandboxGame,
    pub attempt: Option<Attempt>,
    /// What the explorer finds, on a step of the explorer.
    pub findings: Option<String>,
    /// What was wrong with the last try.
    pub correction: Option<String>,
    /// 1 shows the hint in words, and 2 on the board.
    pub hints: u8,
    /// The steps whose tasks were done when they were left.
    solved: BTreeSet<usize>,
    /// When a wrong move is taken back.
    pub(crate) undo_at: Option<Instant>,
    /// Waiting for the view to take it up.
    pub(crate) camera: Option<Viewpoint>,
}

impl Presenter {
    pub(crate) fn new(tour: Presentation) -> Presenter {
        let table = SandboxGame::new(tour.steps[0].game());
        let mut presenter = Presenter {
            tour,
            index: 0,
            table,
            attempt: None,
            findings: None,
            correction: None,
            hints: 0,
            solved: BTreeSet::new(),
            undo_at: None,
            camera: None,
        };
        presenter.go_to(0);
        presenter
    }

    pub(crate) fn step(&self) -> &PresentationStep {
        &self.tour.steps[self.index]
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.index + 1 == self.tour.steps.len()
    }

    pub(crate) fn is_task_open(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.verdict != AttemptVerdict::Done)
    }

    /// It is at its end, and no task was skipped.
    pub(crate) fn is_complete(&self) -> bool {
        let is_done = |(index, step): (usize, &PresentationStep)| {
            step.task.is_none() || self.solved.contains(&index) || index == self.index && !self.is_task_open()
        };
        self.is_at_end() && self.tour.steps.iter().enumerate().all(is_done)
    }

    pub(crate) fn go_to(&mut self, index: usize) {
        if self.attempt.is_some() && !self.is_task_open() {
            self.solved.insert(self.index);
        }
        let camera_at = |index: usize| self.tour.steps[..=index].iter().rev().find_map(|step| step.camera);
        let index = index.min(self.tour.steps.len() - 1);
        // The visitor's own turn of the board lasts until the tour asks for another view.
        let keeps_view = index != self.index
            && camera_at(index) == camera_at(self.index)
            && self.tour.steps[index].task.is_none()
            && [index, self.index].iter().all(|&index| self.tour.steps[index].explorer.is_none());
        let mut game = self.tour.steps[index].game();
        let same_board = std::sync::Arc::ptr_eq(game.variant(), self.table.game.variant());
        self.camera = camera_at(index).filter(|_| !(keeps_view && same_board));
        let node = game.current();
        game.go_to(game.parent(node).unwrap_or(node));
        if game.position() != self.table.position() || !same_board {
            game.go_to(node);
        }
        self.table = SandboxGame::new(game);
        self.table.go_to(node);
        (self.index, self.correction, self.hints, self.undo_at) = (index, None, 0, None);
        self.attempt = Attempt::new(self.step());
        self.findings =
            self.step().explorer.as_ref().map(|explorer| explorer.view(MarkColours::USUAL).1.in_one_line());
    }

    /// Says whether the control was one of stepping.
    pub(crate) fn navigate(&mut self, control: Control) -> bool {
        let index = match control {
            Control::First => 0,
            Control::Back => self.index.saturating_sub(1),
            Control::Forward => self.index + 1,
            Control::Last => usize::MAX,
            Control::Step(index) => index,
            _ => return false,
        };
        if index.min(self.tour.steps.len() - 1) != self.index {
            self.go_to(index);
        }
        true
    }

    pub(crate) fn start_afresh(&mut self) {
        (self.table, self.attempt, self.undo_at) =
            (SandboxGame::new(self.step().game()), Attempt::new(self.step()), None);
    }

    fn aim(&self) -> Option<TaskGoal> {
        self.step().task.as_ref().map(|task| task.aim).filter(|_| self.is_task_open())
    }

    /// Without a task a piece can be asked where it could go, but stays where it is.
    pub(crate) fn handle(&mut self, input: BoardInput) {
        if self.undo_at.is_some() {
            return self.start_afresh();
        }
        let next = match (self.aim(), input, &self.attempt) {
            _ if !input.fits(self.table.game.variant()) || !self.step().shows_position() => return,
            (Some(TaskGoal::Click(_)), BoardInput::Click(Some(Location::Cell(cell))), Some(attempt)) => {
                attempt.click(cell)
            }
            (Some(TaskGoal::Click(_)), ..) => return,
            // It stays in hand between moves, and one who picks it up again must not lose it by that.
            (Some(_), BoardInput::Click(Some(Location::Cell(cell))), Some(attempt))
                if attempt.piece() == Some(cell) =>
            {
                return;
            }
            (aim, _, attempt) => {
                let takes_moves =
                    aim.is_some_and(|aim| !matches!(aim, TaskGoal::TurnCamera | TaskGoal::SlideApart));
                let (Some(mv), Some(attempt), true) = (self.table.handle(input), attempt, takes_moves) else {
                    return;
                };
                let next = attempt.play(mv);
                self.table.play(mv);
                self.table.game = next.game.clone();
                self.undo_at = matches!(next.verdict, AttemptVerdict::Wrong(_))
                    .then(|| Instant::now() + WRONG_MOVE_TIME);
                if next.verdict == AttemptVerdict::Going && !matches!(input, BoardInput::Drop(_)) {
                    self.table.select(Location::Cell(mv.to()));
                }
                next
            }
        };
        self.correction =
            if let AttemptVerdict::Wrong(why) = &next.verdict { Some(why.clone()) } else { None };
        self.attempt = Some(next);
    }

    /// Whether the view is now as a task of the camera asks.
    pub(crate) fn is_met_by(&self, view: &View) -> bool {
        match self.aim().filter(|_| self.camera.is_none()) {
            Some(TaskGoal::TurnCamera) => view.vantage != CameraAngle::Seat || view.seat != 0,
            Some(TaskGoal::SlideApart) => view.spread > 0.7,
            _ => false,
        }
    }

    pub(crate) fn describe(&self, settings: &Settings) -> BoardState {
        if let Some(explorer) = &self.step().explorer {
            return BoardState { captioned: true, ..explorer.view(settings.signals()).0.into() };
        }
        let (position, highlights, signals) =
            (self.table.position(), &self.step().highlights, settings.signals());
        let style = Style { latin_levels: false, ..settings.notation };
        let mut state = BoardState {
            captioned: true,
            subject: self.step().subject(),
            illustration: self.step().illustration.clone(),
            ..self.table.describe(style, signals)
        };
        if self.aim().is_some_and(|aim| !matches!(aim, TaskGoal::Click(_))) && self.undo_at.is_none() {
            add_warnings(&mut state, &self.table.game, settings);
        }
        state.drawings.extend(
            highlights
                .drawings
                .iter()
                .filter(|drawing| !state.drawings.contains(drawing))
                .collect::<Vec<_>>(),
        );
        let circles = highlights.drawings.iter().filter(|drawing| drawing.from == drawing.to);
        state.marks.extend(
            circles.map(|circle| Mark::Tint(Location::Cell(circle.to), Rgb::brush(circle.brush), 0.6)),
        );
        unicorn_colours(
            &mut state,
            if highlights.four_colours { UnicornColours::Full } else { UnicornColours::Off },
        );
        let is_untouched =
            state.selected.is_none() && self.attempt.as_ref().is_none_or(|attempt| attempt.moves == 0);
        for (&from, colour) in highlights
            .reach
            .iter()
            .filter(|_| is_untouched)
            .zip([signals.target, signals.other].into_iter().cycle())
        {
            state.marks.push(Mark::Tint(Location::Cell(from), signals.selected, 0.8));
            state.marks.extend(reach_marks(position, from, colour, signals));
        }
        if highlights.net && is_untouched
            || position.in_check(position.turn())
                && self.attempt.as_ref().is_some_and(|attempt| attempt.moves > 0)
        {
            king_net(&mut state, position, position.turn(), settings);
        }
        match self.aim() {
            Some(TaskGoal::Click(cell)) => {
                state.movable.clear();
                state.marks.extend((self.hints > 1).then_some(Mark::Ring(cell, signals.other)));
            }
            Some(_) if self.hints > 1 => {
                let best = self.attempt.as_ref().and_then(Attempt::best_move);
                state
                    .marks
                    .extend(best.map(|mv| Mark::for_move(self.table.position(), mv, signals.other, 1.0)));
            }
            _ => {}
        }
        state
    }
}
