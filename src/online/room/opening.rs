//! Makes a room: a new one from an invitation, or one that was stored.

use std::time::{Duration, Instant};

use super::clients::clean_name;
use super::endings::LONGEST_NEGLECT;
use super::moves::FIRST_LAG_QUOTA;
use super::stored::{RoomState, SeatState, StoredRoom};
use super::{Refusal, Room};
use crate::notation::{read_move, tag};
use crate::online::limits::{MAX_BASE_TIME, MAX_INCREMENT, MAX_PLIES, OFFER_RATE};
use crate::online::protocol::{Invitation, SeatToken};
use crate::online::rate_limit::RateLimit;
use crate::online::token::Token;
use crate::rules::{Game, Player};
use crate::session::{GameSetup, Session, local_time, set_date};

/// The least time that a clock may start with.
const MIN_BASE_TIME: Duration = Duration::from_secs(1);

impl Room {
    /// Opens a room for an invitation. `game` is what the invitation's PGN holds.
    pub(crate) fn new(invitation: &Invitation, game: Game, now: Instant) -> Result<Room, Refusal> {
        let mut session = Session::new(bare_copy(game)?);
        session.start_match();
        if session.outcome().is_some() {
            return Err("that game is over already".into());
        }

        let shared_token = Token::random();
        let mut seats = [None, None, None];
        for side in session.humans() {
            let token =
                if invitation.shared_sides.contains(&side) { shared_token.clone() } else { Token::random() };
            seats[side.index()] = Some(SeatState { token, is_taken: false });
        }
        if seats.iter().all(Option::is_none) {
            return Err("a person must play at least one side".into());
        }

        let state = RoomState {
            seats,
            watch_token: Token::random(),
            allows_help: invitation.allows_help,
            revision: 0,
            invited_plies: session.game().main_line().count(),
            offer: None,
            is_aborted: false,
        };
        Ok(Room::with_nobody_connected(session, state, now))
    }

    /// Opens a stored room. `game` is what its PGN holds.
    ///
    /// The clocks go on from where they were stored, so the time for which a server was down is nobody's.
    pub(crate) fn restore(stored: &StoredRoom, game: Game, now: Instant) -> Result<Room, String> {
        let state = serde_json::from_str(&stored.state).map_err(|error| error.to_string())?;
        let mut room = Room::with_nobody_connected(Session::new(game), state, now);

        for stored_move in &stored.moves {
            let mv = read_move(room.session.live_position(), &stored_move.text)
                .map_err(|error| error.to_string())?;
            let readings: Vec<Duration> =
                stored_move.clocks_ms.iter().copied().map(Duration::from_millis).collect();
            room.replay_move(mv, &readings, now)?;
        }

        room.restart_clocks(&room.session.clock_readings(now), now);
        room.neglected_at = now + LONGEST_NEGLECT.saturating_sub(stored.age);
        Ok(room)
    }

    /// Returns the room's seats in the order of play, and the token for watching.
    pub(crate) fn tokens(&self) -> (Vec<SeatToken>, Token) {
        let mut seats: Vec<SeatToken> = Vec::new();
        for &side in &self.session.game().variant().turn_order {
            if let Some(SeatState { token, .. }) = &self.state.seats[side.index()]
                && !seats.iter().any(|seat| seat.token == *token)
            {
                seats.push(SeatToken { sides: self.sides_of_token(token), token: token.clone() });
            }
        }
        (seats, self.state.watch_token.clone())
    }

    fn with_nobody_connected(session: Session, state: RoomState, now: Instant) -> Room {
        Room {
            plies_played: session.game().main_line().count(),
            session,
            state,
            clients: Vec::new(),
            away_since: [now; 3],
            lag_quotas: [FIRST_LAG_QUOTA; 3],
            offer_limits: [RateLimit::new(OFFER_RATE, now); 3],
            computer_scores: [None; 3],
            declined: None,
            neglected_at: now + LONGEST_NEGLECT,
            announced_claims: Vec::new(),
        }
    }
}

/// Returns a game with only the main line, the seats and the time control of the one in an invitation.
///
/// So the host's own notes and tags reach no guest, and a room stores nothing that it does not need.
fn bare_copy(game: Game) -> Result<Game, Refusal> {
    if game.main_line().count() >= MAX_PLIES {
        return Err(format!("a game by link may have at most {MAX_PLIES} moves"));
    }

    let mut copy = Game::new(game.start().clone());
    for node in game.main_line() {
        let played = game.move_leading_to(node).and_then(|played| copy.try_play(played.mv));
        played.ok_or("that game has a resignation, a result or a null move among its moves")?;
    }

    checked_setup(Session::new(game).setup())?.write_tags(&mut copy);
    set_date(&mut copy, local_time());
    copy.set_tag(tag::MODE, tag::MODE_BY_LINK);
    Ok(copy)
}

/// Returns the setup with its names cleaned. Fails if its time control is beyond the limits.
fn checked_setup(mut setup: GameSetup) -> Result<GameSetup, Refusal> {
    if let Some(control) = setup.time_control
        && (!(MIN_BASE_TIME..=MAX_BASE_TIME).contains(&control.base) || control.increment > MAX_INCREMENT)
    {
        let minutes = MAX_BASE_TIME.as_secs() / 60;
        let seconds = MAX_INCREMENT.as_secs();
        return Err(format!(
            "a clock may have from one second to {minutes} minutes, plus {seconds} seconds a move"
        ));
    }

    for side in Player::ALL {
        let seat = &mut setup.seats[side.index()];
        seat.name = clean_name(&seat.name);
    }
    Ok(setup)
}
