//! One puzzle after another.

use std::collections::BTreeMap;

use bevy_egui::egui::{self, Ui};

use super::command::{TrainingCommand, TrainingParams, Wishes};
use crate::app::board::CameraCommand;
use crate::app::computer::{Solving, SolvingState};
use crate::app::persistence::{StoredProgress, now};
use crate::app::settings::Settings;
use crate::app::widgets::{
    ThemeColours, button, button_if, from_right, heading, list_row, named, note, primary, say, section,
    strong, task_card,
};
use crate::rules::{DEFAULT_VARIANT, Player, name_of_variant};
use crate::training::{ProgressEvent, Puzzle, PuzzleTheme};

/// Of the player's own mistakes, whose variant's file may have gone.
const MOST_SKIPPED: usize = 20;

#[derive(Default)]
pub(crate) struct PuzzleRun {
    /// Empty until the first puzzle is chosen.
    variant: String,
    theme: Option<PuzzleTheme>,
    pub solving: Option<(Puzzle, Solving)>,
    /// It was missed before.
    is_repeat: bool,
    is_recorded: bool,
    /// Its result changes the rating.
    is_rated: bool,
    /// In this variant: how many have been tried, and how many there are.
    counts: BTreeMap<Option<PuzzleTheme>, (usize, usize)>,
    variants: Vec<String>,
    /// How many events the progress had when those were counted.
    counted_at: Option<usize>,
}

impl PuzzleRun {
    fn next(&mut self, params: &mut TrainingParams) {
        let last = self.solving.take().map(|(puzzle, _)| puzzle.id());
        let is_wanted = |puzzle: &Puzzle| {
            puzzle.variant == self.variant && self.theme.is_none_or(|theme| theme == puzzle.theme)
        };
        let mut puzzles = params.progress.next_puzzles(is_wanted, now());
        puzzles.sort_by_key(|puzzle| Some(puzzle.id()) == last);
        let opened = puzzles.into_iter().take(MOST_SKIPPED).find_map(|puzzle| Some((puzzle, puzzle.open()?)));
        let Some((puzzle, (game, line, length))) = opened else { return };
        params.camera.write(CameraCommand::Face(game.position().turn()));
        (self.is_repeat, self.is_recorded) =
            (params.progress.has_tried(puzzle) && params.progress.is_due(puzzle, now()), false);
        self.is_rated = !params.progress.has_tried(puzzle) && puzzle.theme != PuzzleTheme::OwnMistake;
        self.solving =
            Some((puzzle.clone(), Solving::new(game, line, length, puzzle.theme == PuzzleTheme::OwnMistake)));
    }

    pub(crate) fn player(&self) -> Option<Player> {
        Some(self.solving.as_ref()?.1.player())
    }

    fn record(&mut self, solved: bool, params: &mut TrainingParams) {
        if let Some((puzzle, _)) =
            self.solving.as_ref().filter(|_| !std::mem::replace(&mut self.is_recorded, true))
        {
            let grade = Some(puzzle.grade).filter(|_| puzzle.theme != PuzzleTheme::OwnMistake);
            params.progress.record(ProgressEvent::Puzzle { id: puzzle.id(), grade, solved });
        }
    }

    pub(crate) fn apply(&mut self, command: TrainingCommand, params: &mut TrainingParams) {
        match (command, self.solving.as_mut().map(|(_, solving)| solving)) {
            (TrainingCommand::Theme(theme), _) => {
                self.theme = theme;
                self.next(params);
            }
            (TrainingCommand::Variant(id), _) => {
                (self.variant, self.theme, self.counted_at) = (id, None, None);
                self.next(params);
            }
            (TrainingCommand::Next, Some(solving)) if solving.is_over() => self.next(params),
            (TrainingCommand::Input(input), Some(solving)) => solving.handle(input, &params.waker),
            (TrainingCommand::Hint, Some(solving)) => solving.give_hint(),
            (TrainingCommand::Solution, Some(solving)) => solving.show_solution(&params.waker),
            (TrainingCommand::Back | TrainingCommand::Next, Some(solving)) => solving.try_again(),
            _ => {}
        }
    }

    /// Says whether the board has changed.
    pub(crate) fn update(&mut self, params: &mut TrainingParams) -> bool {
        let is_first = self.variant.is_empty();
        if is_first {
            let id = params.current.game().variant().id();
            self.variant = if params.progress.all_puzzles().any(|puzzle| puzzle.variant == id) {
                id
            } else {
                DEFAULT_VARIANT
            }
            .into();
            self.next(params);
        }
        let has_changed = self.solving.as_mut().is_some_and(|(_, solving)| solving.update(&params.waker));
        if let Some(solved) = self.solving.as_ref().and_then(|(_, solving)| solving.result) {
            self.record(solved, params);
        }
        if self.counted_at.replace(params.progress.new_lines.len()) != self.counted_at {
            self.count(&params.progress);
        }
        is_first || has_changed
    }

