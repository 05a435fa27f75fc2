//! Inviting and joining. Each talks to a server on another thread, stores the player's seat, and then asks for
//! the game to become the current one. From there on it is treated as a game that has been resumed.

use std::io;

use bevy::prelude::*;

use super::state::{Begun, Online, seat_folder};
use crate::app::dialog::Dialog;
use crate::app::notices::{NoticeAction, Notices};
use crate::app::persistence::Storage;
use crate::app::platform::{Job, Redraw, Waker};
use crate::app::requests::{FileRequest, InviteRequest, LinkRequest};
use crate::app::settings::Settings;
use crate::library::Library;
use crate::notation::tag;
use crate::online::client::{SeatFolder, StoredSeat, fetch_game, host_new_game, invite};
use crate::online::{GameLink, LinkError, Origin, ServerLink, links_in};
use crate::session::random_id;
use crate::storage::describe_io_error;
use crate::text::with_curly_quotes;

/// The notice that is shown until the server has answered.
const CONNECTING: &str = "Connecting…";

const NO_DATA_FOLDER: &str = "A game by link needs a data folder, and this computer has none.";

/// Starts the work for a request to invite or to join, in place of any that is under way.
pub(super) fn serve_requests(
    mut requests: MessageReader<LinkRequest>,
    storage: Option<Res<Storage>>,
    settings: Res<Settings>,
    waker: Res<Waker>,
    mut online: ResMut<Online>,
    mut notices: ResMut<Notices>,
) {
    let Some(request) = requests.read().last() else {
        return;
    };
    let Some(storage) = storage else {
        notices.warn(NO_DATA_FOLDER);
        online.failure_in_dialog = Some(NO_DATA_FOLDER.into());
        return;
    };

    let seats = seat_folder(&storage);
    let library = storage.library.clone();
    let host_address = settings.host_address.clone();
    let request_for_job = request.clone();
    let job = Job::start(&waker, move |_worker| match request_for_job {
        LinkRequest::Invite(invitation) => make_invitation(&invitation, &seats, &host_address),
        LinkRequest::Join(message) => join(only_game_link(&message)?, &seats, &library),
    });

    notices.announce(CONNECTING);
    online.failure_in_dialog = None;
    online.beginning = Some((request.clone(), job));
}

/// Opens the game that an invitation or a link has led to, or says why there is none.
///
/// The dialog that has made the request stays open until then, so that a wrong link can be corrected there.
pub(super) fn finish_beginning(
    storage: Option<Res<Storage>>,
    dialog: Res<Dialog>,
    mut online: ResMut<Online>,
    mut notices: ResMut<Notices>,
    mut file_requests: MessageWriter<FileRequest>,
    mut redraw: ResMut<Redraw>,
    mut last_failure: Local<String>,
) {
    let is_dialog_waiting = matches!(*dialog, Dialog::Gallery | Dialog::PlayFriend);
    if !is_dialog_waiting {
        online.failure_in_dialog = None;
    }

    let Some(result) = online.beginning.as_ref().and_then(|(_, job)| job.poll()) else {
        return;
    };
    let Some((request, _job)) = online.beginning.take() else {
        return;
    };
    notices.withdraw(CONNECTING);
    notices.withdraw(&last_failure);
    redraw.request();

    match result {
        Ok(Begun::New(game)) => {
            file_requests.write(FileRequest::Start(game));
        }
        Ok(Begun::InLibrary(path)) => {
            // The seat's link may have a new address, so the current game connects afresh if it is the same.
            if storage.is_some_and(|storage| storage.current_game_path() == Some(&path)) {
                online.attached_serial = None;
            }
            file_requests.write(FileRequest::Open(path));
        }
        Err(reason) => {
            let attempt = if matches!(request, LinkRequest::Join(_)) { "joined" } else { "started" };
            *last_failure = format!("The game cannot be {attempt}: {}.", with_curly_quotes(&reason));
            let has_no_link =
                matches!(&request, LinkRequest::Join(message) if only_game_link(message).is_err());
            if is_dialog_waiting {
                online.failure_in_dialog = Some(last_failure.clone());
            } else if has_no_link {
                notices.warn(&*last_failure);
            } else {
                notices.offer(&*last_failure, NoticeAction::retry(request));
            }
        }
    }
}

