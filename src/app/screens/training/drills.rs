//! A run of questions, on the board of the game in hand.

use std::sync::Arc;
use std::time::Duration;

use bevy_egui::egui::{RichText, Ui};

use super::command::{TrainingCommand, TrainingParams, Wishes};
use crate::aids::{after, lines_to};
use crate::app::board::{BoardInput, BoardState};
use crate::app::persistence::{StoredProgress, now};
use crate::app::platform::Job;
use crate::app::settings::Settings;
use crate::app::widgets::{
    ThemeColours, button_if, from_right, heading, list_row, note, primary, say, section, strong, task_card,
};
use crate::diagram::{Mark, MoveTarget};
use crate::engine::Prng;
use crate::layout::Location;
use crate::notation::cell_name;
use crate::rules::Variant;
use crate::training::{Drill, DrillTask, ProgressEvent, Question};

/// How long a right answer stays.
const PRAISE_TIME: Duration = Duration::from_millis(900);

#[derive(Default)]
pub(crate) struct DrillRun {
    index: usize,
    variant: Option<Arc<Variant>>,
    pub question: Option<Question>,
    job: Option<Job<Option<Question>>>,
    /// Right answers in a row.
    streak: u32,
}

impl DrillRun {
    fn drill(&self) -> Drill {
        Drill::ALL[self.index]
    }

    fn ask(&mut self, delay: Duration, params: &TrainingParams) {
        let (drill, variant) =
            (self.drill(), self.variant.insert(params.current.game().variant().clone()).clone());
        self.job = Some(Job::start(&params.waker, move |_| {
            std::thread::sleep(delay);
            Question::new(drill, &variant, &mut Prng(now() as u64))
        }));
    }

    pub(crate) fn apply(&mut self, command: TrainingCommand, params: &mut TrainingParams) {
        match (command, self.question.as_mut().filter(|_| self.job.is_none())) {
            (TrainingCommand::Choose(index), _) => {
                (self.index, self.streak) = (index, 0);
                self.ask(Duration::ZERO, params);
            }
            (TrainingCommand::Next, Some(question)) if question.verdict.is_some() => {
                self.ask(Duration::ZERO, params)
            }
            // Clicking the marked cell would be no answer to what it is called.
            (TrainingCommand::Input(_), Some(Question { task: DrillTask::Name { offered, .. }, .. }))
                if !offered.is_empty() => {}
            (
                TrainingCommand::Answer(cell)
                | TrainingCommand::Input(BoardInput::Click(Some(Location::Cell(cell)))),
                Some(question),
            ) => {
                question.answer(cell);
                match question.verdict {
                    Some(true) => {
                        self.streak += 1;
                        params
                            .progress
                            .record(ProgressEvent::Drill { drill: self.drill(), streak: self.streak });
                        self.ask(PRAISE_TIME, params);
                    }
                    Some(false) => self.streak = 0,
                    None => {}
                }
            }
            _ => {}
        }
    }

    /// Says whether the board has changed.
    pub(crate) fn update(&mut self, params: &TrainingParams) -> bool {
        if self.variant.as_ref().is_none_or(|variant| !Arc::ptr_eq(variant, params.current.game().variant()))
        {
            self.streak = 0;
            self.ask(Duration::ZERO, params);
        }
        let Some((question, _)) = self.job.as_ref().and_then(Job::poll) else { return false };
        (self.question, self.job) = (question, None);
        true
    }

