//! The game in hand: its session, the place in it that is on show, and the file that it came from.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use bevy::prelude::*;

use crate::app::board::{BoardInput, BoardState, Interaction};
use crate::engine::SkillLevel;
use crate::library::{Autosave, SourceFile};
use crate::models::MarkColours;
use crate::notation::Style;
use crate::rules::{Game, Move, NodeId, Position};
use crate::session::Session;

#[derive(Resource)]
pub(crate) struct CurrentGame {
    pub session: Session,
    interaction: Interaction,
    source: Option<SourceFile>,
    /// How often the game has been saved to a file of the player's.
    saves: u64,
    /// Tells this game from every other that has been in hand.
    pub serial: u64,
    /// Even in the live position a move is only tried.
    is_trying: bool,
}

/// A position in one particular game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameNode {
    pub serial: u64,
    pub node: NodeId,
}

impl CurrentGame {
    pub(crate) fn new(Autosave { game, source }: Autosave) -> CurrentGame {
        static GAMES: AtomicU64 = AtomicU64::new(0);
        let (session, serial) = (Session::new(game), GAMES.fetch_add(1, Ordering::Relaxed));
        CurrentGame { session, interaction: default(), source, saves: 0, serial, is_trying: false }
    }

    /// With a game that begins today, unless it says otherwise.
    pub(crate) fn begin(mut game: Game) -> CurrentGame {
        if game.tag(crate::notation::tag::DATE).is_none() {
            crate::session::set_date(&mut game, crate::session::local_time());
        }
        CurrentGame::new(Autosave::new(game, None))
    }

    pub(crate) fn game(&self) -> &Game {
        self.session.game()
    }

    /// The one on show.
    pub(crate) fn position(&self) -> &Position {
        self.game().position()
    }

    /// The game as it is saved.
    pub(crate) fn record(&self) -> Game {
        self.session.record(Instant::now())
    }

    pub(crate) fn autosave(&self) -> Autosave {
        let source =
            self.source.clone().map(|source| SourceFile { untouched: self.is_untouched_copy(), ..source });
        Autosave { game: self.record(), source }
    }

    pub(crate) fn source(&self) -> Option<&SourceFile> {
        self.source.as_ref()
    }

    pub(crate) fn saved_as(&mut self, source: SourceFile) {
        (self.source, self.saves) = (Some(source), self.saves + 1);
    }

    /// It is just as it stands in a file of the player's.
    pub(crate) fn is_untouched_copy(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.untouched) && self.revision() == 0
    }

    /// Counts the changes to its autosave.
    pub(crate) fn revision(&self) -> u64 {
        self.session.revision() + self.saves
    }

    /// A move on the board is a move in the game.
    pub(crate) fn is_live(&self) -> bool {
        self.game().current() == self.session.live() && !self.is_trying
    }

    /// What is on show, or the next move made there, is a variation.
    pub(crate) fn is_analysing(&self) -> bool {
        let here = self.game().current();
        if here == self.session.live() { self.is_trying } else { !self.game().is_on_main_line(here) }
    }

    pub(crate) fn place(&self) -> GameNode {
        GameNode { serial: self.serial, node: self.game().current() }
    }

    pub(crate) fn live_place(&self) -> GameNode {
        GameNode { serial: self.serial, node: self.session.live() }
    }

    /// The level of the computer, if it is to think about its move. Without a clock it waits while the
    /// player looks at other moves.
    pub(crate) fn computer_on_turn(&self) -> Option<SkillLevel> {
        let session = &self.session;
        let goes_on = !session.is_paused() && (self.is_live() || session.clocks().is_some());
        session.computer(session.turn().filter(|_| goes_on)?)
    }

    /// The live position is on show, and the move there is the computer's.
    pub(crate) fn awaits_computer(&self) -> bool {
        self.is_live() && self.session.turn().is_some_and(|player| self.session.computer(player).is_some())
    }

    /// Changes the session, and lets the board follow its cursor. The end of the game is always shown.
    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Session) -> T) -> T {
        let (cursor, live, before) = (self.game().current(), self.session.live(), self.position().clone());
        let answer = change(&mut self.session);
        if self.session.live() != live && self.session.outcome().is_some() {
            self.session.go_to(self.session.live());
        }
        if self.session.live() != live {
            self.is_trying &= self.game().current() != self.session.live();
        }
        if self.game().current() != cursor {
            self.interaction.follow(self.session.game(), &before);
        }
        answer
    }

    /// Shows a node. If that is the live position, the game is in play again.
    pub(crate) fn go_to(&mut self, node: NodeId) {
        self.change(|session| session.go_to(node));
        self.is_trying &= node != self.session.live();
    }

    /// Until the player returns to the game, even a move in the live position is only tried.
    pub(crate) fn start_trying(&mut self) {
        self.is_trying = true;
    }

    pub(crate) fn stop_trying(&mut self) {
        self.is_trying = false;
    }

    pub(crate) fn handle(&mut self, input: BoardInput) -> Option<Move> {
        self.interaction.handle(self.session.game(), input)
    }

    /// Says whether there was a piece to let go of.
    pub(crate) fn let_go(&mut self) -> bool {
        let was_holding = self.interaction.is_holding();
        self.interaction.let_go();
        was_holding
    }

    pub(crate) fn describe(&self, style: Style, signals: MarkColours) -> BoardState {
        let mut state = self.interaction.describe(self.game(), style, signals);
        if self.awaits_computer() {
            state.movable.clear();
        }
        state
    }
}
