//! The game in progress. Mouse, keyboard, computer and letter all change it through a [`Session`].
//!
//! The main line is the game: its end is the live position, and only [`Session::submit`] and
//! [`Session::rewrite`] move that. The cursor is free, and whatever is tried at it is a variation.

mod clock;
mod correspondence;
mod editing;
mod history;
mod rematch;
mod seat;
#[cfg(test)]
mod tests;

pub(crate) use clock::{Clocks, TimeControl, clock_face};
pub(crate) use correspondence::{Comparison, covering_line, describe_standing};
pub(crate) use editing::Rewrite;
pub(crate) use seat::{GameSetup, Seat, distinct_title};

use std::time::{Duration, Instant};

use history::UndoHistory;
use jiff::civil::DateTime;

use crate::engine::SkillLevel;
use crate::notation::{TooLarge, check_limits, describe_ending, tag};
use crate::rules::{Action, Elimination, Game, Move, NodeId, Outcome, Player, Position};

/// What a player can do in the live position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayerAction {
    Move(Move),
    Resign,
    /// Offers a draw, or accepts the offer that stands. It takes every player who is still in.
    AgreeToDraw,
    DeclineDraw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Rejected {
    #[error("the game is over")]
    Finished,
    #[error("it is not that player's turn")]
    NotOnTurn,
    #[error("that player is out of the game")]
    Out,
    #[error("that move is not legal here")]
    Illegal,
    #[error("there is nothing to change")]
    NothingToDo,
    #[error("{0}")]
    TooLarge(#[from] TooLarge),
}

#[derive(Clone, Debug)]
pub(crate) struct Session {
    game: Game,
    /// The end of the main line.
    live: NodeId,
    live_position: Position,
    clocks: Option<Clocks>,
    /// The players who have agreed to a draw since the offer was made.
    draw_offer: Vec<Player>,
    /// Computers that play among themselves, without clocks, have been told to wait.
    halted: bool,
    history: UndoHistory,
    /// The newest node that the game had when it was opened.
    opened_with: NodeId,
    revision: u64,
}

impl Session {
    /// With the clocks stopped, and the cursor where the game has it.
    pub(crate) fn new(mut game: Game) -> Session {
        let live = game.main_line_end();
        game.end_main_line_at(live);
        Session {
            live,
            live_position: game.position_at(live),
            clocks: Clocks::from_tags(&game),
            draw_offer: Vec::new(),
            halted: false,
            history: UndoHistory::default(),
            opened_with: game.newest(),
            revision: 0,
            game,
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn live(&self) -> NodeId {
        self.live
    }

    pub(crate) fn live_position(&self) -> &Position {
        &self.live_position
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.game.outcome_at(self.live)
    }

    /// The result as a headline that names the winner, and a reason.
    pub(crate) fn ending(&self) -> Option<(String, String)> {
        describe_ending(&self.game, self.live, |player| distinct_title(&self.game, player))
    }

    /// Nobody's, once the game is over.
    pub(crate) fn turn(&self) -> Option<Player> {
        self.outcome().is_none().then(|| self.live_position.turn())
    }

    pub(crate) fn clocks(&self) -> Option<&Clocks> {
        self.clocks.as_ref()
    }

    /// Counts the changes that are worth saving.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn computer(&self, player: Player) -> Option<SkillLevel> {
        Seat::of(&self.game, player).computer
    }

    /// Those who are still in the game.
    pub(crate) fn humans(&self) -> impl Iterator<Item = Player> {
        self.live_position.players_in().filter(|&player| self.computer(player).is_none())
    }

    /// The next player whose answer an offer of a draw waits for.
    pub(crate) fn draw_awaits(&self) -> Option<Player> {
        let mut silent = self.live_position.players_in().filter(|player| !self.draw_offer.contains(player));
        silent.next().filter(|_| !self.draw_offer.is_empty())
    }

    /// Nothing has been played, written or set up.
    pub(crate) fn is_blank(&self) -> bool {
        let game = &self.game;
        game.children(Game::ROOT).is_empty()
            && game.notes(Game::ROOT).is_bare()
            && *game.start() == Position::start(game.variant())
    }

    /// The game as it is saved: with the clocks' readings, and the Seven Tag Roster first.
    pub(crate) fn record(&self, now: Instant) -> Game {
        let mut game = self.game.clone();
        if let Some(clocks) = &self.clocks {
            clocks.write_tags(&mut game, now);
        }
        tag::complete_roster(&mut game);
        game
    }

    /// Moves the cursor, which changes nothing in the game.
    pub(crate) fn go_to(&mut self, node: NodeId) {
        if self.game.holds(node) {
            self.game.go_to(node);
        }
    }

    /// Acts on the live position, wherever the cursor is. A cursor that was there follows.
    pub(crate) fn submit(&mut self, by: Player, act: PlayerAction, now: Instant) -> Result<(), Rejected> {
        self.check_flag(now);
        let turn = self.turn().ok_or(Rejected::Finished)?;
        if self.live_position.is_out(by) {
            return Err(Rejected::Out);
        }
        match act {
            PlayerAction::Move(_) if by != turn => Err(Rejected::NotOnTurn),
            PlayerAction::Move(mv) => self.atomically(|session| session.play(by, mv, now)),
            PlayerAction::Resign => {
                self.atomically(|session| session.conclude(Action::Retire(by, Elimination::Resigned), now))
            }
            PlayerAction::AgreeToDraw => {
                self.draw_offer.push(by);
                match self.draw_awaits() {
                    Some(_) => Ok(()),
                    None => self.atomically(|session| session.conclude(Action::AgreeDraw, now)),
                }
            }
            PlayerAction::DeclineDraw => {
                self.draw_offer.clear();
                Ok(())
            }
        }
    }

    fn play(&mut self, mover: Player, mv: Move, now: Instant) -> Result<(), Rejected> {
        self.extend(|game| game.try_play(mv))?;
        // Playing on declines an offer, unless it is one's own.
        if !self.draw_offer.contains(&mover) || self.outcome().is_some() {
            self.draw_offer.clear();
        }
        let next = self.turn();
        if let Some(clocks) = &mut self.clocks {
            clocks.press(mover, next, now);
            let tenths = clocks.left(mover, now).as_millis() as u64 / 100;
            self.game.notes_mut(self.live).clock = Some(Duration::from_millis(tenths * 100));
        }
        Ok(())
    }

    /// Adds a resignation, a flag or a draw. Among three, play may go on after it.
    fn conclude(&mut self, event: Action, now: Instant) -> Result<(), Rejected> {
        self.extend(|game| game.enact(event))?;
        self.draw_offer.clear();
        self.hand_over_clocks(now);
        Ok(())
    }

    fn extend(&mut self, add: impl FnOnce(&mut Game) -> Option<NodeId>) -> Result<(), Rejected> {
        let cursor = Some(self.game.current()).filter(|&cursor| cursor != self.live);
        self.game.go_to(self.live);
        let node = add(&mut self.game).ok_or(Rejected::Illegal)?;
        self.set_live(node);
        self.game.go_to(cursor.unwrap_or(node));
        self.history.keep_main_line();
        Ok(())
    }

    fn set_live(&mut self, node: NodeId) {
        self.game.end_main_line_at(node);
        (self.live, self.live_position) = (node, self.game.position_at(node));
    }

    /// Clocks that run go over to the player on turn. Those that stand stay as they are.
    fn hand_over_clocks(&mut self, now: Instant) {
        let turn = self.turn();
        if let Some(clocks) = self.clocks.as_mut().filter(|clocks| clocks.running().is_some()) {
            clocks.run(turn, now);
        }
    }

    /// Makes a change whole or not at all, and none that would leave a game too large to be read.
    fn atomically<T>(
        &mut self,
        change: impl FnOnce(&mut Session) -> Result<T, Rejected>,
    ) -> Result<T, Rejected> {
        let mut changed = self.clone();
        let answer = change(&mut changed)?;
        check_limits(&changed.game)?;
        *self = Session { revision: self.revision + 1, ..changed };
        Ok(answer)
    }

    pub(crate) fn fallen_flag(&self, now: Instant) -> Option<Player> {
        let clocks = self.clocks.as_ref()?;
        clocks.running().filter(|&player| clocks.left(player, now).is_zero())
    }

    /// Puts out the player whose time is up, if there is one.
    pub(crate) fn check_flag(&mut self, now: Instant) {
        if let Some(player) = self.fallen_flag(now)
            && self
                .atomically(|session| session.conclude(Action::Retire(player, Elimination::OutOfTime), now))
                .is_err()
        {
            self.stop_clocks(now);
        }
    }

    fn is_demonstration(&self) -> bool {
        self.game.variant().players().iter().all(|&player| self.computer(player).is_some())
    }

    /// Whether the game would go on by itself, and if so, whether it is doing that now.
    pub(crate) fn runs(&self) -> Option<bool> {
        let runs = self.clocks.as_ref().map(|clocks| clocks.running().is_some());
        runs.or(self.is_demonstration().then_some(!self.halted)).filter(|_| self.outcome().is_none())
    }

    /// Clocks that wait for the first move are no pause.
    pub(crate) fn is_paused(&self) -> bool {
        self.runs() == Some(false) && (self.live != Game::ROOT || self.clocks.is_none())
    }

    pub(crate) fn toggle_pause(&mut self, now: Instant) {
        self.check_flag(now);
        self.halted = !self.halted && self.is_demonstration();
        let turn = self.turn();
        if let Some(clocks) = self.clocks.as_mut().filter(|_| turn.is_some()) {
            clocks.run(turn.filter(|_| clocks.running().is_none()), now);
            self.revision += 1;
        }
    }

    pub(crate) fn stop_clocks(&mut self, now: Instant) {
        if let Some(clocks) = self.clocks.as_mut().filter(|clocks| clocks.running().is_some()) {
            clocks.run(None, now);
            self.revision += 1;
        }
    }

    pub(crate) fn arrangements(&self) -> GameSetup {
        let seats = Player::ALL.map(|player| Seat::of(&self.game, player));
        GameSetup { seats, time_control: self.clocks.as_ref().map(|clocks| clocks.control) }
    }

    pub(crate) fn set_seat(&mut self, player: Player, seat: &Seat) {
        if Seat::of(&self.game, player) != *seat {
            seat.write_tags(&mut self.game, player);
            self.draw_offer.clear();
            self.revision += 1;
        }
    }

    /// Sets the clocks afresh, and stopped.
    pub(crate) fn set_time_control(&mut self, control: Option<TimeControl>) {
        Clocks::clear_tags(&mut self.game);
        self.clocks = control.map(Clocks::new);
        self.revision += 1;
    }

    pub(crate) fn set_date(&mut self, begun: DateTime) {
        set_date(&mut self.game, begun);
        self.revision += 1;
    }

    pub(crate) fn set_title(&mut self, title: &str) {
        self.game.set_tag(tag::EVENT, title.trim());
        self.revision += 1;
    }
}

pub(crate) fn local_time() -> DateTime {
    jiff::ZonedDateTime::now().datetime()
}

/// The values of the `Date` and `Time` tags.
pub(crate) fn date_tags(time: DateTime) -> [String; 2] {
    ["%Y.%m.%d", "%H:%M:%S"].map(|format| time.strftime(format).to_string())
}

/// Records when a game was begun, in local time.
pub(crate) fn set_date(game: &mut Game, begun: DateTime) {
    for (name, value) in [tag::DATE, tag::TIME].into_iter().zip(date_tags(begun)) {
        game.set_tag(name, &value);
    }
}
