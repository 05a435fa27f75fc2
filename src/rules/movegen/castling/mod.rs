//! Castling, which goes along the king's own rank and never across a seam, where two edges of the
//! board are glued together.
//!
//! The *rook* is whichever kind of piece the variant castles with.
//!
//! - `castle` describes one way to castle.
//! - `find` works out a variant's castles from its starting position, when the variant is loaded.
//! - `rights` decides which castlings are legal in a position, and clears the rights that are lost.

mod castle;
mod find;
mod rights;

pub(in crate::rules) use castle::Castle;
