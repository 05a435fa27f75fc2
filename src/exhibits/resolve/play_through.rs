//! Resolves the steps of a script in order, and decides what becomes of a step that fails.
//!
//! To *resolve* a step is to turn its texts into a game, cells and a view. A *stand-in* replaces a step whose
//! variant has gone or changed, and shows a notice in place of the board.

use std::sync::Arc;

use super::step::resolve_step;
use crate::exhibits::PresentationStep;
use crate::exhibits::script::ScriptStep;
use crate::exhibits::stand_in::UnresolvedStep;
use crate::exhibits::variants::{VariantRequest, VariantStore};

/// The most steps that an exhibit may have, with those that `every_move` adds.
const MAX_STEPS: usize = 1000;
/// The most variants that an exhibit may use. Other options or another chess set make another variant.
const MAX_VARIANTS: usize = 50;
/// The most characters that a caption may have.
pub(crate) const MAX_CAPTION_LENGTH: usize = 20_000;

/// What is wrong with one step of a script.
pub(crate) struct StepFault {
    /// The index of the step in the script.
    pub index: usize,
    pub reason: String,
}

/// The result of playing a script through.
#[derive(Default)]
pub(crate) struct ResolvedSteps {
    pub steps: Vec<PresentationStep>,
    /// Why steps have been replaced by stand-ins. Only the first step to fail in each game is listed.
    pub faults: Vec<StepFault>,
}

/// Plays the steps of a script through.
///
/// A step in a variant from the player's folder may fail through no fault of the script, if that variant
/// has gone or changed. Such a step gets a stand-in, and so do the steps that go on with its game. Any
/// other fault is an error.
pub(crate) fn resolve_steps(script_steps: &[ScriptStep]) -> Result<ResolvedSteps, StepFault> {
    let mut resolver = Resolver::new(script_steps);
    for (index, script_step) in script_steps.iter().enumerate() {
        resolver.add_step(index, script_step).map_err(|reason| StepFault { index, reason })?;
    }
    Ok(resolver.resolved)
}

/// The state of playing a script through.
struct Resolver {
    /// A copy of all the script's steps, which the stand-ins share.
    script_steps: Arc<[ScriptStep]>,
    /// The result so far.
    resolved: ResolvedSteps,
    variants: VariantStore,
    /// The variant of the current game, or `None` until a step has named one.
    current_variant: Option<VariantRequest>,
    /// Whether a step of the current game has failed, so that the rest of its steps get stand-ins.
    has_game_failed: bool,
}

impl Resolver {
    fn new(script_steps: &[ScriptStep]) -> Resolver {
        Resolver {
            script_steps: script_steps.into(),
            resolved: ResolvedSteps::default(),
            variants: VariantStore::default(),
            current_variant: None,
            has_game_failed: false,
        }
    }

    /// Adds what the script's step at `index` shows, or else a stand-in for it.
    fn add_step(&mut self, index: usize, script_step: &ScriptStep) -> Result<(), String> {
        check_fields(script_step)?;

        let starts_new_game = script_step.variant.is_some();
        if starts_new_game {
            self.current_variant = VariantRequest::from_step(script_step);
            self.has_game_failed = false;
        }

        if !self.has_game_failed {
            match resolve_step(script_step, self.resolved.steps.last(), &mut self.variants) {
                Ok(steps) => self.resolved.steps.extend(steps),
                Err(reason) if self.depends_on_players_file() => {
                    self.resolved.faults.push(StepFault { index, reason });
                    self.has_game_failed = true;
                }
                Err(reason) => return Err(reason),
            }
        }
        // This holds for the step that has just failed too.
        if self.has_game_failed {
            self.add_stand_in(index)?;
        }

        if self.resolved.steps.len() > MAX_STEPS || self.variants.count() > MAX_VARIANTS {
            return Err(format!("an exhibit may have at most {MAX_STEPS} steps and {MAX_VARIANTS} variants"));
        }
        Ok(())
    }

    /// Returns whether the variant of the current game is read from a file of the player's.
    fn depends_on_players_file(&self) -> bool {
        self.current_variant.as_ref().is_some_and(VariantRequest::needs_players_file)
    }

    /// Adds a stand-in for the script's step at `index`, with a notice of what is wrong with its variant.
    fn add_stand_in(&mut self, index: usize) -> Result<(), String> {
        let Some(request) = &self.current_variant else {
            return Ok(());
        };

        let name = request.name_for_notice();
        let variant_opens = self.variants.get_or_build(request).is_ok();
        let notice = if variant_opens {
            format!("This step does not fit the variant “{name}” as that is now.")
        } else {
            format!("This step needs the variant “{name}”, which is missing or cannot be read.")
        };

        let unresolved = UnresolvedStep { script_steps: self.script_steps.clone(), index };
        self.resolved.steps.push(unresolved.into_stand_in(notice)?);
        Ok(())
    }
}

/// Finds the faults of a step that can be seen without its variant. They are always the script's own.
fn check_fields(step: &ScriptStep) -> Result<(), String> {
    if step.caption.chars().count() > MAX_CAPTION_LENGTH {
        let max_length = MAX_CAPTION_LENGTH;
        return Err(format!("a caption may have at most {max_length} characters"));
    }

    // Reading the file has replaced every valid number with the variant that it names.
    if let Some(number) = step.carried {
        return Err(format!("`carried_variants` has no variant {number}"));
    }

    let adjusts_variant =
        step.options.is_some() || step.set.is_some() || step.practice || step.variant_texts.is_some();
    if adjusts_variant && step.variant.is_none() {
        return Err("name a `variant` beside `options`, `set`, `practice` or `carried`".into());
    }
    Ok(())
}
