//! Why the window ended badly. A program that is started from a desktop menu has no visible standard error,
//! so the reason is also left in a log file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Once, OnceLock};

use bevy::prelude::*;

use crate::storage::append_lines;

/// The reason why the window has failed, if it has.
///
/// All clones share one reason, so it can be set from any thread and read after the app has ended.
#[derive(Resource, Clone, Default)]
pub(crate) struct WindowFailure {
    reason: Arc<OnceLock<String>>,
}

impl WindowFailure {
    /// Records the reason for a failure. Only the first reason counts, and later ones are ignored.
    pub(crate) fn set(&self, reason: impl ToString) {
        let _ = self.reason.set(reason.to_string());
    }

    /// Returns the first reason that was recorded, if any.
    pub(crate) fn reason(&self) -> Option<String> {
        self.reason.get().cloned()
    }
}

/// Appends a reason to the log file, with the time and the program's version.
pub(crate) fn write_log(log_path: &Path, reason: &str) {
    let time = jiff::Timestamp::now();
    let version = env!("CARGO_PKG_VERSION");
    let entry = format!("{time} Raumschach {version}: {reason}\n");

    // Errors are ignored, since there is nowhere left to report them.
    if let Some(folder) = log_path.parent() {
        let _ = std::fs::create_dir_all(folder);
    }
    let _ = append_lines(log_path, &entry);
}

/// Installs a panic hook that writes the first panic to the log file, and then handles it as before.
pub(crate) fn log_panics(log_path: PathBuf) {
    let previous_hook = std::panic::take_hook();
    // Later panics are only consequences of the first, in other threads.
    let first_panic = Once::new();
    std::panic::set_hook(Box::new(move |panic| {
        first_panic.call_once(|| write_log(&log_path, &panic.to_string()));
        previous_hook(panic);
    }));
}
