//! The passing of time in a [`Session`]: fallen flags, pauses, and setting the clocks.
//!
//! A player's flag falls when their time runs out. Two kinds of game go on by themselves, and so can be
//! paused: a game with clocks, and a game that only computers play.

use std::time::Instant;

use super::{Clocks, Session, TimeControl};
use crate::rules::{Action, Elimination, Game, Player};

/// Whether a game is going on by itself, because it has clocks or only computers play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunState {
    Running,
    Stopped,
    /// There is nothing to start or stop: the game is over, or a human plays it without clocks.
    NothingToRun,
}

impl Session {
    /// Returns the clocks, or `None` if the game is played without.
    pub(crate) fn clocks(&self) -> Option<&Clocks> {
        self.clocks.as_ref()
    }

    /// Sets up new clocks, which are full and stopped, or removes the clocks if `control` is `None`.
    pub(crate) fn set_time_control(&mut self, control: Option<TimeControl>) {
        Clocks::clear_tags(&mut self.game);
        self.clocks = control.map(Clocks::new);
        self.revision += 1;
    }

    /// Returns the player whose clock is running, if their time is up.
    pub(crate) fn fallen_flag(&self, now: Instant) -> Option<Player> {
        let clocks = self.clocks.as_ref()?;
        clocks.running_player().filter(|&player| clocks.time_left(player, now).is_zero())
    }

    /// Eliminates the player whose time is up, if there is one.
    pub(crate) fn check_flag(&mut self, now: Instant) {
        let Some(player) = self.fallen_flag(now) else {
            return;
        };

        let result = self.add_event(Action::Retire(player, Elimination::OutOfTime), now);
        if result.is_err() {
            // The game cannot take the event. If the clock ran on, the flag would fall again at every check.
            self.stop_clocks(now);
        }
    }

    /// Returns whether the clocks, or a game between computers, are running.
    pub(crate) fn run_state(&self) -> RunState {
        if self.outcome().is_some() {
            return RunState::NothingToRun;
        }
        let is_running = match &self.clocks {
            Some(clocks) => clocks.running_player().is_some(),
            None if self.has_only_computers() => !self.are_computers_halted,
            None => return RunState::NothingToRun,
        };
        if is_running { RunState::Running } else { RunState::Stopped }
    }

    /// Returns whether the game has been stopped. Clocks that wait for the first move are not a pause.
    pub(crate) fn is_paused(&self) -> bool {
        let is_stopped = self.run_state() == RunState::Stopped;
        let clocks_await_first_move = self.clocks.is_some() && self.live == Game::ROOT;
        is_stopped && !clocks_await_first_move
    }

    /// Pauses a game that is running, or starts one that is stopped.
    pub(crate) fn toggle_pause(&mut self, now: Instant) {
        self.check_flag(now);
        self.are_computers_halted = !self.are_computers_halted && self.has_only_computers();

        let Some(player_to_move) = self.player_to_move() else {
            return;
        };
        let Some(clocks) = &mut self.clocks else {
            return;
        };
        if clocks.running_player().is_some() {
            clocks.stop(now);
        } else {
            clocks.switch_to(Some(player_to_move), now);
        }
        self.revision += 1;
    }

    /// Stops the clocks, if the game has any and they are running.
    pub(crate) fn stop_clocks(&mut self, now: Instant) {
        if let Some(clocks) = &mut self.clocks
            && clocks.running_player().is_some()
        {
            clocks.stop(now);
            self.revision += 1;
        }
    }

    /// Switches running clocks to the player to move, or stops them if the game is over. Clocks that are
    /// stopped stay so.
    pub(super) fn hand_over_clocks(&mut self, now: Instant) {
        let player_to_move = self.player_to_move();
        if let Some(clocks) = &mut self.clocks
            && clocks.running_player().is_some()
        {
            clocks.switch_to(player_to_move, now);
        }
    }

    /// Brings the clocks into line with a rewritten main line, so that a player has no time left exactly if
    /// their flag has fallen in it.
    pub(super) fn match_flags_to_main_line(&mut self) {
        let Some(clocks) = &mut self.clocks else {
            return;
        };
        let game = &self.game;

        for &player in game.variant().players() {
            let loss_on_time = Action::Retire(player, Elimination::OutOfTime);
            let has_flag_fallen =
                game.ancestry(self.live).any(|node| game.action(node) == Some(loss_on_time));
            if has_flag_fallen {
                clocks.set_to_zero(player);
            } else {
                clocks.grant_reprieve_if_at_zero(player);
            }
        }
    }
}
