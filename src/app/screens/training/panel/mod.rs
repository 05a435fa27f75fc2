//! The side panel of the Train screen: the tabs, and below them the chosen tab's panel, each in its own file.
//!
//! A panel changes nothing itself. It sends a [`TrainingCommand`], which is applied in the next frame.

mod drills;
mod endings;
mod ladder;
mod openings;
mod puzzles;
mod task_text;

use bevy::prelude::{MessageWriter, Res, ResMut};

use super::command::{TrainingCommand, TrainingTab};
use super::state::Training;
use crate::app::game::CurrentGame;
use crate::app::persistence::StoredProgress;
use crate::app::settings::Settings;
use crate::app::widgets::{Docking, segmented_choice, vertical_scroll_area};

/// The tabs with their labels, in the order in which they are shown.
const TABS: [(TrainingTab, &str); 5] = [
    (TrainingTab::Puzzles, "Puzzles"),
    (TrainingTab::Drills, "Drills"),
    (TrainingTab::Ladder, "Ladder"),
    (TrainingTab::Openings, "Openings"),
    (TrainingTab::Endings, "Endings"),
];

/// How many tabs fit across the panel.
const TABS_PER_ROW: usize = 3;

/// Shows the rows of tabs, and the chosen tab's panel.
pub(super) fn show_panel(
    mut docking: ResMut<Docking>,
    training: Res<Training>,
    progress: Res<StoredProgress>,
    current: Res<CurrentGame>,
    settings: Res<Settings>,
    mut commands: MessageWriter<TrainingCommand>,
) {
    docking.dock_side_panel(|ui| {
        let mut chosen_tab = training.tab;
        for row in TABS.chunks(TABS_PER_ROW) {
            if segmented_choice(ui, &mut chosen_tab, row) {
                commands.write(TrainingCommand::ShowTab(chosen_tab));
            }
        }
        ui.add_space(4.0);

        // With an id of its own, each tab keeps how far it is scrolled.
        let scroll_id = format!("{:?}", training.tab);
        vertical_scroll_area(ui, &scroll_id, |ui| match training.tab {
            TrainingTab::Puzzles => puzzles::show(ui, &training.puzzles, &progress, &settings, &mut commands),
            TrainingTab::Drills => drills::show(ui, &training.drills, &progress, &settings, &mut commands),
            TrainingTab::Openings => openings::show(ui, &training.openings, &settings, &mut commands),
            TrainingTab::Endings => endings::show(ui, &training.endings, &progress, &mut commands),
            TrainingTab::Ladder => ladder::show(ui, current.game().variant(), &progress, &mut commands),
        });
    });
}
