//! The score of a position, and its text: `+0.35` for a lead in pawns, or `#3` for a mate in three.

use std::fmt;
use std::ops::Neg;
use std::str::FromStr;

/// The lead in centipawns at which a player can expect 73% of the points, as in Raumschach self-play. It is
/// the scale of the logistic curve, whose value at 1 is 0.73.
const LOGISTIC_SCALE: f32 = 300.0;

const CENTIPAWNS_PER_PAWN: f64 = 100.0;

/// A text with a lead of this many pawns or more is not read as a score.
const MAX_PAWNS: f64 = 1000.0;

/// How good a position is for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    /// The player's lead. Among three players, it is the lead over the mean of the other two.
    Centipawns(i32),
    /// The player wins in this many moves, or has won if it is 0.
    Mates(u32),
    /// The player loses after this many moves of their own, or has lost if it is 0.
    Mated(u32),
}

impl Score {
    /// Returns the points that the player can expect from the game, from 0 to 1. That is also their share of
    /// an evaluation bar.
    pub(crate) fn expected_points(self) -> f32 {
        match self {
            Score::Centipawns(lead) => 1.0 / (1.0 + (-lead as f32 / LOGISTIC_SCALE).exp()),
            Score::Mates(_) => 1.0,
            Score::Mated(_) => 0.0,
        }
    }
}

/// Negating a score gives the opponent's view of it.
impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Centipawns(lead) => Score::Centipawns(-lead),
            Score::Mates(moves) => Score::Mated(moves),
            Score::Mated(moves) => Score::Mates(moves),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let text = match *self {
            Score::Centipawns(0) => "0.00".to_string(),
            Score::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / CENTIPAWNS_PER_PAWN),
            Score::Mates(0) => "won".to_string(),
            Score::Mated(0) => "lost".to_string(),
            Score::Mates(moves) => format!("#{moves}"),
            Score::Mated(moves) => format!("#-{moves}"),
        };
        // `pad` honours a width, as in `{score:>6}`.
        formatter.pad(&text)
    }
}

/// Reads a score as [`fmt::Display`] writes it.
impl FromStr for Score {
    type Err = ();

    fn from_str(text: &str) -> Result<Score, ()> {
        parse_score(text).ok_or(())
    }
}

/// Returns the score that `text` stands for, or `None` if it is not one.
fn parse_score(text: &str) -> Option<Score> {
    if text == "won" {
        return Some(Score::Mates(0));
    }
    if text == "lost" {
        return Some(Score::Mated(0));
    }
    if let Some(moves) = text.strip_prefix("#-") {
        return moves.parse().ok().map(Score::Mated);
    }
    if let Some(moves) = text.strip_prefix('#') {
        return moves.parse().ok().map(Score::Mates);
    }

    let pawns: f64 = text.parse().ok()?;
    // NaN fails this comparison too.
    let is_in_range = pawns.abs() < MAX_PAWNS;
    if !is_in_range {
        return None;
    }
    Some(Score::Centipawns((pawns * CENTIPAWNS_PER_PAWN).round() as i32))
}
