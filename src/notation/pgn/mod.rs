//! Game files, in the shape of PGN.

mod camera;
mod clock;
mod comment;
mod ending;
mod escape;
mod file;
mod header;
mod jocly;
mod lexer;
mod limits;
mod lines;
mod movetext;
mod phrase;
mod splice;
mod split;
mod summary;
pub(crate) mod tag;
mod title;
mod variant_name;
mod write;

pub(crate) use camera::Viewpoint;
pub(super) use comment::write_event;
pub(crate) use file::{FileError, GameError, GameFile, GameReport, play_moves, read_bytes};
pub(crate) use header::{StartOptions, VariantCache};
pub(crate) use limits::{MAX_COMMENT_CHARS, TooLarge, check_changed_notes, check_limits};
pub(crate) use splice::{NewFile, SpliceError, Written};
pub(crate) use summary::GameSummary;
pub(crate) use write::{result, with_autosave_source, write_game};
pub(super) use write::{rule_tags, write_tag};

use std::ops::Range;

/// What is wrong with a stretch of one game's text.
#[derive(Clone, Debug)]
struct PgnFault {
    /// In bytes.
    span: Range<usize>,
    reason: String,
}

impl PgnFault {
    fn new(span: &Range<usize>, reason: impl ToString) -> PgnFault {
        PgnFault { span: span.clone(), reason: reason.to_string() }
    }
}
