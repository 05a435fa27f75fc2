//! Work on another thread. No frame waits for it, and dropping it stops it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::redraw::Waker;

/// Progress is told in this many steps, since each one costs a frame.
const STEPS: usize = 40;

pub(crate) struct Job<T>(Arc<Worker<T>>);

/// What the worker shares with the window.
pub(crate) struct Worker<T> {
    pub stop: AtomicBool,
    done: AtomicBool,
    step: AtomicUsize,
    latest: Mutex<Option<T>>,
    waker: Waker,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(waker: &Waker, work: impl FnOnce(&Worker<T>) -> T + Send + 'static) -> Job<T> {
        let (stop, done, step, latest) = Default::default();
        let shared = Arc::new(Worker { stop, done, step, latest, waker: waker.clone() });
        let worker = shared.clone();
        std::thread::spawn(move || {
            let result = work(&worker);
            let mut latest = worker.latest.lock().unwrap_or_else(PoisonError::into_inner);
            *latest = Some(result);
            worker.done.store(true, Ordering::Relaxed);
            drop(latest);
            worker.waker.wake();
        });
        Job(shared)
    }

    /// What the worker has said since it was last asked, and whether that is its last word.
    pub(crate) fn poll(&self) -> Option<(T, bool)> {
        let mut latest = self.0.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take().map(|news| (news, self.is_done()))
    }

    pub(crate) fn is_done(&self) -> bool {
        self.0.done.load(Ordering::Relaxed)
    }

    /// From 0 to 1.
    pub(crate) fn progress(&self) -> f32 {
        self.0.step.load(Ordering::Relaxed) as f32 / STEPS as f32
    }
}

impl<T> Worker<T> {
    pub(crate) fn send(&self, news: T) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(news);
        self.waker.wake();
    }

    pub(crate) fn advance(&self, done: usize, total: usize) {
        let step = done * STEPS / total.max(1);
        if self.step.swap(step, Ordering::Relaxed) != step {
            self.waker.wake();
        }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.0.stop.store(true, Ordering::Relaxed);
    }
}
