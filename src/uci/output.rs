//! The engine's output, which the thread that reads commands shares with the thread that searches.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

/// A writer behind a lock, so that the lines of two threads never mix.
pub(super) struct UciOutput<W> {
    writer: Mutex<W>,
}

impl<W: Write> UciOutput<W> {
    pub(super) fn new(writer: W) -> UciOutput<W> {
        UciOutput { writer: Mutex::new(writer) }
    }

    /// Writes one or more lines, adding the last line break, and flushes them.
    ///
    /// Errors are ignored: a client that has gone closes the input too, which ends the session.
    pub(super) fn send(&self, lines: &str) {
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        if writeln!(writer, "{lines}").is_ok() {
            writer.flush().ok();
        }
    }

    /// Sends text for a person to read, as one `info string` for each of its lines.
    pub(super) fn send_message(&self, message: &str) {
        for line in message.lines() {
            self.send(&format!("info string {line}"));
        }
    }
}
