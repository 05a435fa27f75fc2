//! The panel of the Puzzles tab: the rating, the current puzzle, and the choice of variant and theme.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{ComboBox, Ui};

use super::task_text::show_task_text;
use crate::app::computer::{ExerciseState, Solving, SolvingResult};
use crate::app::persistence::StoredProgress;
use crate::app::screens::training::command::TrainingCommand;
use crate::app::screens::training::puzzles::{CurrentPuzzle, PuzzleCount, PuzzleRun, is_own_mistake};
use crate::app::settings::Settings;
use crate::app::widgets::{
    ThemeColours, button, button_enabled_if, heading, list_row, named, note, primary_button,
    right_to_left_row, section_heading, strong_label, task_card, teaching_text,
};
use crate::rules::name_of_variant;
use crate::training::PuzzleTheme;

/// The greatest height of the open list of variants, in points.
const VARIANT_LIST_HEIGHT: f32 = 400.0;

/// What is said if there is no puzzle. That happens for the theme of the player's own mistakes.
const NO_PUZZLES: &str =
    "There are none yet. Review a game that you have played, and your mistakes come here.";

pub(super) fn show(
    ui: &mut Ui,
    run: &PuzzleRun,
    progress: &StoredProgress,
    settings: &Settings,
    commands: &mut MessageWriter<TrainingCommand>,
) {
    let colours = ThemeColours::of(ui.ctx());
    ui.horizontal(|ui| {
        heading(ui, "Puzzles");
        right_to_left_row(ui, |ui| strong_label(ui, &describe_rating(run, progress)));
    });

    match &run.current {
        Some(current) => {
            task_card(ui, |ui| show_puzzle(ui, current, settings));
            ui.horizontal(|ui| show_buttons(ui, &current.solving, commands));
        }
        None => task_card(ui, |ui| teaching_text(ui, NO_PUZZLES, colours.text)),
    }

    ui.separator();
    choose_variant(ui, run, commands);
    note(ui, "Computer-made, with estimated grades. Only your first try is rated.");
    section_heading(ui, "Themes tried");
    ui.scope(|ui| list_themes(ui, run, commands));
}

/// Returns the puzzle rating with any change that the latest puzzle has made, as in "Rating 640 (+12)".
fn describe_rating(run: &PuzzleRun, progress: &StoredProgress) -> String {
    let rating = progress.puzzle_rating;
    if !run.has_changed_rating() {
        return format!("Rating {:.0}", rating.elo);
    }
    // The change is that between the rounded ratings, so that the numbers which the player sees add up.
    let elo_before = rating.elo - rating.last_change;
    let change = rating.elo.round() - elo_before.round();
    format!("Rating {:.0} ({change:+.0})", rating.elo)
}

/// Shows the task, what there is to say of the last try, and once the puzzle is over its theme and grade.
fn show_puzzle(ui: &mut Ui, current: &CurrentPuzzle, settings: &Settings) {
    let colours = ThemeColours::of(ui.ctx());
    let CurrentPuzzle { puzzle, solving, is_repeat } = current;
    show_task_text(ui, &describe_task(current));

    let remark = solving.explanation(settings).text;
    match solving.state {
        ExerciseState::LearnersTurn if remark.is_empty() && *is_repeat => {
            teaching_text(ui, "You have missed this one before.", colours.weak);
        }
        ExerciseState::LearnersTurn => teaching_text(ui, &remark, colours.link),
        ExerciseState::Waiting => teaching_text(ui, "…", colours.weak),
        ExerciseState::Wrong(_) => teaching_text(ui, &format!("{remark} Try again."), colours.caution),
        ExerciseState::Solved => teaching_text(ui, &format!("✓ {remark}"), colours.good),
        ExerciseState::SolutionShown => teaching_text(ui, &remark, colours.text),
    }

    if !solving.is_over() {
        return;
    }
    if !is_own_mistake(puzzle) {
        note(ui, &format!("{}, graded {}.", puzzle.theme.name(), puzzle.grade));
    }
    if solving.result == Some(SolvingResult::Missed) {
        note(ui, "It will come back.");
    }
}

/// Returns the sentence that sets the task. It names no tactical theme except a mate.
fn describe_task(current: &CurrentPuzzle) -> String {
    let variant = current.solving.sandbox.game.variant();
    let player = variant.player_name(current.solving.player());
    match current.puzzle.theme {
        PuzzleTheme::Mate => {
            let plies = current.puzzle.solution.split(' ').count();
            format!("{player} mates in {}.", plies.div_ceil(2))
        }
        PuzzleTheme::OwnMistake => format!("{player} to move. You went wrong here in a game. Do better."),
        _ => format!("{player} to move. Find the best move."),
    }
}

fn show_buttons(ui: &mut Ui, solving: &Solving, commands: &mut MessageWriter<TrainingCommand>) {
    let is_open = !solving.is_over();

    let hint_tooltip = "H. The first hint is free; a second counts as a miss.";
    if button_enabled_if(ui, is_open, "Hint").on_hover_text(hint_tooltip).clicked() {
        commands.write(TrainingCommand::Hint);
    }
    if button_enabled_if(ui, is_open, "Solution").clicked() {
        commands.write(TrainingCommand::ShowSolution);
    }

    // `Next` takes back a wrong move, and opens another puzzle only once this one is over.
    right_to_left_row(ui, |ui| {
        let next_button = if solving.has_gone_wrong() {
            button(ui, "Try again")
        } else if solving.is_over() {
            primary_button(ui, "Next").on_hover_text("Enter, or →")
        } else {
            return;
        };
        if next_button.clicked() {
            commands.write(TrainingCommand::Next);
        }
    });
}

/// Shows the drop-down list of the variants that have puzzles.
fn choose_variant(ui: &mut Ui, run: &PuzzleRun, commands: &mut MessageWriter<TrainingCommand>) {
    let drop_down = ComboBox::from_id_salt("puzzles")
        .width(ui.available_width())
        .height(VARIANT_LIST_HEIGHT)
        .truncate()
        .selected_text(name_of_variant(&run.variant_id));

    let shown = drop_down.show_ui(ui, |ui| {
        for id in &run.variant_ids {
            let row = ui.selectable_label(*id == run.variant_id, name_of_variant(id));
            if named(row, name_of_variant(id)).clicked() {
                commands.write(TrainingCommand::ChooseVariant(id.clone()));
            }
        }
    });
    named(shown.response, "Game of the puzzles");
}

/// Shows a row for all themes together and one for each theme, with how many of its puzzles have been tried.
fn list_themes(ui: &mut Ui, run: &PuzzleRun, commands: &mut MessageWriter<TrainingCommand>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    show_theme_row(ui, run, None, commands);
    for theme in PuzzleTheme::ALL {
        show_theme_row(ui, run, Some(theme), commands);
    }
}

/// Shows the row for a theme, or for all themes if `theme` is `None`. A theme without puzzles has no row.
fn show_theme_row(
    ui: &mut Ui,
    run: &PuzzleRun,
    theme: Option<PuzzleTheme>,
    commands: &mut MessageWriter<TrainingCommand>,
) {
    let count = match run.counts.get(&theme) {
        Some(&count) => count,
        // The player's own mistakes are always listed, so that the player learns of them.
        None if theme == Some(PuzzleTheme::OwnMistake) => PuzzleCount::default(),
        None => return,
    };

    let name = theme.map_or("All themes", PuzzleTheme::name);
    let tried = format!("{} of {}", count.tried, count.total);
    if list_row(ui, theme == run.theme, name, &tried).clicked() {
        commands.write(TrainingCommand::ChooseTheme(theme));
    }
}
