//! Searches for the computer's moves, on fewer threads than the machine has cores.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::Semaphore;
use tokio::task::{JoinHandle, spawn_blocking};

use crate::engine::Engine;
use crate::online::room::{ComputerMove, ComputerTask};

/// Lets only so many searches run at once that a core is left for relaying moves.
pub(super) struct ComputerPool {
    threads: Arc<Semaphore>,
}

/// A search that is waiting or running. Dropping it stops the search.
pub(super) struct Search {
    /// The revision of the room that the search is for.
    pub revision: u64,
    task: JoinHandle<Option<ComputerMove>>,
    stop: Arc<AtomicBool>,
}

impl ComputerPool {
    pub(super) fn new() -> ComputerPool {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        ComputerPool { threads: Arc::new(Semaphore::new((cores - 1).max(1))) }
    }

    /// Starts a search as soon as a thread is free.
    pub(super) fn start(&self, task: ComputerTask) -> Search {
        let revision = task.revision;
        let stop = Arc::new(AtomicBool::new(false));
        let stop_for_search = stop.clone();
        let threads = self.threads.clone();

        let task = tokio::spawn(async move {
            let _permit = threads.acquire().await.ok()?;
            spawn_blocking(move || search(task, &stop_for_search)).await.ok()?
        });
        Search { revision, task, stop }
    }
}

impl Search {
    /// Waits for the move. It must not be called again after it has returned.
    pub(super) async fn result(&mut self) -> Option<ComputerMove> {
        (&mut self.task).await.ok()?
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.task.abort();
    }
}

fn search(mut task: ComputerTask, stop: &AtomicBool) -> Option<ComputerMove> {
    // Any seed but 0 varies the opening.
    task.limits.seed = getrandom::u64().unwrap_or_default();
    let analysis = Engine::new().think(&task.game, &task.limits, stop, |_| {});
    Some(ComputerMove { revision: task.revision, mv: analysis.best_move()?, score: analysis.score() })
}
