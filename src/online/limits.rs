//! The most that a server accepts, and how long each end waits for the other. `docs/server.md` lists these.

use std::time::Duration;

/// The most bytes in a message on a game's connection.
pub(crate) const MAX_REQUEST_BYTES: usize = 2 * 1024;

/// The most bytes in an invitation, which holds the game with the text of its variant.
pub(crate) const MAX_INVITATION_BYTES: usize = 256 * 1024;

/// The most bytes that a client accepts in one message from a server.
pub(crate) const MAX_UPDATE_BYTES: usize = 1024 * 1024;

/// How fast one connection may send messages.
pub(crate) const MESSAGE_RATE: Rate = Rate { per_second: 50, burst: 200 };

/// How fast one seat may make offers and change its name. Each of these stores the whole game, with its variant.
pub(crate) const OFFER_RATE: Rate = Rate { per_second: 1, burst: 60 };

/// The most characters in a player's name.
pub(crate) const MAX_NAME_CHARS: usize = 40;

/// The most moves of one game, counting those of every player and those that were taken back.
pub(crate) const MAX_PLIES: usize = 5000;

/// The most time that a clock may start with.
pub(crate) const MAX_BASE_TIME: Duration = Duration::from_hours(10);

/// The most time that a move may add to a clock.
pub(crate) const MAX_INCREMENT: Duration = Duration::from_mins(10);

/// The most watchers of one room.
pub(crate) const MAX_WATCHERS: usize = 200;

/// The most connections to one seat. A further one ends the oldest.
pub(crate) const MAX_CONNECTIONS_PER_SEAT: usize = 4;

/// The most messages that wait for one client. A client that falls farther behind is disconnected.
pub(crate) const MAX_QUEUED_UPDATES: usize = 64;

/// The size of the store beyond which no new game is started, in bytes.
pub(crate) const MAX_STORE_BYTES: i64 = 2 * 1024 * 1024 * 1024;

/// How long a finished game is kept.
pub(crate) const FINISHED_GAME_LIFETIME: Duration = Duration::from_hours(90 * 24);

/// How long an unfinished game is kept after its last move.
pub(crate) const IDLE_GAME_LIFETIME: Duration = Duration::from_hours(365 * 24);

/// How often a client shows that it is still there.
pub(crate) const PING_INTERVAL: Duration = Duration::from_millis(2500);

/// After this long without a message, a client connects again.
pub(crate) const CLIENT_PATIENCE: Duration = Duration::from_secs(9);

/// A limit on how often something may happen.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    /// How often in the long run.
    pub per_second: u32,
    /// How often at once.
    pub burst: u32,
}

/// The limits that depend on the machine that a server runs on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    /// The most WebSocket connections to games.
    pub connections: usize,
    /// The most connections that have not yet become a WebSocket.
    pub handshakes: usize,
    /// The most invitations that are being received or checked.
    pub invitations: usize,
    /// The most rooms in memory. A room leaves memory when nobody is connected and no clock runs.
    pub rooms: usize,
    /// The most rooms in memory whose variant is not built in.
    pub rooms_with_own_variant: usize,
    /// The most rooms in memory in which the computer has a seat.
    pub rooms_with_computer: usize,
    /// How long a client may stay silent, or take to receive a message.
    pub patience: Duration,
}

impl Default for Capacity {
    fn default() -> Capacity {
        Capacity {
            connections: 10_000,
            handshakes: 2000,
            invitations: 64,
            rooms: 5000,
            rooms_with_own_variant: 32,
            rooms_with_computer: 16,
            patience: Duration::from_secs(15),
        }
    }
}
