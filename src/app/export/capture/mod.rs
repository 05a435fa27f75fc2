//! Exports the 3D view as a PNG picture or a GIF animation, by taking screenshots of the window.
//!
//! A picture may be far larger than the window, so it is cut into tiles: rectangles of pixels, unrelated to
//! the tiles of a board. The window shows one tile after another, and a screenshot of each is copied into the
//! picture. Every finished picture goes to another thread, which encodes the file.
//!
//! The work is three nested loops, spread over many frames of the app:
//!
//! ```text
//! for each frame of the animation (a still picture has one)
//!     for each background (two for a transparent picture, and otherwise one)
//!         for each tile
//!             show the tile, wait until it has reached the screen, and take a screenshot
//! ```
//!
//! - `start` sets a capture up, and `advance` takes it one step further in each frame of the app.
//! - `state` is the resource that records how far the capture has got.
//! - `tiling` cuts a picture into tiles, and copies screenshots into it.
//! - `encoder` turns the finished pictures into a file.

mod advance;
mod encoder;
mod start;
mod state;
mod tiling;

pub(super) use advance::advance;
pub(super) use start::start;
