//! A session under random use, against a model that has no tree, no cursor and no history.

use std::time::{Duration, Instant};

use crate::fixtures::{SeededRng, game, read_game};
use crate::notation::write_game;
use crate::rules::{Action, Elimination, Game, Move, NodeId, Player, Position};
use crate::session::{PlayerAction, Rejected, Rewrite, Session, TimeControl};

/// In tenths of a second, as every time here.
const BASE: u64 = 900;
const INCREMENT: u64 = 20;
const REPRIEVE: u64 = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Turn {
    Move(Move),
    Out(Player, Elimination),
    Draw,
}

struct Model {
    start: Position,
    line: Vec<Turn>,
    left: [u64; 3],
    is_running: bool,
    agreed: Vec<Player>,
    /// The main line has been rewritten since the last move, so undo may rightly change it.
    is_rewritten: bool,
}

impl Model {
    /// The rules say whose turn it is, and whether the game is over.
    fn replayed(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        for &turn in &self.line {
            match turn {
                Turn::Move(mv) => game.try_play(mv),
                Turn::Out(player, elimination) => game.retire(player, elimination),
                Turn::Draw => game.agree_draw(),
            }
            .unwrap();
        }
        game
    }

    fn turn(&self) -> Option<Player> {
        let game = self.replayed();
        game.outcome().is_none().then(|| game.position().turn())
    }

    fn wait(&mut self, tenths: u64) {
        if let Some(player) = self.turn().filter(|_| self.is_running) {
            self.left[player.index()] = self.left[player.index()].saturating_sub(tenths);
            if self.left[player.index()] == 0 {
                self.add(Turn::Out(player, Elimination::OutOfTime));
            }
        }
    }

    fn add(&mut self, turn: Turn) {
        self.line.push(turn);
        self.is_running &= self.turn().is_some();
        self.is_rewritten = false;
        if !matches!(turn, Turn::Move(_)) || self.turn().is_none() {
            self.agreed.clear();
        }
    }

    /// Says whether the act is allowed.
    fn act(&mut self, by: Player, act: PlayerAction) -> bool {
        let position = self.replayed().position().clone();
        if self.turn().is_none()
            || position.is_out(by)
            || matches!(act, PlayerAction::Move(_)) && by != position.turn()
        {
            return false;
        }
        match act {
            PlayerAction::Move(mv) => {
                self.left[by.index()] += if self.is_running { INCREMENT } else { 0 };
                self.is_running = true;
                if !self.agreed.contains(&by) {
                    self.agreed.clear();
                }
                self.add(Turn::Move(mv));
            }
            PlayerAction::Resign => self.add(Turn::Out(by, Elimination::Resigned)),
            PlayerAction::DeclineDraw => self.agreed.clear(),
            PlayerAction::AgreeToDraw => {
                self.agreed.push(by);
                if position.players_in().all(|player| self.agreed.contains(&player)) {
                    self.add(Turn::Draw);
                }
            }
        }
        true
    }

    fn rewrite(&mut self, line: Vec<Turn>) {
        (self.line, self.agreed, self.is_rewritten) = (line, Vec::new(), true);
        self.is_running &= self.turn().is_some();
        for player in Player::ALL {
            let left = &mut self.left[player.index()];
            if self.line.contains(&Turn::Out(player, Elimination::OutOfTime)) {
                *left = 0;
            } else if *left == 0 {
                *left = REPRIEVE;
            }
        }
    }
}

fn way_to(game: &Game, node: NodeId) -> Vec<Turn> {
    let turn = |node| match game.action(node)? {
        Action::Move(played) => Some(Turn::Move(played.mv)),
        Action::Retire(player, elimination) => Some(Turn::Out(player, elimination)),
        Action::AgreeDraw | Action::Award(_) => Some(Turn::Draw),
        Action::NullMove(..) => unreachable!("no player can pass"),
    };
    let mut way: Vec<_> = game.ancestry(node).filter_map(turn).collect();
    way.reverse();
    way
}

fn nodes(game: &Game) -> Vec<NodeId> {
    let mut nodes = vec![Game::ROOT];
    for index in 0.. {
        let Some(&node) = nodes.get(index) else { break };
        nodes.extend(game.children(node));
    }
    nodes
}

/// Every line with its comment, in no particular order, and the main line.
fn contents(game: &Game) -> (Vec<String>, Vec<Turn>) {
    let describe = |node| format!("{:?} {}", way_to(game, node), game.notes(node).comment);
    let mut all: Vec<_> = nodes(game).into_iter().map(describe).collect();
    all.sort();
    (all, way_to(game, game.main_line_end()))
}

struct Run {
    session: Session,
    model: Model,
    now: Instant,
    rng: SeededRng,
}

impl Run {
    fn submit(&mut self, by: Player, act: PlayerAction) {
        assert_eq!(self.session.submit(by, act, self.now).is_ok(), self.model.act(by, act), "{by:?} {act:?}");
    }

    /// Often a move that has been tried already, since that is where a variation could slip into the game.
    fn some_move(&mut self, game: &Game) -> Option<Move> {
        let known = game.children(game.current()).iter().filter_map(|&node| match game.action(node)? {
            Action::Move(played) => Some(played.mv),
            _ => None,
        });
        let (known, legal) = (known.collect::<Vec<_>>(), game.position().legal_moves());
        let moves = if known.is_empty() || self.rng.below(2) == 0 { legal } else { known };
        (!moves.is_empty()).then(|| self.rng.pick(&moves))
    }

    fn try_line(&mut self, length: usize) {
        let mut game = self.session.game().clone();
        let line: Vec<_> = (0..length)
            .map_while(|_| self.some_move(&game).filter(|&mv| game.try_play(mv).is_some()))
            .collect();
        self.session.try_moves(&line).unwrap();
    }

