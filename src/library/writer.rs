//! Writing files on a background thread, so that a slow disk never stalls a frame.
//!
//! The queue holds at most one write for each file, so a newer write replaces one that still waits. The
//! thread works in rounds, and tries everything in the queue once in each. A write that fails stays in the
//! queue, and is tried again until it succeeds.
//!
//! Every request gets a *ticket*, which is a rising number. The thread records the last ticket that it has
//! dealt with, and so a caller can wait until its own request has been tried.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

/// How long the writer waits before it tries a failed write again.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

/// The owner of the writer's thread. Dropping it tries once more whatever is waiting, and ends the thread.
pub(crate) struct FileWriter {
    handle: WriterHandle,
    /// The writer's thread. It is `None` only while the writer is being dropped.
    thread: Option<JoinHandle<()>>,
}

/// Sends requests to a [`FileWriter`] from any thread.
#[derive(Clone, Default)]
pub(crate) struct WriterHandle {
    queue: Arc<Mutex<Queue>>,
    /// Is notified after each request, and after each round of the writer's thread.
    queue_changed: Arc<Condvar>,
}

/// A change to one file, which the writer's thread carries out.
pub(crate) trait PendingWrite: Send + Sync {
    /// Changes the file at `path`. After a failure this is called again.
    fn carry_out(&self, path: &Path) -> WriteOutcome;

    /// Returns the text that the file is about to hold, or `None` if that is not known beforehand.
    fn text(&self) -> Option<String> {
        None
    }
}

/// How a write ended: `Ok`, perhaps with a remark for the player, or `Err` with the reason for its failure.
pub(crate) type WriteOutcome = Result<Option<String>, String>;

/// A file that could not be written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WriteFailure {
    pub path: PathBuf,
    /// Why the last attempt failed, such as "no space left on device".
    pub reason: String,
}

/// The state that the writer's thread shares with all handles.
#[derive(Default)]
struct Queue {
    /// For each file, the write that is waiting or under way.
    pending: BTreeMap<PathBuf, QueuedWrite>,
    /// The ticket of the latest request.
    latest_ticket: u64,
    /// The ticket up to which every request has been tried.
    latest_tried_ticket: u64,
    /// Whether the thread is to end after its next round.
    is_closing: bool,
    /// The remarks for the player that writes have left, until the window collects them.
    remarks: Vec<String>,
    /// Is called when a file begins or ceases to fail, or a write leaves a remark.
    news_callback: Option<Box<dyn Fn() + Send>>,
}

/// A write in the [`Queue`].
#[derive(Clone)]
struct QueuedWrite {
    write: Arc<dyn PendingWrite>,
    /// The ticket of its request, which tells it from a later write to the same file.
    ticket: u64,
    /// Why the last attempt to write this file failed, if it did.
    failure: Option<String>,
}

impl FileWriter {
    /// Starts the writer's thread.
    pub(crate) fn start() -> FileWriter {
        let handle = WriterHandle::default();
        let handle_for_thread = handle.clone();
        let thread = std::thread::spawn(move || handle_for_thread.run_writer_thread());
        FileWriter { handle, thread: Some(thread) }
    }

    /// Returns the handle through which writes are requested. Clone it for use on another thread.
    pub(crate) fn handle(&self) -> &WriterHandle {
        &self.handle
    }
}

impl Drop for FileWriter {
    fn drop(&mut self) {
        self.handle.send_request(|queue| queue.is_closing = true);
        if let Some(thread) = self.thread.take() {
            // If the thread has panicked, there is nothing more to wait for.
            let _ = thread.join();
        }
    }
}

// What other threads ask of the writer.
impl WriterHandle {
    /// Queues a write to the file at `path`, in place of any that still waits for that file.
    pub(crate) fn write(&self, path: &Path, write: impl PendingWrite + 'static) {
        self.send_request(|queue| queue.add(path, Arc::new(write)));
    }

    /// Waits until everything in the queue has been tried, including the writes that have failed before.
    pub(crate) fn flush(&self) {
        // A request that changes nothing still starts a round.
        let ticket = self.send_request(|_queue| {});

        let must_wait = |queue: &mut Queue| queue.latest_tried_ticket < ticket && !queue.is_closing;
        let _queue = self.queue_changed.wait_while(self.lock_queue(), must_wait);
    }

    /// Sets the function that is called when a file begins or ceases to fail, or a write leaves a remark.
    pub(crate) fn set_news_callback(&self, callback: impl Fn() + Send + 'static) {
        self.lock_queue().news_callback = Some(Box::new(callback));
    }

