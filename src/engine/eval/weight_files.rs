//! Reading and writing the files that hold the evaluation's weights.
//!
//! A file is a RON map from a term's name to the weights of its slots, each a pair for the middle game and
//! the endgame. The name of a piece's term starts with the piece's class or with its letter:
//!
//! ```text
//! {
//!     "Tempo": [(15, 10)],
//!     "minor.Mobility": [(4, 4), (4, 4)],
//!     "N.Value": [(-20, 0)],
//! }
//! ```
//!
//! A file need not list every term, since it is laid over the generic weights.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::piece_values::{PieceValue, is_played_in_space};
use super::terms::{PieceTerm, Term};
use super::weights::{MAX_WEIGHT, Weight, Weights, first_slot_of_kind};
use crate::rules::{Kind, Variant};
use crate::storage::read_at_most;
use crate::text::decode_own_file;
use crate::text::excerpt;

/// The ending of the name of a file of weights.
const EXTENSION: &str = "weights";

/// The size of the largest file that is read, in bytes.
const MAX_FILE_BYTES: u64 = 1024 * 1024;

/// The folder of the built-in variants, which holds their weights and the generic ones too.
static BUILT_IN_FILES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/variants");

/// Why a file of weights was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{reason}")]
pub(crate) struct WeightsError {
    file: String,
    /// What follows the colon after the file's name. It starts with a line and a column, or with a space.
    reason: String,
}

/// Returns the path at which a variant's weights belong, beside its own file. Returns `None` for a variant
/// that was not loaded from a file.
pub(crate) fn weights_file(variant: &Variant) -> Option<PathBuf> {
    let variant_file = variant.definition.file()?;
    Some(variant_file.with_extension(EXTENSION))
}

impl Weights {
    /// Returns the generic weights: those for any flat game, or those for any game in space.
    pub(super) fn generic(variant: &Variant, piece_values: &[PieceValue]) -> Weights {
        let file_stem = if is_played_in_space(variant) { "space" } else { "flat" };
        let text = built_in_text(file_stem).expect("both files are built in");
        Weights::zero(variant).overlay_built_in_text(variant, piece_values, text)
    }

    /// Lays the variant's own file of weights over these, if it has one.
    pub(super) fn overlay_own_file(
        self,
        variant: &Variant,
        piece_values: &[PieceValue],
    ) -> Result<Weights, WeightsError> {
        if let Some(path) = weights_file(variant)
            && path.is_file()
        {
            return self.overlay_file(variant, piece_values, &path);
        }

        // A user's variant may have the same id as a built-in one, but must not get its weights.
        let is_built_in = variant.definition.user_texts().next().is_none();
        if is_built_in && let Some(text) = built_in_text(variant.id()) {
            return Ok(self.overlay_built_in_text(variant, piece_values, text));
        }
        Ok(self)
    }

    /// Lays the weights in the file at `path` over these.
    pub(super) fn overlay_file(
        self,
        variant: &Variant,
        piece_values: &[PieceValue],
        path: &Path,
    ) -> Result<Weights, WeightsError> {
        let in_this_file = |reason| WeightsError { file: path.display().to_string(), reason };
        let text = read_text(path).map_err(in_this_file)?;
        self.overlay_text(variant, piece_values, &text).map_err(in_this_file)
    }

    /// Lays the text of a built-in file over these weights.
    fn overlay_built_in_text(self, variant: &Variant, piece_values: &[PieceValue], text: &str) -> Weights {
        self.overlay_text(variant, piece_values, text).expect("the built-in weights are tested")
    }

    /// Replaces the weights of each term that `text` lists. An error is the `reason` of a [`WeightsError`].
    ///
    /// A letter or class that the variant lacks is passed over, since its options may change its pieces.
    fn overlay_text(
        mut self,
        variant: &Variant,
        piece_values: &[PieceValue],
        text: &str,
    ) -> Result<Weights, String> {
        let entries: BTreeMap<String, Vec<[f32; 2]>> =
            ron::from_str(text).map_err(|error| error.to_string())?;
        for (name, pairs) in &entries {
            check_entry(name, pairs)?;
        }

        // The letters come second, so that they override the classes.
        let by_class = named_terms(variant, |kind| piece_values[kind.index()].class.name().to_string());
        let by_letter = terms_named_by_letter(variant);
        for term in by_class.into_iter().chain(by_letter) {
            let Some(pairs) = entries.get(&term.name) else {
                continue;
            };
            // If the entry has fewer weights than the term has slots, the rest are zero.
            let slots = &mut self.slots[term.slots];
            slots.fill(Weight::ZERO);
            for (slot, &[middle_game, endgame]) in slots.iter_mut().zip(pairs) {
                *slot = Weight { middle_game, endgame };
            }
        }
        Ok(self)
    }

