//! Matches between two UCI programs.
//!
//! - `entrant` starts a program and sets it up for the match.
//! - `openings` makes the random openings that the games start from.
//! - `referee` plays one game, with a `move_limit` for each move.
//! - `position_text` describes a game to the programs.
//! - `elo` works out what the results say about the programs' strength.

mod elo;
mod entrant;
mod move_limit;
mod openings;
mod position_text;
mod referee;

pub(crate) use elo::{EloLead, MatchScore, Sprt, SprtVerdict};
pub(crate) use entrant::{Entrant, move_form};
pub(crate) use move_limit::MoveLimit;
pub(crate) use openings::{bare_game, random_opening};
pub(crate) use referee::{Referee, RefereeDecision};
