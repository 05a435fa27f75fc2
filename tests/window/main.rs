//! Tests of the real window, on an X server of their own and with real clicks.
//!
//! Plain `cargo test` ignores most of them. `tests/run` installs what they need, and runs them.

#![cfg(feature = "gui")]

mod by_link;
mod desktop;
mod games;
mod graphics;
#[cfg(target_os = "linux")]
mod sound;
