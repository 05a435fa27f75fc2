//! Sorts the gallery's variants into groups, each of which is shown under a heading.

use std::cmp::Reverse;
use std::sync::Arc;

use super::card_painting::describe_size_and_players;
use crate::library::fold_for_search;
use crate::rules::{Variant, built_in_variants};

/// The heading of the built-in variants that are only examples, or that belong to no family.
const EXAMPLES_HEADING: &str = "Example variants";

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

/// Returns the groups in the order in which they are shown: the variants with the `recent_ids`, the families of
/// built-in variants with the youngest first, the examples, and last the player's `own_variants`.
///
/// Within a group of built-in variants, the smallest board comes first.
pub(super) fn group_variants(own_variants: &[Arc<Variant>], recent_ids: &[String]) -> Vec<VariantGroup> {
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

    let recent: Vec<_> = recent_ids.iter().filter_map(|id| take_variant(&mut groups, id)).collect();
    if !recent.is_empty() {
        groups.insert(0, VariantGroup { heading: "Recently played", variants: recent });
    }
    groups
}

/// Removes the first variant with this id from its group, and returns it.
fn take_variant(groups: &mut [VariantGroup], id: &str) -> Option<Arc<Variant>> {
    groups.iter_mut().find_map(|group| {
        let index = group.variants.iter().position(|variant| variant.id() == id)?;
        Some(group.variants.remove(index))
    })
}

/// Returns one group of the variants whose descriptions have every word of `search`. Those whose names have
/// them come first.
pub(super) fn search_variants(groups: Vec<VariantGroup>, search: &str) -> VariantGroup {
    let search = fold_for_search(search);
    let has_every_word = |text: &str| {
        let text = fold_for_search(text);
        search.split_whitespace().all(|word| text.contains(word))
    };

    let mut variants: Vec<_> = groups.into_iter().flat_map(|group| group.variants).collect();
    variants.retain(|variant| has_every_word(&searchable_text(variant)));
    variants.sort_by_key(|variant| !has_every_word(&variant.about.name));

    let heading = if variants.is_empty() { "No game has those words" } else { "Found" };
    VariantGroup { heading, variants }
}

fn searchable_text(variant: &Variant) -> String {
    let about = &variant.about;
    let family = about.family.as_deref().unwrap_or_default();
    [&about.name, variant.id(), &about.credit(), &describe_size_and_players(variant), family, &about.summary]
        .join(" ")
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
