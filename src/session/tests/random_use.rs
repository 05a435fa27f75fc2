//! A model-based test: a session is used at random, and compared with a [`Model`] after every step.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::model::{BASE_TENTHS, Event, INCREMENT_TENTHS, Model};
use super::session_from_pgn;
use crate::fixtures::{SeededRng, game};
use crate::notation::write_game;
use crate::rules::{Action, Game, Move, NodeId, Player};
use crate::session::{PlayerAction, Rejected, Rewrite, Session, TimeControl};

/// How many sessions are tried, each with a seed of its own.
const RUN_COUNT: u8 = 60;

/// How many random things are done to each session.
const STEPS_PER_RUN: usize = 250;

#[test]
fn the_main_line_the_result_and_the_clocks_follow_the_model_whatever_else_is_done() {
    let starts = [
        game("raumschach", None, ""),
        game("three-standard", None, ""),
        // On this small board, even random moves can mate.
        game("four-board", Some("White: K Aa1, Q Ab1, Q Ac1. Black: K Dd4, P Dc3."), ""),
    ];

    let mut reasons_for_ending = HashSet::new();
    for seed in 0..RUN_COUNT {
        let start = &starts[usize::from(seed) % starts.len()];
        let mut run = RandomRun::new(start, seed);
        for _ in 0..STEPS_PER_RUN {
            run.take_random_step();
            run.assert_session_matches_model();
            if let Some(ending) = run.session.ending() {
                reasons_for_ending.insert(ending.reason);
            }
        }
    }

    // The runs prove little unless they have met every kind of ending.
    for wanted in ["resigns", "out of time", "agreed", "is mated"] {
        let was_seen = reasons_for_ending.iter().any(|reason| reason.contains(wanted));
        assert!(was_seen, "no game ends with `{wanted}`");
    }
}

/// A session and its model, to which the same random things are done.
struct RandomRun {
    session: Session,
    model: Model,
    /// The simulated time, which passes only in [`RandomRun::let_time_pass`].
    now: Instant,
    rng: SeededRng,
}

impl RandomRun {
    fn new(start: &Game, seed: u8) -> RandomRun {
        let control =
            TimeControl { base: from_tenths(BASE_TENTHS), increment: from_tenths(INCREMENT_TENTHS) };
        let mut session = Session::new(start.clone());
        session.set_time_control(Some(control));

        let model = Model::new(start.position().clone());
        RandomRun { session, model, now: Instant::now(), rng: SeededRng::new(seed) }
    }

    /// Does one random thing to the session, and to the model if it should change too.
    fn take_random_step(&mut self) {
        let game = self.session.game();
        let any_player = self.rng.pick(game.variant().players());
        let any_node = self.rng.pick(&all_nodes(game));

        // The width of each range is the chance of that step, in per cent.
        match self.rng.below(100) {
            0..30 => self.submit_random_move(any_player),
            30..38 => self.session.go_to(any_node),
            38..42 => self.session.go_to(self.session.live()),
            42..52 => self.try_random_line(1),
            52..56 => self.try_random_line(3),
            56..69 => self.let_time_pass(),
            69..71 => self.toggle_pause(),
            71..72 => self.submit(any_player, PlayerAction::Resign),
            72..77 => self.submit(any_player, PlayerAction::AgreeToDraw),
            77..78 => self.submit(any_player, PlayerAction::DeclineDraw),
            78..82 => self.restart(),
            82..85 => self.rewrite(Rewrite::TakeBack),
            85..87 => self.rewrite(Rewrite::UndoMove),
            87..89 => self.rewrite(Rewrite::ContinueFrom(any_node)),
            89..91 => self.rewrite(Rewrite::Delete(any_node)),
            91..94 => self.extend_comment(any_node),
            94..98 => self.step_through_history(Session::undo),
            _ => self.step_through_history(Session::redo),
        }
    }