    fn rewrite(&mut self, rewrite: Rewrite) {
        let (game, reopens) = (self.session.game(), self.rng.below(3) > 0);
        let (before, old) = (contents(game), &self.model.line);
        let line = match rewrite {
            Rewrite::TakeBack | Rewrite::UndoMove => old[..old.len().saturating_sub(1)].to_vec(),
            Rewrite::ContinueFrom(node) => way_to(game, node),
            Rewrite::Delete(node) => {
                let way = way_to(game, node);
                if old.starts_with(&way) && !way.is_empty() {
                    way[..way.len() - 1].to_vec()
                } else {
                    old.clone()
                }
            }
        };
        let answer = self.session.rewrite(rewrite, reopens, self.now);
        assert_eq!(
            answer == Err(Rejected::Finished),
            line != *old && self.model.turn().is_none() && !reopens
        );
        if answer.is_err() {
            return assert_eq!(contents(self.session.game()), before);
        }
        let mut reversed = self.session.clone();
        if rewrite == Rewrite::UndoMove { reversed.redo(self.now) } else { reversed.undo(self.now) }.unwrap();
        assert_eq!(contents(reversed.game()), before, "{rewrite:?} cannot be reversed");
        if matches!(rewrite, Rewrite::ContinueFrom(_)) {
            assert_eq!(contents(self.session.game()).0, before.0, "the old line is kept");
        }
        if line != *old {
            self.model.rewrite(line);
        }
    }

    fn restart(&mut self) {
        let before = contents(self.session.game());
        self.session = Session::new(read_game(&write_game(&self.session.record(self.now))));
        assert_eq!(contents(self.session.game()), before);
        (self.model.is_running, self.model.agreed, self.model.is_rewritten) = (false, Vec::new(), false);
    }

    fn step(&mut self) {
        let game = self.session.game();
        let (anybody, anywhere, live) =
            (self.rng.pick(game.variant().players()), self.rng.pick(&nodes(game)), self.session.live());
        match self.rng.below(100) {
            0..30 => {
                let mut game = game.clone();
                game.go_to(live);
                let by = if self.rng.below(8) == 0 { anybody } else { game.position().turn() };
                self.some_move(&game).into_iter().for_each(|mv| self.submit(by, PlayerAction::Move(mv)));
            }
            30..38 => self.session.go_to(anywhere),
            38..42 => self.session.go_to(live),
            42..52 => self.try_line(1),
            52..56 => self.try_line(3),
            56..69 => {
                let tenths = self.rng.pick(&[1, 7, 35, 120, 450]);
                self.now += Duration::from_millis(tenths * 100);
                self.session.check_flag(self.now);
                self.model.wait(tenths);
            }
            69..71 => {
                self.session.toggle_pause(self.now);
                self.model.is_running = !self.model.is_running && self.model.turn().is_some();
            }
            71..72 => self.submit(anybody, PlayerAction::Resign),
            72..77 => self.submit(anybody, PlayerAction::AgreeToDraw),
            77..78 => self.submit(anybody, PlayerAction::DeclineDraw),
            78..82 => self.restart(),
            82..85 => self.rewrite(Rewrite::TakeBack),
            85..87 => self.rewrite(Rewrite::UndoMove),
            87..89 => self.rewrite(Rewrite::ContinueFrom(anywhere)),
            89..91 => self.rewrite(Rewrite::Delete(anywhere)),
            91..94 => _ = self.session.annotate(anywhere, |notes| notes.comment += "ha"),
            _ if self.model.is_rewritten => {}
            94..98 => _ = self.session.undo(self.now),
            _ => _ = self.session.redo(self.now),
        }
    }

    fn compare(&self) {
        let (session, model, expected) = (&self.session, &self.model, self.model.replayed());
        let (game, clocks) = (session.game(), session.clocks().unwrap());
        assert_eq!(
            (way_to(game, game.main_line_end()), session.live()),
            (model.line.clone(), game.main_line_end())
        );
        assert_eq!(
            (session.outcome(), session.live_position().key()),
            (expected.outcome(), expected.position().key())
        );
        assert_eq!(clocks.running(), model.turn().filter(|_| model.is_running));
        for &player in game.variant().players() {
            assert_eq!(
                clocks.left(player, self.now),
                Duration::from_millis(model.left[player.index()] * 100)
            );
        }
        assert!(game.holds(game.current()));
    }
}

#[test]
fn the_main_line_the_result_and_the_clocks_follow_the_model_whatever_else_is_done() {
    let starts = [
        game("raumschach", None, ""),
        game("three-standard", None, ""),
        game("four-board", Some("White: K Aa1, Q Ab1, Q Ac1. Black: K Dd4, P Dc3."), ""),
    ];
    let mut endings = std::collections::HashSet::new();
    for (seed, start) in (0..60).zip(starts.iter().cycle()) {
        let mut session = Session::new(start.clone());
        let [base, increment] = [BASE, INCREMENT].map(|tenths| Duration::from_millis(tenths * 100));
        session.set_time_control(Some(TimeControl { base, increment }));
        let model = Model {
            start: start.position().clone(),
            line: Vec::new(),
            left: [BASE; 3],
            is_running: false,
            agreed: Vec::new(),
            is_rewritten: false,
        };
        let mut run = Run { session, model, now: Instant::now(), rng: SeededRng::new(seed) };
        for _ in 0..250 {
            run.step();
            run.compare();
            endings.extend(run.session.ending().map(|(_, reason)| reason));
        }
    }
    for wanted in ["resigns", "out of time", "agreed", "is mated"] {
        assert!(endings.iter().any(|reason| reason.contains(wanted)), "no game ends with `{wanted}`");
    }
}
