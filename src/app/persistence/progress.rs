//! The one store of the player's progress: ratings, puzzles, drills, and what they have finished.
//!
//! On disk the progress is a log, `progress.jsonl`, with a line for each event. The log is read once at the
//! start, and after that this window only appends to it.
//!
//! A *key* is the name under which the log knows something that can be finished, such as a lesson.

use std::path::Path;

use bevy::prelude::*;

use super::storage::Storage;
use crate::app::notices::Notices;
use crate::app::profile::Profile;
use crate::library::{PendingWrite, WriteOutcome};
use crate::training::{PlayerProgress, ProgressEvent, extend_log};

/// The player's progress. It can be read freely, and changes only by recording an event.
#[derive(Resource, Default, Deref)]
pub(crate) struct StoredProgress {
    progress: PlayerProgress,
}

impl StoredProgress {
    /// Records an event that has just happened. Returns whether it changed the progress, which finishing a
    /// lesson for the second time, for example, does not. Only such an event is written to the log.
    pub(crate) fn record(&mut self, event: ProgressEvent) -> bool {
        self.progress.record(event, now_in_millis())
    }

    /// Records that the lesson, practice mate or ending with this key is finished.
    pub(crate) fn mark_done(&mut self, key: String) {
        self.record(ProgressEvent::Done { key });
    }

    /// Returns whether the lesson, practice mate or ending with this key has ever been finished.
    pub(crate) fn is_done(&self, key: &str) -> bool {
        self.progress.finished_keys.contains(key)
    }
}

/// Returns the time in milliseconds since 1970, which is how the log dates its events.
pub(crate) fn now_in_millis() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// Reads the log, and adds to it the finished lessons and mates that only the settings file knows of.
pub(super) fn load(
    storage: Res<Storage>,
    profile: Res<Profile>,
    mut stored: ResMut<StoredProgress>,
    mut notices: ResMut<Notices>,
) {
    let (progress, warning) = PlayerProgress::load(&storage.folders.progress);
    *stored = StoredProgress { progress };
    if let Some(warning) = warning {
        notices.warn(warning);
    }

    // A key that the log has already is not written again.
    for key in &profile.legacy_done {
        stored.mark_done(key.clone());
    }
}

/// Hands this window's events to the writer whenever there are new ones.
pub(super) fn save(storage: Res<Storage>, progress: Res<StoredProgress>, mut lines_saved: Local<usize>) {
    if *lines_saved == progress.new_log_lines.len() {
        return;
    }
    *lines_saved = progress.new_log_lines.len();

    // All of this window's lines go each time, since a write replaces an earlier one that is still waiting.
    let write = ExtendLog { lines: progress.new_log_lines.clone() };
    storage.writer.handle().write(&storage.folders.progress, write);
}

/// A write that appends to the log those of `lines` that it lacks.
struct ExtendLog {
    lines: Vec<String>,
}

impl PendingWrite for ExtendLog {
    fn carry_out(&self, path: &Path) -> WriteOutcome {
        extend_log(path, &self.lines)?;
        // There is no remark for the player.
        Ok(None)
    }
}
