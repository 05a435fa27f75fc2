//! The Ladder tab, which starts a rated game against one of the computer's levels.

use super::command::{TrainingCommand, TrainingParams};
use crate::app::computer::ladder_game;
use crate::app::requests::FileRequest;
use crate::engine::SkillLevel;

/// Starts a game against the chosen level, in the variant of the current game. Other commands are ignored.
pub(super) fn apply(command: TrainingCommand, params: &mut TrainingParams) {
    let TrainingCommand::Choose(index) = command else { return };
    let Some(level) = SkillLevel::ladder().nth(index) else { return };

    let game = ladder_game(params.current.game().variant(), level, &params.progress);
    params.requests.write(FileRequest::Start(Box::new(game)));
}
