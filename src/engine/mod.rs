//! Everything that searches: pure logic on top of the rules.

mod adjudication;
pub(crate) mod analysis;
pub(crate) mod eval;
mod limits;
mod skill_level;

mod player;
mod prng;
mod search;
pub(crate) mod solver;
pub(crate) mod tablebase;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tuning;

pub(crate) use adjudication::{ResignCounter, accepts_draw};
pub(crate) use analysis::{Analysis, Judgement, Line, Score};
pub(crate) use limits::{Limits, PonderHit};
pub(crate) use player::Engine;
pub(crate) use prng::Prng;
pub(crate) use search::MAX_THREADS;
pub(crate) use search::tt::DEFAULT_HASH_MB;
pub(crate) use skill_level::SkillLevel;
