//! A seat's moves from the engine.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::SeatPlayer;
use crate::cli::failure::{Failure, bad_input};
use crate::engine::{Engine, Limits, Score, SkillLevel, accepts_draw};
use crate::online::client::RemoteGame;
use crate::online::protocol::{Offer, OfferKind, Request};
use crate::rules::Position;
use crate::session::Session;

pub(super) struct ComputerPlayer {
    engine: Engine,
    level: SkillLevel,
    /// The seed that varies the opening.
    seed: u64,
    /// The revision of the game at which the computer last moved.
    moved_at: Option<u64>,
    /// How the computer judged its position at its last move.
    score: Option<Score>,
    /// The offer that the computer has answered, while it still stands.
    answered_offer: Option<Offer>,
}

impl ComputerPlayer {
    pub(super) fn new(level: SkillLevel) -> ComputerPlayer {
        let seed = getrandom::u64().unwrap_or_default();
        ComputerPlayer {
            engine: Engine::new(),
            level,
            seed,
            moved_at: None,
            score: None,
            answered_offer: None,
        }
    }

    /// Lets an opponent take back a move, and agrees to a draw if it does not stand better.
    fn answer(&self, offer: &Offer, remote: &RemoteGame) -> Request {
        let game = &remote.game;
        let is_set_up = *game.start() != Position::start(game.variant());
        let wants_draw =
            self.score.is_some_and(|score| accepts_draw(score, game.position().round(), is_set_up));
        if offer.kind == OfferKind::Draw && !wants_draw {
            Request::Decline
        } else {
            Request::Accept { kind: offer.kind }
        }
    }

    fn find_move(&mut self, remote: &RemoteGame) -> Option<Request> {
        let mut session = Session::new(remote.game.clone());
        session.set_clock_readings(&remote.clock_readings(), remote.status.running, remote.received_at);
        let mover = remote.game.position().turn();
        let clock = session
            .clocks()
            .map(|clocks| (clocks.time_left(mover, Instant::now()), clocks.control.increment));

        let limits = Limits { clock, seed: self.seed, ..Limits::for_level(self.level) };
        let never_stop = AtomicBool::new(false);
        let analysis = self.engine.think(&remote.game, &limits, &never_stop, |_| {});
        self.score = Some(analysis.score());
        Some(Request::Move(remote.request_move(analysis.best_move()?)))
    }
}

impl SeatPlayer for ComputerPlayer {
    fn next_request(&mut self, remote: &RemoteGame) -> Result<Option<Request>, Failure> {
        let offer = remote.offer_to_answer();
        let is_new_offer = offer != self.answered_offer.as_ref();
        self.answered_offer = offer.cloned();
        if let Some(offer) = offer {
            return Ok(is_new_offer.then(|| self.answer(offer, remote)));
        }

        let revision = Some(remote.status.revision);
        if !remote.is_own_turn() || self.moved_at == revision {
            return Ok(None);
        }
        self.moved_at = revision;
        Ok(self.find_move(remote))
    }

    fn note_refusal(&mut self, is_move_refused: bool) -> Result<(), Failure> {
        if is_move_refused {
            return Err(bad_input("the server has refused the computer's move"));
        }
        Ok(())
    }
}
