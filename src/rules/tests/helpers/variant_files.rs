//! Loads variants that a test writes itself, in the RON format that `docs/variants.md` describes.
//!
//! The text is saved in a temporary folder and loaded from there, just as a user's file would be.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use crate::rules::Variant;
use crate::storage;

/// A sample file of format 1 that uses most fields: a game on two levels, with an option for three players.
pub(crate) const EVERY_FIELD: &str = include_str!("../../../../tests/data/variants/every-field.ron");

/// A sample file with the fields for moves and traits that [`EVERY_FIELD`] lacks.
pub(crate) const MORE_FIELDS: &str = include_str!("../../../../tests/data/variants/more-fields.ron");

/// A sample file with the fields for boards of several plates (named parts of a level).
pub(crate) const STACKED_FIELDS: &str = include_str!("../../../../tests/data/variants/stacked-fields.ron");

/// A sample file that names some of its levels.
pub(crate) const NAMED_LEVELS: &str = include_str!("../../../../tests/data/variants/named-levels.ron");

/// Loads the text of a sound variant file, such as `(parent: "chess", recruit: true)`.
#[track_caller]
pub(crate) fn custom_variant(text: &str) -> Arc<Variant> {
    try_load(text).unwrap()
}

/// Returns the text of a variant file that inherits from `raumschach` and sets these fields.
///
/// For example, `raumschach_with("recruit: true")` is `(parent: "raumschach", recruit: true)`.
pub(crate) fn raumschach_with(fields: &str) -> String {
    format!("(parent: \"raumschach\", {fields})")
}

/// Asserts that the text of a variant file fails to load, with a report that contains `reason`.
#[track_caller]
pub(crate) fn assert_refused(text: &str, reason: &str) {
    let Err(faults) = try_load(text) else {
        panic!("accepted, though {reason}");
    };
    assert!(faults.contains(reason), "`{reason}` is not in:\n{faults}");
}

/// Loads text or bytes as the variant file `mine.ron`.
///
/// The error is the report that a user would see, with one fault a line: `mine.ron:3:1: unknown key …`.
pub(crate) fn try_load(contents: impl AsRef<[u8]>) -> Result<Arc<Variant>, String> {
    try_load_files(&[NamedFile::new("mine.ron", contents)])
}

/// A file for [`try_load_files`] to save.
pub(crate) struct NamedFile {
    name: String,
    contents: Vec<u8>,
}

impl NamedFile {
    /// Takes a name with its extension, such as `old.ron`, and the file's text or bytes.
    pub(crate) fn new(name: &str, contents: impl AsRef<[u8]>) -> NamedFile {
        NamedFile { name: name.to_owned(), contents: contents.as_ref().to_vec() }
    }
}

/// Saves the files in one folder and loads the first with its default options. The rest can be ancestors.
///
/// The error is the report of faults, which names the files without their folder.
pub(crate) fn try_load_files(files: &[NamedFile]) -> Result<Arc<Variant>, String> {
    let folder = tempfile::tempdir().unwrap();
    for file in files {
        std::fs::write(folder.path().join(&file.name), &file.contents).unwrap();
    }

    let first_path = folder.path().join(&files[0].name);
    let loaded = storage::load_variant(&first_path).and_then(|definition| definition.build(&[]));
    match loaded {
        Ok(variant) => {
            variant.compile_tables();
            Ok(variant)
        }
        Err(faults) => {
            let folder_prefix = format!("{}{MAIN_SEPARATOR}", folder.path().display());
            Err(faults.to_string().replace(&folder_prefix, ""))
        }
    }
}

/// Returns the paths of the built-in variants' files in the source tree, sorted.
pub(crate) fn shipped_variant_files() -> Vec<PathBuf> {
    let variants_folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("variants");
    let examples_folder = variants_folder.join("examples");

    let mut paths = Vec::new();
    for folder in [examples_folder, variants_folder] {
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            if storage::is_variant_file(&path) {
                paths.push(path);
            }
        }
    }
    paths.sort();
    paths
}
