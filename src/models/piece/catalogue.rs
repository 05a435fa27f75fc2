//! Reads the drawings embedded from `assets/pieces`.

use std::collections::HashMap;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::PieceModel;
use super::curve::Curve;
use super::part::Part;
use super::symbol::SymbolPath;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/pieces");
static COMMON: LazyLock<Common> = LazyLock::new(|| read("shared/common.ron"));
static LETTERS: LazyLock<HashMap<char, Curve>> = LazyLock::new(|| read("shared/letters.ron"));

/// One piece, in the round and flat.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Design {
    pub solid: Vec<Part>,
    pub symbol: Vec<SymbolPath>,
}

/// What several pieces have in common, by name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Common {
    solids: HashMap<String, Vec<Part>>,
    symbols: HashMap<String, Vec<SymbolPath>>,
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    FILES.files().filter_map(|file| file.path().to_str()?.strip_suffix(".ron"))
}

pub(super) fn find_name(wanted: &str) -> Option<&'static str> {
    names().find(|name| *name == wanted)
}

pub(crate) fn design(figure: &PieceModel) -> Design {
    match *figure {
        PieceModel::Named(name) if find_name(name).is_some() => read(&format!("{name}.ron")),
        PieceModel::Named(_) => lettered('?'),
        PieceModel::Lettered(letter) => lettered(letter),
    }
}

pub(super) fn shared_parts(name: &str) -> &'static [Part] {
    &COMMON.solids[name]
}

pub(super) fn shared_marks(name: &str) -> &'static [SymbolPath] {
    &COMMON.symbols[name]
}

/// The pedestal with the letter's strokes filled in; a question mark outside A to Z.
fn lettered(letter: char) -> Design {
    let strokes = LETTERS.get(&letter).unwrap_or(&LETTERS[&'?']);
    let text = text("shared/lettered.ron").replace("LETTER", &strokes.0.to_svg());
    parse("shared/lettered.ron", &text)
}

fn read<T: DeserializeOwned>(path: &str) -> T {
    parse(path, text(path))
}

// The files are part of the binary and the tests load each one, so a fault in them is a bug.
fn text(path: &str) -> &'static str {
    FILES
        .get_file(path)
        .and_then(|file| file.contents_utf8())
        .unwrap_or_else(|| panic!("assets/pieces/{path} is not embedded"))
}

pub(crate) fn parse<T: DeserializeOwned>(path: &str, text: &str) -> T {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .from_str(text)
        .unwrap_or_else(|error| panic!("the embedded file {path}: {error}"))
}
