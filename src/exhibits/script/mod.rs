//! The file format of exhibits and lessons, which `docs/exhibits.md` describes for those who write one.
//!
//! The names of the fields and variants here are the words of that format, so they must not change. A file
//! may also write a type's name before its brackets, and error messages quote it. `#[serde(rename)]` gives
//! that name where it differs from the one in the code.
//!
//! - `document` has a whole [`Script`], and reads and writes it.
//! - `step` has one [`ScriptStep`], and the types of its fields.
//! - `outline` reads just enough of a file to tell its format and where its steps are.
//! - `prose` undoes the wrapping and indenting of the texts in a file.

mod document;
mod outline;
mod prose;
mod step;

pub(super) use document::{NEWEST_FORMAT, Script};
pub(super) use outline::{Outline, TextPlace, find_step_starts};
pub(super) use prose::join_into_paragraphs;
pub(crate) use step::ScriptStep;
pub(super) use step::{
    ScriptCamera, ScriptCameraAngle, ScriptExplorer, ScriptGoal, ScriptLayout, ScriptTask, Show, VariantTexts,
};

use ron::extensions::Extensions;

/// How deeply a file's brackets may nest. This keeps a damaged file from overflowing the stack.
const MAX_NESTING: usize = 32;

/// Returns the dialect of RON that scripts are written in. An optional value needs no `Some(…)` round it.
fn ron_dialect() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_NESTING)
}

/// Returns whether a field has its default value. Such a field is left out of the file.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
