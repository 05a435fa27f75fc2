//! The moves of a room's game, and its clocks.
//!
//! The clocks start once every player has moved. A player gets back the time that their move has spent on the
//! network, up to a quota, so that a client which lies about its lag gains little.

use std::time::{Duration, Instant};

use super::stored::StoredMove;
use super::{Change, Refusal, Room};
use crate::engine::{Limits, Score, SkillLevel};
use crate::notation::{machine_text, read_move};
use crate::online::limits::MAX_PLIES;
use crate::online::protocol::{MoveRequest, OfferKind};
use crate::rules::{Game, Move, Player};
use crate::session::{PlayerAction, round_down_to_tenths};
use crate::text::excerpt;

/// The lag that can be given back at the start of a game.
pub(super) const FIRST_LAG_QUOTA: Duration = Duration::from_secs(3);

/// What each move adds to a player's quota.
const LAG_QUOTA_PER_MOVE: Duration = Duration::from_secs(1);

/// The most that a quota grows to.
const MAX_LAG_QUOTA: Duration = Duration::from_secs(7);

/// The longest that a flag waits for a move which may be on its way.
const MAX_FLAG_GRACE: Duration = Duration::from_secs(2);

/// A search that a room is waiting for.
pub(crate) struct ComputerTask {
    pub revision: u64,
    /// The game, with its cursor on the position to search.
    pub game: Game,
    pub limits: Limits,
}

/// The result of a [`ComputerTask`].
pub(crate) struct ComputerMove {
    pub revision: u64,
    pub mv: Move,
    pub score: Score,
}

impl Room {
    /// Plays the move that a seat has sent, if it is that seat's turn and the move is legal.
    pub(super) fn play_requested_move(
        &mut self,
        own_sides: &[Player],
        request: &MoveRequest,
        now: Instant,
    ) -> Result<Change, Refusal> {
        self.require_game_in_progress()?;
        if request.revision != self.state.revision {
            return Err("the game has moved on since that move was made".into());
        }
        let mover = self.session.live_position().turn();
        if !own_sides.contains(&mover) {
            return Err("it is not your turn".into());
        }
        if self.plies_played >= MAX_PLIES {
            return Err(format!(
                "a game by link may have at most {MAX_PLIES} moves; agree a draw, or resign"
            ));
        }
        let mv = read_move(self.session.live_position(), &request.text)
            .map_err(|_| format!("`{}` is not a legal move", excerpt(&request.text)))?;

        let lag = self.lag_to_give_back(mover, request.thought_ms, now);
        let quota = &mut self.lag_quotas[mover.index()];
        *quota = (*quota - lag + LAG_QUOTA_PER_MOVE).min(MAX_LAG_QUOTA);
        self.play_move(mv, now - lag, now)
    }

    /// Returns the search that the game is waiting for, if a computer is to move.
    pub(crate) fn computer_task(&self, now: Instant) -> Option<ComputerTask> {
        let level = self.computer_to_move()?;
        let mover = self.session.live_position().turn();
        let clock =
            self.session.clocks().map(|clocks| (clocks.time_left(mover, now), clocks.control.increment));
        let limits = Limits { clock, ..Limits::for_level(level) };
        Some(ComputerTask { revision: self.state.revision, game: self.session.game().clone(), limits })
    }

    /// Returns the level of the computer that is to move, if one is.
    pub(super) fn computer_to_move(&self) -> Option<SkillLevel> {
        if self.is_over() || self.plies_played >= MAX_PLIES {
            return None;
        }
        self.session.computer_level(self.session.live_position().turn())
    }

    /// Plays the computer's move, unless the game has changed while it was thinking.
    pub(super) fn play_computer_move(&mut self, found: ComputerMove, now: Instant) -> Change {
        if found.revision != self.state.revision || self.is_over() {
            return Change::Nothing;
        }
        let mover = self.session.live_position().turn();
        self.computer_scores[mover.index()] = Some(found.score);
        self.play_move(found.mv, now, now).unwrap_or(Change::Nothing)
    }

