//! Watching folders of RON files, and reading them on another thread: once at first, and again whenever one
//! is saved.
//!
//! The owner of a [`WatchedFiles`] names the folders with [`WatchedFiles::watch`], and then calls
//! [`WatchedFiles::poll`] in every frame. How the files are read is up to the owner.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::app::platform::{Job, Redraw, Waker};
use crate::storage::is_variant_file;

/// How long the files must stay unchanged before they are read, since an editor may save in several steps.
const SETTLING_TIME: Duration = Duration::from_millis(200);

/// The most files that [`ron_files`] lists.
const MAX_FILES: usize = 200;

/// Watches folders, and runs a reading of their RON files whenever one is due. A reading yields a `T`.
#[derive(Default)]
pub(crate) struct WatchedFiles<T> {
    /// The operating system's watcher, or `None` if nothing is watched yet or none could be made.
    watcher: Option<RecommendedWatcher>,
    /// Set by the watcher's thread when a RON file changes, and cleared by [`WatchedFiles::poll`].
    has_file_changed: Arc<AtomicBool>,
    scheduled_reading: Option<ScheduledReading>,
    running_reading: Option<RunningReading<T>>,
}

/// A reading that has yet to start.
#[derive(Clone, Copy)]
struct ScheduledReading {
    due: Instant,
    /// Whether a change to a file has caused the reading, rather than the watching of another folder.
    was_file_saved: bool,
}

/// A reading that is under way on another thread.
struct RunningReading<T> {
    job: Job<T>,
    /// See [`ScheduledReading::was_file_saved`].
    was_file_saved: bool,
}

/// The result of one reading of the watched files.
pub(crate) struct Reloaded<T> {
    pub result: T,
    /// Whether the saving of a file has caused the reading, so that what has changed is news to the player.
    /// It is `false` for the first reading of a folder.
    pub was_file_saved: bool,
}

impl<T: Send + 'static> WatchedFiles<T> {
    /// Adds a folder to those that are watched, and schedules a reading.
    ///
    /// It is a folder that is watched, not a file, since many editors replace a file rather than write to it.
    pub(crate) fn watch(&mut self, folder: &Path, waker: &Waker) {
        if self.watcher.is_none() {
            self.watcher = create_watcher(self.has_file_changed.clone(), waker.clone());
        }
        if let Some(watcher) = &mut self.watcher {
            // A folder that cannot be watched is still read once.
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }

        if self.scheduled_reading.is_none() {
            self.scheduled_reading = Some(ScheduledReading { due: Instant::now(), was_file_saved: false });
        }
    }

    /// Starts a reading if one is due, and returns the result of one that has finished.
    ///
    /// `prepare_reading` is called only when a reading starts. It returns the function that reads the files
    /// on another thread.
    pub(crate) fn poll<Read: FnOnce() -> T + Send + 'static>(
        &mut self,
        waker: &Waker,
        redraw: &mut Redraw,
        prepare_reading: impl FnOnce() -> Read,
    ) -> Option<Reloaded<T>> {
        let has_file_changed = self.has_file_changed.swap(false, Ordering::Relaxed);
        if has_file_changed {
            let due = Instant::now() + SETTLING_TIME;
            self.scheduled_reading = Some(ScheduledReading { due, was_file_saved: true });
        }

        // Only one reading runs at a time.
        if let Some(running) = &self.running_reading {
            let result = running.job.poll()?;
            let was_file_saved = running.was_file_saved;
            self.running_reading = None;
            return Some(Reloaded { result, was_file_saved });
        }

        let scheduled = self.scheduled_reading?;
        if let Some(time_to_wait) = scheduled.due.checked_duration_since(Instant::now()) {
            redraw.wake_after(time_to_wait);
            return None;
        }

        let read = prepare_reading();
        let job = Job::start(waker, move |_worker| read());
        self.running_reading = Some(RunningReading { job, was_file_saved: scheduled.was_file_saved });
        self.scheduled_reading = None;
        None
    }
}

/// Creates a watcher that sets `has_file_changed` and wakes the window whenever a RON file changes.
fn create_watcher(has_file_changed: Arc<AtomicBool>, waker: Waker) -> Option<RecommendedWatcher> {
    let on_event = move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| changes_ron_file(&event)) {
            has_file_changed.store(true, Ordering::Relaxed);
            waker.wake();
        }
    };
    notify::recommended_watcher(on_event).ok()
}

/// Returns whether an event changes a RON file. Mere access does not count, or each reading would cause
/// another.
fn changes_ron_file(event: &notify::Event) -> bool {
    // `is_variant_file` looks only for the ending `.ron`, which exhibits and the settings have too.
    !event.kind.is_access() && event.paths.iter().any(|path| is_variant_file(path))
}

/// Lists the RON files in `folder`, together with `files_from_elsewhere`.
///
/// The paths are canonical, sorted and free of repeats. Any that is not a file is left out.
pub(crate) fn ron_files(
    folder: Option<&Path>,
    files_from_elsewhere: Vec<PathBuf>,
) -> impl Iterator<Item = PathBuf> + use<> {
    let mut candidates = Vec::new();
    if let Some(folder) = folder
        && let Ok(entries) = folder.read_dir()
    {
        let paths_in_folder = entries.flatten().map(|entry| entry.path());
        candidates.extend(paths_in_folder.filter(|path| is_variant_file(path)));
    }
    candidates.extend(files_from_elsewhere);

    let mut paths = Vec::new();
    for candidate in candidates {
        if candidate.is_file()
            && let Ok(canonical_path) = dunce::canonicalize(&candidate)
        {
            paths.push(canonical_path);
        }
    }

    paths.sort();
    paths.dedup();
    paths.into_iter().take(MAX_FILES)
}
