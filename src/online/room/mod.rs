//! A room: one match on a server, with its players and watchers.
//!
//! A room does no input or output. An [`Input`] and the time go in, and [`Effects`] come out: what to store,
//! and then what to send. So nobody hears of a move that a crash could still lose.
//!
//! - `opening` makes a room from an invitation, or from what is stored.
//! - `clients` knows who is connected.
//! - `moves` plays moves and runs the clocks.
//! - `offers` has the draws, take-backs and rematches.
//! - `endings` has resigning, aborting, and claiming against a player who has left.
//! - `messages` describes the room to its clients.

mod clients;
mod endings;
mod messages;
mod moves;
mod offers;
mod opening;
mod stored;

pub(crate) use clients::{ClientId, NO_SUCH_GAME, clean_name};
pub(crate) use moves::{ComputerMove, ComputerTask};
pub(crate) use stored::{Save, StoredMove, StoredRoom};

use std::time::{Duration, Instant};

use clients::Client;
use stored::RoomState;

use super::protocol::{OfferKind, Request, Update};
use super::rate_limit::RateLimit;
use super::token::Token;
use crate::engine::Score;
use crate::rules::Player;
use crate::session::Session;

/// A match, and the clients that are connected to it.
pub(crate) struct Room {
    session: Session,
    state: RoomState,
    /// The connected clients, the oldest first.
    clients: Vec<Client>,
    /// When each side's last connection ended, or else when the room came into memory.
    away_since: [Instant; 3],
    /// How much lag each side can still have given back.
    lag_quotas: [Duration; 3],
    /// How many more offers and names each side may send.
    offer_limits: [RateLimit; 3],
    /// How the computer judged its position at its last move, for each side that it plays.
    computer_scores: [Option<Score>; 3],
    /// The moves of this game, including those taken back since the room came into memory.
    plies_played: usize,
    /// The offer that was declined since the last move, which cannot be made again until the next.
    declined: Option<(Player, OfferKind)>,
    /// When the player to move will have neglected a game without clocks for so long that it can be claimed.
    neglected_at: Instant,
    /// The players against whom the clients were last told that they may claim.
    announced_claims: Vec<Player>,
}

/// Something that happens to a room.
pub(crate) enum Input {
    Join(ClientId, Token),
    Leave(ClientId),
    Request(ClientId, Request),
    ComputerMove(ComputerMove),
    /// The time that [`Room::next_deadline`] gave has come.
    Deadline,
}

/// What must be done after an input, in the order of the fields.
#[derive(Default)]
pub(crate) struct Effects {
    pub save: Option<Save>,
    /// The messages, each with the clients that get it. [`Update::Closed`] ends their connections.
    pub messages: Vec<(Vec<ClientId>, Update)>,
}

/// What an input has changed.
enum Change {
    Nothing,
    /// Only who is connected, which is not stored.
    Presence,
    /// Something that is stored, but is no part of the game's PGN.
    State,
    Move(StoredMove),
    /// The game, other than by a move.
    Game,
}

/// The reason why a request is not carried out, in words for the player.
type Refusal = String;

impl Room {
    /// Takes one input at the time `now`, and returns what follows from it.
    pub(crate) fn handle(&mut self, input: Input, now: Instant) -> Effects {
        let has_flag_fallen = self.check_flags(now);

        let mut replies = Vec::new();
        let change = match input {
            Input::Join(client, token) => self.admit(client, token, now, &mut replies),
            Input::Leave(client) => self.remove_client(client, now),
            Input::Request(client, request) => {
                self.carry_out(client, request, now).unwrap_or_else(|reason| {
                    replies.push((vec![client], Update::Refused { reason }));
                    Change::Nothing
                })
            }
            Input::ComputerMove(found) => self.play_computer_move(found, now),
            Input::Deadline => Change::Nothing,
        };

        let mut effects = self.effects_of(if has_flag_fallen { Change::Game } else { change }, now);
        // A client that has just joined must get the game before any news about it.
        effects.messages.splice(..0, replies);
        effects
    }

    /// Returns when the room will next change by itself, or `None` if it will not.
    pub(crate) fn next_deadline(&self) -> Option<Instant> {
        let players = self.session.game().variant().players();
        let unannounced = players.iter().filter(|side| !self.announced_claims.contains(side));
        let claim_times = unannounced.filter_map(|&side| self.claimable_at(side));
        claim_times.chain(self.flag_falls_at()).min()
    }

    /// Whether the room may leave memory: nobody is connected, and nothing goes on by itself.
    pub(crate) fn is_idle(&self) -> bool {
        self.clients.is_empty() && self.running_clock().is_none() && self.computer_to_move().is_none()
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    /// Counts the changes to the main line, through all games of the room.
    pub(crate) fn revision(&self) -> u64 {
        self.state.revision
    }

    /// Whether the game has a result, or was called off.
    fn is_over(&self) -> bool {
        self.state.is_aborted || self.session.outcome().is_some()
    }

    fn carry_out(&mut self, client: ClientId, request: Request, now: Instant) -> Result<Change, Refusal> {
        let own_sides = self.sides_of_client(client);
        match request {
            Request::Ping => Ok(Change::Nothing),
            _ if own_sides.is_empty() => Err("this link is only for watching".into()),
            Request::Offer { .. } | Request::Name { .. }
                if !self.offer_limits[own_sides[0].index()].allows_message(now) =>
            {
                Err("that is too many offers and names at once; wait a moment".into())
            }
            Request::Move(request) => self.play_requested_move(&own_sides, &request, now),
            Request::Resign { side } => self.resign(&own_sides, side, now),
            Request::Offer { kind } => self.make_offer(&own_sides, kind, now),
            Request::Accept { kind } => self.accept_offer(&own_sides, kind, now),
            Request::Decline => self.decline_offer(&own_sides),
            Request::Abort => self.abort(now),
            Request::Claim { side } => self.claim(&own_sides, side, now),
            Request::Name { side, name } => self.rename(&own_sides, side, &name),
        }
    }

    /// Fails if the game is over.
    fn require_game_in_progress(&self) -> Result<(), Refusal> {
        if self.is_over() { Err("the game is over".into()) } else { Ok(()) }
    }

    /// Notes that the main line has changed other than by a move, which ends any offer.
    fn note_new_main_line(&mut self, now: Instant) -> Change {
        self.state.offer = None;
        self.advance_revision(now);
        self.restart_clocks(&self.session.clock_readings(now), now);
        Change::Game
    }

    fn advance_revision(&mut self, now: Instant) {
        self.state.revision += 1;
        self.declined = None;
        self.neglected_at = now + endings::LONGEST_NEGLECT;
    }
}
