//! A player's progress: a log of what has happened, and the ratings and records that follow from it.
//!
//! Only the events are saved. Everything else is worked out again by replaying them when the log is loaded.
//!
//! | file | job |
//! | --- | --- |
//! | `log` | the events, and the file that holds them |
//! | `rating` | the Elo rating, and how a result changes it |
//! | `puzzle_schedule` | which puzzle comes next, and when a missed one comes back |

mod log;
mod puzzle_schedule;
mod rating;

pub(crate) use log::{ProgressEvent, extend_log};
pub(crate) use rating::Rating;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use self::log::{LogEntry, describe_unreadable_lines, read_log};
use self::puzzle_schedule::PuzzleHistory;
use super::drills::Drill;
use super::puzzles::Puzzle;

/// All that follows from the events in a player's log.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerProgress {
    /// The rating in games against the computer, by the id of the variant.
    pub ratings: BTreeMap<String, Rating>,
    /// The rating in puzzles, which all variants share.
    pub puzzle_rating: Rating,
    /// The puzzles that were made from the player's own mistakes.
    pub own_puzzles: Vec<Puzzle>,
    /// The longest run of correct answers in each drill.
    pub best_streaks: BTreeMap<Drill, u32>,
    /// The keys of the lessons, practice mates and endings that the player has finished.
    pub finished_keys: BTreeSet<String>,
    /// The lines of the log for all events that have been recorded since it was loaded. They stay here once
    /// they are saved.
    pub new_log_lines: Vec<String>,
    /// The ids of the games that have been rated.
    rated_game_ids: HashSet<String>,
    /// The ids of `own_puzzles`.
    own_puzzle_ids: HashSet<u32>,
    puzzle_history: PuzzleHistory,
}

impl PlayerProgress {
    /// Replays the log at `path`. A missing file is an empty log.
    ///
    /// Returns the progress, and a warning for the player if all or part of the file cannot be used.
    pub(crate) fn load(path: &Path) -> (PlayerProgress, Option<String>) {
        let mut progress = PlayerProgress::default();
        let text = match read_log(path) {
            Ok(text) => text,
            Err(reason) => {
                let warning = format!("{} cannot be read: {reason}.", path.display());
                return (progress, Some(warning));
            }
        };

        let mut unreadable_line_numbers = Vec::new();
        for (index, line) in text.lines().enumerate() {
            let line = line.trim();
            if line.is_empty() {
                continue;
            }
            match serde_json::from_str::<LogEntry>(line) {
                Ok(entry) => {
                    progress.apply(entry);
                }
                Err(_) => unreadable_line_numbers.push(index + 1),
            }
        }

        let warning = describe_unreadable_lines(path, &unreadable_line_numbers);
        (progress, warning)
    }

    /// Records an event that happened at `time`, in milliseconds since 1970.
    ///
    /// Returns whether the event has changed the progress. An event that changes nothing, like a game's
    /// second result, is not logged.
    pub(crate) fn record(&mut self, event: ProgressEvent, time: i64) -> bool {
        let entry = LogEntry { time, event };
        let line = serde_json::to_string(&entry);

        let is_news = self.apply(entry);
        if is_news && let Ok(line) = line {
            self.new_log_lines.push(line);
        }
        is_news
    }

    /// Returns the player's rating in the variant with this id, or a newcomer's if they have no rated game.
    pub(crate) fn rating(&self, variant: &str) -> Rating {
        self.ratings.get(variant).copied().unwrap_or_default()
    }

    /// Updates the ratings and records with one entry of the log. Returns whether that changed anything.
    fn apply(&mut self, entry: LogEntry) -> bool {
        match entry.event {
            ProgressEvent::Game { id, variant, opponents, points } => {
                let is_first_result = self.rated_game_ids.insert(id);
                if is_first_result {
                    self.ratings.entry(variant).or_default().update(&opponents, points);
                }
                is_first_result
            }
            ProgressEvent::Puzzle { id, grade, solved } => {
                // Only the first try at a puzzle is rated. It counts as a game against the puzzle's grade.
                if !self.puzzle_history.has_tried(id)
                    && let Some(grade) = grade
                {
                    let points = if solved { 1.0 } else { 0.0 };
                    self.puzzle_rating.update(&[grade], points);
                }
                self.puzzle_history.add_try(id, solved, entry.time);
                true
            }
            ProgressEvent::Mistake { puzzle } => {
                let is_new_puzzle = self.own_puzzle_ids.insert(puzzle.id());
                if is_new_puzzle {
                    self.own_puzzles.push(puzzle);
                }
                is_new_puzzle
            }
            ProgressEvent::Drill { drill, streak } => {
                let best_streak = self.best_streaks.entry(drill).or_default();
                let is_new_best = streak > *best_streak;
                if is_new_best {
                    *best_streak = streak;
                }
                is_new_best
            }
            ProgressEvent::Done { key } => self.finished_keys.insert(key),
        }
    }
}
