//! The player's progress, and its file.

use std::path::Path;

use bevy::prelude::*;

use super::storage::Storage;
use crate::app::notices::Notices;
use crate::library::{PendingWrite, WriteOutcome};
use crate::training::{PlayerProgress, ProgressEvent, extend_log};

#[derive(Resource, Default, Deref)]
pub(crate) struct StoredProgress(PlayerProgress);

/// In milliseconds since 1970.
pub(crate) fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

impl StoredProgress {
    /// Says whether that was news.
    pub(crate) fn record(&mut self, event: ProgressEvent) -> bool {
        self.0.record(event, now())
    }
}

pub(crate) fn load(
    storage: Res<Storage>,
    mut progress: ResMut<StoredProgress>,
    mut notices: ResMut<Notices>,
) {
    let (loaded, warning) = PlayerProgress::load(&storage.folders.progress);
    progress.0 = loaded;
    warning.into_iter().for_each(|warning| notices.warn(warning));
}

/// Appends to the log those of this window's events that it lacks.
struct ExtendLog {
    lines: Vec<String>,
}

impl PendingWrite for ExtendLog {
    fn carry_out(&self, path: &Path) -> WriteOutcome {
        extend_log(path, &self.lines)?;
        Ok(None)
    }
}

/// Hands new events to the writer. All of this window's go each time, since a write takes the place of
/// one that is still waiting.
pub(crate) fn save(storage: Res<Storage>, progress: Res<StoredProgress>, mut lines_saved: Local<usize>) {
    if *lines_saved != progress.new_lines.len() {
        *lines_saved = progress.new_lines.len();
        let write = ExtendLog { lines: progress.new_lines.clone() };
        storage.writer.handle().write(&storage.folders.progress, write);
    }
}
