//! RON files that are read on another thread, and again whenever one is saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::app::platform::{Job, Redraw, Waker};
use crate::storage::is_variant_file;

/// An editor may save in several steps.
const SETTLING: Duration = Duration::from_millis(200);
const MOST_FILES: usize = 200;

#[derive(Default)]
pub(crate) struct WatchedFiles<T> {
    watcher: Option<RecommendedWatcher>,
    stirred: Arc<AtomicBool>,
    /// When to read the files, and whether one has been saved, so that a new one is news.
    due: Option<(Instant, bool)>,
    reading: Option<(Job<T>, bool)>,
}

impl<T: Send + 'static> WatchedFiles<T> {
    pub(crate) fn watch(&mut self, folder: &Path, waker: &Waker) {
        let (stirred, waker) = (self.stirred.clone(), waker.clone());
        let on_event = move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| {
                !event.kind.is_access() && event.paths.iter().any(|path| is_variant_file(path))
            }) {
                stirred.store(true, Ordering::Relaxed);
                waker.wake();
            }
        };
        self.watcher = self.watcher.take().or_else(|| notify::recommended_watcher(on_event).ok());
        // The folder, since many editors replace a file rather than write to it.
        if let Some(watcher) = &mut self.watcher {
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        self.due.get_or_insert((Instant::now(), false));
    }

    /// The files as they are now, once a reading has ended, and whether a new one is news.
    pub(crate) fn poll<R: FnOnce() -> T + Send + 'static>(
        &mut self,
        waker: &Waker,
        redraw: &mut Redraw,
        reader: impl FnOnce() -> R,
    ) -> Option<(T, bool)> {
        if self.stirred.swap(false, Ordering::Relaxed) {
            self.due = Some((Instant::now() + SETTLING, true));
        }
        if let Some((job, is_news)) = &self.reading {
            let read = (job.poll()?.0, *is_news);
            self.reading = None;
            return Some(read);
        }
        let (due, is_news) = self.due?;
        if let Some(wait) = due.checked_duration_since(Instant::now()) {
            redraw.wake_after(wait);
        } else {
            let read = reader();
            (self.reading, self.due) = (Some((Job::start(waker, move |_| read()), is_news)), None);
        }
        None
    }
}

/// Those of a folder and some from elsewhere, in order.
pub(crate) fn ron_files(
    folder: Option<&Path>,
    guests: Vec<PathBuf>,
) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = folder.and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let listed = entries.map(|entry| entry.path()).filter(|path| is_variant_file(path)).chain(guests);
    let mut paths: Vec<_> =
        listed.filter(|path| path.is_file()).filter_map(|path| dunce::canonicalize(path).ok()).collect();
    paths.sort();
    paths.dedup();
    paths.into_iter().take(MOST_FILES)
}
