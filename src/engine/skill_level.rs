//! How well the computer plays: the skill levels, their names and ratings, and what holds each back.
//!
//! A level is a number from 1 (the Beginner) to 6 (the Master, at full strength), in steps of a tenth. The
//! *ladder* is the selection of levels that the window offers.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// A skill level from 1 to 6. The whole numbers have names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SkillLevel {
    /// The level times ten: from 10 to 60.
    tenths: u8,
}

/// What holds a skill level back in one search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Handicap {
    /// The greatest depth of the search, in plies. It is `u8::MAX` at full strength, and only then.
    pub depth: u8,
    /// The most positions that the search may visit.
    pub nodes: Option<u64>,
    /// How many captures deep the quiescence search follows an exchange, beyond `depth`.
    pub qsearch_depth: i32,
    /// The chance in a hundred of overlooking a move, for each thing that makes the move hard to see.
    pub miss_chance: u64,
    /// By how many centipawns the search may misjudge a move.
    pub noise: i32,
}

/// All that belongs to one of the whole-numbered levels.
struct NamedLevel {
    name: &'static str,
    /// A sentence that tells the player what to expect.
    description: &'static str,
    /// The longest that the level thinks when nobody says otherwise.
    default_time: Duration,
    handicap: Handicap,
}

/// The levels 1 to 6.
const NAMED_LEVELS: [NamedLevel; 6] = [
    NamedLevel {
        name: "Beginner",
        description: "Looks one move ahead, and misses most long lines between levels.",
        default_time: Duration::from_millis(500),
        handicap: Handicap { depth: 1, nodes: None, qsearch_depth: 1, miss_chance: 30, noise: 100 },
    },
    NamedLevel {
        name: "Novice",
        description: "Thinks of your reply, but often misses an attack from another level.",
        default_time: Duration::from_millis(500),
        handicap: Handicap { depth: 2, nodes: None, qsearch_depth: 2, miss_chance: 10, noise: 35 },
    },
    NamedLevel {
        name: "Casual",
        description: "Sees simple tactics, and now and then misses a long line.",
        default_time: Duration::from_millis(700),
        handicap: Handicap { depth: 3, nodes: None, qsearch_depth: 4, miss_chance: 3, noise: 20 },
    },
    NamedLevel {
        name: "Club player",
        description: "Misses no line of attack, and looks two moves ahead.",
        default_time: Duration::from_millis(1000),
        handicap: Handicap { depth: 4, nodes: None, qsearch_depth: 16, miss_chance: 0, noise: 10 },
    },
    NamedLevel {
        name: "Expert",
        description: "Calculates three moves ahead or more, and misses no mate in two.",
        default_time: Duration::from_millis(1500),
        handicap: Handicap { depth: 7, nodes: None, qsearch_depth: 16, miss_chance: 0, noise: 0 },
    },
    NamedLevel {
        name: "Master",
        description: "Full strength.",
        default_time: Duration::from_millis(3000),
        handicap: NO_HANDICAP,
    },
];

/// The handicap of the Master, which holds nothing back.
const NO_HANDICAP: Handicap =
    Handicap { depth: u8::MAX, nodes: None, qsearch_depth: 16, miss_chance: 0, noise: 0 };

/// Roughly how many nodes the Expert searches for a move of Raumschach.
const EXPERT_NODES: f64 = 10_000.0;

/// Roughly how many nodes the Master searches for a move of Raumschach.
const MASTER_NODES: f64 = 2_000_000.0;

/// One level of the ladder.
#[derive(Clone, Copy)]
struct Rung {
    /// The level times ten.
    tenths: u8,
    /// The level's strength in Elo.
    rating: u16,
}

/// The levels that the window offers, the weakest first. `docs/performance.md` has the matches behind their
/// ratings.
const LADDER: [Rung; 23] = [
    Rung { tenths: 10, rating: 400 },
    Rung { tenths: 13, rating: 620 },
    Rung { tenths: 17, rating: 860 },
    Rung { tenths: 20, rating: 1030 },
    Rung { tenths: 23, rating: 1150 },
    Rung { tenths: 27, rating: 1380 },
    Rung { tenths: 30, rating: 1550 },
    Rung { tenths: 33, rating: 1750 },
    Rung { tenths: 37, rating: 1990 },
    Rung { tenths: 40, rating: 2250 },
    Rung { tenths: 43, rating: 2450 },
    Rung { tenths: 47, rating: 2730 },
    Rung { tenths: 50, rating: 2890 },
    Rung { tenths: 51, rating: 3060 },
    Rung { tenths: 52, rating: 3230 },
    Rung { tenths: 53, rating: 3440 },
    Rung { tenths: 54, rating: 3650 },
    Rung { tenths: 55, rating: 3780 },
    Rung { tenths: 56, rating: 3920 },
    Rung { tenths: 57, rating: 4020 },
    Rung { tenths: 58, rating: 4120 },
    Rung { tenths: 59, rating: 4220 },
    Rung { tenths: 60, rating: 4320 },
];

/// What is added to a level's name, indexed by the number of rungs that it lies above the named level.
const NAME_SUFFIXES: [&str; 10] = ["", " II", " III", " IV", " V", " VI", " VII", " VIII", " IX", " X"];

