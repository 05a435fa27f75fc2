//! Why a move that a player tried is not legal, so that the program can say more than "illegal move".
//!
//! - `reason` lists the reasons.
//! - `diagnose` finds the reason that applies to a move.

mod diagnose;
mod reason;

pub(crate) use reason::IllegalMove;
