//! Writes files on a thread of its own, so that a slow disk never stalls a frame.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use crate::app::pace::Waker;
use crate::disk::write_atomically;

type Errand = (PathBuf, Option<Box<dyn FnOnce() -> String + Send>>);

pub(super) struct Writer {
    running: Option<(Sender<Errand>, JoinHandle<()>)>,
    trouble: Arc<Mutex<(Vec<String>, Waker)>>,
}

impl Writer {
    pub(super) fn start() -> Writer {
        let (sender, errands) = channel::<Errand>();
        let trouble = Arc::<Mutex<(Vec<String>, Waker)>>::default();
        let shared = trouble.clone();
        let thread = std::thread::spawn(move || {
            while let Ok(first) = errands.recv() {
                let mut waiting = vec![first];
                for errand in errands.try_iter() {
                    waiting.retain(|older| older.0 != errand.0);
                    waiting.push(errand);
                }
                for failure in waiting.into_iter().filter_map(|errand| carry_out(errand).err()) {
                    let mut trouble = shared.lock().unwrap_or_else(PoisonError::into_inner);
                    trouble.0.push(failure);
                    trouble.1.wake();
                }
            }
        });
        Writer { running: Some((sender, thread)), trouble }
    }

    pub(super) fn write(&self, path: &Path, text: impl FnOnce() -> String + Send + 'static) {
        self.send((path.into(), Some(Box::new(text))));
    }

    pub(super) fn remove(&self, path: &Path) {
        self.send((path.into(), None));
    }

    fn send(&self, errand: Errand) {
        if let Some((sender, _)) = &self.running {
            let _ = sender.send(errand);
        }
    }

    /// The failures so far. `waker` is told of the next one.
    pub(super) fn failures(&self, waker: &Waker) -> Vec<String> {
        let mut trouble = self.trouble.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut *trouble, (Vec::new(), waker.clone())).0
    }
}

fn carry_out((path, text): Errand) -> Result<(), String> {
    let Some(text) = text else {
        let _ = std::fs::remove_file(path);
        return Ok(());
    };
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder).and_then(|()| write_atomically(&path, text().as_bytes())).map_err(
        |error| {
            format!(
                "Nothing can be saved in {}: {error}. The game in hand is safe; use Save as to keep it.",
                folder.display()
            )
        },
    )
}

/// Finishes what is waiting.
impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.running.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