    fn count(&mut self, progress: &StoredProgress) {
        self.counts.clear();
        for puzzle in progress.all_puzzles() {
            if !self.variants.contains(&puzzle.variant) {
                self.variants.push(puzzle.variant.clone());
            }
            for theme in [None, Some(puzzle.theme)].into_iter().filter(|_| puzzle.variant == self.variant) {
                let (tried, all) = self.counts.entry(theme).or_default();
                (*tried, *all) = (*tried + usize::from(progress.has_tried(puzzle)), *all + 1);
            }
        }
    }

    fn task(&self, ui: &mut Ui, puzzle: &Puzzle, solving: &Solving, settings: &Settings) {
        let (colours, text) = (ThemeColours::of(ui.ctx()), solving.explanation(settings).text);
        let player = solving.table.game.variant().player_name(solving.player());
        let aim = match puzzle.theme {
            PuzzleTheme::Mate => {
                format!("{player} mates in {}.", puzzle.solution.split(' ').count().div_ceil(2))
            }
            PuzzleTheme::OwnMistake => format!("{player} to move. You went wrong here in a game. Do better."),
            _ => format!("{player} to move. Find the best move."),
        };
        ui.label(egui::RichText::new(aim).size(16.0).color(colours.strong));
        match solving.state {
            SolvingState::Open if text.is_empty() && self.is_repeat => {
                say(ui, "You have missed this one before.", colours.weak)
            }
            SolvingState::Open => say(ui, &text, colours.link),
            SolvingState::Waiting => say(ui, "…", colours.weak),
            SolvingState::Wrong(_) => say(ui, &format!("{text} Try again."), colours.caution),
            SolvingState::Shown => say(ui, &text, colours.text),
            SolvingState::Solved | SolvingState::SolvedOtherwise => {
                say(ui, &format!("✓ {text}"), colours.good)
            }
        }
        if solving.is_over() && puzzle.theme != PuzzleTheme::OwnMistake {
            note(ui, &format!("{}, graded {}.", puzzle.theme.name(), puzzle.grade));
        }
        if solving.is_over() && solving.result == Some(false) {
            note(ui, "It will come back.");
        }
    }

    pub(crate) fn panel(
        &self,
        ui: &mut Ui,
        progress: &StoredProgress,
        settings: &Settings,
        wishes: &mut Wishes,
    ) {
        ui.horizontal(|ui| {
            heading(ui, "Puzzles");
            let rating = progress.puzzle_rating;
            let change =
                Some(format!(" ({:+.0})", rating.elo.round() - (rating.elo - rating.change).round()))
                    .filter(|_| self.is_recorded && self.is_rated);
            from_right(ui, |ui| {
                strong(ui, &format!("Rating {:.0}{}", rating.elo, change.unwrap_or_default()))
            });
        });
        task_card(ui, |ui| match &self.solving {
            Some((puzzle, solving)) => self.task(ui, puzzle, solving, settings),
            None => say(
                ui,
                "There are none yet. Review a game that you have played, and your mistakes come here.",
                ThemeColours::of(ui.ctx()).text,
            ),
        });
        if let Some((_, solving)) = &self.solving {
            ui.horizontal(|ui| {
                wishes.extend(
                    button_if(ui, !solving.is_over(), "Hint")
                        .on_hover_text("H. The first hint is free; a second counts as a miss.")
                        .clicked()
                        .then_some(TrainingCommand::Hint),
                );
                wishes.extend(
                    button_if(ui, !solving.is_over(), "Solution")
                        .clicked()
                        .then_some(TrainingCommand::Solution),
                );
                let onward = from_right(ui, |ui| match solving.state {
                    SolvingState::Wrong(_) => button(ui, "Try again").clicked(),
                    _ => solving.is_over() && primary(ui, "Next").on_hover_text("Enter, or →").clicked(),
                });
                wishes.extend(onward.then_some(TrainingCommand::Next));
            });
        }
        ui.separator();
        let list =
            egui::ComboBox::from_id_salt("puzzles").width(ui.available_width()).height(400.0).truncate();
        let list = list.selected_text(name_of_variant(&self.variant)).show_ui(ui, |ui| {
            for id in &self.variants {
                let row =
                    named(ui.selectable_label(*id == self.variant, name_of_variant(id)), name_of_variant(id));
                wishes.extend(row.clicked().then(|| TrainingCommand::Variant(id.clone())));
            }
        });
        named(list.response, "Game of the puzzles");
        note(ui, "Computer-made, with estimated grades. The first try is rated.");
        section(ui, "Themes tried");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for theme in [None].into_iter().chain(PuzzleTheme::ALL.map(Some)) {
                let counts =
                    self.counts.get(&theme).or((theme == Some(PuzzleTheme::OwnMistake)).then_some(&(0, 0)));
                let Some((tried, all)) = counts else { continue };
                let row = list_row(
                    ui,
                    theme == self.theme,
                    theme.map_or("All themes", PuzzleTheme::name),
                    &format!("{tried} of {all}"),
                );
                wishes.extend(row.clicked().then_some(TrainingCommand::Theme(theme)));
            }
        });
    }
}
