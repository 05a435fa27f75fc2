//! Steps that cannot be played through, because their variant has gone or changed.
//! They show a notice, and keep all that the file says until the variant is back.

use std::sync::Arc;

use super::PresentationStep;
use super::script::ScriptStep;
use crate::illustrations::Illustration;
use crate::notation::StartOptions;
use crate::rules::Game;

/// A step as it is written, among the others of its script.
#[derive(Clone, Debug)]
pub(super) struct KeptStep {
    pub scripts: Arc<[ScriptStep]>,
    pub index: usize,
}

/// Returns a step that shows the caption, and the notice in place of a board.
pub(super) fn stand_in(kept: KeptStep, notice: String) -> Result<PresentationStep, String> {
    let script = &kept.scripts[kept.index];
    let illustration = match &script.illustration {
        // A drawing needs no variant.
        Some(drawing) => {
            drawing.check()?;
            drawing.clone()
        }
        None => Illustration::Notice(notice),
    };
    let caption = script.unfilled_caption();
    let unseen_game = Arc::new(StartOptions::default().start()?);
    Ok(PresentationStep {
        caption,
        illustration: Some(illustration),
        kept: Some(kept),
        ..PresentationStep::at(&unseen_game, Game::ROOT)
    })
}

impl KeptStep {
    /// Returns the step with all that it takes over from those before it, copied as text.
    pub(super) fn standing_alone(&self) -> ScriptStep {
        let up_to_here = &self.scripts[..=self.index];
        let game_start = up_to_here.iter().rposition(|step| step.variant.is_some()).unwrap_or(0);
        let same_game = &up_to_here[game_start..];
        let mut step = self.scripts[self.index].clone();

        let first = &same_game[0];
        step.variant = first.variant.clone();
        step.options = first.options.clone();
        step.set = first.set.clone();
        step.practice = first.practice;

        let last_setup = same_game.iter().rposition(|step| step.position.is_some()).unwrap_or(0);
        step.position = same_game[last_setup].position.clone();
        let mut earlier_moves = Vec::new();
        for earlier in &same_game[last_setup..same_game.len() - 1] {
            earlier_moves.extend(earlier.earlier_moves.iter().chain(&earlier.moves).cloned());
        }
        earlier_moves.append(&mut step.earlier_moves);
        step.earlier_moves = earlier_moves;

        if let Some(viewed) = same_game.iter().rfind(|step| step.camera.is_some() || step.view.is_some()) {
            step.camera = viewed.camera.clone();
            step.view = viewed.view.clone();
        }
        step
    }
}
