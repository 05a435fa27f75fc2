//! Counts a connection's messages against a limit, with the token bucket algorithm.

use std::time::Instant;

use crate::online::limits::{REQUEST_BURST, REQUESTS_PER_SECOND};

pub(super) struct RateLimit {
    /// How many messages could be sent at once at the time `counted_at`.
    allowance: f64,
    counted_at: Instant,
}

impl RateLimit {
    pub(super) fn new(now: Instant) -> RateLimit {
        RateLimit { allowance: REQUEST_BURST.into(), counted_at: now }
    }

    /// Counts one message, and returns whether it is within the limit.
    pub(super) fn allows_message(&mut self, now: Instant) -> bool {
        let earned = now.duration_since(self.counted_at).as_secs_f64() * f64::from(REQUESTS_PER_SECOND);
        self.allowance = (self.allowance + earned).min(REQUEST_BURST.into()) - 1.0;
        self.counted_at = now;
        self.allowance >= 0.0
    }
}
