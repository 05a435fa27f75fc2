//! Compiling the variants that games ask for, and keeping them for the games that follow.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::variant_name::built_in_id;
use crate::rules::{Choices, Definition, Variant, built_in_ids};

/// The most variants that a cache holds. A full cache is emptied.
const MAX_CACHED_VARIANTS: usize = 64;

/// The variants that games have needed so far. Compiling a variant costs more than reading a game.
///
/// Clones of a cache share its contents.
#[derive(Clone, Debug, Default)]
pub(crate) struct VariantCache {
    entries: Arc<Mutex<HashMap<VariantKey, CompileResult>>>,
}

/// All that a game says of its variant.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct VariantKey {
    /// The variant's id, or another program's name for it.
    pub name: String,
    /// The texts of the variant's files, as the game's tags carry them. A built-in variant has none.
    pub carried_texts: Vec<String>,
    /// The values chosen for the variant's options.
    pub choices: Choices,
}

/// A compiled variant, or the reason why it cannot be compiled. A failure is cached too.
pub(super) type CompileResult = Result<Arc<Variant>, VariantFault>;

/// Why a variant cannot be compiled, in words for the user.
#[derive(Clone, Debug)]
pub(super) enum VariantFault {
    /// The variant is unknown, or the text that the game carries for it is faulty.
    Definition(String),
    /// The variant cannot be built with the options that were chosen.
    Options(String),
}

impl VariantCache {
    /// Adds a variant that has been compiled already.
    pub(in crate::notation::pgn) fn insert(&self, variant: &Arc<Variant>) {
        let key = VariantKey {
            name: variant.id().into(),
            carried_texts: variant.definition.user_texts().map(String::from).collect(),
            choices: variant.choices(),
        };
        self.lock_and_make_space().insert(key, Ok(variant.clone()));
    }

    /// Returns the variant that `key` describes, and compiles it first if the cache lacks it.
    pub(super) fn get_or_compile(&self, key: VariantKey) -> CompileResult {
        let mut entries = self.lock_and_make_space();
        entries.entry(key).or_insert_with_key(compile_variant).clone()
    }

    /// Locks the entries, and removes them all if there is no space for one more.
    fn lock_and_make_space(&self) -> MutexGuard<'_, HashMap<VariantKey, CompileResult>> {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        if entries.len() >= MAX_CACHED_VARIANTS {
            entries.clear();
        }
        entries
    }
}

/// Compiles the variant that `key` describes.
fn compile_variant(key: &VariantKey) -> CompileResult {
    let definition = load_definition(&key.name, &key.carried_texts).map_err(VariantFault::Definition)?;
    build_variant(&definition, &key.choices)
}

/// Returns the definition in the texts that a game carries or, if there are none, the built-in
/// one of this name.
///
/// This never reads the disk: a game file must not be able to make the program open another file.
fn load_definition(name: &str, carried_texts: &[String]) -> Result<Definition, String> {
    if !carried_texts.is_empty() {
        return Definition::from_texts(name, carried_texts)
            .map_err(|faults| format!("the variant in this file is faulty:\n{faults}"));
    }

    let Some(id) = built_in_id(name) else {
        let mut known_ids = built_in_ids();
        known_ids.sort_unstable();
        let id_list = known_ids.join(", ");
        return Err(format!("unknown variant, and the file does not carry it; choose from {id_list}"));
    };
    Definition::built_in(id).map_err(|faults| faults.to_string())
}

/// Builds a variant with these choices for its options. If that fails, they are tried again in lower case.
pub(super) fn build_variant(definition: &Definition, choices: &Choices) -> CompileResult {
    let faults = match definition.build(choices) {
        Ok(variant) => return Ok(variant),
        Err(faults) => faults,
    };

    let lower_case_choices: Choices =
        choices.iter().map(|(key, value)| (key.to_lowercase(), value.to_lowercase())).collect();
    match definition.build(&lower_case_choices) {
        Ok(variant) => Ok(variant),
        // The faults of the first try are reported, since they are about what the user wrote.
        Err(_) => Err(VariantFault::Options(faults.to_string())),
    }
}
