//! Listing the games of the library, or of one file, on other threads.
//!
//! The games are handed over in batches, so that the first can be seen before the last have been read.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::app::platform::{Job, Waker, Worker};
use crate::library::{GameEntry, Library};
use crate::notation::GameFile;

/// How many of the library's files, or of one file's games, are read before they are handed over.
const BATCH_SIZE: usize = 250;

/// The most threads that read the library at once.
const MAX_THREADS: usize = 4;

/// A listing of games that is under way. Dropping it stops it.
pub(super) struct Scan {
    /// The job's messages carry no games, but only say that there are some in `inbox`. A job keeps no more
    /// than its latest message, so games that were sent in one could be lost.
    job: Job<()>,
    inbox: Inbox,
}

/// What a [`Scan`] has found since it was last asked.
pub(super) struct ScanProgress {
    pub new_entries: Vec<GameEntry>,
    /// Whether these are the last.
    pub is_done: bool,
}

impl Scan {
    /// Starts listing the games in the library, except the one at `hidden_path`.
    pub(super) fn of_library(library: Library, hidden_path: Option<PathBuf>, waker: &Waker) -> Scan {
        Scan::start(waker, move |inbox, worker| {
            let mut paths = library.paths();
            if let Some(hidden_path) = &hidden_path {
                paths.retain(|path| path != hidden_path);
            }
            read_in_parallel(&library, &paths, inbox, worker);
        })
    }

    /// Starts listing the games in a file. `path` is `None` if the file is a pasted text.
    pub(super) fn of_file(file: Arc<GameFile>, path: Option<PathBuf>, waker: &Waker) -> Scan {
        Scan::start(waker, move |inbox, worker| {
            let mut entries = GameEntry::for_games_in(&file, path).peekable();
            while entries.peek().is_some() && !worker.is_stopped() {
                let batch = entries.by_ref().take(BATCH_SIZE).collect();
                inbox.deliver(batch, worker);
            }
        })
    }

    /// Runs `list_games` on another thread, with the inbox to which it must deliver them.
    fn start(waker: &Waker, list_games: impl FnOnce(&Inbox, &Worker<()>) + Send + 'static) -> Scan {
        let inbox = Inbox::default();
        let workers_inbox = inbox.clone();
        let job = Job::start(waker, move |worker| list_games(&workers_inbox, worker));
        Scan { job, inbox }
    }

    /// Collects the games that have been found since the last call. Returns `None` if nothing has happened.
    pub(super) fn poll(&self) -> Option<ScanProgress> {
        let is_done = self.job.poll_report()?.is_final;
        Some(ScanProgress { new_entries: self.inbox.take_all(), is_done })
    }
}

/// Lists the games in these files of the library. Each thread takes the next batch of files that no other
/// has taken, until none is left.
fn read_in_parallel(library: &Library, paths: &[PathBuf], inbox: &Inbox, worker: &Worker<()>) {
    let next_batch_index = AtomicUsize::new(0);
    let take_next_batch = || {
        let index = next_batch_index.fetch_add(1, Ordering::Relaxed);
        paths.chunks(BATCH_SIZE).nth(index)
    };

    let core_count = std::thread::available_parallelism().map_or(1, |cores| cores.get());
    let thread_count = core_count.min(MAX_THREADS);

    std::thread::scope(|scope| {
        for _ in 0..thread_count {
            scope.spawn(|| {
                while let Some(batch) = take_next_batch()
                    && !worker.is_stopped()
                {
                    let entries = batch.iter().flat_map(|path| library.entries(path)).collect();
                    inbox.deliver(entries, worker);
                }
            });
        }
    });
}

/// The games that the threads have found and the window has yet to collect. All clones share one list.
#[derive(Clone, Default)]
struct Inbox {
    entries: Arc<Mutex<Vec<GameEntry>>>,
}

impl Inbox {
    /// Adds a batch of games, and wakes the window to collect them.
    fn deliver(&self, batch: Vec<GameEntry>, worker: &Worker<()>) {
        self.lock().extend(batch);
        worker.send(());
    }

    /// Empties the inbox, and returns what it held.
    fn take_all(&self) -> Vec<GameEntry> {
        std::mem::take(&mut *self.lock())
    }

    fn lock(&self) -> MutexGuard<'_, Vec<GameEntry>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
