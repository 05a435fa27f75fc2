//! Writes files on a thread of its own, so that a slow disk never stalls a frame, and tries again
//! whatever fails.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

/// How long the writer waits before it tries a failed write again.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

/// A write that succeeded, perhaps with a remark for the player, or else the reason why it failed.
pub(crate) type WriteOutcome = Result<Option<String>, String>;

/// A change to one file, which the writer's thread carries out.
pub(crate) trait PendingWrite: Send + Sync {
    /// Changes the file. After a failure this is called again.
    fn carry_out(&self, path: &Path) -> WriteOutcome;

    /// Returns the text that the file is about to hold, if that is known beforehand.
    fn text(&self) -> Option<String> {
        None
    }
}

/// A file that could not be written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WriteFailure {
    pub path: PathBuf,
    pub reason: String,
}

#[derive(Clone)]
struct QueuedWrite {
    write: Arc<dyn PendingWrite>,
    /// The number of its request, which tells it from a later write to the same file.
    ticket: u64,
    /// Why the last attempt at this file failed.
    failure: Option<String>,
}

#[derive(Default)]
struct Queue {
    pending: BTreeMap<PathBuf, QueuedWrite>,
    /// The number of the latest request.
    last_ticket: u64,
    /// Every request up to this number has been tried.
    last_attempted: u64,
    is_closing: bool,
    /// What the writes have had to tell the player, until the window collects it.
    remarks: Vec<String>,
    on_news: Option<Box<dyn Fn() + Send>>,
}

/// The owner of the writer's thread. Dropping it tries once more whatever is waiting.
pub(crate) struct FileWriter {
    handle: WriterHandle,
    thread: Option<JoinHandle<()>>,
}

/// Sends requests to a [`FileWriter`] from any thread.
#[derive(Clone, Default)]
pub(crate) struct WriterHandle {
    queue: Arc<Mutex<Queue>>,
    queue_changed: Arc<Condvar>,
}

impl FileWriter {
    pub(crate) fn start() -> FileWriter {
        let handle = WriterHandle::default();
        let threads_handle = handle.clone();
        let thread = std::thread::spawn(move || threads_handle.serve());
        FileWriter { handle, thread: Some(thread) }
    }

    pub(crate) fn handle(&self) -> &WriterHandle {
        &self.handle
    }
}

impl Drop for FileWriter {
    fn drop(&mut self) {
        self.handle.request(|queue| queue.is_closing = true);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl WriterHandle {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the queue, wakes the writer's thread, and returns the request's ticket.
    fn request(&self, change: impl FnOnce(&mut Queue)) -> u64 {
        let mut queue = self.queue();
        queue.last_ticket += 1;
        change(&mut queue);
        self.queue_changed.notify_all();
        queue.last_ticket
    }

    /// Queues a write, which takes the place of any that still waits for this file.
    pub(crate) fn write(&self, path: &Path, write: impl PendingWrite + 'static) {
        self.request(|queue| {
            let failure = queue.pending.remove(path).and_then(|replaced| replaced.failure);
            let queued = QueuedWrite { write: Arc::new(write), ticket: queue.last_ticket, failure };
            queue.pending.insert(path.into(), queued);
        });
    }

    /// Sets the function that is called when a file begins or ceases to fail, or a write leaves a remark.
    pub(crate) fn on_news(&self, tell: impl Fn() + Send + 'static) {
        self.queue().on_news = Some(Box::new(tell));
    }

    /// Waits until all that has been asked for, and all that has failed, has been tried.
    pub(crate) fn flush(&self) {
        let ticket = self.request(|_| {});
        let is_waiting = |queue: &mut Queue| queue.last_attempted < ticket && !queue.is_closing;
        drop(self.queue_changed.wait_while(self.queue(), is_waiting));
    }

    /// Returns the files that could not be written.
    pub(crate) fn failures(&self) -> Vec<WriteFailure> {
        let mut failures = Vec::new();
        for (path, queued) in &self.queue().pending {
            if let Some(reason) = &queued.failure {
                failures.push(WriteFailure { path: path.clone(), reason: reason.clone() });
            }
        }
        failures
    }

    /// Returns what the writes have had to tell the player since the last call.
    pub(crate) fn take_remarks(&self) -> Vec<String> {
        std::mem::take(&mut self.queue().remarks)
    }

    /// Whether a write to this file is waiting or under way.
    pub(crate) fn is_pending(&self, path: &Path) -> bool {
        self.queue().pending.contains_key(path)
    }

    /// Returns what a file is about to hold, if that is not yet on the disk.
    pub(super) fn unwritten(&self, path: &Path) -> Option<String> {
        let write = self.queue().pending.get(path)?.write.clone();
        write.text()
    }

    /// The loop of the writer's thread.
    fn serve(&self) {
        loop {
            let queue = self.wait_for_work();
            let last_ticket = queue.last_ticket;
            let is_closing = queue.is_closing;
            let mut round: Vec<_> = queue.pending.clone().into_iter().collect();
            drop(queue);

            round.sort_by_key(|(_, queued)| queued.ticket);
            for (path, queued) in round {
                let outcome = queued.write.carry_out(&path);
                self.queue().finish(&path, queued.ticket, outcome);
            }
            self.queue().last_attempted = last_ticket;
            self.queue_changed.notify_all();
            if is_closing {
                return;
            }
        }
    }

    /// Waits for a new request, or until it is time to try the failed writes again.
    fn wait_for_work(&self) -> MutexGuard<'_, Queue> {
        let is_idle = |queue: &mut Queue| queue.last_attempted == queue.last_ticket;
        let queue = self.queue();
        if queue.pending.is_empty() {
            return self.queue_changed.wait_while(queue, is_idle).unwrap_or_else(PoisonError::into_inner);
        }
        let woken = self.queue_changed.wait_timeout_while(queue, RETRY_INTERVAL, is_idle);
        let (queue, _) = woken.unwrap_or_else(PoisonError::into_inner);
        queue
    }
}

impl Queue {
    /// Records how a write ended, and takes it from the queue unless it failed or a newer one has come.
    fn finish(&mut self, path: &Path, ticket: u64, outcome: WriteOutcome) {
        let Some(queued) = self.pending.get_mut(path) else {
            return;
        };
        let failure = outcome.clone().err();
        let remark = outcome.ok().flatten();
        let is_news = queued.failure != failure || remark.is_some();
        queued.failure = failure;
        if queued.ticket == ticket && queued.failure.is_none() {
            self.pending.remove(path);
        }
        self.remarks.extend(remark);
        if is_news && let Some(tell) = &self.on_news {
            tell();
        }
    }
}
