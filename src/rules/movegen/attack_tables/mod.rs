//! Attack tables: the reference walker's answers, compiled into a bitboard for each piece and cell.
//!
//! Loading a variant only sorts its move rules into tables, which is cheap. The bitboards are made
//! when [`Variant::compile_tables`](crate::rules::Variant::compile_tables) is called. Until then each
//! table asks the walker, and gives the same answers more slowly.
//!
//! - `catalogue` holds all the tables of a variant, and finds those of a piece.
//! - `table` is one table: the cells that one piece moves to, or those that it attacks.
//! - `compile` makes the bitboards of one table.
//! - `queries` has the methods of `Variant` through which the engine reads the tables.

mod catalogue;
mod compile;
mod queries;
mod table;

pub(in crate::rules) use catalogue::AttackTables;
pub(super) use catalogue::all_piece_states;
pub(super) use table::AttackTable;
