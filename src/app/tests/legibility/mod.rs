//! Tests that every text on every screen can be read, at the window sizes that people use.
//!
//! A text must be whole, have a glyph in the app's fonts for each of its letters, and lie on no other text.
//!
//! - `screens`: the tests, which walk through the app.
//! - `checker`: runs such a walk at each window size, and collects the faults that it meets.
//! - `faults`: the system that finds the faults in one frame.

mod checker;
mod faults;
mod screens;
