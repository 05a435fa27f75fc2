//! The [`Online`] resource: the match that the window is connected to, and the work of beginning one.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Instant;

use bevy::prelude::*;

use crate::app::notices::Notices;
use crate::app::persistence::Storage;
use crate::app::platform::Job;
use crate::app::requests::LinkRequest;
use crate::online::client::{Connection, ConnectionState, RemoteGame, SeatFolder, StoredSeat};
use crate::online::server::Server;
use crate::rules::{Game, Player, Variant};
use crate::storage::describe_io_error;

#[derive(Resource, Default)]
pub(crate) struct Online {
    /// The match of the current game, if that is a game by link.
    pub(super) active: Option<ActiveMatch>,
    /// The request to invite or to join that is being served on another thread.
    pub(super) beginning: Option<(LinkRequest, Job<Result<Begun, String>>)>,
    /// Why the last request to invite or to join has failed, for as long as the dialog that made it is open.
    pub(super) failure_in_dialog: Option<String>,
    /// The notice about a game that the player has left in the middle, which goes when they are back.
    pub(super) left_game_notice: &'static str,
    /// The serial of the game whose seat was last looked for.
    pub(super) attached_serial: Option<u64>,
}

/// A match by link that the window takes part in.
pub(super) struct ActiveMatch {
    /// The `MatchId` tag of the match's games in the library.
    pub id: String,
    pub seat: StoredSeat,
    pub seat_folder: SeatFolder,
    pub connection: Connection,
    pub connection_state: ConnectionState,
    /// The server that runs in this window. Dropping it ends the hosting.
    pub server: Option<Server>,
    /// Whether the player had a part in a game that was going on, when the server last spoke.
    pub is_playing: bool,
    /// The next game of the match, which has been asked to become the current one.
    pub next_game: Option<RemoteGame>,
    /// When the move that the server has not yet confirmed was sent.
    pub move_sent_at: Option<Instant>,
}

/// The game that an invitation or a link has led to.
pub(super) enum Begun {
    New(Box<Game>),
    /// The library has the game already, in this file.
    InLibrary(PathBuf),
}

/// A link that the player can pass on.
pub(crate) struct SharedLink {
    /// The side that the link plays in the current game, or `None` if it is for watching.
    pub side: Option<Player>,
    pub text: String,
}

impl Online {
    /// Returns the links for the other players and for watching, if this window has made the invitation.
    pub(crate) fn shared_links(&self, variant: &Variant) -> Vec<SharedLink> {
        let Some(ActiveMatch { seat: own_seat, .. }) = &self.active else {
            return Vec::new();
        };
        let Some(links) = &own_seat.room_links else {
            return Vec::new();
        };

        let mut shared = Vec::new();
        for seat in links.seats.iter().filter(|seat| seat.link != own_seat.link) {
            let side =
                seat.sides.first().and_then(|&first| side_in_game(variant, first, own_seat.game_number));
            shared.extend(side.map(|side| SharedLink { side: Some(side), text: seat.link.to_string() }));
        }
        shared.push(SharedLink { side: None, text: links.watch.to_string() });
        shared
    }

    /// Returns the link with which this window takes part.
    pub(crate) fn own_link(&self) -> Option<String> {
        self.active.as_ref().map(|active| active.seat.link.to_string())
    }

    /// Returns the address at which this window hosts the current game, if it does.
    pub(crate) fn hosted_at(&self) -> Option<SocketAddr> {
        Some(self.active.as_ref()?.server.as_ref()?.address)
    }

    /// Returns why the open dialog's invitation or link has failed, if it has.
    pub(crate) fn failure_in_dialog(&self) -> Option<&str> {
        self.failure_in_dialog.as_deref()
    }

    /// Whether an invitation or a link is waiting for its server's answer.
    pub(crate) fn is_beginning(&self) -> bool {
        self.beginning.is_some()
    }
}

impl ActiveMatch {
    /// Writes the seat to its file, and warns if that fails.
    pub(super) fn store_seat(&self, notices: &mut Notices) {
        if let Err(error) = self.seat_folder.write(&self.id, &self.seat) {
            notices.warn(format!("Your seat in this game cannot be saved: {}.", describe_io_error(&error)));
        }
    }
}

pub(super) fn seat_folder(storage: &Storage) -> SeatFolder {
    SeatFolder::new(&storage.folders.seats)
}

/// Returns the side that a seat plays in a later game of a match. With each game, a seat takes the colour that
/// moves before its old one.
fn side_in_game(variant: &Variant, first_side: Player, game_number: u32) -> Option<Player> {
    let order_of_play = &variant.turn_order;
    let first_place = order_of_play.iter().position(|&side| side == first_side)?;
    let steps_back = game_number.saturating_sub(1) as usize % order_of_play.len();
    Some(order_of_play[(first_place + order_of_play.len() - steps_back) % order_of_play.len()])
}
