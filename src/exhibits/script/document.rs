//! The whole file of an exhibit or a lesson, and how it is read and written.

use std::sync::Arc;

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::prose::join_into_one_line;
use super::{ScriptStep, VariantTexts, is_default, ron_dialect};
use crate::exhibits::PresentationInfo;

/// The first version of the format. It is still written where it is enough, so that older programs can
/// read the file.
const FIRST_FORMAT: u32 = 1;
/// The newest version of the format. It adds `carried`, `carried_variants` and `earlier_moves`.
pub(crate) const NEWEST_FORMAT: u32 = 2;

/// How many levels of brackets are spread over lines in a written file: the script, its list of steps,
/// and each step. So each field of a step takes one line.
const INDENTED_DEPTH: usize = 3;

/// An exhibit or a lesson as it is written in its file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Script {
    /// The version of the format, or 0 if the file does not say.
    #[serde(default)]
    format: u32,

    pub title: String,

    #[serde(default, skip_serializing_if = "is_default")]
    summary: String,

    #[serde(default, skip_serializing_if = "is_default")]
    year: String,

    /// The book or article that the content comes from.
    #[serde(default, skip_serializing_if = "is_default")]
    source: String,

    /// What our copy of the source lacks, and what has been reconstructed.
    #[serde(default, skip_serializing_if = "is_default")]
    lost: String,

    /// The id of the variant that a lesson introduces.
    #[serde(default, skip_serializing_if = "is_default")]
    teaches: String,

    /// The picture on the exhibit's card: the number of a step, from 1, and how far the levels are
    /// slid apart.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cover: Option<(usize, f32)>,

    pub steps: Vec<ScriptStep>,

    /// The texts of each variant that the exhibit carries, once however many steps use it.
    ///
    /// The list is only filled while a file is read or written. In memory each step holds its own
    /// variant, so that it can be copied into another exhibit.
    #[serde(default, skip_serializing_if = "is_default")]
    carried_variants: Vec<Vec<String>>,
}

impl Script {
    /// Returns a script with a title and no steps.
    pub(crate) fn new(title: &str) -> Script {
        Script { title: title.into(), ..Script::default() }
    }

    /// Reads the text of a file. An error starts with its line and column.
    pub(crate) fn parse(text: &str) -> Result<Script, String> {
        let mut script: Script = ron_dialect().from_str(text).map_err(|error| {
            let start = &error.span.start;
            format!("{}:{}: {}", start.line, start.col, error.code)
        })?;
        script.move_variants_into_steps();
        Ok(script)
    }

    /// Returns the text of the script's file, in the oldest format that can hold it.
    pub(crate) fn to_text(&self) -> String {
        let mut script = self.clone();
        script.move_variants_out_of_steps();

        let carries_variants = !script.carried_variants.is_empty();
        let has_earlier_moves = script.steps.iter().any(|step| !step.earlier_moves.is_empty());
        script.format = if carries_variants || has_earlier_moves { NEWEST_FORMAT } else { FIRST_FORMAT };

        let layout = PrettyConfig::new().depth_limit(INDENTED_DEPTH).new_line("\n");
        let mut text = ron_dialect().to_string_pretty(&script, layout).unwrap_or_default();
        text.push('\n');
        text
    }

    /// Returns what a list says about this script, under the given id.
    pub(crate) fn info(&self, id: &str) -> PresentationInfo {
        PresentationInfo {
            id: id.into(),
            title: join_into_one_line(&self.title),
            year: join_into_one_line(&self.year),
            summary: join_into_one_line(&self.summary),
            source: join_into_one_line(&self.source),
            caveats: join_into_one_line(&self.lost),
            taught_variant: self.teaches.clone(),
        }
    }

    /// Adds the source and the caveats of `lender`, an exhibit from which this one borrows a step.
    pub(crate) fn credit(&mut self, lender: &PresentationInfo) {
        append_credit(&mut self.source, &lender.title, &lender.source);
        append_credit(&mut self.lost, &lender.title, &lender.caveats);
    }

    /// Empties `carried_variants`, and gives each step the texts of its variant in place of their number.
    fn move_variants_into_steps(&mut self) {
        let variants: Vec<VariantTexts> = self.carried_variants.drain(..).map(Arc::from).collect();
        for step in &mut self.steps {
            // A number that names no variant stays, and is reported when its step is resolved.
            if let Some(number) = step.carried
                && (1..=variants.len()).contains(&number)
            {
                step.variant_texts = Some(variants[number - 1].clone());
                step.carried = None;
            }
        }
    }

    /// Fills `carried_variants`, and gives each step the number of its variant in place of the texts.
    fn move_variants_out_of_steps(&mut self) {
        let mut variants: Vec<VariantTexts> = Vec::new();
        for step in &mut self.steps {
            let Some(texts) = step.variant_texts.take() else {
                continue;
            };
            let index = match variants.iter().position(|listed| *listed == texts) {
                Some(index) => index,
                None => {
                    variants.push(texts);
                    variants.len() - 1
                }
            };
            step.carried = Some(index + 1);
        }
        self.carried_variants = variants.iter().map(|texts| texts.to_vec()).collect();
    }
}

/// Appends a sentence such as `In “The Seven-Board”: Ferdinand Maack, Raumschach, 1919.` to `own_text`.
/// Does nothing if `lenders_text` is empty, or if `own_text` contains it already.
fn append_credit(own_text: &mut String, lenders_title: &str, lenders_text: &str) {
    let credit = lenders_text.trim_end_matches('.');
    if join_into_one_line(own_text).contains(credit) {
        return;
    }
    let extended = format!("{own_text} In “{lenders_title}”: {credit}.");
    *own_text = extended.trim().into();
}
