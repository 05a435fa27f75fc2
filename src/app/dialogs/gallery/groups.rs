//! Sorts the gallery's variants into groups, each of which is shown under a heading.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::rules::{Variant, built_in_variants};

/// The heading of the built-in variants that are only examples, or that belong to no family.
const EXAMPLES_HEADING: &str = "Examples of what a variant file can say";

/// The variants under one heading of the gallery.
pub(super) struct VariantGroup {
    pub heading: &'static str,
    /// The variants, in the order of their cards.
    pub variants: Vec<Arc<Variant>>,
}

impl VariantGroup {
    /// Returns the year of the group's most recent variant, or `None` if none has a date.
    fn latest_year(&self) -> Option<i32> {
        self.variants.iter().filter_map(|variant| variant.about.year).max()
    }
}

/// Returns the groups in the order in which they are shown: the families of built-in variants with the most
/// recent first, then the examples, and last the player's `own_variants`.
///
/// Within a group of built-in variants, the smallest board comes first.
pub(super) fn group_variants(own_variants: &[Arc<Variant>]) -> Vec<VariantGroup> {
    let mut groups = group_built_in_variants();
    for group in &mut groups {
        group.variants.sort_by_key(|variant| variant.board.cell_count());
    }
    groups.sort_by_key(|group| {
        // `false` sorts before `true`, which puts the examples after the families.
        let is_examples = group.heading == EXAMPLES_HEADING;
        (is_examples, Reverse(group.latest_year()))
    });

    groups.push(VariantGroup { heading: "Your own", variants: own_variants.to_vec() });
    groups
}

/// Collects the built-in variants by heading, without sorting them.
fn group_built_in_variants() -> Vec<VariantGroup> {
    let mut groups: Vec<VariantGroup> = Vec::new();
    for variant in built_in_variants() {
        let heading = heading_for(variant);
        match groups.iter_mut().find(|group| group.heading == heading) {
            Some(group) => group.variants.push(variant.clone()),
            None => groups.push(VariantGroup { heading, variants: vec![variant.clone()] }),
        }
    }
    groups
}

/// Returns the heading under which a built-in variant is listed.
fn heading_for(variant: &Variant) -> &str {
    match &variant.about.family {
        Some(family) if !variant.definition.is_example() => family,
        _ => EXAMPLES_HEADING,
    }
}
