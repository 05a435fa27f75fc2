//! Builds the curved surfaces on which the three-player boards are shown.
//!
//! Every shape has threefold symmetry about the y axis, and each player has one *third* of it. Only White's
//! third, which lies towards +z, is worked out, and the others are turned copies. A *hub* is a place where
//! the three thirds meet.
//!
//! - `board_surface` has [`Surface`], which is all that the rest of the layout uses.
//! - `dome`, `hub`, `pretzel` and `bands` each define a shape as an implicit surface (`implicit`).
//! - `net` sketches the corners of White's cells on such a shape, `gluing` says which corners are shared
//!   with other thirds, `relax` evens the cells out, and `interpolation` finds the points in between.
//! - `ribbons` is the one shape that has a direct formula instead.
//! - `clearance` finds how large the pieces may be.

mod bands;
mod board_surface;
mod clearance;
mod dome;
mod gluing;
mod hub;
mod implicit;
mod interpolation;
mod net;
mod pretzel;
mod relax;
mod ribbons;
#[cfg(test)]
mod tests;

pub(super) use board_surface::Surface;
