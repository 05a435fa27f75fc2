//! Running work on another thread, so that no frame waits for it.
//!
//! The window holds a [`Job`] and polls it in each frame. The work gets a [`Worker`], through which it
//! reports its progress and interim results. Each report wakes the window.
//!
//! Dropping the job asks the work to stop. Long work must check [`Worker::is_stopped`] for that to take
//! effect.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::waker::Waker;

/// The number of steps in which progress is reported. Each step costs a frame, so there are few.
const PROGRESS_STEPS: usize = 40;

/// The window's handle to work on another thread. `T` is the type of its interim and final results.
pub(crate) struct Job<T> {
    worker: Arc<Worker<T>>,
}

/// A result that a [`Job`] has delivered.
pub(crate) struct JobReport<T> {
    pub result: T,
    /// Whether the work has returned with this result. Otherwise it is an interim one, and more will follow.
    pub is_final: bool,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work` on a new thread. What it returns is the job's final result.
    pub(crate) fn start(waker: &Waker, work: impl FnOnce(&Worker<T>) -> T + Send + 'static) -> Job<T> {
        let worker = Arc::new(Worker::new(waker.clone()));
        let job = Job { worker: Arc::clone(&worker) };
        std::thread::spawn(move || {
            let result = work(&worker);
            worker.finish(result);
        });
        job
    }

    /// Takes the newest result, or returns `None` if none has arrived since the last call.
    pub(crate) fn poll(&self) -> Option<T> {
        self.poll_report().map(|report| report.result)
    }

    /// Takes the newest result as [`Job::poll`] does, and also says whether it is the final one.
    pub(crate) fn poll_report(&self) -> Option<JobReport<T>> {
        // The lock is held to the end, so that the work cannot finish between these two readings.
        let mut latest_result = self.worker.lock_latest_result();
        let result = latest_result.take()?;
        let is_final = self.is_done();
        Some(JobReport { result, is_final })
    }

    /// Returns whether the work has returned. Its final result may still be waiting for [`Job::poll`].
    pub(crate) fn is_done(&self) -> bool {
        self.worker.is_done.load(Ordering::Relaxed)
    }

    /// Returns the share of the work that has been reported as done, from 0 to 1.
    pub(crate) fn progress(&self) -> f32 {
        let steps_done = self.worker.steps_done.load(Ordering::Relaxed);
        steps_done as f32 / PROGRESS_STEPS as f32
    }
}

impl<T> Drop for Job<T> {
    /// Asks the work to stop, without waiting for it.
    fn drop(&mut self) {
        self.worker.stop.store(true, Ordering::Relaxed);
    }
}

/// The working thread's side of a [`Job`]: the state that it shares with the window.
pub(crate) struct Worker<T> {
    /// Becomes true when the job is dropped. A search can be given this flag to watch.
    pub stop: AtomicBool,
    /// Whether the work has returned.
    is_done: AtomicBool,
    /// The progress, out of [`PROGRESS_STEPS`].
    steps_done: AtomicUsize,
    /// The newest result that the window has not yet taken.
    latest_result: Mutex<Option<T>>,
    waker: Waker,
}

impl<T> Worker<T> {
    fn new(waker: Waker) -> Worker<T> {
        Worker {
            stop: AtomicBool::new(false),
            is_done: AtomicBool::new(false),
            steps_done: AtomicUsize::new(0),
            latest_result: Mutex::new(None),
            waker,
        }
    }

    /// Hands the window an interim result, in place of any that it has not yet taken.
    pub(crate) fn send(&self, result: T) {
        *self.lock_latest_result() = Some(result);
        self.waker.wake();
    }

    /// Reports that `done` of `total` units of work are done.
    pub(crate) fn report_progress(&self, done: usize, total: usize) {
        let steps_done = done * PROGRESS_STEPS / total.max(1);
        let steps_before = self.steps_done.swap(steps_done, Ordering::Relaxed);
        if steps_done != steps_before {
            self.waker.wake();
        }
    }

    /// Returns whether the job has been dropped, so that the work should end.
    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Hands the window the final result.
    fn finish(&self, result: T) {
        {
            // Both change under the lock, so that `poll_report` can tell a final result from an interim one.
            let mut latest_result = self.lock_latest_result();
            *latest_result = Some(result);
            self.is_done.store(true, Ordering::Relaxed);
        }
        self.waker.wake();
    }

    /// Locks the newest result. A poisoned lock is used all the same, since a result is never half written.
    fn lock_latest_result(&self) -> MutexGuard<'_, Option<T>> {
        self.latest_result.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
