//! The two things that need only one answer from a server: starting a game, and fetching one.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use super::remote_game::RemoteGame;
use super::socket::{Failure, Socket, new_runtime};
use crate::notation::{VariantCache, write_game};
use crate::online::limits::MAX_INVITATION_BYTES;
use crate::online::link::{GameLink, Origin, ServerLink};
use crate::online::protocol::{GAME_PATH, INVITATION_PATH, Invitation, Join, Update, to_json};
use crate::rules::{Game, Player};
use crate::session::Session;

/// How long a server may take to answer. It may have to compile a large variant first.
const ANSWER_TIME: Duration = Duration::from_secs(30);

/// The bytes of a greeting that are not its invitation.
const GREETING_OVERHEAD: usize = 20;

/// What an invitation says besides its game.
#[derive(Clone, Debug, Default)]
pub(crate) struct InvitationOptions {
    /// The sides that share one link, because their players sit at the same desk.
    pub shared_sides: Vec<Player>,
    /// Whether the players may use hints and analysis.
    pub allows_help: bool,
}

/// The links of a new room.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RoomLinks {
    pub seats: Vec<SeatLink>,
    pub watch: GameLink,
}

/// The link of one seat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SeatLink {
    /// The sides that the seat plays in the room's first game.
    pub sides: Vec<Player>,
    pub link: GameLink,
}

/// Starts a game on a server. The game's tags give the names, the computer's seats and the time control.
pub(crate) fn invite(
    server: &ServerLink,
    game: &Game,
    options: &InvitationOptions,
) -> Result<RoomLinks, Failure> {
    let invitation = Invitation {
        key: server.key.clone(),
        game: write_game(&without_notes(game)),
        shared_sides: options.shared_sides.clone(),
        allows_help: options.allows_help,
    };
    if to_json(&invitation).len() + GREETING_OVERHEAD > MAX_INVITATION_BYTES {
        let kilobytes = MAX_INVITATION_BYTES / 1024;
        return Err(Failure::for_good(format!(
            "a game by link, with its variant, may have at most {kilobytes} kB"
        )));
    }

    let Update::Invited { room, seats, watch_token } = ask(&server.origin, INVITATION_PATH, invitation)?
    else {
        return Err(Failure::nonsense());
    };
    let players = game.variant().players();
    let fits_variant = seats.len() <= players.len()
        && seats.iter().all(|seat| (1..=players.len()).contains(&seat.sides.len()))
        && seats.iter().flat_map(|seat| &seat.sides).all(|side| players.contains(side));
    if !fits_variant {
        return Err(Failure::nonsense());
    }

    // The links lead to the address that the user gave, and never to one that the server names.
    let link_with = |token| GameLink { origin: server.origin.clone(), room: room.clone(), token };
    let seats =
        seats.into_iter().map(|seat| SeatLink { sides: seat.sides, link: link_with(seat.token) }).collect();
    Ok(RoomLinks { seats, watch: link_with(watch_token) })
}

/// Returns a game as it stands on its server.
pub(crate) fn fetch_game(link: &GameLink) -> Result<RemoteGame, Failure> {
    let join = Join { room: link.room.clone(), token: link.token.clone() };
    let Update::Game { pgn, sides, status } = ask(&link.origin, GAME_PATH, join)? else {
        return Err(Failure::nonsense());
    };
    RemoteGame::read(&pgn, sides, status, None, &VariantCache::default())
}

/// Sends a greeting, and returns the first answer.
fn ask(origin: &Origin, path: &str, greeting: impl Serialize) -> Result<Update, Failure> {
    new_runtime()?.block_on(async {
        let mut socket = Socket::open(origin, path, greeting).await?;
        timeout(ANSWER_TIME, socket.receive()).await.map_err(|_| Failure::no_answer())?
    })
}

/// Returns a game with only its main line, its seats and its time control. The user's comments, variations and
/// other tags stay on this computer.
fn without_notes(game: &Game) -> Game {
    let mut copy = Game::new(game.start().clone());
    for action in game.main_line().filter_map(|node| game.action(node)) {
        copy.apply_action(action);
    }
    Session::new(game.clone()).setup().write_tags(&mut copy);
    copy
}
