//! Gives a game that has become the current one its seat and its connection, if it is a game by link.

use bevy::prelude::*;

use super::state::{ActiveMatch, Online, seat_folder};
use crate::app::board::CameraCommand;
use crate::app::game::{CurrentGame, RemoteSeat};
use crate::app::notices::{NoticeAction, Notices};
use crate::app::persistence::Storage;
use crate::app::platform::Waker;
use crate::app::requests::LinkRequest;
use crate::app::settings::Settings;
use crate::notation::tag;
use crate::online::client::{Connection, ConnectionState, SeatFolder, StoredSeat, resume_hosting};
use crate::online::protocol::Request;

/// Connects a new current game, and ends the connection of the one before. A rematch keeps the connection.
pub(super) fn attach_current_game(
    mut online: ResMut<Online>,
    mut current: ResMut<CurrentGame>,
    storage: Option<Res<Storage>>,
    settings: Res<Settings>,
    waker: Res<Waker>,
    mut notices: ResMut<Notices>,
    mut camera: MessageWriter<CameraCommand>,
) {
    if online.attached_serial == Some(current.serial) {
        return;
    }
    online.attached_serial = Some(current.serial);

    let seats = storage.as_deref().map(seat_folder);
    let found = seats.as_ref().and_then(|seats| find_seat(&current, seats));
    let previous = online.active.take();
    let found_id = found.as_ref().map(|(id, _)| id);
    if found_id.is_some() {
        notices.withdraw(online.left_game_notice);
    }
    if let Some(left) =
        previous.as_ref().filter(|previous| previous.is_playing && Some(&previous.id) != found_id)
    {
        online.left_game_notice = offer_way_back(left, &mut notices);
    }

    let (Some(seats), Some((id, seat))) = (seats, found) else {
        current.remote = None;
        return;
    };

    // An earlier match is dropped before the next one starts, which may need its port.
    let mut active = match previous.filter(|previous| previous.id == id && previous.next_game.is_some()) {
        Some(same_match) => same_match,
        None => connect(id, seat, seats, &settings.host_address, &waker, &mut notices),
    };
    if let Some(next_game) = &active.next_game {
        active.seat.game_number = next_game.game_number();
        active.seat.sides.clone_from(&next_game.sides);
        active.store_seat(&mut notices);
    }

    let mut remote = RemoteSeat::new(active.seat.sides.clone(), active.seat.allows_help);
    remote.connection = active.connection_state.clone();
    remote.unconfirmed_move.clone_from(&active.seat.unsent_move);
    if let Some(&side) = remote.sides.first() {
        camera.write(CameraCommand::TurnToPlayerIfNeeded(side));
    }
    current.remote = Some(remote);
    online.active = Some(active);
}

/// Warns that the player has left a game that is going on, with a button that leads back. Returns the text.
fn offer_way_back(left: &ActiveMatch, notices: &mut Notices) -> &'static str {
    let text = if left.server.is_some() {
        "You have left a game that this window hosts. It waits, and nobody can move until you are back."
    } else {
        "You have left a game by link that is going on. If it has clocks, they run."
    };
    notices
        .offer(text, NoticeAction::on_warning("Back to it", LinkRequest::Join(left.seat.link.to_string())));
    text
}

/// Returns the seat of the current game, with its match's id. An earlier game of a match has no seat, and
/// neither has a copy that is opened from one of the player's own files.
fn find_seat(current: &CurrentGame, seats: &SeatFolder) -> Option<(String, StoredSeat)> {
    if !current.session.is_by_link() || current.is_untouched_copy() {
        return None;
    }
    let id = current.game().tag(tag::MATCH_ID)?;
    let seat = seats.read(id)?;
    (current.session.game_number() >= seat.game_number).then(|| (id.into(), seat))
}

/// Starts the server of a game that this window hosts, and connects to the game.
fn connect(
    id: String,
    mut seat: StoredSeat,
    seats: SeatFolder,
    host_address: &str,
    waker: &Waker,
    notices: &mut Notices,
) -> ActiveMatch {
    let old_address = seat.hosted_at;
    let mut server = None;
    if old_address.is_some() {
        match resume_hosting(&seats, &id, &mut seat, host_address) {
            Ok(started) => server = Some(started),
            Err(reason) => notices.warn(format!("This window cannot host the game: {reason}.")),
        }
    }

    let waker = waker.clone();
    let connection = Connection::open(seat.link.clone(), move || waker.wake());
    if let Some(unsent_move) = &seat.unsent_move {
        connection.send(Request::Move(unsent_move.clone()));
    }

    let active = ActiveMatch {
        id,
        seat,
        seat_folder: seats,
        connection,
        connection_state: ConnectionState::Connecting,
        server,
        is_playing: false,
        next_game: None,
        move_sent_at: None,
    };
    if active.seat.hosted_at != old_address {
        active.store_seat(notices);
        notices.warn("This computer's address has changed. Send the other players their links again.");
    }
    active
}