    /// Returns the text of a file with these weights. It leaves out the terms that are as in `generic`.
    pub(crate) fn to_file_text(&self, variant: &Variant, generic: &Weights) -> String {
        let mut text = String::from("{\n");
        for NamedTerm { name, slots } in terms_named_by_letter(variant) {
            let own_weights = format_weights(&self.slots[slots.clone()]);
            let generic_weights = format_weights(&generic.slots[slots]);
            if own_weights != generic_weights {
                text.push_str(&format!("    \"{name}\": [{own_weights}],\n"));
            }
        }
        text.push_str("}\n");
        text
    }
}

/// A term as a file names it, with the part of [`Weights::slots`] that it stands for.
struct NamedTerm {
    name: String,
    slots: Range<usize>,
}

/// Lists every term of the variant, with names such as `N.Mobility` for those of the pieces.
fn terms_named_by_letter(variant: &Variant) -> Vec<NamedTerm> {
    named_terms(variant, |kind| variant.piece(kind).letter.to_string())
}

/// Lists every term of the variant. `name_of_kind` gives the part of a piece's term before the dot.
fn named_terms(variant: &Variant, name_of_kind: impl Fn(Kind) -> String) -> Vec<NamedTerm> {
    let mut terms = Vec::new();
    for term in Term::ALL {
        let start = term.first_slot();
        terms.push(NamedTerm { name: term.name().to_string(), slots: start..start + term.slot_count() });
    }
    for kind in variant.kinds() {
        for term in PieceTerm::ALL {
            let name = format!("{}.{}", name_of_kind(kind), term.name());
            let start = first_slot_of_kind(kind) + term.first_slot();
            terms.push(NamedTerm { name, slots: start..start + term.slot_count() });
        }
    }
    terms
}

/// Reads a file of weights as text. An error is the `reason` of a [`WeightsError`].
fn read_text(path: &Path) -> Result<String, String> {
    // One byte more than the limit shows whether the file is too large.
    let bytes =
        read_at_most(path, MAX_FILE_BYTES + 1).map_err(|error| format!(" cannot be read: {error}"))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(" is larger than 1 MB, the limit for weights".into());
    }
    Ok(decode_own_file(&bytes))
}

/// Checks that an entry of a file names a term, and that its weights fit that term. An error is the `reason`
/// of a [`WeightsError`].
fn check_entry(name: &str, pairs: &[[f32; 2]]) -> Result<(), String> {
    let shown_name = excerpt(name);
    let Some(slot_count) = slot_count_of_term(name) else {
        return Err(format!(" there is no term `{shown_name}`"));
    };
    if pairs.len() > slot_count {
        return Err(format!(" `{shown_name}` has more weights than {slot_count}"));
    }
    // NaN fails this comparison too.
    let are_in_range = pairs.iter().flatten().all(|weight| weight.abs() <= MAX_WEIGHT);
    if !are_in_range {
        return Err(format!(" `{shown_name}` has a weight beyond ±{MAX_WEIGHT}"));
    }
    Ok(())
}

/// Returns the number of slots of the term that a file calls `name`, or `None` if there is no such term.
fn slot_count_of_term(name: &str) -> Option<usize> {
    if let Some((_piece, term_name)) = name.split_once('.') {
        let term = PieceTerm::ALL.iter().find(|term| term.name() == term_name)?;
        return Some(term.slot_count());
    }
    let term = Term::ALL.iter().find(|term| term.name() == name)?;
    Some(term.slot_count())
}

/// Writes weights as a file has them: `(15, 10), (4.5, 0)`.
fn format_weights(weights: &[Weight]) -> String {
    let pairs: Vec<String> = weights
        .iter()
        .map(|weight| format!("({}, {})", round_to_tenth(weight.middle_game), round_to_tenth(weight.endgame)))
        .collect();
    pairs.join(", ")
}

fn round_to_tenth(centipawns: f32) -> f32 {
    let rounded = (centipawns * 10.0).round() / 10.0;
    // Adding zero turns a negative zero, which would be written as `-0`, into a positive one.
    rounded + 0.0
}

/// Returns the text of the built-in file `<file_stem>.weights`, or `None` if there is no such file.
fn built_in_text(file_stem: &str) -> Option<&'static str> {
    let file_name = format!("{file_stem}.{EXTENSION}");
    let files_in_subfolders = BUILT_IN_FILES.dirs().flat_map(Dir::files);
    let mut files = BUILT_IN_FILES.files().chain(files_in_subfolders);
    let file = files.find(|file| file.path().ends_with(&file_name))?;
    file.contents_utf8()
}
