//! How a step names or carries its variant, and how the variant is made from that.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::script::{ScriptStep, VariantTexts};
use crate::explorer::BareBoard;
use crate::models::ChessSet;
use crate::rules::{Choices, Definition, Variant, built_in_ids};
use crate::text::excerpt;

/// Ends the id of a variant whose king is an ordinary piece.
const PRACTICE: &str = "-practice";

/// All that a step says about its variant.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct VariantRequest {
    pub id: String,
    /// None for a variant that is found by its id.
    pub texts: Option<VariantTexts>,
    pub options: Option<String>,
    pub set: Option<String>,
    pub practice: bool,
}

impl VariantRequest {
    /// Returns None for a step that goes on with the game of the step before.
    pub(super) fn of_step(step: &ScriptStep) -> Option<VariantRequest> {
        Some(VariantRequest {
            id: step.variant.clone()?,
            texts: step.variant_texts.clone(),
            options: step.options.clone(),
            set: step.set.clone(),
            practice: step.practice,
        })
    }

    /// Returns the request that makes this variant again on any computer.
    pub(super) fn for_variant(variant: &Variant) -> VariantRequest {
        let mut id = variant.id();
        let mut texts: Vec<String> = variant.definition.own_texts().map(String::from).collect();
        let mut practice = false;
        if let Some(parent) = id.strip_suffix(PRACTICE)
            && texts.first().is_some_and(|text| text.starts_with(&practice_heading(parent)))
        {
            id = parent;
            texts.remove(0);
            practice = true;
        }
        let is_bare_board =
            BareBoard::named(id).is_some_and(|bare| bare.variant().definition.own_texts().eq(&texts));
        let is_ours = texts.is_empty() || is_bare_board;
        let changed = variant.options.iter().filter(|option| option.chosen != option.default);
        let options: Vec<_> =
            changed.map(|option| format!("{}={}", option.key, option.choices[option.chosen].key)).collect();
        VariantRequest {
            id: id.into(),
            texts: if is_ours { None } else { Some(texts.into()) },
            options: if options.is_empty() { None } else { Some(options.join(" ")) },
            set: variant.definition.chess_set.clone(),
            practice,
        }
    }

    /// Whether the variant comes from a file of the user's, which may have gone or changed.
    pub(super) fn needs_a_file(&self) -> bool {
        self.texts.is_none() && !built_in_ids().contains(&&*self.id) && BareBoard::named(&self.id).is_none()
    }

    /// Returns the words that stand in for a step that fails in this variant. They name no folder.
    pub(super) fn notice(&self, variant_opens: bool) -> String {
        let file_name = Path::new(&self.id).file_name().unwrap_or_default().to_string_lossy();
        let name = excerpt(&file_name);
        if variant_opens {
            format!("This step does not fit the variant “{name}” as that is now.")
        } else {
            format!("This step needs the variant “{name}”, which is missing or cannot be read.")
        }
    }

    fn definition(&self) -> Result<Definition, String> {
        let definition = if let Some(texts) = &self.texts {
            if texts.is_empty() {
                return Err("the carried variant has no text".into());
            }
            Definition::carried(&self.id, texts)
        } else if let Some(bare) = BareBoard::named(&self.id) {
            Ok(bare.variant().definition.clone())
        } else {
            crate::storage::open_variant(&self.id)
        };
        definition.map_err(|faults| faults.to_string())
    }

    fn choices(&self) -> Result<Choices, String> {
        let choice = |pair: &str| {
            let (key, value) = pair.split_once('=').ok_or_else(|| format!("`{pair}` is not KEY=VALUE"))?;
            Ok((key.into(), value.into()))
        };
        self.options.as_deref().unwrap_or_default().split_whitespace().map(choice).collect()
    }

    fn build(&self) -> Result<Arc<Variant>, String> {
        if let Some(set) = &self.set
            && ChessSet::find(set).is_none()
        {
            return Err(format!("there is no set `{}`", excerpt(set)));
        }
        let choices = self.choices()?;
        let build = |mut definition: Definition| {
            definition.chess_set = self.set.clone();
            definition.build(&choices).map_err(|faults| faults.to_string())
        };
        let variant = build(self.definition()?)?;
        if self.practice
            && let Some(definition) = for_practice(&variant)?
        {
            return build(definition);
        }
        Ok(variant)
    }
}

fn practice_heading(parent: &str) -> String {
    format!(r#"(parent: {parent:?}, name: "Practice","#)
}

/// Makes the king one more officer, so that a position needs no kings and nothing is ever check.
/// Returns None for a variant without a king.
fn for_practice(variant: &Variant) -> Result<Option<Definition>, String> {
    let Some(king) = variant.king() else { return Ok(None) };
    let promotions: String = variant.promotions.iter().map(|&kind| variant.piece(kind).letter).collect();
    let text = format!(
        r#"{} goal: TakeAll, ending: LastStanding, castling: None,
            pieces: {{"{}": (role: Officer, royal: false, value: 3)}}, promote_to: "{promotions}")"#,
        practice_heading(variant.id()),
        variant.piece(king).letter
    );
    let texts: Vec<_> = [text].into_iter().chain(variant.definition.own_texts().map(String::from)).collect();
    let definition = Definition::carried(&format!("{}{PRACTICE}", variant.id()), &texts);
    definition.map(Some).map_err(|faults| faults.to_string())
}

/// The variants of one exhibit. Each is made once, or fails once.
#[derive(Default)]
pub(super) struct VariantStore {
    known: HashMap<VariantRequest, Result<Arc<Variant>, String>>,
}

impl VariantStore {
    pub(super) fn get(&mut self, request: &VariantRequest) -> Result<Arc<Variant>, String> {
        self.known.entry(request.clone()).or_insert_with(|| request.build()).clone()
    }

    pub(super) fn count(&self) -> usize {
        self.known.len()
    }
}
