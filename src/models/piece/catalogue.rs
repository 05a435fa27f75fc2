//! Reads the drawings of the pieces, which are embedded from `assets/pieces`.

use std::collections::HashMap;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::PieceModel;
use super::curve::Curve;
use super::part::Part;
use super::symbol::SymbolPath;
use crate::models::embedded::parse_embedded;

static PIECE_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/pieces");

static SHARED: LazyLock<SharedDrawings> = LazyLock::new(|| read("shared/common.ron"));

/// The pen strokes of the capitals from A to Z, and of the question mark.
static LETTER_STROKES: LazyLock<HashMap<char, Curve>> = LazyLock::new(|| read("shared/letters.ron"));

/// The drawing of the pedestal. It has the word `LETTER` wherever a letter's strokes belong.
const PEDESTAL_FILE: &str = "shared/lettered.ron";

/// The contents of one piece's file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Design {
    /// The parts of the 3D mesh.
    pub solid: Vec<Part>,
    /// The layers of the flat symbol, from the bottom up.
    pub symbol: Vec<SymbolPath>,
}

/// The parts and symbol layers that several pieces use, by name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SharedDrawings {
    solids: HashMap<String, Vec<Part>>,
    symbols: HashMap<String, Vec<SymbolPath>>,
}

/// Returns the names of all the pieces that have a drawing.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    PIECE_FILES.files().filter_map(|file| file.path().to_str()?.strip_suffix(".ron"))
}

/// Returns the catalogue's own copy of a name, or `None` if no drawing has that name.
pub(super) fn find_name(wanted: &str) -> Option<&'static str> {
    names().find(|name| *name == wanted)
}

/// Reads the drawing of a model. An unknown name gets the pedestal with a question mark.
pub(super) fn design(model: &PieceModel) -> Design {
    match *model {
        PieceModel::Named(name) if find_name(name).is_some() => read(&format!("{name}.ron")),
        PieceModel::Named(_) => pedestal_with_letter('?'),
        PieceModel::Lettered(letter) => pedestal_with_letter(letter),
    }
}

/// Returns the parts that a drawing refers to as `Shared(name)`.
pub(super) fn shared_parts(name: &str) -> &'static [Part] {
    &SHARED.solids[name]
}

/// Returns the symbol layers that a drawing refers to as `Shared(name)`.
pub(super) fn shared_symbol_paths(name: &str) -> &'static [SymbolPath] {
    &SHARED.symbols[name]
}

/// Returns the drawing of a pedestal that carries `letter`, or a question mark if that is not from A to Z.
fn pedestal_with_letter(letter: char) -> Design {
    let strokes = LETTER_STROKES.get(&letter).unwrap_or(&LETTER_STROKES[&'?']);
    let text = file_text(PEDESTAL_FILE).replace("LETTER", &strokes.path.to_svg());
    parse_embedded(PEDESTAL_FILE, &text)
}

fn read<T: DeserializeOwned>(path: &str) -> T {
    parse_embedded(path, file_text(path))
}

/// Returns the text of an embedded file. The tests load every file, so a missing one is a bug, and panics.
fn file_text(path: &str) -> &'static str {
    let text = PIECE_FILES.get_file(path).and_then(|file| file.contents_utf8());
    text.unwrap_or_else(|| panic!("assets/pieces/{path} is not embedded"))
}
