//! The state of all the tabs, and the systems that pass commands to the chosen one and describe its board.
//!
//! A tab sets up its first exercise when it is first shown, and keeps its state while another is chosen.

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

/// Which tab is chosen, and the state of each. The ladder has no state beyond the stored progress.
#[derive(Resource, Default)]
pub(crate) struct Training {
    pub(super) tab: TrainingTab,
    pub puzzles: PuzzleRun,
    pub drills: DrillRun,
    pub(super) openings: OpeningStudy,
    pub(super) endings: EndingPractice,
}

impl Training {
    /// Returns the game on the board, or `None` if the chosen tab has none.
    pub(crate) fn game(&self) -> Option<&Game> {
        match self.tab {
            TrainingTab::Puzzles => self.puzzles.game(),
            TrainingTab::Openings => self.openings.game(),
            TrainingTab::Endings => self.endings.game(),
            TrainingTab::Drills | TrainingTab::Ladder => None,
        }
    }

    /// Chooses a tab, and turns the camera to the learner's side. That is White, except in some puzzles.
    fn show_tab(&mut self, tab: TrainingTab, params: &mut TrainingParams) {
        let learner = match (tab, &self.puzzles.current) {
            (TrainingTab::Puzzles, Some(current)) => current.solving.player(),
            _ => Player::White,
        };
        params.camera.write(CameraCommand::TurnToPlayerIfNeeded(learner));
        self.tab = tab;
    }

    /// Asks for a new game from the position on the board.
    fn play_from_here(&self, params: &mut TrainingParams) {
        let Some(game) = self.game() else { return };
        let new_game = Game::new(game.position().clone());
        params.requests.write(FileRequest::PlayFrom(Box::new(new_game)));
    }
}

/// Applies this frame's board input, then its keys, and then the commands from the panel.
pub(super) fn apply_commands(
    mut commands: MessageReader<TrainingCommand>,
    mut controls: MessageReader<Control>,
    mut inputs: MessageReader<BoardInput>,
    pointer: Res<PointerState>,
    board: Res<BoardState>,
    mut training: ResMut<Training>,
    mut params: TrainingParams,
) {
    for &input in inputs.read() {
        if input.is_valid_for(&board.variant) {
            apply_command(TrainingCommand::Input(input), &mut training, &mut params);
        }
    }
    for &control in controls.read() {
        if let Some(command) = command_for_control(control, &pointer) {
            apply_command(command, &mut training, &mut params);
        }
    }
    for command in commands.read() {
        apply_command(command.clone(), &mut training, &mut params);
    }
}

/// Applies a command, or passes it on to the chosen tab.
///
/// This takes the `ResMut` itself, so that `Training` counts as changed only if a command may change it.
fn apply_command(command: TrainingCommand, training: &mut ResMut<Training>, params: &mut TrainingParams) {
    match (command, training.tab) {
        (TrainingCommand::ShowTab(tab), _) => training.show_tab(tab, params),
        (TrainingCommand::PlayFromHere, _) => training.play_from_here(params),
        (command, TrainingTab::Puzzles) => training.puzzles.apply(command, params),
        (command, TrainingTab::Drills) => training.drills.apply(command, params),
        (command, TrainingTab::Openings) => training.openings.apply(command),
        (command, TrainingTab::Endings) => training.endings.apply(command, params),
        (command, TrainingTab::Ladder) => ladder::apply(command, params),
    }
}

/// Returns what a control means on the Train screen, if it means anything.
fn command_for_control(control: Control, pointer: &PointerState) -> Option<TrainingCommand> {
    match control {
        Control::Hint => Some(TrainingCommand::Hint),
        Control::Back | Control::Undo => Some(TrainingCommand::Back),
        Control::Forward => Some(TrainingCommand::Next),
        // Enter means "next", unless it is meant for the keyboard's cursor on the board.
        Control::Press if pointer.cursor.is_none() => Some(TrainingCommand::Next),
        _ => None,
    }
}

/// Lets the chosen tab set itself up, and act on its pauses and on the results of its jobs.
pub(super) fn update_tab(mut training: ResMut<Training>, mut params: TrainingParams) {
    // This runs in every frame, and the board is described anew whenever `Training` counts as changed.
    let tabs = training.bypass_change_detection();
    let has_board_changed = match tabs.tab {
        TrainingTab::Puzzles => tabs.puzzles.update(&mut params),
        TrainingTab::Drills => tabs.drills.update(&params),
        TrainingTab::Openings => tabs.openings.update(),
        TrainingTab::Endings => tabs.endings.update(&mut params),
        TrainingTab::Ladder => false,
    };
    if has_board_changed {
        training.set_changed();
    }
}

/// Describes the board of the chosen tab, if anything that it depends on has changed.
pub(super) fn describe_board(
    training: Res<Training>,
    current: Res<CurrentGame>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    mut board: ResMut<BoardState>,
) {
    if !training.is_changed() && !screen.is_changed() && !settings.is_changed() {
        return;
    }
    let described = match training.tab {
        TrainingTab::Puzzles => training.puzzles.describe(&settings),
        TrainingTab::Drills => training.drills.describe(&settings),
        TrainingTab::Openings => training.openings.describe(&settings),
        TrainingTab::Endings => training.endings.describe(&settings),
        TrainingTab::Ladder => Some(BoardState::from_position(&Position::start(current.game().variant()))),
    };

    // While a tab has nothing to show, the board that was there stays, without its pieces.
    *board = described.unwrap_or_else(|| BoardState::empty(&board.variant));
}
