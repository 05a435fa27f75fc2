//! Writing a move's notes as one comment: first the commands, and then the words.

use super::camera::write_camera;
use super::clock::write_clock;
use super::drawing::write_drawings;
use crate::notation::pgn::escape::escape_comment;
use crate::rules::{Board, Notes};

/// The comment that ends the main line of a game without moves, so that the moves after it are analysis.
///
/// Any other game writes its analysis as a variation that repeats the last move.
pub(in crate::notation::pgn) const ANALYSIS_FOLLOWS: &str = "{[%analysis]}";

/// Returns the comment for a move's notes, with its braces, or `None` if it would be empty.
///
/// The glyphs, the `%` lines and the notes that stand before the move are no part of it.
pub(in crate::notation::pgn) fn write_comment(board: &Board, notes: &Notes) -> Option<String> {
    let mut parts = write_drawings(board, &notes.drawings);
    if let Some(viewpoint) = notes.camera() {
        parts.push(format!("[%cam {}]", write_camera(board.levels(), viewpoint)));
    }
    if let Some(review) = &notes.review {
        parts.push(format!("[%{} {review}]", Notes::REVIEW_COMMAND));
    }
    push_clock_and_foreign_commands(&mut parts, notes);

    let words = escape_comment(board, &notes.comment);
    if !words.is_empty() {
        parts.push(words);
    }

    if parts.is_empty() {
        return None;
    }
    let contents = parts.join(" ");
    Some(format!("{{{contents}}}"))
}

/// Adds a move's clock reading and other programs' commands to the parts of its comment.
///
/// Those commands may include further clock readings, which the reader has kept among them. The first reading
/// in a comment is the one that counts, so the move's own goes before the others.
fn push_clock_and_foreign_commands(parts: &mut Vec<String>, notes: &Notes) {
    let commands = &notes.foreign_commands;
    let first_spare_reading = commands.iter().position(|command| command.starts_with("[%clk "));
    let (before_clock, after_clock) = commands.split_at(first_spare_reading.unwrap_or(commands.len()));

    parts.extend_from_slice(before_clock);
    if let Some(time_left) = notes.clock {
        parts.push(write_clock(time_left));
    }
    parts.extend_from_slice(after_clock);
}
