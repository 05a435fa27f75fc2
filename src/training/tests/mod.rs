//! Tests of the training material and of the player's progress. The practice mates have theirs in their own
//! file.

mod drills;
mod endings;
mod openings;
mod progress;
mod puzzles;

use std::sync::atomic::AtomicBool;

/// A flag to stop a search, which is never set.
static NEVER_STOP: AtomicBool = AtomicBool::new(false);