    /// Checks the session's main line, result and clocks against the model.
    fn assert_session_matches_model(&self) {
        let session = &self.session;
        let game = session.game();
        assert_eq!(line_to(game, game.main_line_end()), self.model.main_line);
        assert_eq!(session.live(), game.main_line_end());

        let expected_game = self.model.replay();
        assert_eq!(session.outcome(), expected_game.outcome());
        assert_eq!(session.live_position().key(), expected_game.position().key());

        let clocks = session.clocks().unwrap();
        assert_eq!(clocks.running_player(), self.model.running_player());
        for &player in game.variant().players() {
            let expected_time = from_tenths(self.model.tenths_left[player.index()]);
            assert_eq!(clocks.time_left(player, self.now), expected_time);
        }

        // The cursor must never be left on a deleted node.
        assert!(game.contains_node(game.current()));
    }

    /// Submits an action, and checks that the session allows it exactly if the model does.
    fn submit(&mut self, player: Player, action: PlayerAction) {
        let session_allows = self.session.submit(player, action, self.now).is_ok();
        let model_allows = self.model.submit(player, action);
        assert_eq!(session_allows, model_allows, "{player:?} {action:?}");
    }

    /// Submits a move in the live position. One time in eight, `any_player` makes it, perhaps out of turn.
    fn submit_random_move(&mut self, any_player: Player) {
        let mut game = self.session.game().clone();
        game.go_to(self.session.live());

        let mover = if self.rng.below(8) == 0 { any_player } else { game.position().turn() };
        if let Some(mv) = self.pick_move(&game) {
            self.submit(mover, PlayerAction::Move(mv));
        }
    }

    /// Picks a move at the game's cursor, or returns `None` if there is no legal one.
    ///
    /// Half of the time this picks a move that has been tried there already, if there is one, since that is
    /// how a variation could slip into the game.
    fn pick_move(&mut self, game: &Game) -> Option<Move> {
        let mut known_moves = Vec::new();
        for &child in game.children(game.current()) {
            if let Some(Action::Move(played)) = game.action(child) {
                known_moves.push(played.mv);
            }
        }

        let picks_any_move = known_moves.is_empty() || self.rng.below(2) == 0;
        let candidates = if picks_any_move { game.position().legal_moves() } else { known_moves };
        if candidates.is_empty() {
            return None;
        }
        Some(self.rng.pick(&candidates))
    }

    /// Tries a variation of up to `max_length` moves from the cursor.
    fn try_random_line(&mut self, max_length: usize) {
        let mut game = self.session.game().clone();
        let mut moves = Vec::new();
        while moves.len() < max_length
            && let Some(mv) = self.pick_move(&game)
            && game.try_play(mv).is_some()
        {
            moves.push(mv);
        }
        self.session.try_moves(&moves).unwrap();
    }

    /// Lets between a tenth of a second and 45 seconds pass.
    fn let_time_pass(&mut self) {
        let tenths = self.rng.pick(&[1, 7, 35, 120, 450]);
        self.now += from_tenths(tenths);
        self.session.check_flag(self.now);
        self.model.wait(tenths);
    }

    fn toggle_pause(&mut self) {
        self.session.toggle_pause(self.now);
        self.model.toggle_pause();
    }

    /// Saves the game and opens it in a new session, and checks that nothing in it is lost.
    fn restart(&mut self) {
        let contents_before = GameContents::of(&self.session);

        let pgn = write_game(&self.session.record(self.now));
        self.session = session_from_pgn(&pgn);
        self.model.restart();

        assert_eq!(GameContents::of(&self.session), contents_before);
    }

    /// Asks for a rewrite, and checks that it either changes nothing or can be reversed.
    fn rewrite(&mut self, rewrite: Rewrite) {
        // Two times in three, the rewrite may reopen a finished game.
        let may_reopen = self.rng.below(3) > 0;
        let contents_before = GameContents::of(&self.session);
        let expected_main_line = self.main_line_after(rewrite);
        let changes_main_line = expected_main_line != self.model.main_line;

        let result = self.session.rewrite(rewrite, may_reopen, self.now);

        let is_refused_as_finished = result == Err(Rejected::Finished);
        let should_be_refused_as_finished = changes_main_line && self.model.is_over() && !may_reopen;
        assert_eq!(is_refused_as_finished, should_be_refused_as_finished);
        if result.is_err() {
            assert_eq!(GameContents::of(&self.session), contents_before);
            return;
        }

        assert_eq!(self.contents_after_reversing(rewrite), contents_before, "{rewrite:?} cannot be reversed");
        if matches!(rewrite, Rewrite::ContinueFrom(_)) {
            let contents_after = GameContents::of(&self.session);
            assert_eq!(contents_after.all_lines, contents_before.all_lines, "the old line is kept");
        }
        if changes_main_line {
            self.model.replace_main_line(expected_main_line);
        }
    }

