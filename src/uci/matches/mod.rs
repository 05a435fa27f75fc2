//! Matches between programs: their openings, their games, and what the results prove.

mod elo;
mod entrant;
mod openings;
mod position_text;
mod referee;

pub(crate) use elo::{MatchScore, Sprt, SprtVerdict};
pub(crate) use entrant::{Entrant, move_form};
pub(crate) use openings::{bare_game, random_opening};
pub(crate) use referee::{MoveLimit, Referee, RefereeDecision};