    /// Plays a move that was made at `moved_at`, and starts the next player's clock `now`.
    fn play_move(&mut self, mv: Move, moved_at: Instant, now: Instant) -> Result<Change, Refusal> {
        if self.session.fallen_flag(moved_at).is_some() {
            self.session.check_flag(moved_at);
            return Ok(self.note_new_main_line(now));
        }

        self.add_move(mv, moved_at)?;
        let readings = self.session.clock_readings(moved_at);
        self.restart_clocks(&readings, now);

        // The store learns that a game is over only when it gets the whole room.
        if self.is_over() {
            return Ok(Change::Game);
        }
        let text = machine_text(self.session.game().variant(), mv);
        Ok(Change::Move(StoredMove { text, clocks_ms: to_millis(&readings) }))
    }

    /// Plays a stored move again, and leaves the clocks stopped at the readings that it had.
    pub(super) fn replay_move(
        &mut self,
        mv: Move,
        readings: &[Duration],
        now: Instant,
    ) -> Result<(), Refusal> {
        let mover = self.session.live_position().turn();
        self.add_move(mv, now)?;
        self.session.set_clock_readings(readings, None, now);

        let reading = readings.get(mover.index()).copied().map(round_down_to_tenths);
        self.session.note_clock_reading(reading);
        Ok(())
    }

    /// Adds a move to the game. Playing on ends any offer, except a draw to which the mover has agreed.
    fn add_move(&mut self, mv: Move, moved_at: Instant) -> Result<(), Refusal> {
        let mover = self.session.live_position().turn();
        let players_before = self.session.live_position().remaining_players().count();
        self.session.submit(mover, PlayerAction::Move(mv), moved_at).map_err(|reason| reason.to_string())?;
        self.plies_played += 1;
        self.advance_revision(moved_at);

        let has_same_players = self.session.live_position().remaining_players().count() == players_before;
        let may_offer_stand = has_same_players && !self.is_over();
        self.state.offer.take_if(|offer| {
            let is_own_draw_offer = offer.kind == OfferKind::Draw && !offer.awaiting.contains(&mover);
            !(is_own_draw_offer && may_offer_stand)
        });
        Ok(())
    }

    /// Returns how much of the time since the mover's clock was started has been lag, within their quota.
    fn lag_to_give_back(&self, mover: Player, thought_ms: Option<u64>, now: Instant) -> Duration {
        let (Some(clocks), Some(thought_ms)) = (self.session.clocks(), thought_ms) else {
            return Duration::ZERO;
        };
        let lag = clocks.running_for(now).saturating_sub(Duration::from_millis(thought_ms));
        lag.min(self.lag_quotas[mover.index()])
    }

    /// Sets the clocks, and starts that of the player to move if the game is under way.
    pub(super) fn restart_clocks(&mut self, readings: &[Duration], now: Instant) {
        let is_under_way = self.has_everybody_moved() && !self.is_over();
        let running = if is_under_way { self.session.player_to_move() } else { None };
        self.session.set_clock_readings(readings, running, now);
    }

    /// Whether a whole round has been played since the invitation.
    pub(super) fn has_everybody_moved(&self) -> bool {
        let game = self.session.game();
        let first_round_end = self.state.invited_plies + game.variant().players().len();
        game.main_line().nth(first_round_end - 1).is_some()
    }

    pub(super) fn running_clock(&self) -> Option<Player> {
        self.session.clocks()?.running_player()
    }

    /// Returns when the running clock's flag falls, unless a move comes first.
    pub(super) fn flag_falls_at(&self) -> Option<Instant> {
        let player = self.running_clock()?;
        let grace = self.lag_quotas[player.index()].min(MAX_FLAG_GRACE);
        Some(self.session.clocks()?.runs_out_at()? + grace)
    }

    /// Puts out a player whose time and grace are up. Returns whether there was one.
    pub(super) fn check_flags(&mut self, now: Instant) -> bool {
        if self.flag_falls_at().is_none_or(|time| now < time) {
            return false;
        }
        self.session.check_flag(now);
        self.note_new_main_line(now);
        true
    }
}

pub(super) fn to_millis(readings: &[Duration]) -> Vec<u64> {
    readings.iter().map(|reading| reading.as_millis() as u64).collect()
}
