//! A player's progress: a log of what happened, and the ratings and records that follow from it.
//!
//! The file has a line of JSON for each event, and only ever grows. So two windows can share it, a damaged line costs
//! only itself, and a later release's events are kept.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::drills::Drill;
use super::puzzles::{Puzzle, PuzzleTheme, built_in_puzzles};
use crate::engine::SkillLevel;
use crate::rules::mix;
use crate::storage::{append_lines, decode_own_file, describe, read_start};

const MAX_BYTES: usize = 64 << 20;
const DAY: i64 = 24 * 60 * 60 * 1000;
/// A missed puzzle comes back after so many others, and once it is solved, after these times.
const PUZZLES_BETWEEN: usize = 3;
const INTERVALS: [i64; 2] = [DAY, 7 * DAY];
const FIRST_RATING: f32 = 600.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub(crate) enum ProgressEvent {
    /// Against the computer, with its ratings at the time. Only the first result under an id counts.
    Game {
        id: String,
        variant: String,
        opponents: Vec<u16>,
        points: f32,
    },
    /// It has no grade if it is the player's own.
    Puzzle {
        id: u32,
        grade: Option<u16>,
        solved: bool,
    },
    Mistake {
        puzzle: Puzzle,
    },
    Drill {
        drill: Drill,
        streak: u32,
    },
    /// A lesson, a practice mate or an ending.
    Done {
        key: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LogEntry {
    /// In milliseconds since 1970.
    time: i64,
    #[serde(flatten)]
    event: ProgressEvent,
}

/// In Elo, on the scale of [`SkillLevel::rating`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    pub elo: f32,
    /// By the last result.
    pub change: f32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Default for Rating {
    fn default() -> Rating {
        Rating { elo: FIRST_RATING, change: 0.0, wins: 0, draws: 0, losses: 0 }
    }
}

impl Rating {
    pub(crate) fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The first results count most, so that a newcomer soon meets his equals.
    fn update(&mut self, opponents: &[u16], points: f32) {
        let odds: f32 =
            opponents.iter().map(|&rating| 10_f32.powf((f32::from(rating) - self.elo) / 400.0)).sum();
        let weight = (1000.0 / (self.games() as f32 + 4.0)).max(32.0);
        self.change = weight * (points.clamp(0.0, 1.0) - 1.0 / (1.0 + odds));
        self.elo = (self.elo + self.change).max(100.0);
        *match points {
            1.0.. => &mut self.wins,
            ..=0.0 => &mut self.losses,
            _ => &mut self.draws,
        } += 1;
    }

    /// The level that is nearest.
    pub(crate) fn next_opponent(self) -> SkillLevel {
        let distance = |level: &SkillLevel| (f32::from(level.rating()) - self.elo).abs() as u32;
        SkillLevel::ladder().min_by_key(distance).unwrap_or(SkillLevel::BEGINNER)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct PuzzleRecord {
    /// How often it has been solved since it was last missed. Nothing if it never was.
    solved_since_miss: Option<usize>,
    time: i64,
    /// How many tries of any puzzle had been made by then.
    tries: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerProgress {
    /// By variant.
    pub ratings: BTreeMap<String, Rating>,
    pub puzzle_rating: Rating,
    pub own_puzzles: Vec<Puzzle>,
    pub best_streaks: BTreeMap<Drill, u32>,
    pub done: BTreeSet<String>,
    games: HashSet<String>,
    own_ids: HashSet<u32>,
    puzzles: HashMap<u32, PuzzleRecord>,
    tries: usize,
    /// The lines that were not in the file when it was read.
    pub new_lines: Vec<String>,
}

fn read_log(path: &Path) -> Result<String, String> {
    match read_start(path, MAX_BYTES as u64 + 1) {
        Ok(bytes) if bytes.len() > MAX_BYTES => Err(format!("it is larger than {} MB", MAX_BYTES >> 20)),
        Ok(bytes) => Ok(decode_own_file(&bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(describe(&error)),
    }
}

/// Appends those of the lines that the log lacks. A failed call may therefore be repeated.
pub(crate) fn extend_log(path: &Path, lines: &[String]) -> Result<(), String> {
    let old = read_log(path)?;
    let known: HashSet<&str> = old.lines().collect();
    let mut missing = String::new();
    for line in lines {
        if !known.contains(line.as_str()) {
            missing += line;
            missing.push('\n');
        }
    }
    append_lines(path, &missing).map_err(|error| describe(&error))
}

impl PlayerProgress {
    /// With a warning, if some of it cannot be used.
    pub(crate) fn load(path: &Path) -> (PlayerProgress, Option<String>) {
        let (mut progress, mut faults) = (PlayerProgress::default(), Vec::new());
        let text = match read_log(path) {
            Ok(text) => text,
            Err(reason) => return (progress, Some(format!("{} cannot be read: {reason}.", path.display()))),
        };
        for (number, line) in (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()) {
            match serde_json::from_str::<LogEntry>(line) {
                Ok(entry) => drop(progress.apply(entry)),
                Err(_) => faults.push(number),
            }
        }
        let warning = faults.first().map(|first| {
            let lines = crate::text::counted(faults.len(), "line");
            format!("{}:{first}: {lines} of your progress cannot be read: damaged, or from a newer release. The rest counts. Delete that line to end this message.", path.display())
        });
        (progress, warning)
    }

    /// Says whether that was news.
    pub(crate) fn record(&mut self, event: ProgressEvent, time: i64) -> bool {
        let entry = LogEntry { time, event };
        let line = serde_json::to_string(&entry);
        let is_news = self.apply(entry);
        self.new_lines.extend(line.ok().filter(|_| is_news));
        is_news
    }

    fn apply(&mut self, LogEntry { time, event }: LogEntry) -> bool {
        match event {
            ProgressEvent::Game { id, variant, opponents, points } => self
                .games
                .insert(id)
                .then(|| self.ratings.entry(variant).or_default().update(&opponents, points))
                .is_some(),
            ProgressEvent::Puzzle { id, grade, solved } => {
                let known = self.puzzles.get(&id).copied();
                grade
                    .filter(|_| known.is_none())
                    .inspect(|&grade| self.puzzle_rating.update(&[grade], f32::from(u8::from(solved))));
                let solved_since_miss =
                    if solved { known.and_then(|known| Some(known.solved_since_miss? + 1)) } else { Some(0) };
                self.tries += 1;
                self.puzzles.insert(id, PuzzleRecord { solved_since_miss, time, tries: self.tries });
                true
            }
            ProgressEvent::Mistake { puzzle } => {
                self.own_ids.insert(puzzle.id()).then(|| self.own_puzzles.push(puzzle)).is_some()
            }
            ProgressEvent::Drill { drill, streak } => {
                let best = self.best_streaks.entry(drill).or_default();
                streak > std::mem::replace(best, streak.max(*best))
            }
            ProgressEvent::Done { key } => self.done.insert(key),
        }
    }

    pub(crate) fn rating(&self, variant: &str) -> Rating {
        self.ratings.get(variant).copied().unwrap_or_default()
    }

    pub(crate) fn all_puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.own_puzzles.iter().chain(built_in_puzzles())
    }

    pub(crate) fn has_tried(&self, puzzle: &Puzzle) -> bool {
        self.puzzles.contains_key(&puzzle.id())
    }

    /// One that was missed, in a game or as a puzzle, and whose time has come.
    pub(crate) fn is_due(&self, puzzle: &Puzzle, now: i64) -> bool {
        let Some(record) = self.puzzles.get(&puzzle.id()) else {
            return puzzle.theme == PuzzleTheme::OwnMistake;
        };
        let waited = now.saturating_sub(record.time);
        match record.solved_since_miss {
            Some(0) => self.tries - record.tries >= PUZZLES_BETWEEN || waited >= DAY,
            Some(times) => INTERVALS.get(times - 1).is_some_and(|&interval| waited >= interval),
            None => false,
        }
    }

    /// In the order to try them: those that are due, then new ones near the player's rating, then the longest unseen.
    pub(crate) fn next_puzzles(&self, is_wanted: impl Fn(&Puzzle) -> bool, now: i64) -> Vec<&Puzzle> {
        let mut puzzles: Vec<_> = self.all_puzzles().filter(|puzzle| is_wanted(puzzle)).collect();
        puzzles.sort_by_cached_key(|puzzle| {
            // Some chance, or all the puzzles of one grade would come in a row.
            let distance = (f32::from(puzzle.grade) - self.puzzle_rating.elo).abs() as u64
                + mix(u64::from(puzzle.id()) ^ self.tries as u64) % 300;
            (!self.is_due(puzzle, now), self.puzzles.get(&puzzle.id()).map(|record| record.tries), distance)
        });
        puzzles
    }
}
