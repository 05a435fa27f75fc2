//! Whether a player has the material to win at all, even with the opponent's help. When a player's
//! time runs out, the game is drawn if the opponent lacks that material (FIDE article 6.9).
//!
//! No list of insufficient material fits every variant, so this looks for the *outline* of a mate:
//!
//! - a cell for the king that is to be mated,
//! - an attacker that checks it there, and
//! - for each *flight*, a cell that the king could step to, either an attacker that covers it, or a
//!   *blocker*: another piece that stands on it and cannot parry the check.
//!
//! Every real mate has such an outline, though not every outline is a real mate. Each doubt counts in
//! favour of the mate, so "cannot win" is always a proof.
//!
//! - `verdict` is the entry point, and settles the easy cases.
//! - `material` groups the pieces by the cells that they can ever stand on.
//! - `search` looks for an outline on each cell of the board.
//! - `placements` describes where the king and the attackers stand in an outline.
//! - `parries` rules out the blockers that would be sure to parry the check.
//! - `targets` asks the reference walker where a piece goes on an imagined board.

mod material;
mod parries;
mod placements;
mod search;
mod targets;
mod verdict;
