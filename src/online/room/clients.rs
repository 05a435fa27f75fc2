//! Who is connected to a room, and which sides they play.

use std::time::Instant;

use super::{Change, Refusal, Room};
use crate::online::limits::{MAX_CONNECTIONS_PER_SEAT, MAX_NAME_CHARS, MAX_WATCHERS};
use crate::online::protocol::{Presence, Update};
use crate::online::token::Token;
use crate::rules::Player;
use crate::session::Seat;

/// An unknown room and a wrong token get the same answer, so that it tells a stranger nothing.
pub(crate) const NO_SUCH_GAME: &str = "this server has no game with that link";

/// The number of one connection to a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClientId(pub u64);

/// A connection that has been admitted.
pub(super) struct Client {
    pub id: ClientId,
    pub token: Token,
}

impl Room {
    /// Lets a client in and sends it the game, or else turns it away.
    pub(super) fn admit(
        &mut self,
        id: ClientId,
        token: Token,
        now: Instant,
        replies: &mut Vec<(Vec<ClientId>, Update)>,
    ) -> Change {
        let sides = self.sides_of_token(&token);
        let is_watcher = token == self.state.watch_token;
        if sides.is_empty() && !is_watcher {
            replies.push((vec![id], Update::closed_for_good(NO_SUCH_GAME)));
            return Change::Nothing;
        }

        let with_same_token = self.clients_with(&token);
        if is_watcher && with_same_token.len() >= MAX_WATCHERS {
            let reason = format!("this game has {MAX_WATCHERS} watchers, which is the most that it can have");
            replies.push((vec![id], Update::closed_for_now(reason)));
            return Change::Nothing;
        }
        if !is_watcher && with_same_token.len() >= MAX_CONNECTIONS_PER_SEAT {
            let oldest = with_same_token[0];
            self.clients.retain(|client| client.id != oldest);
            replies
                .push((vec![oldest], Update::closed_for_good("this seat is open in too many other places")));
        }

        let mut change = Change::Presence;
        for seat in self.state.seats.iter_mut().flatten() {
            if seat.token == token && !seat.is_taken {
                seat.is_taken = true;
                change = Change::State;
            }
        }
        self.clients.push(Client { id, token });
        replies.push((vec![id], self.describe_game(sides, now)));
        change
    }

    /// Notes that a client's connection has ended.
    pub(super) fn remove_client(&mut self, id: ClientId, now: Instant) -> Change {
        let Some(index) = self.clients.iter().position(|client| client.id == id) else {
            return Change::Nothing;
        };
        for side in self.sides_of_client(id) {
            self.away_since[side.index()] = now;
        }
        self.clients.remove(index);
        Change::Presence
    }

    /// Changes the name of the player of one of a seat's own sides.
    pub(super) fn rename(
        &mut self,
        own_sides: &[Player],
        side: Player,
        name: &str,
    ) -> Result<Change, Refusal> {
        require_own_side(own_sides, side)?;
        let seat = Seat { name: clean_name(name), computer: None };
        if seat == Seat::from_tags(self.session.game(), side) {
            return Ok(Change::Nothing);
        }
        self.session.set_seat(side, &seat);
        Ok(Change::Game)
    }

    /// Returns the sides that a client plays. A watcher and an unknown client play none.
    pub(super) fn sides_of_client(&self, id: ClientId) -> Vec<Player> {
        match self.clients.iter().find(|client| client.id == id) {
            Some(client) => self.sides_of_token(&client.token),
            None => Vec::new(),
        }
    }

    /// Returns the sides that a token plays, in the order of play.
    pub(super) fn sides_of_token(&self, token: &Token) -> Vec<Player> {
        let is_played =
            |side: &Player| self.state.seats[side.index()].as_ref().is_some_and(|seat| seat.token == *token);
        self.session.game().variant().turn_order.iter().copied().filter(is_played).collect()
    }

    /// Returns the clients that have joined with a token, the oldest first.
    pub(super) fn clients_with(&self, token: &Token) -> Vec<ClientId> {
        self.clients.iter().filter(|client| client.token == *token).map(|client| client.id).collect()
    }

    pub(super) fn presence_of(&self, side: Player) -> Presence {
        match &self.state.seats[side.index()] {
            None => Presence::Computer,
            Some(seat) if !seat.is_taken => Presence::Invited,
            Some(seat) if self.clients.iter().any(|client| client.token == seat.token) => Presence::Connected,
            Some(_) => Presence::Away,
        }
    }
}

/// Fails unless `side` is among a seat's own sides.
pub(super) fn require_own_side(own_sides: &[Player], side: Player) -> Result<(), Refusal> {
    if own_sides.contains(&side) { Ok(()) } else { Err("this link does not play that side".into()) }
}

/// Returns a name as one short line, without the characters that could command a terminal or turn round the
/// text beside it.
pub(crate) fn clean_name(name: &str) -> String {
    let changes_direction =
        |character: char| matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let on_one_line = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let harmless =
        on_one_line.chars().filter(|&character| !character.is_control() && !changes_direction(character));
    let short: String = harmless.take(MAX_NAME_CHARS).collect();
    short.trim().into()
}
