//! Faults: the errors in a variant file, each with its place in the file and a reason for the user.

use std::fmt;
use std::sync::Arc;

use super::source::VariantText;
use crate::text::excerpt;

/// The most names that [`suggestion`] considers and lists.
const MAX_SUGGESTED_NAMES: usize = 64;

/// How alike two names must be for one to count as a misspelling of the other, from 0 (nothing in common) to
/// 1 (equal).
const MIN_SIMILARITY: f64 = 0.5;

/// Every fault found in a variant. Each is displayed on a line of its own, with its file, line and column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Faults {
    sorted: Vec<Fault>,
}

impl Faults {
    /// The most faults that are reported. More than this are usually one mistake repeated, and it takes time
    /// to find the line of each.
    pub(super) const MAX_COUNT: usize = 100;

    /// Sorts faults by file and position, and drops the duplicates.
    pub(super) fn new(mut faults: Vec<Fault>) -> Faults {
        faults.sort();
        faults.dedup();
        Faults { sorted: faults }
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Faults {
        Faults { sorted: vec![fault] }
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fault) in self.sorted.iter().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            write!(f, "{fault}")?;
        }
        if self.sorted.len() >= Faults::MAX_COUNT {
            write!(f, "\n(stopped after {} faults)", Faults::MAX_COUNT)?;
        }
        Ok(())
    }
}

impl std::error::Error for Faults {}

/// One error in a variant file. Faults are sorted by these fields, in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fault {
    pub file_name: String,
    /// Where the fault is, or `None` if it concerns the file as a whole.
    pub position: Option<TextPosition>,
    pub reason: String,
}

impl Fault {
    /// Creates a fault that has no line and column.
    pub(super) fn in_whole_file(file_name: impl Into<String>, reason: impl Into<String>) -> Fault {
        Fault { file_name: file_name.into(), position: None, reason: reason.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file_name)?;
        if let Some(TextPosition { line, column }) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.reason)
    }
}

/// A place in a text as an editor shows it. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TextPosition {
    pub line: usize,
    pub column: usize,
}

/// The place of a key or a value in a variant file. Its line and column are worked out only for a fault.
#[derive(Clone, Debug)]
pub(super) struct FileLocation {
    pub file: Arc<VariantText>,
    /// The distance from the start of the file's text, in bytes.
    pub offset: usize,
}

impl FileLocation {
    /// Returns whether both locations lie in one file.
    pub(super) fn is_in_same_file(&self, other: &FileLocation) -> bool {
        Arc::ptr_eq(&self.file, &other.file)
    }

    /// Returns the location's address in memory, which tells it from every other location in any file.
    pub(super) fn address(&self) -> usize {
        self.file.text.as_ptr().addr() + self.offset
    }

    /// Creates a fault at this location.
    pub(super) fn fault(&self, reason: impl Into<String>) -> Fault {
        let text_before = &self.file.text[..self.offset];
        let line = text_before.matches('\n').count() + 1;
        let column = text_before.chars().rev().take_while(|&c| c != '\n').count() + 1;

        Fault {
            file_name: self.file.name.clone(),
            position: Some(TextPosition { line, column }),
            reason: reason.into(),
        }
    }
}

/// Returns the end of a message about an unknown name: the most similar of the known names, or a list of them
/// all if none is similar.
pub(super) fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().take(MAX_SUGGESTED_NAMES).collect();

    // Long names are cut short, since the time for a comparison grows with the product of the lengths.
    let unknown = excerpt(unknown).to_lowercase();
    let similarity =
        |name: &str| strsim::normalized_damerau_levenshtein(&unknown, &excerpt(name).to_lowercase());

    let most_similar = known.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
    match most_similar {
        Some(name) if similarity(name) >= MIN_SIMILARITY => format!("did you mean `{name}`?"),
        Some(_) => format!("choose from {}", known.join(", ")),
        None => "there are none to choose from".into(),
    }
}
