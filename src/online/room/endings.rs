//! The ways in which one player can end a game alone: resigning, aborting, and claiming against a player who
//! has left.

use std::time::{Duration, Instant};

use super::clients::require_own_side;
use super::{Change, Refusal, Room};
use crate::online::protocol::Presence;
use crate::rules::Player;
use crate::session::PlayerAction;

/// How long a player may be away from the quickest games.
const SHORTEST_ABSENCE: Duration = Duration::from_secs(40);

/// How long a player may be away from the slowest games with clocks.
const LONGEST_ABSENCE: Duration = Duration::from_mins(5);

/// Between those two, a player may be away for the time that a clock starts with, divided by this.
const ABSENCE_DIVISOR: u32 = 8;

/// How long the player to move may stay away from a game without clocks.
pub(super) const LONGEST_NEGLECT: Duration = Duration::from_hours(30 * 24);

impl Room {
    pub(super) fn resign(
        &mut self,
        own_sides: &[Player],
        side: Player,
        now: Instant,
    ) -> Result<Change, Refusal> {
        require_own_side(own_sides, side)?;
        self.require_game_in_progress()?;
        self.side_still_playing(&[side])?;
        Ok(self.retire(side, PlayerAction::Resign, now))
    }

    pub(super) fn abort(&mut self, now: Instant) -> Result<Change, Refusal> {
        self.require_game_in_progress()?;
        if !self.may_abort() {
            return Err("a game can be aborted only until every player has moved".into());
        }
        self.state.is_aborted = true;
        Ok(self.note_new_main_line(now))
    }

    pub(super) fn may_abort(&self) -> bool {
        !self.is_over() && !self.has_everybody_moved()
    }

    pub(super) fn claim(
        &mut self,
        own_sides: &[Player],
        side: Player,
        now: Instant,
    ) -> Result<Change, Refusal> {
        self.require_game_in_progress()?;
        self.side_still_playing(own_sides)?;
        if !self.claimable_sides(now).contains(&side) {
            return Err("that player has not been away for long enough".into());
        }

        Ok(self.retire(side, PlayerAction::Leave, now))
    }

    /// Returns the players who have been away for so long that an opponent may claim against them.
    pub(super) fn claimable_sides(&self, now: Instant) -> Vec<Player> {
        let players = self.session.game().variant().players().iter().copied();
        players.filter(|&side| self.claimable_at(side).is_some_and(|time| time <= now)).collect()
    }

    /// Returns from when an opponent may claim against a side, or `None` if its player is not missing.
    pub(super) fn claimable_at(&self, side: Player) -> Option<Instant> {
        let is_playing =
            !self.is_over() && self.has_everybody_moved() && !self.session.live_position().is_out(side);
        if !is_playing || self.presence_of(side) != Presence::Away {
            return None;
        }

        match self.session.clocks() {
            Some(clocks) => {
                let allowed =
                    (clocks.control.base / ABSENCE_DIVISOR).clamp(SHORTEST_ABSENCE, LONGEST_ABSENCE);
                Some(self.away_since[side.index()] + allowed)
            }
            None if self.session.player_to_move() == Some(side) => Some(self.neglected_at),
            None => None,
        }
    }

    /// Returns the first of these sides that is still in the game. Fails if there is none.
    pub(super) fn side_still_playing(&self, sides: &[Player]) -> Result<Player, Refusal> {
        let side = sides.iter().copied().find(|&side| !self.session.live_position().is_out(side));
        side.ok_or("you are out of the game".into())
    }

    /// Takes a player who is still in the game out of it.
    fn retire(&mut self, side: Player, action: PlayerAction, now: Instant) -> Change {
        // With the clocks stopped, no flag can fall in the middle of the change.
        self.session.stop_clocks(now);
        let retired = self.session.submit(side, action, now);
        debug_assert_eq!(retired, Ok(()), "a player in a game in progress can leave it");
        self.note_new_main_line(now)
    }
}
