//! Chooses the next puzzle, by spaced repetition.
//!
//! A missed puzzle comes back after three others, or after a day. Once it is solved, it comes back after a
//! day, and once more after a week. All times are in milliseconds, and moments are counted from 1970.

use std::collections::HashMap;

use super::PlayerProgress;
use crate::rules::splitmix64;
use crate::training::puzzles::{Puzzle, PuzzleTheme, built_in_puzzles};

/// The length of a day, in milliseconds.
const DAY: i64 = 24 * 60 * 60 * 1000;

/// How many other puzzles are tried before a missed one comes back.
const PUZZLES_BEFORE_RETRY: usize = 3;

/// How long a missed puzzle rests after it has been solved once, and after it has been solved twice.
const REPEAT_INTERVALS: [i64; 2] = [DAY, 7 * DAY];

/// A random number of rating points below this is added to the gap between a puzzle's grade (its difficulty)
/// and the player's rating. Without that, all the puzzles of one grade would come in a row.
const GRADE_JITTER: u64 = 300;

/// The player's tries at puzzles.
#[derive(Clone, Debug, Default)]
pub(super) struct PuzzleHistory {
    /// The record of each puzzle that has been tried, by its id.
    records: HashMap<u32, PuzzleRecord>,
    /// How many tries the player has made at all puzzles together.
    total_tries: usize,
}

/// How the player has fared with one puzzle.
#[derive(Clone, Copy, Debug)]
struct PuzzleRecord {
    /// How often the puzzle has been solved since it was last missed, or `None` if it has never been missed.
    solved_since_miss: Option<usize>,
    /// When the puzzle was last tried.
    last_try_time: i64,
    /// The number of that try among the tries at all puzzles, from 1.
    last_try_number: usize,
}

/// A puzzle's place in the queue. The fields are compared in order, and the least comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueuePlace {
    /// Puts the puzzles that are due before all others.
    can_wait: bool,
    /// Puts new puzzles, which have `None`, first. The others follow, the least recently tried first.
    last_try_number: Option<usize>,
    /// How far the puzzle's grade is from the player's rating, plus a random amount.
    rating_distance: u64,
}

impl PuzzleHistory {
    /// Returns whether the puzzle with this id has ever been tried.
    pub(super) fn has_tried(&self, id: u32) -> bool {
        self.records.contains_key(&id)
    }

    /// Notes that the puzzle with this id was tried at `time`.
    pub(super) fn add_try(&mut self, id: u32, is_solved: bool, time: i64) {
        let solved_before = self.records.get(&id).and_then(|record| record.solved_since_miss);
        let solved_since_miss = if is_solved { solved_before.map(|times| times + 1) } else { Some(0) };

        self.total_tries += 1;
        let record =
            PuzzleRecord { solved_since_miss, last_try_time: time, last_try_number: self.total_tries };
        self.records.insert(id, record);
    }
}

impl PlayerProgress {
    /// Returns the puzzles that `is_wanted` accepts, in the order in which to try them: those that are due,
    /// then new ones near the player's rating, and then the ones that have not been seen for longest.
    pub(crate) fn next_puzzles(&self, is_wanted: impl Fn(&Puzzle) -> bool, now: i64) -> Vec<&Puzzle> {
        let mut puzzles: Vec<_> = self.all_puzzles().filter(|puzzle| is_wanted(puzzle)).collect();
        puzzles.sort_by_cached_key(|puzzle| self.queue_place(puzzle, now));
        puzzles
    }

    /// Returns the puzzles from the player's own mistakes, and then the built-in ones.
    pub(crate) fn all_puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.own_puzzles.iter().chain(built_in_puzzles())
    }

    /// Returns whether the player has ever tried the puzzle.
    pub(crate) fn has_tried(&self, puzzle: &Puzzle) -> bool {
        self.puzzle_history.has_tried(puzzle.id())
    }

    /// Returns whether the puzzle was missed, in a game or as a puzzle, and it is time to try it again.
    pub(crate) fn is_due(&self, puzzle: &Puzzle, now: i64) -> bool {
        let history = &self.puzzle_history;
        let Some(record) = history.records.get(&puzzle.id()) else {
            // A mistake from a game has been missed already, without a try as a puzzle.
            return puzzle.theme == PuzzleTheme::OwnMistake;
        };
        let Some(times_solved) = record.solved_since_miss else {
            return false;
        };

        let time_waited = now.saturating_sub(record.last_try_time);
        if times_solved == 0 {
            let puzzles_since = history.total_tries - record.last_try_number;
            return puzzles_since >= PUZZLES_BEFORE_RETRY || time_waited >= DAY;
        }
        match REPEAT_INTERVALS.get(times_solved - 1) {
            Some(&interval) => time_waited >= interval,
            // The puzzle has been solved after every interval, so it is learnt.
            None => false,
        }
    }

    /// Returns where the puzzle belongs in the order of [`PlayerProgress::next_puzzles`].
    fn queue_place(&self, puzzle: &Puzzle, now: i64) -> QueuePlace {
        let history = &self.puzzle_history;
        let id = puzzle.id();

        let distance = (f32::from(puzzle.grade) - self.puzzle_rating.elo).abs() as u64;
        // The random amount is a hash of the puzzle and the number of tries, so the order holds until the
        // next try.
        let jitter = splitmix64(u64::from(id) ^ history.total_tries as u64) % GRADE_JITTER;

        QueuePlace {
            can_wait: !self.is_due(puzzle, now),
            last_try_number: history.records.get(&id).map(|record| record.last_try_number),
            rating_distance: distance + jitter,
        }
    }
}
