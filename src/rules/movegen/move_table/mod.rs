//! The move table: the fastest move generator, for plain variants on boards of up to 128 cells.
//!
//! It is a flat copy of the attack tables. All that the generator needs to know about one piece on one cell
//! lies in a single cache line, and the bitboards are plain `u128`s, in which bit `n` stands for cell
//! `n`. The table serves only the usual case. Checks, pins, promotions and en passant are handed on to
//! the slower generators.
//!
//! - `table` has the layout and the look-ups.
//! - `build` makes the table from the compiled attack tables.
//! - `generate` generates moves from it.

mod build;
mod generate;
mod table;

pub(super) use table::{MOVE_TABLE_WORDS, MoveTable};
