//! Comments, and the *commands* in them.
//!
//! A command is `[%name arguments]`. Programs use commands for the data that PGN has no place for. This
//! comment has an arrow, a clock reading and some words:
//!
//! ```text
//! {[%cal Ge2e4] [%clk 0:03:00] Best by test}
//! ```
//!
//! - `read` splits a comment into its commands and its words, and `write` puts a move's notes into one.
//! - `camera` reads and writes `[%cam]`, a view of the board.
//! - `clock` reads and writes `[%clk]`, the time that a player has left.
//! - `drawing` reads and writes `[%cal]` and `[%csl]`, which are arrows and circles.
//! - `event` reads and writes `[%out]`, `[%draw]` and `[%wins]`, which end a game or put a player out of it.

mod camera;
mod clock;
mod drawing;
mod event;
mod read;
mod write;

pub(crate) use camera::Viewpoint;
pub(in crate::notation) use event::write_event;
pub(super) use read::{CommentPart, is_read_as_command, merge_notes, read_comment, starts_like_command};
pub(super) use write::{ANALYSIS_FOLLOWS, write_comment};

use crate::notation::names::is_blank;

/// Splits a command's arguments at commas and blanks.
fn split_arguments(arguments: &str) -> impl Iterator<Item = &str> {
    arguments.split(|c| c == ',' || is_blank(c)).filter(|argument| !argument.is_empty())
}
