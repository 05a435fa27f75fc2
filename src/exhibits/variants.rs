//! Builds the variants that the steps of a script ask for.
//!
//! A step either *names* its variant by an id, or *carries* it: the exhibit then holds the text of the
//! variant's file, and opens on any computer. A step may also ask for the variant's *practice* form, in
//! which the king is an ordinary piece, so that a position needs no kings and nothing is ever check.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::script::{ScriptStep, VariantTexts};
use crate::explorer::BareBoard;
use crate::models::ChessSet;
use crate::rules::{Choices, Definition, Variant, built_in_ids};
use crate::storage::load_variant_by_name;
use crate::text::excerpt;

/// The id of a variant's practice form is the variant's own id, followed by this.
const PRACTICE_SUFFIX: &str = "-practice";

/// All that a step says about its variant.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct VariantRequest {
    pub id: String,
    /// The variant's files if the exhibit carries them, or `None` if the variant is found by its id.
    pub carried_texts: Option<VariantTexts>,
    /// The choices for the variant's options, such as `setup=a pawns=a`.
    pub options: Option<String>,
    /// The id of a chess set to show in place of the variant's own.
    pub chess_set: Option<String>,
    /// Whether the step wants the practice form, in which the king is an ordinary piece.
    pub is_practice: bool,
}

impl VariantRequest {
    /// Returns what a step asks for, or `None` if it goes on with the game of the step before.
    pub(super) fn from_step(step: &ScriptStep) -> Option<VariantRequest> {
        Some(VariantRequest {
            id: step.variant.clone()?,
            carried_texts: step.variant_texts.clone(),
            options: step.options.clone(),
            chess_set: step.set.clone(),
            is_practice: step.practice,
        })
    }

    /// Returns the request that builds this variant again on any computer.
    pub(super) fn for_variant(variant: &Variant) -> VariantRequest {
        let mut id = variant.id();
        let mut texts: Vec<String> = variant.definition.user_texts().map(String::from).collect();

        // A practice form is requested as its parent, without the file that is generated for it.
        let mut is_practice = false;
        if let Some(parent_id) = practice_parent_id(id, &texts) {
            id = parent_id;
            texts.remove(0);
            is_practice = true;
        }

        // A built-in variant has no texts of its own.
        let comes_with_program = texts.is_empty() || is_explorer_board(id, &texts);
        VariantRequest {
            id: id.into(),
            carried_texts: if comes_with_program { None } else { Some(texts.into()) },
            options: changed_options(variant),
            chess_set: variant.definition.chess_set.clone(),
            is_practice,
        }
    }

    /// Returns whether the variant is read from a file of the player's, which may have gone or changed.
    pub(super) fn needs_players_file(&self) -> bool {
        if self.carried_texts.is_some() {
            return false;
        }
        let id = self.id.as_str();
        !built_in_ids().contains(&id) && BareBoard::named(id).is_none()
    }

    /// Returns the variant's name for a notice. The id may be a path, but a notice names no folder.
    pub(super) fn name_for_notice(&self) -> String {
        let file_name = Path::new(&self.id).file_name().unwrap_or_default().to_string_lossy();
        excerpt(&file_name)
    }

    /// Builds the variant that is requested.
    fn build(&self) -> Result<Arc<Variant>, String> {
        if let Some(chess_set) = &self.chess_set
            && ChessSet::find(chess_set).is_none()
        {
            return Err(format!("there is no set `{}`", excerpt(chess_set)));
        }

        let choices = self.parse_options()?;
        let variant = self.build_definition(self.find_definition()?, &choices)?;

        if self.is_practice
            && let Some(definition) = practice_definition(&variant)?
        {
            return self.build_definition(definition, &choices);
        }
        Ok(variant)
    }

    /// Splits the requested options into their keys and values.
    fn parse_options(&self) -> Result<Choices, String> {
        let options = self.options.as_deref().unwrap_or_default();
        let mut choices = Choices::new();
        for pair in options.split_whitespace() {
            let Some((key, value)) = pair.split_once('=') else {
                return Err(format!("`{pair}` is not KEY=VALUE"));
            };
            choices.push((key.into(), value.into()));
        }
        Ok(choices)
    }

