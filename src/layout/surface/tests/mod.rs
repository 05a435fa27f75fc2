//! Checks all six curved boards, only through the surface's own interface.
//!
//! `boards` builds and samples them. Each of the other files checks one property.

mod boards;
mod cells;
mod collisions;
mod placement;
mod seams;
