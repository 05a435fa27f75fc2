//! Tests of the computer player as a whole.
//!
//! No test here looks at a clock: searches are bounded by depth or by nodes, so they give the same result on
//! every machine. `helpers` sets up games and searches. `arena` plays whole games, and also serves the
//! measurements in `benches/measure`.

mod alice;
pub(crate) mod arena;
mod helpers;
mod limits;
mod play;
mod scores;
mod tactics;
mod weights;

pub(super) use helpers::every_variant;
