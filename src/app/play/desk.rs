//! The game in hand, with its players, its clocks and the file that it came from.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Clocks, Command, Seat};
use crate::app::table::Table;
use crate::engine::Level;
use crate::rules::{Action, Exit, Game, Move, NodeId, Notes, Player, Position};

/// The glyphs from `!` to `?!`, of which a move has one at most.
const JUDGEMENTS: std::ops::RangeInclusive<u8> = 1..=6;

#[derive(Resource)]
pub(in crate::app) struct Desk {
    pub table: Table,
    pub clocks: Option<Clocks>,
    pub source: Option<Source>,
    /// Tells this game from every other that has been in hand.
    pub serial: u64,
    /// Counts the changes that are worth saving.
    pub edition: u64,
    /// Where play has got to, and whose turn it is there. Looking at other moves changes neither.
    live: (NodeId, Option<Player>),
    /// Computers that play among themselves, without clocks, have been told to wait.
    halted: bool,
}

/// A game's place in a file of the player's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::app) struct Source {
    pub path: PathBuf,
    pub index: usize,
    /// Of the game as it stood there, to notice if something else has changed it since.
    pub fingerprint: u64,
}

/// A position in one particular game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) struct Place {
    pub serial: u64,
    pub node: NodeId,
}

impl Desk {
    pub(in crate::app) fn new(mut game: Game, source: Option<Source>) -> Desk {
        static GAMES: AtomicU64 = AtomicU64::new(0);
        let cursor = game.current();
        game.go_to(game.line().last().copied().unwrap_or(cursor));
        let live = state(&game);
        game.go_to(cursor);
        let (clocks, serial) = (Clocks::from_tags(&game), GAMES.fetch_add(1, Ordering::Relaxed));
        Desk { table: Table::new(game), clocks, source, serial, edition: 0, live, halted: false }
    }

    pub(in crate::app) fn game(&self) -> &Game {
        &self.table.game
    }

    /// The game as it is saved, with the clocks' readings.
    pub(in crate::app) fn record(&self) -> Game {
        let mut game = self.game().clone();
        if let Some(clocks) = &self.clocks {
            clocks.write_tags(&mut game, Instant::now());
        }
        game
    }

    /// Nothing has been played, written or set up.
    pub(in crate::app) fn is_blank(&self) -> bool {
        let game = self.game();
        game.children(Game::ROOT).is_empty()
            && *game.notes(Game::ROOT) == Notes::default()
            && *game.start() == Position::start(game.variant())
    }

    pub(in crate::app) fn is_live(&self) -> bool {
        self.game().current() == self.live.0
    }

    pub(in crate::app) fn place(&self) -> Place {
        Place { serial: self.serial, node: self.game().current() }
    }

    fn is_demonstration(&self) -> bool {
        self.game().variant().players().iter().all(|&player| Seat::of(self.game(), player).computer.is_some())
    }

    /// Whether the game would go on by itself, and if so, whether it is doing that now.
    pub(in crate::app) fn runs(&self) -> Option<bool> {
        let runs = self.clocks.as_ref().map(|clocks| clocks.running().is_some());
        runs.or(self.is_demonstration().then_some(!self.halted)).filter(|_| self.live.1.is_some())
    }

    /// Clocks that wait for the first move are no pause.
    pub(in crate::app) fn is_paused(&self) -> bool {
        self.runs() == Some(false) && (self.live.0 != Game::ROOT || self.clocks.is_none())
    }

    /// Where the computer has a move to make. Without a clock it waits while the player looks at other moves.
    pub(in crate::app) fn computer_on_turn(&self) -> Option<(Place, Level)> {
        let player =
            self.live.1.filter(|_| !self.is_paused() && (self.is_live() || self.clocks.is_some()))?;
        Some((Place { serial: self.serial, node: self.live.0 }, Seat::of(self.game(), player).computer?))
    }

    /// The level of the computer, if it is to move in the position on show and play has got no further.
    pub(in crate::app) fn computer_to_move(&self) -> Option<Level> {
        Seat::of(self.game(), self.live.1.filter(|_| self.is_live())?).computer
    }

    pub(super) fn play(&mut self, mv: Move, now: Instant) {
        let mover = self.table.position().turn();
        if self.game().outcome().is_none() && self.table.play(mv) {
            self.live = state(self.game());
            self.edition += 1;
            if let Some(clocks) = &mut self.clocks {
                clocks.press(mover, self.live.1, now);
            }
        }
    }

