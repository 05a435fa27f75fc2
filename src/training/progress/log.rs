//! The file of a player's progress, which has one line of JSON for each event:
//!
//! ```text
//! {"time":1798300300000,"event":"drill","drill":"safe-cell","streak":12}
//! ```
//!
//! Lines are only ever added. So two windows can share the file, a damaged line costs only itself, and the
//! events of a later release are kept.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::storage::{append_lines, describe_io_error, read_at_most};
use crate::text::counted;
use crate::text::decode_own_file;
use crate::training::drills::Drill;
use crate::training::puzzles::Puzzle;

/// The size of the largest log that is read, in megabytes.
const MAX_MEGABYTES: usize = 64;

/// The size of the largest log that is read, in bytes.
const MAX_BYTES: usize = MAX_MEGABYTES * 1024 * 1024;

/// Something that the player has done. The names of the variants and fields are the stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub(crate) enum ProgressEvent {
    /// A game against the computer has ended.
    Game {
        /// Identifies the game. Only the first result with this id counts.
        id: String,
        /// The id of the variant.
        variant: String,
        /// The rating of each computer opponent at the time.
        opponents: Vec<u16>,
        /// What the player scored: 1 for a win, 0 for a loss, and a fraction for a draw.
        points: f32,
    },
    /// The player has tried a puzzle.
    Puzzle {
        /// The puzzle's [`Puzzle::id`].
        id: u32,
        /// The puzzle's grade, or `None` if it was made from a mistake of the player's own.
        grade: Option<u16>,
        solved: bool,
    },
    /// A review has found a mistake of the player's, and made a puzzle of it.
    Mistake { puzzle: Puzzle },
    /// The player has answered `streak` questions of a drill correctly in a row.
    Drill { drill: Drill, streak: u32 },
    /// The player has finished the lesson, practice mate or ending with this key, such as "lesson rook".
    Done { key: String },
}

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LogEntry {
    /// When the event happened, in milliseconds since 1970.
    pub time: i64,
    #[serde(flatten)]
    pub event: ProgressEvent,
}

/// Returns the text of the log, which is empty if there is no file yet. An error is a reason for the player.
pub(super) fn read_log(path: &Path) -> Result<String, String> {
    // Reading one byte more than is allowed shows whether the file is too large.
    match read_at_most(path, MAX_BYTES as u64 + 1) {
        Ok(bytes) if bytes.len() > MAX_BYTES => Err(format!("it is larger than {MAX_MEGABYTES} MB")),
        Ok(bytes) => Ok(decode_own_file(&bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(describe_io_error(&error)),
    }
}

/// Appends those of `lines` that the log does not have yet, so a call that has failed can simply be repeated.
/// An error is a reason for the player.
pub(crate) fn extend_log(path: &Path, lines: &[String]) -> Result<(), String> {
    let old_text = read_log(path)?;
    let old_lines: HashSet<&str> = old_text.lines().collect();

    let mut missing_text = String::new();
    for line in lines {
        if !old_lines.contains(line.as_str()) {
            missing_text += line;
            missing_text.push('\n');
        }
    }
    append_lines(path, &missing_text).map_err(|error| describe_io_error(&error))
}

/// Returns the warning about the lines with these numbers, counted from 1, or `None` if there are none.
pub(super) fn describe_unreadable_lines(path: &Path, line_numbers: &[usize]) -> Option<String> {
    let first_number = line_numbers.first()?;
    let lines = counted(line_numbers.len(), "line");
    Some(format!(
        "{}:{first_number}: {lines} of your progress cannot be read: damaged, or from a newer release. \
         The rest counts. Delete that line to end this message.",
        path.display()
    ))
}