    pub(crate) fn describe(&self, settings: &Settings) -> Option<BoardState> {
        let (question, signals) = (self.question.as_ref()?, settings.signals());
        let (is_over, lit) = (question.verdict.is_some(), |cell, colour| {
            [Mark::Tint(Location::Cell(cell), colour, 0.85), Mark::Ring(cell, colour)]
        });
        let (mut state, mut marks) = (BoardState::empty(&question.variant), Vec::new());
        match &question.task {
            DrillTask::Name { cell, offered } => {
                marks.extend(
                    lit(*cell, if is_over { signals.target } else { signals.other })
                        .into_iter()
                        .filter(|_| is_over || !offered.is_empty()),
                );
                state.placing_freely = true;
            }
            DrillTask::Attackers { position, cell, attackers } => {
                state = BoardState::of(position);
                marks.extend(lit(*cell, signals.other));
                marks.extend(lines_to(
                    position,
                    if is_over { attackers } else { &question.given },
                    *cell,
                    signals.danger,
                ));
            }
            DrillTask::SafeCell { position, from, moves } => {
                let chosen = moves.iter().find(|(mv, _)| question.given.contains(&mv.to()));
                let shown = chosen.map_or(position.clone(), |(mv, _)| after(position, *mv));
                state = BoardState::of(&shown);
                marks.extend(lit(*from, signals.other));
                marks.extend(
                    chosen
                        .into_iter()
                        .flat_map(|(mv, takers)| lines_to(&shown, takers, mv.to(), signals.danger)),
                );
                let left = moves.iter().filter(|(_, takers)| !is_over || takers.is_empty());
                state.targets = left
                    .map(|&(mv, _)| MoveTarget {
                        cell: position.target(mv),
                        landing: mv.to(),
                        capture: position.captured_by(mv).is_some(),
                        hazard: false,
                        route: Vec::new(),
                    })
                    .collect();
            }
            DrillTask::Route { piece, shortest } => {
                let walked = [&shortest[..1], &question.given].concat();
                state.pieces[walked[walked.len() - 1].index()] = Some(*piece);
                state.placing_freely = true;
                marks.extend(lit(shortest[shortest.len() - 1], signals.other));
                let way = if question.verdict == Some(false) { shortest } else { &walked };
                marks.extend(way.windows(2).map(|step| Mark::Arrow(step[0], step[1], signals.target, 0.6)));
            }
        }
        marks.extend(
            question
                .given
                .last()
                .filter(|_| question.verdict == Some(false))
                .map(|&cell| Mark::Cross(cell, signals.danger)),
        );
        Some(BoardState { marks, hides_names: !is_over && self.drill() == Drill::Names, ..state })
    }

    pub(crate) fn panel(
        &self,
        ui: &mut Ui,
        progress: &StoredProgress,
        settings: &Settings,
        wishes: &mut Wishes,
    ) {
        let (colours, style) = (ThemeColours::of(ui.ctx()), settings.notation);
        ui.horizontal(|ui| {
            heading(ui, "Drills");
            from_right(ui, |ui| strong(ui, &format!("{} in a row", self.streak)));
        });
        task_card(ui, |ui| match &self.question {
            Some(question) => {
                ui.label(RichText::new(question.text(style)).size(16.0).color(colours.strong));
                if let DrillTask::Name { offered, .. } = &question.task {
                    ui.horizontal_wrapped(|ui| {
                        for &cell in offered {
                            let name = button_if(
                                ui,
                                question.verdict.is_none(),
                                &cell_name(&question.variant, cell, style),
                            );
                            wishes.extend(name.clicked().then_some(TrainingCommand::Answer(cell)));
                        }
                    });
                }
                say(ui, &question.correction(style).unwrap_or_default(), colours.caution);
                (question.verdict == Some(true)).then(|| say(ui, "✓ Right.", colours.good));
            }
            None if self.job.is_none() => say(ui, "This game gives no such question.", colours.text),
            None => {}
        });
        from_right(ui, |ui| {
            let is_wrong = self.question.as_ref().is_some_and(|question| question.verdict == Some(false));
            wishes.extend(
                (is_wrong && primary(ui, "Next").on_hover_text("Enter, or →").clicked())
                    .then_some(TrainingCommand::Next),
            );
        });
        ui.separator();
        section(ui, "Drills, and your longest run");
        for (index, drill) in Drill::ALL.into_iter().enumerate() {
            let best = progress.best_streaks.get(&drill).map(u32::to_string).unwrap_or_default();
            wishes.extend(
                list_row(ui, index == self.index, drill.name(), &best)
                    .clicked()
                    .then_some(TrainingCommand::Choose(index)),
            );
        }
        note(ui, "The board is that of the game in hand.");
    }
}