impl SkillLevel {
    pub(crate) const BEGINNER: SkillLevel = SkillLevel { tenths: 10 };
    pub(crate) const NOVICE: SkillLevel = SkillLevel { tenths: 20 };
    pub(crate) const CASUAL: SkillLevel = SkillLevel { tenths: 30 };
    pub(crate) const CLUB: SkillLevel = SkillLevel { tenths: 40 };
    pub(crate) const EXPERT: SkillLevel = SkillLevel { tenths: 50 };
    pub(crate) const MASTER: SkillLevel = SkillLevel { tenths: 60 };

    /// The whole-numbered levels, the weakest first.
    pub(crate) const NAMED: [SkillLevel; 6] = [
        SkillLevel::BEGINNER,
        SkillLevel::NOVICE,
        SkillLevel::CASUAL,
        SkillLevel::CLUB,
        SkillLevel::EXPERT,
        SkillLevel::MASTER,
    ];

    /// Returns the levels that the window offers, the weakest first.
    pub(crate) fn ladder() -> impl DoubleEndedIterator<Item = SkillLevel> {
        LADDER.into_iter().map(|rung| SkillLevel { tenths: rung.tenths })
    }

    /// Returns the level's name: "Novice" for level 2, and "Novice II" for the next on the ladder.
    pub(crate) fn name(self) -> String {
        let named = self.round_down();
        let rungs_above_named = SkillLevel::ladder().filter(|&rung| named < rung && rung <= self).count();
        format!("{}{}", named.details().name, NAME_SUFFIXES[rungs_above_named])
    }

    /// Returns a sentence that tells the player what to expect of the level.
    pub(crate) fn description(self) -> &'static str {
        self.round_down().details().description
    }

    /// Returns the level's strength in Elo, on this program's own scale. Between two rungs of the ladder it
    /// is interpolated.
    pub(crate) fn rating(self) -> u16 {
        let first_at_or_above = LADDER.iter().position(|rung| rung.tenths >= self.tenths).unwrap_or(0);
        // The lowest level has no rung below it, so it uses the first two.
        let upper_index = first_at_or_above.max(1);
        let lower = LADDER[upper_index - 1];
        let upper = LADDER[upper_index];

        let tenths_above_lower = u16::from(self.tenths - lower.tenths);
        let tenths_between = u16::from(upper.tenths - lower.tenths);
        lower.rating + (upper.rating - lower.rating) * tenths_above_lower / tenths_between
    }

    /// Returns the longest that the level thinks when nobody says otherwise.
    pub(super) fn default_time(self) -> Duration {
        self.round_up().details().default_time
    }

    /// Returns what holds the level back for one move. `random` may be any random number.
    ///
    /// Up to the Expert, a level between two named ones plays each move as one or the other: level 2.3 plays
    /// three moves in ten as level 3. Above the Expert, a level is held to a number of nodes instead.
    pub(super) fn handicap(self, random: u64) -> Handicap {
        let tenths_above_named = self.tenths % 10;
        if SkillLevel::EXPERT < self && self < SkillLevel::MASTER {
            // The nodes rise by the same factor with each tenth.
            let progress = f64::from(tenths_above_named) / 10.0;
            let nodes = EXPERT_NODES * (MASTER_NODES / EXPERT_NODES).powf(progress);
            // This depth is never reached, but it tells the search that the level is not the Master.
            return Handicap { depth: u8::MAX - 1, nodes: Some(nodes as u64), ..NO_HANDICAP };
        }

        let plays_as_stronger = random % 10 < u64::from(tenths_above_named);
        let named = if plays_as_stronger { self.round_up() } else { self.round_down() };
        named.details().handicap
    }

    /// Returns the handicap of the level's strongest moves.
    pub(super) fn mildest_handicap(self) -> Handicap {
        // A random number of zero always chooses the stronger of two named levels.
        self.handicap(0)
    }

    /// Returns the named level at or below this one.
    fn round_down(self) -> SkillLevel {
        SkillLevel { tenths: self.tenths / 10 * 10 }
    }

    /// Returns the named level at or above this one.
    fn round_up(self) -> SkillLevel {
        SkillLevel { tenths: self.tenths.next_multiple_of(10) }
    }

    /// Returns the entry of a whole-numbered level in [`NAMED_LEVELS`].
    fn details(self) -> &'static NamedLevel {
        let number = usize::from(self.tenths / 10);
        &NAMED_LEVELS[number - 1]
    }
}

/// Writes the level as a number, such as `2` or `2.5`.
impl fmt::Display for SkillLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let number = f32::from(self.tenths) / 10.0;
        fmt::Display::fmt(&number, formatter)
    }
}

/// Reads a number from 1 to 6, and rounds it to the nearest tenth.
impl FromStr for SkillLevel {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<SkillLevel, &'static str> {
        match text.parse::<f32>() {
            Ok(number) if (1.0..=6.0).contains(&number) => {
                Ok(SkillLevel { tenths: (number * 10.0).round() as u8 })
            }
            _ => Err("expected a number from 1 to 6"),
        }
    }
}
