//! A percentage on standard error, for someone who is watching.

use std::io::{self, IsTerminal, Write};

/// Rubs itself out when dropped.
pub(super) struct Progress {
    shown: Option<usize>,
    watched: bool,
}

impl Progress {
    pub(super) fn new() -> Progress {
        Progress { shown: None, watched: io::stderr().is_terminal() }
    }

    pub(super) fn show(&mut self, done: usize, total: usize) {
        let percent = done * 100 / total.max(1);
        if self.watched && self.shown.replace(percent) != Some(percent) {
            let _ = write!(io::stderr(), "\r{percent:>3}%");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.shown.is_some() {
            let _ = write!(io::stderr(), "\r    \r");
        }
    }
}
