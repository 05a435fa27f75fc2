//! The evaluation's weights, and the files that hold them.
//!
//! A file is a RON map from a term's name to its weights. A piece's term starts with its letter, or
//! with its class: `"N.Mobility"`, `"minor.Mobility"`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::piece_values::{PieceValue, is_space};
use super::terms::{PieceTerm, Term};
use crate::rules::{Kind, Variant};
use crate::storage::{decode_own_file, read_start};
use crate::text::excerpt;

const EXTENSION: &str = "weights";
const MAX_BYTES: u64 = 1 << 20;
/// In centipawns.
pub(super) const MAX_WEIGHT: f32 = 3000.0;

static BUILT_IN: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/variants");

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{reason}")]
pub(crate) struct WeightsError {
    file: String,
    reason: String,
}

/// In centipawns, for the middle game and the endgame: the slots of the terms, then those of each kind.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights(pub Vec<[f32; 2]>);

/// Where a kind's slots begin.
pub(super) fn first_slot(kind: Kind) -> usize {
    Term::SLOTS + kind.index() * PieceTerm::SLOTS
}

/// Each name that a file has for this variant, and its slots. `prefix` names a kind.
fn names(variant: &Variant, prefix: impl Fn(Kind) -> String) -> Vec<(String, Range<usize>)> {
    let mut names: Vec<_> = Term::ALL.iter().map(|term| (format!("{term:?}"), term.slots())).collect();
    for (kind, term) in variant.kinds().flat_map(|kind| PieceTerm::ALL.iter().map(move |term| (kind, term))) {
        let (first, slots) = (first_slot(kind), term.slots());
        names.push((format!("{}.{term:?}", prefix(kind)), first + slots.start..first + slots.end));
    }
    names
}

/// The file that holds the weights of a variant that is itself in a file.
pub(crate) fn weights_file(variant: &Variant) -> Option<PathBuf> {
    variant.definition.file().map(|path| path.with_extension(EXTENSION))
}

impl Weights {
    /// Those of any flat game, or of any game in space.
    pub(super) fn generic(variant: &Variant, piece_values: &[PieceValue]) -> Weights {
        let none = Weights(vec![[0.0; 2]; Term::SLOTS + variant.pieces.len() * PieceTerm::SLOTS]);
        let text =
            built_in(if is_space(variant) { "space" } else { "flat" }).expect("both files are built in");
        none.overlaid(variant, piece_values, text).expect("the built-in weights are tested")
    }

    /// With the variant's own file laid over them, if it has one.
    pub(super) fn with_own(
        self,
        variant: &Variant,
        piece_values: &[PieceValue],
    ) -> Result<Weights, WeightsError> {
        if let Some(path) = weights_file(variant).filter(|path| path.is_file()) {
            return self.with_file(variant, piece_values, &path);
        }
        match built_in(variant.id()).filter(|_| variant.definition.own_texts().next().is_none()) {
            Some(text) => {
                Ok(self.overlaid(variant, piece_values, text).expect("the built-in weights are tested"))
            }
            None => Ok(self),
        }
    }

    pub(super) fn with_file(
        self,
        variant: &Variant,
        piece_values: &[PieceValue],
        path: &Path,
    ) -> Result<Weights, WeightsError> {
        let weights = match read_start(path, MAX_BYTES + 1) {
            Err(error) => Err(format!(" cannot be read: {error}")),
            Ok(bytes) if bytes.len() as u64 > MAX_BYTES => {
                Err(" is larger than 1 MB, the limit for weights".into())
            }
            Ok(bytes) => self.overlaid(variant, piece_values, &decode_own_file(&bytes)),
        };
        weights.map_err(|reason| WeightsError { file: path.display().to_string(), reason })
    }

    /// A letter or class that the variant lacks is passed over, since its options may change its pieces.
    fn overlaid(
        mut self,
        variant: &Variant,
        piece_values: &[PieceValue],
        text: &str,
    ) -> Result<Weights, String> {
        let file: BTreeMap<String, Vec<[f32; 2]>> = ron::from_str(text).map_err(|error| error.to_string())?;
        for (name, weights) in &file {
            let slots = match name.split_once('.') {
                None => Term::ALL.iter().find(|term| format!("{term:?}") == *name).map(|term| term.slots()),
                Some((_, name)) => {
                    PieceTerm::ALL.iter().find(|term| format!("{term:?}") == name).map(|t| t.slots())
                }
            };
            let (name, most) = (excerpt(name), slots.map(|slots| slots.len()));
            match most {
                None => return Err(format!(" there is no term `{name}`")),
                Some(most) if weights.len() > most => {
                    return Err(format!(" `{name}` has more weights than {most}"));
                }
                _ if weights.iter().flatten().all(|weight| weight.abs() <= MAX_WEIGHT) => {}
                _ => return Err(format!(" `{name}` has a weight beyond ±{MAX_WEIGHT}")),
            }
        }
        let by_class = names(variant, |kind| piece_values[kind.index()].class.name().into());
        for (name, slots) in
            by_class.into_iter().chain(names(variant, |kind| variant.piece(kind).letter.into()))
        {
            if let Some(weights) = file.get(&name) {
                self.0[slots.clone()].fill([0.0; 2]);
                self.0[slots][..weights.len()].copy_from_slice(weights);
            }
        }
        Ok(self)
    }

    /// The text of a file, without the terms in which these are as `generic`.
    pub(crate) fn write(&self, variant: &Variant, generic: &Weights) -> String {
        let line = |(name, slots): (String, Range<usize>)| {
            let round = |weight: f32| (weight * 10.0).round() / 10.0 + 0.0;
            let [own, generic] = [self, generic].map(|weights| {
                let pair = |&[middle, end]: &[f32; 2]| format!("({}, {})", round(middle), round(end));
                weights.0[slots.clone()].iter().map(pair).collect::<Vec<_>>().join(", ")
            });
            (own != generic).then(|| format!("    \"{name}\": [{own}],\n"))
        };
        let names = names(variant, |kind| variant.piece(kind).letter.into());
        format!("{{\n{}}}\n", names.into_iter().filter_map(line).collect::<String>())
    }
}

fn built_in(stem: &str) -> Option<&'static str> {
    let name = format!("{stem}.{EXTENSION}");
    let mut files = BUILT_IN.files().chain(BUILT_IN.dirs().flat_map(Dir::files));
    files.find(|file| file.path().ends_with(&name))?.contents_utf8()
}
