//! The variants that ship with the program. They are built once, when the first of them is needed.

use std::sync::{Arc, LazyLock};

use super::{Definition, built_in_ids};
use crate::rules::Variant;

/// The id of the variant that is played when the user names none.
pub(crate) const DEFAULT_VARIANT: &str = "raumschach";

/// Returns all built-in variants with their default options, the oldest first.
pub(crate) fn built_in_variants() -> &'static [Arc<Variant>] {
    static VARIANTS: LazyLock<Vec<Arc<Variant>>> = LazyLock::new(build_all);
    &VARIANTS
}

/// Returns the built-in variant that has this id, with its default options.
pub(crate) fn built_in_variant(id: &str) -> Option<&'static Arc<Variant>> {
    built_in_variants().iter().find(|variant| variant.id() == id)
}

/// Returns the name of the built-in variant that has this id, or the id itself if there is none.
pub(crate) fn name_of_variant(id: &str) -> &str {
    match built_in_variant(id) {
        Some(variant) => &variant.about.name,
        None => id,
    }
}

/// Builds every built-in variant, and sorts them by year, with the undated ones last.
fn build_all() -> Vec<Arc<Variant>> {
    let mut variants = Vec::new();
    for id in built_in_ids() {
        let variant = Definition::built_in(id).and_then(|definition| definition.build(&[]));
        variants.push(variant.expect("every built-in variant is tested"));
    }

    // Within a year, a parent comes before its children, and a small board before a large one.
    variants.sort_by_key(|variant| {
        let year = variant.about.year.unwrap_or(i32::MAX);
        (year, variant.definition.ancestor_count(), variant.board.cell_count(), variant.id().to_owned())
    });
    variants
}
