//! A presentation that is ready to be shown, and how one is made from the text of a script.

use std::cell::LazyCell;

use super::PresentationStep;
use super::resolve::{StepFault, resolve_steps};
use super::script::{Script, TextPlace, find_step_starts};

/// An exhibit, a lesson or an annotated game, as steps that are shown one after another.
#[derive(Clone, Debug)]
pub(crate) struct Presentation {
    /// The title, the source and the other facts about the whole presentation.
    pub info: PresentationInfo,
    /// The steps, of which there is at least one. Steps in the same variant share one `Arc` of it.
    pub steps: Vec<PresentationStep>,
    /// Messages that say where and why steps cannot be shown, because a variant in the player's folder
    /// has gone or changed.
    pub faults: Vec<String>,
}

/// What a list or the museum's timeline says about a presentation. A text that does not apply is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PresentationInfo {
    /// The name by which the presentation is opened, which comes from the name of its file.
    pub id: String,
    pub title: String,
    pub year: String,
    pub summary: String,
    /// The book, article or annotator that the content comes from.
    pub source: String,
    /// What our copy of the source lacks, and what has been reconstructed.
    pub caveats: String,
    /// The id of the variant that a lesson introduces. Empty for a lesson of the main course.
    pub taught_variant: String,
}

impl Presentation {
    /// Reads a script and plays it through. Fails with the first fault, if any step has one.
    ///
    /// `id` becomes the presentation's id, and stands for the text in error messages.
    pub(crate) fn from_text(id: &str, text: &str) -> Result<Presentation, String> {
        let presentation = Presentation::from_text_with_stand_ins(id, text)?;
        match presentation.faults.first() {
            Some(fault) => Err(fault.clone()),
            None => Ok(presentation),
        }
    }

    /// Reads a script and plays it through, even if the variant of some steps has gone or changed.
    ///
    /// A notice stands in for each of those steps, and [`Presentation::faults`] gives the reasons.
    pub(super) fn from_text_with_stand_ins(id: &str, text: &str) -> Result<Presentation, String> {
        let script = Script::parse(text).map_err(|error| format!("{id}:{error}"))?;

        // Finding where the steps start parses the text again, so it waits until a fault needs it.
        let step_starts = LazyCell::new(|| find_step_starts(text));
        let describe = |fault: StepFault| describe_fault(id, &fault, &step_starts);

        let resolved = resolve_steps(&script.steps).map_err(describe)?;
        if resolved.steps.is_empty() {
            return Err(format!("{id}: there are no steps"));
        }

        let faults = resolved.faults.into_iter().map(describe).collect();
        Ok(Presentation { info: script.info(id), steps: resolved.steps, faults })
    }

    /// Returns the caption of the step at `index`, or an empty text if the step before has the same one.
    pub(crate) fn caption_if_changed(&self, index: usize) -> &str {
        let caption = &self.steps[index].caption;
        let is_repeated = index > 0 && self.steps[index - 1].caption == *caption;
        if is_repeated { "" } else { caption }
    }
}

/// Returns the message for a faulty step, such as `talk.ron:14:9: step 2: no piece stands on Cc3`.
fn describe_fault(id: &str, fault: &StepFault, step_starts: &[TextPlace]) -> String {
    let step_number = fault.index + 1;
    let reason = &fault.reason;
    match step_starts.get(fault.index) {
        Some(TextPlace { line, column }) => format!("{id}:{line}:{column}: step {step_number}: {reason}"),
        None => format!("{id}: step {step_number}: {reason}"),
    }
}
