//! The arguments of the `match` command.
//!
//! An *SPRT* is a sequential probability ratio test, which stops a match once its result is clear enough.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use crate::cli::args::{GameArguments, parse_key_and_value};
use crate::uci::matches::{MoveLimit, Sprt};

/// The time for each move if no other limit is given.
const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);

/// The most seconds that `--clock` accepts, for the game or for a move: one day.
const MAX_CLOCK_SECONDS: f64 = 86_400.0;

/// The greatest lead, of either program, that `--sprt` accepts, in Elo.
const MAX_ELO_LEAD: f64 = 1000.0;

#[derive(Debug, Args)]
pub(in crate::cli) struct MatchArguments {
    /// The command that starts the first program, such as "raumschach uci"
    pub first: String,

    /// The command that starts the second
    pub second: String,

    #[command(flatten)]
    pub game: GameArguments,

    /// How many games to play, rounded up to whole pairs
    #[arg(
        long,
        value_name = "N",
        default_value_t = 100,
        value_parser = value_parser!(u32).range(1..=10_000_000)
    )]
    pub games: u32,

    /// Milliseconds for each move [default: 100]
    #[arg(long, value_name = "MS", group = "limit")]
    time: Option<u32>,

    /// Nodes for each move
    #[arg(long, value_name = "N", group = "limit", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Plies for each move
    #[arg(long, value_name = "N", group = "limit", value_parser = value_parser!(u8).range(1..100))]
    depth: Option<u8>,

    /// Seconds for the game and for each move, such as 10+0.1
    #[arg(long, value_name = "S+S", group = "limit", value_parser = parse_clock)]
    clock: Option<MoveLimit>,

    /// A UCI option of the first program; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_key_and_value)]
    pub first_option: Vec<(String, String)>,

    /// A UCI option of the second program; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_key_and_value)]
    pub second_option: Vec<(String, String)>,

    /// Stop as soon as the SPRT decides between these two leads in Elo
    #[arg(long, value_name = "ELO0,ELO1", value_parser = parse_sprt, allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,

    /// How many random plies each opening has
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(0..=100))]
    pub opening_plies: u32,

    /// Chooses the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u32,

    /// End a game once both programs have seen such a lead for three moves
    #[arg(long, value_name = "CENTIPAWNS", value_parser = value_parser!(i32).range(1..))]
    pub resign: Option<i32>,

    /// Call a game drawn after this move
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub max_moves: Option<u32>,

    /// Add the games to this file
    #[arg(long, value_name = "OUT.pgn")]
    pub pgn: Option<PathBuf>,
}

impl MatchArguments {
    /// Returns the limit on each move. `clap` allows at most one of the four arguments that set it.
    pub(super) fn move_limit(&self) -> MoveLimit {
        if let Some(clock) = self.clock {
            clock
        } else if let Some(nodes) = self.nodes {
            MoveLimit::Nodes(nodes)
        } else if let Some(depth) = self.depth {
            MoveLimit::Depth(depth)
        } else if let Some(milliseconds) = self.time {
            MoveLimit::Time(Duration::from_millis(milliseconds.into()))
        } else {
            MoveLimit::Time(DEFAULT_MOVE_TIME)
        }
    }
}

/// Parses a time control such as `10+0.1`: the seconds for the game and, optionally, an increment for each
/// move.
fn parse_clock(text: &str) -> Result<MoveLimit, String> {
    let (time_text, increment_text) = text.split_once('+').unwrap_or((text, "0"));

    if let Some(time) = parse_seconds(time_text)
        && !time.is_zero()
        && let Some(increment) = parse_seconds(increment_text)
    {
        return Ok(MoveLimit::Clock(time, increment));
    }
    Err(format!("expected seconds up to {MAX_CLOCK_SECONDS} for the game and for each move, such as 10+0.1"))
}

/// Parses a number of seconds. Returns `None` unless it lies between 0 and [`MAX_CLOCK_SECONDS`].
fn parse_seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.parse().ok()?;
    if seconds > MAX_CLOCK_SECONDS {
        return None;
    }
    Duration::try_from_secs_f64(seconds).ok()
}

/// Parses the two hypotheses of an SPRT, such as `0,10`. Each is a lead of the first program, in Elo.
fn parse_sprt(text: &str) -> Result<Sprt, String> {
    if let Some((lower_text, upper_text)) = text.split_once(',')
        && let Some(elo0) = parse_elo_lead(lower_text)
        && let Some(elo1) = parse_elo_lead(upper_text)
        && elo0 < elo1
    {
        return Ok(Sprt { elo0, elo1 });
    }
    Err(format!("expected two rising numbers from -{MAX_ELO_LEAD} to {MAX_ELO_LEAD}, such as 0,10"))
}

/// Parses a lead in Elo. Returns `None` unless it lies within [`MAX_ELO_LEAD`] of zero.
fn parse_elo_lead(text: &str) -> Option<f64> {
    let lead: f64 = text.trim().parse().ok()?;
    if lead.abs() <= MAX_ELO_LEAD { Some(lead) } else { None }
}
