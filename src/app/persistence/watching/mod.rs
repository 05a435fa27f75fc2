//! Folders that are read again whenever a file in them is saved, so that the window follows a text editor.
//!
//! - `watched_files`: watching folders of RON files, and reading them on another thread.
//! - `own_variants`: the list of the player's own variants, which is kept up to date in that way.

mod own_variants;
mod watched_files;

pub(crate) use own_variants::OwnVariants;
pub(super) use own_variants::plugin as own_variants_plugin;
pub(crate) use watched_files::{Reloaded, WatchedFiles, ron_files};
