//! Draws, take-backs and rematches, which need the consent of the other players. One offer stands at a time.

use std::time::Instant;

use super::moves::FIRST_LAG_QUOTA;
use super::{Change, Refusal, Room};
use crate::engine::accepts_draw;
use crate::notation::tag;
use crate::online::protocol::{Offer, OfferKind};
use crate::rules::{NodeId, Player, Position};
use crate::session::{PlayerAction, Rewrite, Session, local_time};

/// The refusal of an answer to an offer that does not stand.
const NO_SUCH_OFFER: &str = "that offer no longer stands";

impl Room {
    pub(super) fn make_offer(
        &mut self,
        own_sides: &[Player],
        kind: OfferKind,
        now: Instant,
    ) -> Result<Change, Refusal> {
        if let Some(standing) = &self.state.offer {
            // Two players who ask to take back mean different moves.
            let is_same_offer = standing.kind == kind && kind != OfferKind::TakeBack;
            if !is_same_offer {
                return Err("another offer is waiting for an answer".into());
            }
            return self.accept_offer(own_sides, kind, now);
        }

        let by = self.side_that_offers(own_sides, kind)?;
        if self.declined == Some((by, kind)) && kind != OfferKind::Rematch {
            return Err("that was declined; ask again after the next move".into());
        }

        let mut awaiting = Vec::new();
        for side in self.sides_that_must_agree(kind) {
            let is_computer = self.session.computer_level(side).is_some();
            if is_computer && kind == OfferKind::Draw && !self.would_computer_draw(side) {
                return Err("the computer declines the draw".into());
            }
            if !is_computer && !own_sides.contains(&side) {
                awaiting.push(side);
            }
        }
        self.put_or_carry_out(Offer { kind, by, awaiting }, now)
    }

    pub(super) fn accept_offer(
        &mut self,
        own_sides: &[Player],
        kind: OfferKind,
        now: Instant,
    ) -> Result<Change, Refusal> {
        let mut offer = self.state.offer.clone().filter(|offer| offer.kind == kind).ok_or(NO_SUCH_OFFER)?;
        if !offer.awaiting.iter().any(|side| own_sides.contains(side)) {
            return Err("that offer is waiting for the others".into());
        }
        offer.awaiting.retain(|side| !own_sides.contains(side));
        self.put_or_carry_out(offer, now)
    }

    pub(super) fn decline_offer(&mut self, own_sides: &[Player]) -> Result<Change, Refusal> {
        let Offer { kind, by, .. } = *self.state.offer.as_ref().ok_or(NO_SUCH_OFFER)?;
        if !self.sides_that_must_agree(kind).iter().any(|side| own_sides.contains(side)) {
            return Err("you are out of the game".into());
        }
        self.state.offer = None;
        self.declined = Some((by, kind));
        Ok(Change::State)
    }

    /// Returns which of a seat's sides makes an offer. Fails if the seat cannot make that offer now.
    fn side_that_offers(&self, own_sides: &[Player], kind: OfferKind) -> Result<Player, Refusal> {
        if kind == OfferKind::Rematch {
            return if self.is_over() {
                Ok(own_sides[0])
            } else {
                Err("a rematch follows a game that is over".into())
            };
        }

        self.require_game_in_progress()?;
        let side_in_game = self.side_still_playing(own_sides)?;
        if kind == OfferKind::Draw {
            return Ok(side_in_game);
        }
        let (_node, mover) = self.last_move_of(own_sides).ok_or("you have no move to take back")?;
        Ok(mover)
    }

    /// Returns the sides whose consent an offer needs. Even a player who is out has a say in a rematch.
    fn sides_that_must_agree(&self, kind: OfferKind) -> Vec<Player> {
        match kind {
            OfferKind::Rematch => self.session.game().variant().players().to_vec(),
            OfferKind::Draw | OfferKind::TakeBack => {
                self.session.live_position().remaining_players().collect()
            }
        }
    }

    /// Whether the computer agrees to a draw, by the score of its last move. Before that, it does not.
    fn would_computer_draw(&self, side: Player) -> bool {
        let game = self.session.game();
        let is_set_up = *game.start() != Position::start(game.variant());
        let round = self.session.live_position().round();
        self.computer_scores[side.index()].is_some_and(|score| accepts_draw(score, round, is_set_up))
    }

    /// Returns the last move by one of these sides, and who made it. A move does not count if the invitation
    /// had it already, or if somebody has resigned or lost on time since.
    fn last_move_of(&self, sides: &[Player]) -> Option<(NodeId, Player)> {
        let game = self.session.game();
        let since_invitation: Vec<NodeId> = game.main_line().skip(self.state.invited_plies).collect();
        for &node in since_invitation.iter().rev() {
            let mover = game.move_leading_to(node)?.player;
            if sides.contains(&mover) {
                return Some((node, mover));
            }
        }
        None
    }

    /// Lets an offer stand, or carries it out if everybody has agreed.
    fn put_or_carry_out(&mut self, offer: Offer, now: Instant) -> Result<Change, Refusal> {
        if !offer.awaiting.is_empty() {
            self.state.offer = Some(offer);
            return Ok(Change::State);
        }

        // With the clocks stopped, no flag can fall in the middle of the change.
        self.session.stop_clocks(now);
        match offer.kind {
            OfferKind::Draw => self.draw(now),
            OfferKind::TakeBack => self.take_back(offer.by, now),
            OfferKind::Rematch => self.start_rematch(),
        }
        Ok(self.note_new_main_line(now))
    }

    fn draw(&mut self, now: Instant) {
        for side in self.sides_that_must_agree(OfferKind::Draw) {
            let agreed = self.session.submit(side, PlayerAction::AgreeToDraw, now);
            debug_assert_eq!(agreed, Ok(()), "a player in a game in progress can agree to a draw");
        }
    }

    fn take_back(&mut self, side: Player, now: Instant) {
        if let Some((node, _mover)) = self.last_move_of(&[side]) {
            let may_reopen = false;
            let deleted = self.session.rewrite(Rewrite::Delete(node), may_reopen, now);
            debug_assert_eq!(deleted, Ok(()), "a move of a game in progress can be deleted");
            self.session.go_to(self.session.live());
        }
    }

    /// Starts the next game of the match. Each seat takes the colour that moves before its old one.
    fn start_rematch(&mut self) {
        let order_of_play = self.session.game().variant().turn_order.clone();
        let old_seats = self.state.seats.clone();
        let old_absences = self.away_since;
        for (place, new_side) in order_of_play.iter().enumerate() {
            let old_side = order_of_play[(place + 1) % order_of_play.len()];
            self.state.seats[new_side.index()] = old_seats[old_side.index()].clone();
            self.away_since[new_side.index()] = old_absences[old_side.index()];
        }

        self.session = Session::new(self.session.rematch());
        self.session.set_date(local_time());
        self.session.set_tag(tag::MODE, tag::MODE_BY_LINK);
        self.state.invited_plies = 0;
        self.state.is_aborted = false;
        self.plies_played = 0;
        self.lag_quotas = [FIRST_LAG_QUOTA; 3];
        self.computer_scores = [None; 3];
    }
}
