//! Everything that searches for moves: pure logic on top of the rules, which needs no window.
//!
//! To get a move, hand [`Engine::think`] a game and some [`Limits`], and read the [`Analysis`].
//!
//! | module | job |
//! | --- | --- |
//! | `computer_player` | the [`Engine`], which keeps its tables from move to move |
//! | `limits`, `skill_level` | how long and how well it is to think |
//! | `analysis`, `score`, `judgement` | what it says of a position, and of a move that was played |
//! | `adjudication` | when it accepts a draw or resigns |
//! | `search`, `eval` | the alpha-beta search, and the static evaluation |
//! | `tuning` | fitting the evaluation's weights to self-play |
//! | `solver`, `tablebase` | exact answers: chess problems, and endgame tables |
//! | `prng` | random numbers that can be repeated |

mod adjudication;
mod analysis;
mod computer_player;
pub(crate) mod eval;
mod judgement;
mod limits;
mod prng;
mod score;
mod search;
mod skill_level;
pub(crate) mod solver;
pub(crate) mod tablebase;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tuning;

pub(crate) use adjudication::{ResignCounter, accepts_draw};
pub(crate) use analysis::{Analysis, Line};
pub(crate) use computer_player::Engine;
pub(crate) use judgement::Judgement;
pub(crate) use limits::{Limits, PonderHit};
pub(crate) use prng::Prng;
pub(crate) use score::Score;
pub(crate) use search::MAX_THREADS;
pub(crate) use search::tt::DEFAULT_HASH_MB;
pub(crate) use skill_level::SkillLevel;