/// Starts a game on the player's server, or else on one that runs for that moment in this window.
fn make_invitation(request: &InviteRequest, seats: &SeatFolder, host_address: &str) -> Result<Begun, String> {
    let match_id = random_id();
    let (server_link, own_server) = match &request.server {
        Some(link) => (link.clone(), None),
        None => {
            let server = host_new_game(seats, &match_id, host_address)?;
            (ServerLink { origin: Origin::at(server.address), key: Some(server.key.clone()) }, Some(server))
        }
    };

    let links = invite(&server_link, &request.game, &request.options).map_err(|failure| failure.reason)?;
    let link_to_remember = request.server.as_ref().map(ServerLink::to_string).unwrap_or_default();
    seats.set_server_link(&link_to_remember).map_err(cannot_save)?;

    let is_own_seat = |sides: &[_]| sides.iter().any(|side| request.options.shared_sides.contains(side));
    let own_link =
        links.seats.iter().find(|seat| is_own_seat(&seat.sides)).map_or(&links.watch, |seat| &seat.link);

    let mut seat = StoredSeat::new(own_link.clone());
    seat.hosted_at = own_server.as_ref().map(|server| server.address);
    seat.room_links = Some(links);
    take_seat(&match_id, seat, seats)
}

/// Finds a link's game in the library, or else fetches it from its server.
fn join(link: GameLink, seats: &SeatFolder, library: &Library) -> Result<Begun, String> {
    let Some((match_id, mut seat)) = seats.find(&link) else {
        return take_seat(&random_id(), StoredSeat::new(link), seats);
    };

    if seat.hosted_at.is_none() && seat.link != link {
        // A known seat moves to another address only if its game is really there.
        fetch_game(&link).map_err(|failure| failure.reason)?;
        seat.link = link;
        seats.write(&match_id, &seat).map_err(cannot_save)?;
    }
    match library.find_later_game_of_match(&match_id, seat.game_number.saturating_sub(1)) {
        Some(path) => Ok(Begun::InLibrary(path)),
        None => take_seat(&match_id, seat, seats),
    }
}

/// Fetches a seat's game, stores the seat, and returns the game with the tag that leads to that seat.
fn take_seat(match_id: &str, mut seat: StoredSeat, seats: &SeatFolder) -> Result<Begun, String> {
    let remote = fetch_game(&seat.link).map_err(|failure| failure.reason)?;
    seat.game_number = remote.game_number();
    seat.allows_help = remote.status.allows_help;
    seat.sides = remote.sides;
    seats.write(match_id, &seat).map_err(cannot_save)?;

    let mut game = remote.game;
    game.set_tag(tag::MATCH_ID, match_id);
    Ok(Begun::New(Box::new(game)))
}

fn cannot_save(error: io::Error) -> String {
    format!("your seat cannot be saved: {}", describe_io_error(&error))
}

/// Returns the one game link in a message. Other links, such as those of a signature, are passed over.
fn only_game_link(message: &str) -> Result<GameLink, String> {
    let words = links_in(message);
    let mut game_links: Vec<GameLink> = words.iter().filter_map(|word| word.parse().ok()).collect();
    game_links.dedup();
    if game_links.len() > 1 {
        return Err("that text has several links; copy only the one for your seat".into());
    }
    if let Some(link) = game_links.pop() {
        return Ok(link);
    }

    let likeliest_link = words.first().copied().unwrap_or(message);
    if likeliest_link.parse::<ServerLink>().is_ok_and(|server| server.key.is_some()) {
        return Err("that is a server's link; paste it as the server of a new game by link".into());
    }
    likeliest_link.parse().map_err(|error: LinkError| error.to_string())
}
