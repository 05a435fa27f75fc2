//! The flags through which `stop` and `ponderhit` reach a search on the worker thread.
//!
//! To end a search and to send its move are separate steps. After `go infinite` or `go ponder` the
//! protocol forbids `bestmove` until the client asks for it, even if the search has ended by itself.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::go::GoArguments;
use crate::engine::PonderHit;

/// What the client has said about a search since its `go`.
///
/// After passing on `stop` or `ponderhit`, unpark the worker thread: it may be asleep, holding back a move.
pub(super) struct SearchSignals {
    /// Whether the search was started by `go infinite`.
    is_infinite: bool,
    /// Records when `ponderhit` arrives. `None` unless the search was started by `go ponder`.
    pub ponder_hit: Option<PonderHit>,
    /// Whether the client has sent `stop`.
    is_stopped: AtomicBool,
    /// The flag that the search polls. Setting it ends the search, though the move may still be held back.
    pub should_end_search: AtomicBool,
}

impl SearchSignals {
    /// Makes the signals for the search that a `go` starts.
    pub(super) fn new(arguments: &GoArguments) -> SearchSignals {
        let ponder_hit = if arguments.is_pondering { Some(PonderHit::default()) } else { None };
        SearchSignals {
            is_infinite: arguments.is_infinite,
            ponder_hit,
            is_stopped: AtomicBool::new(false),
            should_end_search: AtomicBool::new(false),
        }
    }

    /// Ends the search, and allows its move to be sent.
    pub(super) fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
        self.end_search();
    }

    /// Ends the search, without releasing a move that is held back.
    pub(super) fn end_search(&self) {
        self.should_end_search.store(true, Relaxed);
    }

    /// Turns a pondering search into an ordinary one, and leaves any other as it is.
    pub(super) fn record_ponder_hit(&self) {
        if let Some(hit) = &self.ponder_hit {
            hit.record();
        }
    }

    /// Returns whether `bestmove` must be held back until the client sends `stop` or `ponderhit`.
    pub(super) fn is_waiting_for_client(&self) -> bool {
        let is_pondering = self.ponder_hit.as_ref().is_some_and(|hit| hit.time().is_none());
        (self.is_infinite || is_pondering) && !self.is_stopped.load(Relaxed)
    }
}
