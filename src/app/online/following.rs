//! Passes the server's news to the current game, and the player's requests to the server.

use std::time::{Duration, Instant};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::alerts::Alerts;
use super::state::{ActiveMatch, Online};
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::platform::Redraw;
use crate::app::requests::FileRequest;
use crate::app::settings::Settings;
use crate::notation::tag;
use crate::online::clean_name;
use crate::online::client::{ConnectionState, RemoteGame};
use crate::online::protocol::Request;
use crate::session::Seat;
use crate::text::{capitalised, with_curly_quotes};

/// A move that the server has not confirmed after this long is written to the disk, so that a crash cannot lose
/// it. The panel then says that it is on its way. Most moves are confirmed sooner.
const UNCONFIRMED_MOVE_PATIENCE: Duration = Duration::from_millis(300);

/// What the server's news can change.
#[derive(SystemParam)]
pub(super) struct Follower<'w> {
    current: ResMut<'w, CurrentGame>,
    settings: Res<'w, Settings>,
    alerts: Alerts<'w>,
    file_requests: MessageWriter<'w, FileRequest>,
    redraw: ResMut<'w, Redraw>,
}

/// Takes what has come from the server since the last frame.
pub(super) fn receive_news(mut online: ResMut<Online>, mut follower: Follower) {
    let Some(active) = &mut online.active else {
        return;
    };
    let news = active.connection.take_news();

    for reason in &news.refusals {
        follower.alerts.notices.announce(format!("{}.", capitalised(&with_curly_quotes(reason))));
    }
    let mut copy = news.game;
    if news.is_move_refused
        && let Some(remote) = &mut follower.current.remote
    {
        // Following the last copy again takes the move off the board.
        remote.unconfirmed_move = None;
        copy = copy.or(remote.server_copy.clone());
    }

    let game_number = follower.current.session.game_number();
    let arrived_game = active.next_game.take_if(|next| next.game_number() == game_number);
    if let Some(copy) = copy.or(arrived_game) {
        follower.take_copy(active, copy);
    }
    if let Some(state) = news.state {
        follower.take_connection_state(active, state);
    }
}

impl Follower<'_> {
    /// Follows the server's copy of the current game, or opens the rematch that it belongs to.
    fn take_copy(&mut self, active: &mut ActiveMatch, copy: RemoteGame) {
        self.redraw.request();
        if copy.game_number() > self.current.session.game_number() {
            if active.next_game.is_none() {
                let mut game = copy.game.clone();
                game.set_tag(tag::MATCH_ID, &active.id);
                self.file_requests.write(FileRequest::Start(Box::new(game)));
            }
            active.next_game = Some(copy);
            return;
        }

        active.is_playing =
            !copy.is_over() && copy.sides.iter().any(|&side| !copy.game.position().is_out(side));
        let earlier = self.current.remote.as_ref().and_then(|remote| remote.server_copy.as_ref());
        self.alerts.announce_changes(earlier, &copy, active.seat.room_links.is_some());
        if earlier.is_none() {
            self.introduce_player(active, &copy);
        }

        let is_this_game = copy.game_number() == self.current.session.game_number();
        if !is_this_game || self.current.follow_server(copy).is_err() {
            let reason = "the server's game is not the one that you have been playing";
            self.take_connection_state(active, ConnectionState::Ended(reason.into()));
        }
    }

    /// Sends the player's usual name, if their seat has none yet.
    fn introduce_player(&self, active: &ActiveMatch, copy: &RemoteGame) {
        let name = clean_name(&self.settings.player_name);
        if let [side] = copy.sides[..]
            && !name.is_empty()
            && Seat::from_tags(&copy.game, side).name.is_empty()
        {
            active.connection.send(Request::Name { side, name });
        }
    }

    fn take_connection_state(&mut self, active: &mut ActiveMatch, state: ConnectionState) {
        if let ConnectionState::Ended(reason) = &state {
            self.current.session.stop_clocks(Instant::now());
            if !self.current.is_over() {
                self.alerts
                    .notices
                    .warn(format!("The game cannot go on here: {}.", with_curly_quotes(reason)));
            }
        }
        if let Some(remote) = &mut self.current.remote {
            remote.connection = state.clone();
        }
        active.connection_state = state;
        self.redraw.request();
    }
}

/// Sends the requests of this frame, and keeps a move that is slow to be confirmed on the disk.
pub(super) fn send_requests(
    mut online: ResMut<Online>,
    mut current: ResMut<CurrentGame>,
    mut notices: ResMut<Notices>,
    mut redraw: ResMut<Redraw>,
) {
    // Emptying the outbox changes nothing that is shown or saved.
    let (Some(active), Some(remote)) = (&mut online.active, &mut current.bypass_change_detection().remote)
    else {
        return;
    };
    for request in remote.outbox.drain(..) {
        if matches!(request, Request::Move(_)) {
            active.move_sent_at = Some(Instant::now());
        }
        active.connection.send(request);
    }

    remote.is_move_delayed =
        active.seat.unsent_move.is_some() && active.seat.unsent_move == remote.unconfirmed_move;
    if active.seat.unsent_move == remote.unconfirmed_move {
        return;
    }
    let time_left =
        active.move_sent_at.and_then(|sent_at| UNCONFIRMED_MOVE_PATIENCE.checked_sub(sent_at.elapsed()));
    match time_left {
        Some(time_left) if remote.is_connected() => redraw.wake_after(time_left),
        _ => {
            active.seat.unsent_move.clone_from(&remote.unconfirmed_move);
            active.store_seat(&mut notices);
            redraw.request();
        }
    }
}
