//! The messages between a client and a server. Each is one JSON object in a WebSocket text message.
//!
//! A client opens with a [`Greeting`], and then sends [`Request`]s. The server sends [`Update`]s. The names
//! here are those on the wire, so a change to them needs a new [`VERSION`].

use serde::{Deserialize, Serialize};

use super::token::{RoomId, Token};
use crate::rules::Player;

/// The version of the protocol.
pub(crate) const VERSION: u32 = 1;

/// The path of the connections that play or watch a game.
pub(crate) const GAME_PATH: &str = "/socket/game";

/// The path of the connections that start a game.
pub(crate) const INVITATION_PATH: &str = "/socket/invitation";

/// The first message of a connection. `T` is a [`Join`] or an [`Invitation`].
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Greeting<T> {
    pub version: u32,
    #[serde(flatten)]
    pub contents: T,
}

/// Asks to enter a room, as a player or as a watcher.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Join {
    pub room: RoomId,
    pub token: Token,
}

/// Asks for a new room.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Invitation {
    /// The server's key.
    pub key: Option<Token>,
    /// The game as PGN. Its tags give the names, the computer's seats and the time control.
    pub game: String,
    /// The sides that share one seat, because their players sit at the same desk.
    #[serde(default)]
    pub shared_sides: Vec<Player>,
    /// Whether the players may use hints and analysis.
    #[serde(default)]
    pub allows_help: bool,
}

/// A seat in a new room.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SeatToken {
    pub sides: Vec<Player>,
    pub token: Token,
}

/// What a client in a room can ask for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Request {
    /// Shows that the client is still there. The answer is [`Update::Pong`].
    Ping,
    Move(MoveRequest),
    Resign {
        side: Player,
    },
    /// Makes an offer. If an opponent has offered the same draw or rematch already, this accepts it.
    Offer {
        kind: OfferKind,
    },
    Accept {
        kind: OfferKind,
    },
    /// Declines the offer that stands, or withdraws one's own.
    Decline,
    /// Calls the game off before every player has moved.
    Abort,
    /// Puts a player who has left out of the game.
    Claim {
        side: Player,
    },
    /// Names the player of one of the seat's sides.
    Name {
        side: Player,
        name: String,
    },
}

/// A move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MoveRequest {
    /// The [`Status::revision`] that the move answers. So a move that arrives twice or too late is refused.
    pub revision: u64,
    /// The move in machine form.
    pub text: String,
    /// How long the player had the position before them. The rest of the time that has passed is lag.
    #[serde(default)]
    pub thought_ms: Option<u64>,
}

/// What a server tells a client.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Update {
    Pong,
    /// The answer to an invitation.
    Invited {
        room: RoomId,
        seats: Vec<SeatToken>,
        watch_token: Token,
    },
    /// The whole game as PGN, and the sides that this client plays. It is the answer to a [`Join`], and
    /// follows every change to the game that is not a move.
    Game {
        pgn: String,
        sides: Vec<Player>,
        status: Status,
    },
    /// A move has been played and stored.
    Moved {
        text: String,
        status: Status,
    },
    /// Something has changed that leaves the game's moves as they are.
    Status {
        status: Status,
    },
    /// The client's last request is not carried out.
    Refused {
        reason: String,
    },
    /// The server ends the connection. Unless `may_retry` is set, a new one would end in the same way.
    Closed {
        reason: String,
        may_retry: bool,
    },
}

/// All about a room that its game's PGN does not say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Status {
    /// Counts the changes to the main line, through all games of the room.
    pub revision: u64,
    /// The time of White, Black and Red. It is empty in a game without clocks.
    pub clocks_ms: Vec<u64>,
    /// The player whose clock is running.
    pub running: Option<Player>,
    /// Where White, Black and Red are.
    pub presence: Vec<Presence>,
    pub watchers: usize,
    pub offer: Option<Offer>,
    /// Whether the game can still be called off.
    pub may_abort: bool,
    pub is_aborted: bool,
    /// The players who have been away for so long that an opponent may claim against them.
    pub claimable: Vec<Player>,
    pub allows_help: bool,
}

impl Status {
    /// Returns where the player of a side is.
    pub(crate) fn presence_of(&self, side: Player) -> Presence {
        self.presence.get(side.index()).copied().unwrap_or(Presence::Away)
    }
}

/// Where the player of a side is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    /// Nobody has used the seat's link yet.
    Invited,
    Connected,
    Away,
    Computer,
}

/// An offer that waits for an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub kind: OfferKind,
    /// The side that has made the offer.
    pub by: Player,
    /// The sides that have yet to agree.
    pub awaiting: Vec<Player>,
}

/// What needs the consent of the other players.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum OfferKind {
    Draw,
    /// Takes back the last move of the side that asks, and any moves after it.
    TakeBack,
    Rematch,
}

impl Update {
    /// Returns the message that ends a connection which there is no use in trying again.
    pub(crate) fn closed_for_good(reason: impl ToString) -> Update {
        Update::Closed { reason: reason.to_string(), may_retry: false }
    }

    /// Returns the message that ends a connection which may succeed later.
    pub(crate) fn closed_for_now(reason: impl ToString) -> Update {
        Update::Closed { reason: reason.to_string(), may_retry: true }
    }
}

/// Returns the text of a message.
pub(crate) fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("the messages have no map with keys that are not text")
}
