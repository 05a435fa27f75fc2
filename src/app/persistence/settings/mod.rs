//! The settings file, which holds the player's settings and their profile.
//!
//! The *settings* are what the player chooses. The *profile* is what the program remembers without being
//! asked, such as the window's size and the last game. Several windows and a text editor may all change the
//! file at once, so a window writes only its own changes into it, and adopts the settings that others save.
//!
//! - `stored`: the file's format, and reading and writing it whole.
//! - `startup`: loading the file when the program starts.
//! - `sync`: the systems that keep a window in step with the file.
//! - `merge`: merging one window's changes into the file, on the writer's thread.

mod merge;
mod startup;
mod stored;
mod sync;

pub(crate) use startup::open_storage;
pub(crate) use sync::SettingsFile;
pub(super) use sync::{adopt_outside_changes, save_changes};