    /// Returns the files whose last write failed.
    pub(crate) fn failures(&self) -> Vec<WriteFailure> {
        let mut failures = Vec::new();
        for (path, queued) in &self.lock_queue().pending {
            if let Some(reason) = &queued.failure {
                failures.push(WriteFailure { path: path.clone(), reason: reason.clone() });
            }
        }
        failures
    }

    /// Returns the remarks for the player that writes have left since the last call.
    pub(crate) fn take_remarks(&self) -> Vec<String> {
        std::mem::take(&mut self.lock_queue().remarks)
    }

    /// Whether a write to the file at `path` is waiting or under way.
    pub(crate) fn is_pending(&self, path: &Path) -> bool {
        self.lock_queue().pending.contains_key(path)
    }

    /// Returns the text that a queued write will put in the file at `path`, or `None` if no such text is
    /// known.
    pub(super) fn pending_text(&self, path: &Path) -> Option<String> {
        // Making the text may be slow, so the queue is unlocked first.
        let write = self.lock_queue().pending.get(path)?.write.clone();
        write.text()
    }

    /// Takes a new ticket, applies `change` to the queue, and wakes the writer's thread. Returns the ticket.
    fn send_request(&self, change: impl FnOnce(&mut Queue)) -> u64 {
        let mut queue = self.lock_queue();
        queue.latest_ticket += 1;
        change(&mut queue);
        self.queue_changed.notify_all();
        queue.latest_ticket
    }

    /// Locks the queue, even if a thread has panicked while holding it.
    fn lock_queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

// The writer's own thread.
impl WriterHandle {
    /// Carries out rounds of writes until the [`FileWriter`] is dropped.
    fn run_writer_thread(&self) {
        loop {
            // The round works on a copy of the queue, so that no other thread has to wait for the disk.
            let queue = self.wait_for_work();
            let latest_ticket = queue.latest_ticket;
            let is_last_round = queue.is_closing;
            let writes = queue.pending.clone();
            drop(queue);

            self.try_in_order_of_request(writes);

            self.lock_queue().latest_tried_ticket = latest_ticket;
            self.queue_changed.notify_all();
            if is_last_round {
                return;
            }
        }
    }

    /// Waits for a new request, or until it is time to try the failed writes again. Returns the locked queue.
    fn wait_for_work(&self) -> MutexGuard<'_, Queue> {
        let has_no_new_request = |queue: &mut Queue| queue.latest_tried_ticket == queue.latest_ticket;

        let queue = self.lock_queue();
        if queue.pending.is_empty() {
            let woken = self.queue_changed.wait_while(queue, has_no_new_request);
            return woken.unwrap_or_else(PoisonError::into_inner);
        }

        let woken = self.queue_changed.wait_timeout_while(queue, RETRY_INTERVAL, has_no_new_request);
        let (queue, _timed_out) = woken.unwrap_or_else(PoisonError::into_inner);
        queue
    }

    /// Tries each write once, the oldest first, and records the outcomes in the queue.
    fn try_in_order_of_request(&self, writes: BTreeMap<PathBuf, QueuedWrite>) {
        let mut writes: Vec<_> = writes.into_iter().collect();
        writes.sort_by_key(|(_, queued)| queued.ticket);

        for (path, queued) in writes {
            let outcome = queued.write.carry_out(&path);
            self.lock_queue().record_outcome(&path, queued.ticket, outcome);
        }
    }
}

impl Queue {
    /// Adds a write under the latest ticket, in place of any other for the same file.
    fn add(&mut self, path: &Path, write: Arc<dyn PendingWrite>) {
        // A file that has failed counts as failing until a write to it succeeds.
        let replaced = self.pending.remove(path);
        let failure = replaced.and_then(|replaced| replaced.failure);
        self.pending.insert(path.into(), QueuedWrite { write, ticket: self.latest_ticket, failure });
    }

    /// Records how the write with this ticket ended, and removes it unless it failed or has been replaced.
    fn record_outcome(&mut self, path: &Path, ticket: u64, outcome: WriteOutcome) {
        let Some(queued) = self.pending.get_mut(path) else {
            return;
        };

        let failure = outcome.as_ref().err().cloned();
        let mut is_news = queued.failure != failure;
        queued.failure = failure;

        let has_been_replaced = queued.ticket != ticket;
        if outcome.is_ok() && !has_been_replaced {
            self.pending.remove(path);
        }

        if let Ok(Some(remark)) = outcome {
            self.remarks.push(remark);
            is_news = true;
        }
        if is_news && let Some(callback) = &self.news_callback {
            callback();
        }
    }
}
