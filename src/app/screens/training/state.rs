//! The exercises, of which one is on show. Each is begun when it is first shown.

use bevy::prelude::*;

use super::command::{TrainingCommand, TrainingParams, TrainingTab};
use super::drills::DrillRun;
use super::endings::EndingPractice;
use super::ladder;
use super::openings::OpeningStudy;
use super::puzzles::PuzzleRun;
use crate::app::board::{BoardInput, BoardState, CameraCommand, PointerState};
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::requests::FileRequest;
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::rules::{Game, Player, Position};

#[derive(Resource, Default)]
pub(crate) struct Training {
    pub tab: TrainingTab,
    pub puzzles: PuzzleRun,
    pub drills: DrillRun,
    pub openings: OpeningStudy,
    pub endings: EndingPractice,
}

impl Training {
    /// The one on the board, if the exercise has one.
    pub(crate) fn game(&self) -> Option<&Game> {
        match self.tab {
            TrainingTab::Puzzles => self.puzzles.solving.as_ref().map(|(_, solving)| &solving.table.game),
            TrainingTab::Openings => self.openings.table.as_ref().map(|table| &table.game),
            TrainingTab::Endings => self.endings.table.as_ref().map(|table| &table.game),
            TrainingTab::Drills | TrainingTab::Ladder => None,
        }
    }
}

pub(crate) fn apply_commands(
    (mut commands, mut controls, mut inputs): (
        MessageReader<TrainingCommand>,
        MessageReader<Control>,
        MessageReader<BoardInput>,
    ),
    (pointer, state): (Res<PointerState>, Res<BoardState>),
    (mut training, mut params): (ResMut<Training>, TrainingParams),
) {
    let keys = controls.read().filter_map(|control| match control {
        Control::Hint => Some(TrainingCommand::Hint),
        Control::Back | Control::Undo => Some(TrainingCommand::Back),
        Control::Forward => Some(TrainingCommand::Next),
        Control::Press if pointer.cursor.is_none() => Some(TrainingCommand::Next),
        _ => None,
    });
    let inputs =
        inputs.read().filter(|input| input.fits(&state.variant)).map(|&input| TrainingCommand::Input(input));
    for command in inputs.chain(keys).chain(commands.read().cloned()) {
        match (command, training.tab) {
            (TrainingCommand::Tab(tab), _) => {
                let solver = training.puzzles.player().filter(|_| tab == TrainingTab::Puzzles);
                params.camera.write(CameraCommand::Face(solver.unwrap_or(Player::White)));
                training.tab = tab;
            }
            (TrainingCommand::PlayOn, _) => {
                let game = training.game().map(|game| Game::new(game.position().clone()));
                params.requests.write_batch(game.map(|game| FileRequest::PlayFrom(Box::new(game))));
            }
            (command, TrainingTab::Puzzles) => training.puzzles.apply(command, &mut params),
            (command, TrainingTab::Drills) => training.drills.apply(command, &mut params),
            (command, TrainingTab::Openings) => training.openings.apply(command),
            (command, TrainingTab::Endings) => training.endings.apply(command, &mut params),
            (command, TrainingTab::Ladder) => ladder::apply(command, &mut params),
        }
    }
}

pub(crate) fn update(mut training: ResMut<Training>, mut params: TrainingParams) {
    let state = training.bypass_change_detection();
    let has_changed = match state.tab {
        TrainingTab::Puzzles => state.puzzles.update(&mut params),
        TrainingTab::Drills => state.drills.update(&params),
        TrainingTab::Openings => state.openings.update(),
        TrainingTab::Endings => state.endings.update(&mut params),
        TrainingTab::Ladder => false,
    };
    if has_changed {
        training.set_changed();
    }
}

pub(crate) fn describe(
    (training, current, screen, settings): (
        Res<Training>,
        Res<CurrentGame>,
        Res<State<Screen>>,
        Res<Settings>,
    ),
    mut state: ResMut<BoardState>,
) {
    if training.is_changed() || screen.is_changed() || settings.is_changed() {
        let described = match training.tab {
            TrainingTab::Puzzles => {
                training.puzzles.solving.as_ref().map(|(_, solving)| solving.describe(&settings))
            }
            TrainingTab::Drills => training.drills.describe(&settings),
            TrainingTab::Openings => training.openings.describe(&settings),
            TrainingTab::Endings => training.endings.describe(&settings),
            TrainingTab::Ladder => Some(BoardState::of(&Position::start(current.game().variant()))),
        };
        *state = described.unwrap_or_else(|| BoardState::empty(&state.variant));
    }
}
