//! Why the window ended badly. A menu hides standard error, so the reason is also left in a log.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

/// The first reason given. A clone outlives the app.
#[derive(Resource, Clone, Default)]
pub(crate) struct WindowFailure(Arc<OnceLock<String>>);

impl WindowFailure {
    pub(crate) fn set(&self, reason: impl ToString) {
        _ = self.0.set(reason.to_string());
    }

    pub(crate) fn reason(&self) -> Option<String> {
        self.0.get().cloned()
    }
}

/// Adds a reason to the log, with the time.
pub(crate) fn write_log(log: &Path, reason: &str) {
    let text = format!("{} Raumschach {}: {reason}\n", jiff::Timestamp::now(), env!("CARGO_PKG_VERSION"));
    _ = log.parent().map(std::fs::create_dir_all);
    _ = crate::storage::append_lines(log, &text);
}

pub(crate) fn log_panics(log: PathBuf) {
    let usual = std::panic::take_hook();
    // Later ones are only its echoes, in other threads.
    let first = std::sync::Once::new();
    std::panic::set_hook(Box::new(move |panic| {
        first.call_once(|| write_log(&log, &panic.to_string()));
        usual(panic);
    }));
}
