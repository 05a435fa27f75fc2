//! Tests that the board fills the space that the panels leave, and hides nothing of itself.
//!
//! Nothing is rendered. The tests measure where the camera projects the cells and the pieces.
//!
//! - `first_view`: Raumschach as a new player first sees it.
//! - `layouts`: the other variants, and the other ways of sliding the levels apart.
//! - `panels`: the bars and cards that share the window with the board.
//! - `measures`: the measurements that several of these need.

mod first_view;
mod layouts;
mod measures;
mod panels;
