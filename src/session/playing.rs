//! Playing the game: moves, resignations and offers of a draw in the live position.
//!
//! The *live* position is the one at the end of the main line. The cursor, which marks the position that is
//! shown, may be elsewhere.

use std::time::{Duration, Instant};

use super::{Rejected, Session};
use crate::rules::{Action, Elimination, Game, Move, NodeId, Player};

/// What a player can do in the live position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayerAction {
    Move(Move),
    Resign,
    /// Stays away from a game by link for so long that an opponent claims against the player.
    Leave,
    /// Offers a draw, or accepts the offer that stands. A draw needs every player who is still in the game.
    AgreeToDraw,
    DeclineDraw,
}

impl Session {
    /// Carries out a player's action in the live position, wherever the cursor is. A cursor that was on the
    /// live position follows the game.
    pub(crate) fn submit(
        &mut self,
        player: Player,
        action: PlayerAction,
        now: Instant,
    ) -> Result<(), Rejected> {
        self.check_flag(now);
        let player_to_move = self.player_to_move().ok_or(Rejected::Finished)?;
        if self.live_position.is_out(player) {
            return Err(Rejected::Eliminated);
        }

        match action {
            PlayerAction::Move(_) if player != player_to_move => Err(Rejected::OutOfTurn),
            PlayerAction::Move(mv) => self.change_atomically(|session| session.play_move(player, mv, now)),
            PlayerAction::Resign => self.add_event(Action::Retire(player, Elimination::Resigned), now),
            PlayerAction::Leave => self.add_event(Action::Retire(player, Elimination::Left), now),
            PlayerAction::AgreeToDraw => self.agree_to_draw(player, now),
            PlayerAction::DeclineDraw => {
                self.agreed_to_draw.clear();
                Ok(())
            }
        }
    }

    /// Returns the next player who has yet to answer an offer of a draw, or `None` if no offer is waiting.
    pub(crate) fn player_to_answer_draw(&self) -> Option<Player> {
        if self.agreed_to_draw.is_empty() {
            return None;
        }
        self.live_position.remaining_players().find(|player| !self.agreed_to_draw.contains(player))
    }

    /// Plays a move at the end of the main line, and presses the mover's clock.
    fn play_move(&mut self, mover: Player, mv: Move, now: Instant) -> Result<(), Rejected> {
        self.extend_main_line(|game| game.try_play(mv))?;

        // Playing on declines an offer of a draw, unless the mover has agreed to it.
        let declines_offer = !self.agreed_to_draw.contains(&mover);
        if declines_offer || self.outcome().is_some() {
            self.agreed_to_draw.clear();
        }

        let next_player = self.player_to_move();
        if let Some(clocks) = &mut self.clocks {
            clocks.press(mover, next_player, now);
            let time_left = round_down_to_tenths(clocks.time_left(mover, now));
            self.game.notes_mut(self.live).clock = Some(time_left);
        }
        Ok(())
    }

    /// Notes that a player agrees to a draw, and ends the game if every player now has.
    fn agree_to_draw(&mut self, player: Player, now: Instant) -> Result<(), Rejected> {
        self.agreed_to_draw.push(player);
        if self.player_to_answer_draw().is_some() {
            return Ok(());
        }
        self.add_event(Action::AgreeDraw, now)
    }

    /// Adds a resignation, a fallen flag or an agreed draw to the main line. In a game of three, play may go
    /// on after it.
    pub(super) fn add_event(&mut self, event: Action, now: Instant) -> Result<(), Rejected> {
        self.change_atomically(|session| {
            session.extend_main_line(|game| game.apply_action(event))?;
            session.agreed_to_draw.clear();
            session.hand_over_clocks(now);
            Ok(())
        })
    }

    /// Lengthens the main line by one node.
    ///
    /// `add_node` is called with the cursor on the live position. It returns the node that it has added
    /// there, or `None` if the rules forbid that.
    fn extend_main_line(
        &mut self,
        add_node: impl FnOnce(&mut Game) -> Option<NodeId>,
    ) -> Result<(), Rejected> {
        let old_cursor = self.game.current();
        let was_cursor_live = old_cursor == self.live;

        self.game.go_to(self.live);
        let new_node = add_node(&mut self.game).ok_or(Rejected::Illegal)?;
        self.set_live(new_node);

        let new_cursor = if was_cursor_live { new_node } else { old_cursor };
        self.game.go_to(new_cursor);
        self.history.forget_main_line_edits();
        Ok(())
    }
}

/// Rounds a time down to whole tenths of a second, the precision with which a move's clock reading is stored.
pub(crate) fn round_down_to_tenths(time: Duration) -> Duration {
    let tenths = time.as_millis() as u64 / 100;
    Duration::from_millis(tenths * 100)
}
