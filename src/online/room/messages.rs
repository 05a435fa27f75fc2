//! Turns a change to a room into what is stored, and into the messages for its clients.

use std::time::Instant;

use super::moves::to_millis;
use super::stored::Save;
use super::{Change, ClientId, Effects, Room};
use crate::notation::write_game;
use crate::online::protocol::{Status, Update};
use crate::rules::Player;

impl Room {
    pub(super) fn effects_of(&mut self, change: Change, now: Instant) -> Effects {
        let status = self.status(now);
        let has_new_claims = status.claimable != self.announced_claims;
        self.announced_claims.clone_from(&status.claimable);

        let everybody: Vec<ClientId> = self.clients.iter().map(|client| client.id).collect();
        match change {
            Change::Nothing if !has_new_claims => Effects::default(),
            Change::Nothing | Change::Presence => {
                Effects { save: None, messages: vec![(everybody, Update::Status { status })] }
            }
            Change::State => Effects {
                save: Some(Save::Room(self.to_stored(now))),
                messages: vec![(everybody, Update::Status { status })],
            },
            Change::Move(stored) => Effects {
                messages: vec![(everybody, Update::Moved { text: stored.text.clone(), status })],
                save: Some(Save::Move(stored)),
            },
            Change::Game => Effects {
                save: Some(Save::Room(self.to_stored(now))),
                messages: self.game_for_everybody(now),
            },
        }
    }

    /// Returns the whole game for a client that plays these sides.
    pub(super) fn describe_game(&self, sides: Vec<Player>, now: Instant) -> Update {
        Update::Game { pgn: write_game(&self.session.record(now)), sides, status: self.status(now) }
    }

    /// Returns one message with the whole game for each seat, and one for all watchers.
    fn game_for_everybody(&self, now: Instant) -> Vec<(Vec<ClientId>, Update)> {
        let (seats, watch_token) = self.tokens();
        let mut messages = Vec::new();
        for token in seats.iter().map(|seat| &seat.token).chain([&watch_token]) {
            let clients = self.clients_with(token);
            if !clients.is_empty() {
                messages.push((clients, self.describe_game(self.sides_of_token(token), now)));
            }
        }
        messages
    }

    pub(crate) fn status(&self, now: Instant) -> Status {
        let players = self.session.game().variant().players();
        Status {
            revision: self.state.revision,
            clocks_ms: to_millis(&self.session.clock_readings(now)),
            running: self.running_clock(),
            presence: players.iter().map(|&side| self.presence_of(side)).collect(),
            watchers: self.clients_with(&self.state.watch_token).len(),
            offer: self.state.offer.clone(),
            may_abort: self.may_abort(),
            is_aborted: self.state.is_aborted,
            claimable: self.claimable_sides(now),
            allows_help: self.state.allows_help,
        }
    }
}