    /// Returns the definition that the exhibit carries, or else the one that the id names.
    fn find_definition(&self) -> Result<Definition, String> {
        if let Some(texts) = &self.carried_texts {
            if texts.is_empty() {
                return Err("the carried variant has no text".into());
            }
            return Definition::from_texts(&self.id, texts).map_err(|faults| faults.to_string());
        }
        if let Some(explorer_board) = BareBoard::named(&self.id) {
            return Ok(explorer_board.variant().definition.clone());
        }
        load_variant_by_name(&self.id).map_err(|faults| faults.to_string())
    }

    /// Builds `definition` with these choices, and with the requested chess set.
    fn build_definition(
        &self,
        mut definition: Definition,
        choices: &Choices,
    ) -> Result<Arc<Variant>, String> {
        definition.chess_set = self.chess_set.clone();
        definition.build(choices).map_err(|faults| faults.to_string())
    }
}

/// Returns whether the variant with this id and these texts is one of the explorer's boards, such as
/// `4×4×4`. Those come with the program, although they have texts as a player's variant does.
fn is_explorer_board(id: &str, texts: &[String]) -> bool {
    let Some(explorer_board) = BareBoard::named(id) else {
        return false;
    };
    explorer_board.variant().definition.user_texts().eq(texts)
}

/// Returns the options that differ from their defaults, such as `setup=a pawns=a`, or `None` if none does.
fn changed_options(variant: &Variant) -> Option<String> {
    let mut pairs = Vec::new();
    for option in &variant.options {
        if option.chosen != option.default {
            let choice = &option.choices[option.chosen];
            pairs.push(format!("{}={}", option.key, choice.key));
        }
    }
    if pairs.is_empty() { None } else { Some(pairs.join(" ")) }
}

/// Returns the definition of a variant's practice form, or `None` if the variant has no king anyway.
///
/// The form is a generated variant file. It has the variant as its parent, makes the king one more
/// officer, and sets the goal of taking every piece.
fn practice_definition(variant: &Variant) -> Result<Option<Definition>, String> {
    let Some(king) = variant.king() else {
        return Ok(None);
    };

    let heading = practice_heading(variant.id());
    let king_letter = variant.piece(king).letter;
    // The promotions are listed, so that the king does not join them as an officer.
    let promotions: String = variant.promotions.iter().map(|&kind| variant.piece(kind).letter).collect();
    let practice_text = format!(
        r#"{heading} goal: TakeAll, ending: LastStanding, castling: None,
            pieces: {{"{king_letter}": (role: Officer, royal: false, value: 3)}}, promote_to: "{promotions}")"#
    );

    let mut texts = vec![practice_text];
    texts.extend(variant.definition.user_texts().map(String::from));

    let id = format!("{}{PRACTICE_SUFFIX}", variant.id());
    let definition = Definition::from_texts(&id, &texts).map_err(|faults| faults.to_string())?;
    Ok(Some(definition))
}

/// Returns the start of the file that is generated for the practice form of the variant `parent_id`.
fn practice_heading(parent_id: &str) -> String {
    format!(r#"(parent: {parent_id:?}, name: "Practice","#)
}

/// If the variant with this id and these texts is a practice form, returns the id of its parent.
fn practice_parent_id<'a>(id: &'a str, texts: &[String]) -> Option<&'a str> {
    let parent_id = id.strip_suffix(PRACTICE_SUFFIX)?;

    // A player may give their own variant such an id too, so the text must be a generated one.
    let is_generated = texts.first()?.starts_with(&practice_heading(parent_id));
    if is_generated { Some(parent_id) } else { None }
}

/// The variants of one exhibit. Each is built once, or fails once.
#[derive(Default)]
pub(super) struct VariantStore {
    results: HashMap<VariantRequest, Result<Arc<Variant>, String>>,
}

impl VariantStore {
    /// Returns the requested variant, and builds it if this is the first such request.
    pub(super) fn get_or_build(&mut self, request: &VariantRequest) -> Result<Arc<Variant>, String> {
        let result = self.results.entry(request.clone()).or_insert_with(|| request.build());
        result.clone()
    }

    /// Returns how many different variants have been requested.
    pub(super) fn count(&self) -> usize {
        self.results.len()
    }
}
