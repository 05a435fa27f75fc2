//! Counts messages against a limit, with the token bucket algorithm.

use std::time::Instant;

use super::limits::Rate;

#[derive(Clone, Copy)]
pub(super) struct RateLimit {
    rate: Rate,
    /// How many messages could be sent at once at the time `counted_at`.
    allowance: f64,
    counted_at: Instant,
}

impl RateLimit {
    pub(super) fn new(rate: Rate, now: Instant) -> RateLimit {
        RateLimit { rate, allowance: rate.burst.into(), counted_at: now }
    }

    /// Returns whether one more message is within the limit, and counts it if so.
    pub(super) fn allows_message(&mut self, now: Instant) -> bool {
        let earned = now.duration_since(self.counted_at).as_secs_f64() * f64::from(self.rate.per_second);
        self.allowance = (self.allowance + earned).min(self.rate.burst.into());
        self.counted_at = now;

        let is_allowed = self.allowance >= 1.0;
        if is_allowed {
            self.allowance -= 1.0;
        }
        is_allowed
    }
}
