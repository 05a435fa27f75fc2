//! The player's seat in a game by link: what the server has last said, and what is still to be sent to it.

use crate::online::client::{ConnectionState, RemoteGame};
use crate::online::protocol::{MoveRequest, Request, Status};
use crate::rules::Player;

/// This window's part in a game by link. The `online` plugin keeps it up to date.
pub(crate) struct RemoteSeat {
    /// The sides that are played in this window. A watcher plays none.
    pub sides: Vec<Player>,
    pub allows_help: bool,
    pub connection: ConnectionState,
    /// The game as the server has it, or `None` before the first connection.
    pub server_copy: Option<RemoteGame>,
    /// A move that is on the board already, but that the server has not yet confirmed.
    pub unconfirmed_move: Option<MoveRequest>,
    /// Whether that move has waited for so long that the player should be told.
    pub is_move_delayed: bool,
    /// The requests that the `online` plugin has yet to send.
    pub outbox: Vec<Request>,
}

impl RemoteSeat {
    pub(crate) fn new(sides: Vec<Player>, allows_help: bool) -> RemoteSeat {
        RemoteSeat {
            sides,
            allows_help,
            connection: ConnectionState::Connecting,
            server_copy: None,
            unconfirmed_move: None,
            is_move_delayed: false,
            outbox: Vec::new(),
        }
    }

    pub(crate) fn status(&self) -> Option<&Status> {
        self.server_copy.as_ref().map(|copy| &copy.status)
    }

    /// Whether the server is waiting for a move from this window.
    pub(crate) fn is_own_turn(&self) -> bool {
        self.unconfirmed_move.is_none() && self.server_copy.as_ref().is_some_and(RemoteGame::is_own_turn)
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.connection == ConnectionState::Connected
    }

    pub(crate) fn is_aborted(&self) -> bool {
        self.status().is_some_and(|status| status.is_aborted)
    }

    /// Whether the player can still call the game off.
    pub(crate) fn may_abort(&self) -> bool {
        !self.sides.is_empty() && self.status().is_some_and(|status| status.may_abort)
    }
}
