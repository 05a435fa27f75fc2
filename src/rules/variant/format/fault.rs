//! What is wrong with a variant file, and where.

use std::fmt;
use std::sync::Arc;

use crate::storage::FileEncoding;
use crate::text::excerpt;

/// The text of one variant file.
#[derive(Debug)]
pub(super) struct VariantText {
    pub name: String,
    pub text: String,
    pub encoding: FileEncoding,
    pub is_built_in: bool,
}

#[derive(Clone, Debug)]
pub(super) struct FileLocation {
    pub source: Arc<VariantText>,
    /// In bytes.
    pub offset: usize,
}

impl FileLocation {
    pub(super) fn same_file(&self, other: &FileLocation) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }

    pub(super) fn fault(&self, reason: impl Into<String>) -> Fault {
        let before = &self.source.text[..self.offset];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Fault {
            file: self.source.name.clone(),
            line_and_column: Some((before.matches('\n').count() + 1, column)),
            reason: reason.into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fault {
    pub file: String,
    pub line_and_column: Option<(usize, usize)>,
    pub reason: String,
}

impl Fault {
    pub(super) fn of_file(file: impl fmt::Display, reason: impl Into<String>) -> Fault {
        Fault { file: file.to_string(), line_and_column: None, reason: reason.into() }
    }
}

/// Every fault found in a variant, one a line when shown, with its file, line and column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Faults(Vec<Fault>);

impl Faults {
    /// More than this many are one mistake repeated, and cost time to place.
    pub(super) const MOST: usize = 100;

    pub(super) fn new(mut faults: Vec<Fault>) -> Faults {
        faults.sort();
        faults.dedup();
        Faults(faults)
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Faults {
        Faults(vec![fault])
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fault) in self.0.iter().enumerate() {
            write!(f, "{}{}", if index > 0 { "\n" } else { "" }, fault.file)?;
            if let Some((line, column)) = fault.line_and_column {
                write!(f, ":{line}:{column}")?;
            }
            write!(f, ": {}", fault.reason)?;
        }
        if self.0.len() >= Self::MOST {
            write!(f, "\n(stopped after {} faults)", Self::MOST)?;
        }
        Ok(())
    }
}

impl std::error::Error for Faults {}

/// The end of a message about an unknown name: the nearest known one, or else all of them.
pub(super) fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().take(64).collect();
    let unknown = excerpt(unknown).to_lowercase();
    let likeness =
        |name: &str| strsim::normalized_damerau_levenshtein(&unknown, &excerpt(name).to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) >= 0.5 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("choose from {}", known.join(", ")),
        None => "there are none to choose from".into(),
    }
}