    /// After anything but a move has changed where play stands.
    fn go_on_from_here(&mut self, now: Instant) {
        self.table.let_go();
        self.live = state(self.game());
        if let Some(clocks) = self.clocks.as_mut().filter(|clocks| clocks.running().is_some()) {
            clocks.run(self.live.1, now);
        }
    }

    /// The last move of the line on show; and against the computer, as many as it takes for a human to move.
    pub(super) fn take_back(&mut self, now: Instant) {
        let game = &mut self.table.game;
        let is_human = |game: &Game, player: Player| Seat::of(game, player).computer.is_none();
        game.go_to(game.line().last().copied().unwrap_or(Game::ROOT));
        if let (Some(Action::Retire(player, Exit::OutOfTime)), Some(clocks)) =
            (game.action(game.current()), &mut self.clocks)
        {
            clocks.reprieve(player);
        }
        game.take_back();
        while game.current() != Game::ROOT
            && game.children(game.current()).is_empty()
            && !is_human(game, game.position().turn())
            && game.position().players_in().any(|player| is_human(game, player))
        {
            game.take_back();
        }
        self.halted = self.is_demonstration();
        self.edition += 1;
        self.go_on_from_here(now);
    }

    pub(super) fn toggle_pause(&mut self, now: Instant) {
        self.halted = !self.halted && self.is_demonstration();
        if let Some(clocks) = &mut self.clocks {
            clocks.run(self.live.1.filter(|_| clocks.running().is_none()), now);
            self.edition += 1;
        }
    }

    pub(super) fn fallen_flag(&self, now: Instant) -> Option<Player> {
        let clocks = self.clocks.as_ref()?;
        clocks.running().filter(|&player| clocks.left(player, now).is_zero())
    }

    pub(super) fn retire(&mut self, player: Player, exit: Exit, now: Instant) {
        if exit == Exit::OutOfTime {
            self.table.game.go_to(self.live.0);
        }
        self.table.game.retire(player, exit);
        self.edition += 1;
        self.go_on_from_here(now);
    }

    pub(super) fn apply(&mut self, command: &Command, now: Instant) {
        let here = self.game().current();
        match command {
            Command::Play(mv) => return self.play(*mv, now),
            Command::Reply(place, mv) if self.computer_on_turn().is_some_and(|wanted| wanted.0 == *place) => {
                self.table.game.go_to(place.node);
                self.play(*mv, now);
                if here != place.node {
                    self.table.go_to(here);
                }
                return;
            }
            Command::Line(place, moves) if place.serial == self.serial && self.game().holds(place.node) => {
                self.table.go_to(place.node);
                moves.iter().for_each(|&mv| _ = self.table.play(mv));
            }
            Command::Reply(..) | Command::Line(..) => return,
            Command::GoTo(node) | Command::Comment(node, _) | Command::Judge(node, _)
                if !self.table.game.holds(*node) =>
            {
                return;
            }
            Command::GoTo(node) => return self.table.go_to(*node),
            Command::Resign(player) => return self.retire(*player, Exit::Resigned, now),
            Command::AgreeDraw => {
                self.table.game.agree_draw();
                self.go_on_from_here(now);
            }
            Command::PromoteLine => self.table.game.promote_line(),
            Command::DeleteFromHere => {
                let takes_live = self.table.game.ancestry(self.live.0).any(|node| node == here);
                self.table.game.take_back();
                self.table.let_go();
                if takes_live {
                    self.go_on_from_here(now);
                }
            }
            Command::Comment(node, text) => self.table.game.notes_mut(*node).comment.clone_from(text),
            Command::Judge(node, glyph) => {
                let glyphs = &mut self.table.game.notes_mut(*node).glyphs;
                glyphs.retain(|glyph| !JUDGEMENTS.contains(glyph));
                glyphs.splice(..0, *glyph);
            }
            Command::ClearDrawings => self.table.game.notes_mut(here).drawings.clear(),
            Command::Camera(camera) => self.table.game.notes_mut(here).camera = *camera,
            Command::Seat(player, seat) => seat.write_tags(&mut self.table.game, *player),
            Command::SetClocks(control) => {
                Clocks::clear_tags(&mut self.table.game);
                self.clocks = control.map(Clocks::new);
            }
        }
        self.edition += 1;
    }
}

fn state(game: &Game) -> (NodeId, Option<Player>) {
    (game.current(), game.outcome().is_none().then(|| game.position().turn()))
}
