//! Parses the RON files of pieces and sets that are embedded in the program.

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

/// Parses the text of an embedded file. `path` names the file in the panic message.
///
/// # Panics
/// If the text is faulty. The tests load every embedded file, so that is a bug in the program.
pub(super) fn parse_embedded<T: DeserializeOwned>(path: &str, text: &str) -> T {
    // These let a file write `arc: 90` for `arc: Some(90)`, and `Tube(sides: 8)` for `Tube((sides: 8))`.
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    let options = ron::Options::default().with_default_extension(extensions);
    options.from_str(text).unwrap_or_else(|error| panic!("the embedded file {path}: {error}"))
}
