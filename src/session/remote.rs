//! Games by link, in which a server decides the main line and the clocks.

use std::time::{Duration, Instant};

use super::correspondence::{copy_main_line, have_same_rules};
use super::{Rejected, Session};
use crate::notation::tag;
use crate::rules::{Game, Player};

impl Session {
    /// Returns whether the game is or was played through a server.
    pub(crate) fn is_by_link(&self) -> bool {
        self.game.tag(tag::MODE) == Some(tag::MODE_BY_LINK)
    }

    /// Returns each player's time, in the order of [`Player::index`]. It is empty in a game without clocks.
    pub(crate) fn clock_readings(&self, now: Instant) -> Vec<Duration> {
        let Some(clocks) = &self.clocks else {
            return Vec::new();
        };
        self.game.variant().players().iter().map(|&player| clocks.time_left(player, now)).collect()
    }

    /// Sets each player's time, and lets the clock of `running` run from `now` on.
    pub(crate) fn set_clock_readings(
        &mut self,
        readings: &[Duration],
        running: Option<Player>,
        now: Instant,
    ) {
        if let Some(clocks) = &mut self.clocks {
            clocks.set(readings, running, now);
        }
    }

    /// Records the time that the player had left after the last move.
    pub(crate) fn note_clock_reading(&mut self, reading: Option<Duration>) {
        self.game.notes_mut(self.live).clock = reading;
    }

    /// Returns whether another game has the same start and the same main line, with the same clock readings.
    pub(crate) fn has_main_line_of(&self, other: &Game) -> bool {
        let line_of = |game: &Game| -> Vec<_> {
            game.main_line().map(|node| (game.action(node), game.notes(node).clock)).collect()
        };
        self.game.key_at(Game::ROOT) == other.key_at(Game::ROOT) && line_of(&self.game) == line_of(other)
    }

    /// Makes the main line that of the server's copy of the game, with the clock reading after each move.
    ///
    /// The player's own notes stay, and so do any other moves, as variations. A cursor that was on the live
    /// position follows the game.
    pub(crate) fn follow_server(&mut self, server_game: &Game) -> Result<(), Rejected> {
        let has_same_start = self.game.key_at(Game::ROOT) == server_game.key_at(Game::ROOT);
        let has_same_rules = have_same_rules(self.game.variant(), server_game.variant());
        if !has_same_start || !has_same_rules {
            return Err(Rejected::Illegal);
        }

        self.change_atomically(|session| {
            let old_cursor = session.game.current();
            let was_cursor_live = old_cursor == session.live;

            let end = copy_main_line(server_game, &mut session.game).ok_or(Rejected::Illegal)?;
            session.set_live(end);
            session.game.go_to(if was_cursor_live { end } else { old_cursor });
            session.history.forget_main_line_edits();

            let own_nodes: Vec<_> = session.game.main_line().collect();
            for (own_node, server_node) in own_nodes.into_iter().zip(server_game.main_line()) {
                session.game.notes_mut(own_node).clock = server_game.notes(server_node).clock;
            }
            Ok(())
        })
    }

    /// Takes the players' names from the server's copy of the game.
    pub(crate) fn follow_server_names(&mut self, server_game: &Game) {
        for name in server_game.variant().players().iter().map(|player| player.name()) {
            let value = tag::known_value(server_game, name);
            if value != tag::known_value(&self.game, name) {
                self.set_tag(name, value.unwrap_or_default());
            }
        }
    }
}
