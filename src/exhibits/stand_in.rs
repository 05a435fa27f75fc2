//! Stand-ins for the steps that cannot be played through, because their variant has gone or changed.
//!
//! A stand-in shows the step's caption, and a notice in place of the board. It keeps all that the script
//! says, so that the exhibit can be edited and saved, and the step returns when its variant does.

use std::sync::Arc;

use super::PresentationStep;
use super::script::ScriptStep;
use crate::illustrations::Illustration;
use crate::notation::StartOptions;
use crate::rules::Game;

/// A step that cannot be played through, as it is written.
#[derive(Clone, Debug)]
pub(super) struct UnresolvedStep {
    /// All steps of the script, since this one may take its game and its view from earlier ones.
    pub script_steps: Arc<[ScriptStep]>,
    /// The index of this step in `script_steps`.
    pub index: usize,
}

impl UnresolvedStep {
    /// Returns a step that shows this one's caption, and `notice` in place of its board.
    pub(super) fn into_stand_in(self, notice: String) -> Result<PresentationStep, String> {
        let script_step = &self.script_steps[self.index];
        let caption = script_step.unfilled_caption();

        // An illustration needs no variant, so the step can show its own if it has one.
        let illustration = match &script_step.illustration {
            Some(illustration) => {
                illustration.validate()?;
                illustration.clone()
            }
            None => Illustration::Notice(notice),
        };

        // Every step has a game. The illustration hides this one, so any will do.
        let hidden_game = Arc::new(StartOptions::default().new_game()?);
        Ok(PresentationStep {
            caption,
            illustration: Some(illustration),
            stands_in_for: Some(self),
            ..PresentationStep::at_node(&hidden_game, Game::ROOT)
        })
    }

    /// Returns this step with all that it inherits from earlier steps written into it.
    ///
    /// Without the variant no move can be played, so everything is copied as text.
    pub(super) fn to_standalone_script(&self) -> ScriptStep {
        let game_steps = self.steps_of_same_game();
        let mut step = self.script_steps[self.index].clone();
        inherit_variant(&mut step, game_steps);
        inherit_position_and_moves(&mut step, game_steps);
        inherit_view(&mut step, game_steps);
        step
    }

    /// Returns the steps from the latest one that names a variant, up to and including this one.
    fn steps_of_same_game(&self) -> &[ScriptStep] {
        let steps_so_far = &self.script_steps[..=self.index];
        let game_start = steps_so_far.iter().rposition(|step| step.variant.is_some()).unwrap_or(0);
        &steps_so_far[game_start..]
    }
}

/// Gives `step` the variant that the first of `game_steps` names.
fn inherit_variant(step: &mut ScriptStep, game_steps: &[ScriptStep]) {
    let first_step = &game_steps[0];
    step.variant = first_step.variant.clone();
    step.options = first_step.options.clone();
    step.set = first_step.set.clone();
    step.practice = first_step.practice;
}

/// Gives `step` the latest position that `game_steps` set up, and all moves that they have played since.
/// The last of `game_steps` is the original of `step`.
fn inherit_position_and_moves(step: &mut ScriptStep, game_steps: &[ScriptStep]) {
    let setup_index = game_steps.iter().rposition(|step| step.position.is_some()).unwrap_or(0);
    step.position = game_steps[setup_index].position.clone();

    let own_index = game_steps.len() - 1;
    let mut earlier_moves = Vec::new();
    for earlier_step in &game_steps[setup_index..own_index] {
        earlier_moves.extend_from_slice(&earlier_step.earlier_moves);
        if let Some(moves) = &earlier_step.moves {
            earlier_moves.push(moves.clone());
        }
    }
    earlier_moves.append(&mut step.earlier_moves);
    step.earlier_moves = earlier_moves;
}

/// Gives `step` the view of the latest of `game_steps` that sets one.
fn inherit_view(step: &mut ScriptStep, game_steps: &[ScriptStep]) {
    let latest_with_view = game_steps.iter().rfind(|step| step.camera.is_some() || step.view.is_some());
    if let Some(latest) = latest_with_view {
        step.camera = latest.camera.clone();
        step.view = latest.view.clone();
    }
}
