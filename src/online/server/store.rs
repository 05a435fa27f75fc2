//! The thread that owns the database, and the handle by which tasks reach it.
//!
//! All the changes that are waiting are committed together. So the more games there are, the more moves share
//! one wait for the disk.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::database::{Database, DatabaseError};
use crate::online::room::{Save, StoredRoom};
use crate::online::token::RoomId;

/// How often old rooms are deleted, at most.
const CLEANING_INTERVAL: Duration = Duration::from_hours(24);

/// A handle on the store. Its queue needs no bound, since each room and each invitation waits for its answer.
pub(super) struct Store {
    jobs: Sender<Job>,
}

/// The store has failed. The cause is in the server's log.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the server cannot read or write its games")]
pub(super) struct StoreFailure;

type Answer<T> = oneshot::Sender<Result<T, StoreFailure>>;

enum Job {
    Save(RoomId, Save, Answer<()>),
    Load(RoomId, Answer<Option<StoredRoom>>),
    /// Deletes old rooms if that is due, and says whether there is space for a new one.
    MakeSpace(Answer<bool>),
}

impl Store {
    /// Starts the thread, which ends when the handle is dropped.
    pub(super) fn start(database: Database) -> (Store, JoinHandle<()>) {
        let (jobs, queue) = mpsc::channel();
        let thread = thread::spawn(move || serve_jobs(database, &queue));
        (Store { jobs }, thread)
    }

    /// Stores a change, and returns when it is on the disk.
    pub(super) async fn save(&self, id: &RoomId, save: Save) -> Result<(), StoreFailure> {
        self.ask(|answer| Job::Save(id.clone(), save, answer)).await
    }

    pub(super) async fn load(&self, id: &RoomId) -> Result<Option<StoredRoom>, StoreFailure> {
        self.ask(|answer| Job::Load(id.clone(), answer)).await
    }

    pub(super) async fn has_space(&self) -> Result<bool, StoreFailure> {
        self.ask(Job::MakeSpace).await
    }

    async fn ask<T>(&self, make_job: impl FnOnce(Answer<T>) -> Job) -> Result<T, StoreFailure> {
        let (answer, answered) = oneshot::channel();
        self.jobs.send(make_job(answer)).map_err(|_| StoreFailure)?;
        answered.await.map_err(|_| StoreFailure)?
    }
}

/// Serves jobs until the queue is closed. An answer that nobody waits for any more is dropped.
fn serve_jobs(mut database: Database, queue: &Receiver<Job>) {
    let mut last_cleaning = None;
    while let Ok(first_job) = queue.recv() {
        let mut saves = Vec::new();
        for job in [first_job].into_iter().chain(queue.try_iter()) {
            match job {
                Job::Save(id, save, answer) => saves.push((id, save, answer)),
                Job::Load(id, answer) => {
                    let _ = answer.send(database.load(&id).map_err(log_failure));
                }
                Job::MakeSpace(answer) => {
                    let _ = answer.send(make_space(&database, &mut last_cleaning).map_err(log_failure));
                }
            }
        }

        let result = database.save(saves.iter().map(|(id, save, _)| (id, save))).map_err(log_failure);
        for (_, _, answer) in saves {
            let _ = answer.send(result);
        }
    }
}

/// Deletes old rooms if that is due, and returns whether there is space for a new one.
fn make_space(database: &Database, last_cleaning: &mut Option<Instant>) -> Result<bool, DatabaseError> {
    if last_cleaning.is_none_or(|time| time.elapsed() > CLEANING_INTERVAL) {
        *last_cleaning = Some(Instant::now());
        let count = database.delete_old_rooms()?;
        if count > 0 {
            tracing::info!(count, "deleted old games");
        }
    }
    Ok(!database.is_full()?)
}

fn log_failure(error: DatabaseError) -> StoreFailure {
    tracing::error!(%error, "the store has failed");
    StoreFailure
}
