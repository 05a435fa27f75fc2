//! The panel of the Drills tab: the question, and the list of drills with the player's longest runs.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::Ui;

use super::task_text::show_task_text;
use crate::app::persistence::StoredProgress;
use crate::app::screens::training::command::TrainingCommand;
use crate::app::screens::training::drills::{
    DrillRun, is_answered, is_answered_rightly, is_answered_wrongly,
};
use crate::app::settings::Settings;
use crate::app::widgets::{
    ThemeColours, button_enabled_if, heading, list_row, note, primary_button, right_to_left_row,
    section_heading, strong_label, task_card, teaching_text,
};
use crate::notation::{NotationStyle, cell_name};
use crate::training::{Drill, DrillTask, Question};

pub(super) fn show(
    ui: &mut Ui,
    run: &DrillRun,
    progress: &StoredProgress,
    settings: &Settings,
    commands: &mut MessageWriter<TrainingCommand>,
) {
    let colours = ThemeColours::of(ui.ctx());
    ui.horizontal(|ui| {
        heading(ui, "Drills");
        right_to_left_row(ui, |ui| strong_label(ui, &format!("{} in a row", run.streak)));
    });

    task_card(ui, |ui| match &run.question {
        Some(question) => show_question(ui, question, settings.notation, commands),
        None if run.is_preparing() => {}
        None => teaching_text(ui, "This drill has no question for this variant.", colours.text),
    });

    // After a right answer the next question comes by itself, so only a wrong one needs the button.
    right_to_left_row(ui, |ui| {
        let needs_button = run.question.as_ref().is_some_and(is_answered_wrongly);
        if needs_button && primary_button(ui, "Next").on_hover_text("Enter, or →").clicked() {
            commands.write(TrainingCommand::Next);
        }
    });

    ui.separator();
    list_drills(ui, run, progress, commands);
    note(ui, "The drills use the board of your current game.");
}

/// Shows a question, any names that it offers as answers, and the verdict once there is one.
fn show_question(
    ui: &mut Ui,
    question: &Question,
    style: NotationStyle,
    commands: &mut MessageWriter<TrainingCommand>,
) {
    let colours = ThemeColours::of(ui.ctx());
    show_task_text(ui, &question.prompt(style));

    if let DrillTask::Name { offered, .. } = &question.task {
        ui.horizontal_wrapped(|ui| {
            for &cell in offered {
                let name = cell_name(&question.variant, cell, style);
                if button_enabled_if(ui, !is_answered(question), &name).clicked() {
                    commands.write(TrainingCommand::Answer(cell));
                }
            }
        });
    }

    if let Some(correction) = question.correction(style) {
        teaching_text(ui, &correction, colours.caution);
    }
    if is_answered_rightly(question) {
        teaching_text(ui, "✓ Right.", colours.good);
    }
}

/// Shows a row for each drill, with the player's longest run of right answers in it.
fn list_drills(
    ui: &mut Ui,
    run: &DrillRun,
    progress: &StoredProgress,
    commands: &mut MessageWriter<TrainingCommand>,
) {
    section_heading(ui, "Drills, and your longest run");
    for (index, drill) in Drill::ALL.into_iter().enumerate() {
        let longest_run = progress.best_streaks.get(&drill).map(u32::to_string).unwrap_or_default();
        let is_chosen = index == run.drill_index;
        if list_row(ui, is_chosen, drill.name(), &longest_run).clicked() {
            commands.write(TrainingCommand::Choose(index));
        }
    }
}
