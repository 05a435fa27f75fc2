//! The tabs, and the panel of the one that is chosen.

use bevy::prelude::{MessageWriter, Res, ResMut};

use super::command::{TrainingCommand, TrainingTab};
use super::ladder;
use super::state::Training;
use crate::app::game::CurrentGame;
use crate::app::persistence::StoredProgress;
use crate::app::settings::Settings;
use crate::app::widgets::{Docking, choice, scrolling};

const TABS: [(TrainingTab, &str); 5] = [
    (TrainingTab::Puzzles, "Puzzles"),
    (TrainingTab::Drills, "Drills"),
    (TrainingTab::Ladder, "Ladder"),
    (TrainingTab::Openings, "Openings"),
    (TrainingTab::Endings, "Endings"),
];

pub(crate) fn panel(
    mut docking: ResMut<Docking>,
    (training, progress, current, settings): (
        Res<Training>,
        Res<StoredProgress>,
        Res<CurrentGame>,
        Res<Settings>,
    ),
    mut commands: MessageWriter<TrainingCommand>,
) {
    let (mut tab, mut wishes) = (training.tab, Vec::new());
    docking.side(|ui| {
        for row in TABS.chunks(3) {
            wishes.extend(choice(ui, &mut tab, row).then_some(TrainingCommand::Tab(tab)));
        }
        ui.add_space(4.0);
        scrolling(ui, &format!("{:?}", training.tab), |ui| match training.tab {
            TrainingTab::Puzzles => training.puzzles.panel(ui, &progress, &settings, &mut wishes),
            TrainingTab::Drills => training.drills.panel(ui, &progress, &settings, &mut wishes),
            TrainingTab::Openings => training.openings.panel(ui, &settings, &mut wishes),
            TrainingTab::Endings => training.endings.panel(ui, &progress, &mut wishes),
            TrainingTab::Ladder => ladder::panel(ui, current.game().variant(), &progress, &mut wishes),
        });
    });
    commands.write_batch(wishes);
}