    /// Returns what the main line should be after a rewrite.
    fn main_line_after(&self, rewrite: Rewrite) -> Vec<Event> {
        let game = self.session.game();
        let old_line = &self.model.main_line;

        match rewrite {
            Rewrite::TakeBack | Rewrite::UndoMove => without_last_event(old_line),
            Rewrite::ContinueFrom(node) => line_to(game, node),
            Rewrite::Delete(node) => {
                let deleted_line = line_to(game, node);
                let cuts_main_line = !deleted_line.is_empty() && old_line.starts_with(&deleted_line);
                if cuts_main_line { without_last_event(&deleted_line) } else { old_line.clone() }
            }
        }
    }

    /// Reverses the rewrite that has just been made in a copy of the session, and returns what that holds.
    fn contents_after_reversing(&self, rewrite: Rewrite) -> GameContents {
        let mut copy = self.session.clone();
        if rewrite == Rewrite::UndoMove {
            copy.redo(self.now).unwrap();
        } else {
            copy.undo(self.now).unwrap();
        }
        GameContents::of(&copy)
    }

    /// Adds to a node's comment. Whether the session accepts that makes no difference to the model.
    fn extend_comment(&mut self, node: NodeId) {
        let _ = self.session.annotate(node, |notes| notes.comment += "ha");
    }

    /// Undoes or redoes a change, which must leave the main line alone.
    ///
    /// This is skipped after a rewrite, which it might rightly reverse: the model has no history to follow.
    fn step_through_history(&mut self, undo_or_redo: fn(&mut Session, Instant) -> Result<(), Rejected>) {
        if self.model.is_rewritten {
            return;
        }
        // There may well be nothing to undo or redo.
        let _ = undo_or_redo(&mut self.session, self.now);
    }
}

/// The moves and comments of a game, in a form that ignores the numbers of nodes and the order of variations.
#[derive(Debug, PartialEq)]
struct GameContents {
    /// For every node, the line that leads to it and its comment. The texts are sorted.
    all_lines: Vec<String>,
    main_line: Vec<Event>,
}

impl GameContents {
    fn of(session: &Session) -> GameContents {
        let game = session.game();

        let mut all_lines = Vec::new();
        for node in all_nodes(game) {
            all_lines.push(format!("{:?} {}", line_to(game, node), game.notes(node).comment));
        }
        all_lines.sort();

        GameContents { all_lines, main_line: line_to(game, game.main_line_end()) }
    }
}

/// Returns the events that lead from the start of a game to `end`.
fn line_to(game: &Game, end: NodeId) -> Vec<Event> {
    let actions = game.ancestry(end).filter_map(|node| game.action(node));
    let mut line: Vec<Event> = actions.map(to_event).collect();
    line.reverse();
    line
}

/// Converts an action in a game's tree to the model's terms.
fn to_event(action: Action) -> Event {
    match action {
        Action::Move(played) => Event::Move(played.mv),
        Action::Retire(player, elimination) => Event::Eliminated(player, elimination),
        Action::AgreeDraw | Action::Award(_) => Event::Draw,
        Action::NullMove(..) => unreachable!("no player can pass"),
    }
}

/// Returns a copy of a line that lacks its last event, if it has any.
fn without_last_event(line: &[Event]) -> Vec<Event> {
    let mut shorter = line.to_vec();
    shorter.pop();
    shorter
}

/// Returns every node in a game's tree, breadth first.
fn all_nodes(game: &Game) -> Vec<NodeId> {
    let mut nodes = vec![Game::ROOT];
    let mut next_to_visit = 0;
    while let Some(&node) = nodes.get(next_to_visit) {
        nodes.extend(game.children(node));
        next_to_visit += 1;
    }
    nodes
}

/// Converts a number of tenths of a second.
fn from_tenths(tenths: u64) -> Duration {
    Duration::from_millis(tenths * 100)
}
