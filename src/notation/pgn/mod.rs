//! Game files, in the shape of PGN.

mod camera;
mod comment;
mod escape;
mod file;
mod header;
mod lexer;
mod movetext;
mod phrase;
mod title;
mod write;

pub(crate) use file::{GameFile, play_moves};
pub(crate) use header::Given;
pub(crate) use write::write_game;

use std::ops::Range;

/// What is wrong with a stretch of one game's text.
#[derive(Clone, Debug)]
struct Fault {
    /// In bytes.
    span: Range<usize>,
    reason: String,
}

impl Fault {
    fn new(span: &Range<usize>, reason: impl ToString) -> Fault {
        Fault { span: span.clone(), reason: reason.to_string() }
    }
}
