//! The panel of the Endings tab: advice on the ending, the verdict on the last move, and the list of endings.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::Ui;

use super::task_text::show_task_text;
use crate::app::computer::ExerciseState;
use crate::app::persistence::StoredProgress;
use crate::app::screens::training::command::TrainingCommand;
use crate::app::screens::training::endings::{EndingAttempt, EndingPractice, EndingStage, ending_key};
use crate::app::widgets::{
    ThemeColours, button, button_enabled_if, heading, list_row, note, right_to_left_row, section_heading,
    task_card, teaching_text,
};
use crate::text::{capitalised, counted};
use crate::training::WON_ENDINGS;

pub(super) fn show(
    ui: &mut Ui,
    practice: &EndingPractice,
    progress: &StoredProgress,
    commands: &mut MessageWriter<TrainingCommand>,
) {
    let colours = ThemeColours::of(ui.ctx());
    let ending = practice.ending();
    heading(ui, ending.name);

    task_card(ui, |ui| {
        show_task_text(ui, ending.advice);
        match &practice.stage {
            EndingStage::Playing(attempt) => show_verdict(ui, attempt),
            EndingStage::Failed(error) => {
                teaching_text(ui, &capitalised(&format!("{error}.")), colours.caution)
            }
            EndingStage::NotBegun | EndingStage::Preparing(_) => {
                teaching_text(ui, "Building the table…", colours.weak)
            }
        }
    });
    show_buttons(ui, practice, commands);

    ui.separator();
    list_endings(ui, practice, progress, commands);
    note(ui, "In Raumschach. The endgame tables defend, and make no mistake.");
}

/// Says how the ending has ended, or else how far away the mate is.
fn show_verdict(ui: &mut Ui, attempt: &EndingAttempt) {
    let colours = ThemeColours::of(ui.ctx());
    let distances = &attempt.distances_to_mate;
    match &attempt.exercise.state {
        ExerciseState::Solved => {
            // There is a distance for each of White's moves, and the first is that of the starting position.
            let Some(fewest) = distances.first() else { return };
            let moves_taken = counted(distances.len(), "move");
            teaching_text(ui, &format!("✓ Mate in {moves_taken}. The fewest were {fewest}."), colours.good);
        }
        ExerciseState::Wrong(why) => teaching_text(ui, why, colours.caution),
        _ => show_distance_to_mate(ui, distances),
    }
}

/// Says in how many moves White mates, and whether the last move was best. A best move brings the mate one
/// move nearer.
fn show_distance_to_mate(ui: &mut Ui, distances: &[u32]) {
    let colours = ThemeColours::of(ui.ctx());
    match *distances {
        [] => {}
        [at_start] => teaching_text(ui, &format!("White mates in {at_start}."), colours.link),
        [.., before, now] if now < before => {
            teaching_text(ui, &format!("That was best. Mate in {now}."), colours.good)
        }
        [.., before, now] => {
            let moves_lost = counted((now + 1 - before) as usize, "move");
            teaching_text(ui, &format!("Mate in {now}. Your move has lost {moves_lost}."), colours.caution);
        }
    }
}

fn show_buttons(ui: &mut Ui, practice: &EndingPractice, commands: &mut MessageWriter<TrainingCommand>) {
    let can_hint = practice.attempt().is_some_and(|attempt| attempt.exercise.is_learners_turn());
    let can_take_back = practice.attempt().is_some_and(EndingAttempt::has_moved);

    ui.horizontal(|ui| {
        if button_enabled_if(ui, can_hint, "Hint").clicked() {
            commands.write(TrainingCommand::Hint);
        }
        if button_enabled_if(ui, can_take_back, "Take back").clicked() {
            commands.write(TrainingCommand::Back);
        }
        // Choosing the same ending again gives another position of it.
        if right_to_left_row(ui, |ui| button(ui, "Another")).clicked() {
            commands.write(TrainingCommand::Choose(practice.ending_index));
        }
    });
}

/// Shows a row for each ending, with a tick on those that the player has won.
fn list_endings(
    ui: &mut Ui,
    practice: &EndingPractice,
    progress: &StoredProgress,
    commands: &mut MessageWriter<TrainingCommand>,
) {
    section_heading(ui, "Against a lone king");
    for (index, ending) in WON_ENDINGS.iter().enumerate() {
        let tick = if progress.is_done(&ending_key(ending)) { "✓" } else { "" };
        let is_chosen = index == practice.ending_index;
        if list_row(ui, is_chosen, ending.name, tick).clicked() {
            commands.write(TrainingCommand::Choose(index));
        }
    }
}
