//! What is stored of a room. The names of the serialised fields are a part of the store's format.
//!
//! A move is stored as one small row. Any other change stores the whole room, in place of those rows.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Room;
use crate::notation::write_game;
use crate::online::protocol::{Offer, to_json};
use crate::online::token::Token;

/// All that is stored of a room besides its game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RoomState {
    /// The seat of White, Black and Red, or `None` for a side that the computer plays or the variant lacks.
    pub seats: [Option<SeatState>; 3],
    pub watch_token: Token,
    pub allows_help: bool,
    pub revision: u64,
    /// The number of moves that the game had when the invitation was made.
    pub invited_plies: usize,
    pub offer: Option<Offer>,
    pub is_aborted: bool,
}

/// Who may play one side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SeatState {
    pub token: Token,
    /// Whether anybody has ever connected with the token.
    pub is_taken: bool,
}

/// A room as the store holds it.
#[derive(Clone, Debug)]
pub(crate) struct StoredRoom {
    /// The room's state as JSON.
    pub state: String,
    /// The game as PGN.
    pub pgn: String,
    /// The moves that were played since `pgn` was written.
    pub moves: Vec<StoredMove>,
    pub is_over: bool,
    /// How long ago the room was last stored.
    pub age: Duration,
}

/// A move that continues a stored game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredMove {
    /// The move in machine form.
    pub text: String,
    /// The time of White, Black and Red after the move.
    pub clocks_ms: Vec<u64>,
}

/// A change that the store must hold before anybody hears of it.
#[derive(Clone, Debug)]
pub(crate) enum Save {
    Room(StoredRoom),
    Move(StoredMove),
}

impl Room {
    /// Returns the whole room as it is stored.
    pub(crate) fn to_stored(&self, now: Instant) -> StoredRoom {
        StoredRoom {
            state: to_json(&self.state),
            pgn: write_game(&self.session.record(now)),
            moves: Vec::new(),
            is_over: self.is_over(),
            age: Duration::ZERO,
        }
    }
}
