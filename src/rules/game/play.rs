//! Playing moves and ending the game.
//!
//! Every action is taken at the cursor, and moves the cursor to the node that it leads to. If the same
//! action has been taken there before, its node is used again; otherwise the tree gets a new node. Each
//! method returns that node, or `None` if the action is not allowed.

use super::node::Edge;
use super::{Action, Game, NodeId, PlayedMove};
use crate::rules::position::BeforeMove;
use crate::rules::{Draw, Elimination, Move, Outcome, Player, Undo};

/// A game is drawn when the same position occurs this many times.
const OCCURRENCES_FOR_DRAW: u32 = 3;

/// An action that has been applied to the game's position, but is not yet recorded in its tree.
struct AppliedAction {
    action: Action,
    /// What restores the position, or `None` if the action has left it as it was.
    undo: Option<Undo>,
    /// The end of the game that the action declares, or `None` to let the position and its history decide.
    declared_outcome: Option<Outcome>,
}

impl Game {
    /// Takes `action` at the cursor. It usually comes from another game, or from another node of this one.
    pub(crate) fn apply_action(&mut self, action: Action) -> Option<NodeId> {
        match action {
            Action::Move(played) => self.try_play(played.mv),
            Action::NullMove(..) => self.play_null_move(),
            Action::Retire(player, elimination) => self.retire(player, elimination),
            Action::AgreeDraw => self.agree_draw(),
            Action::Award(winner) => self.award(winner),
        }
    }

    /// Plays `mv` at the cursor. Returns `None` if the move is illegal or the game is
    /// [closed](Game::is_closed).
    ///
    /// A move is allowed after a draw by rule, since the players of a recorded game may have played on.
    pub(crate) fn try_play(&mut self, mv: Move) -> Option<NodeId> {
        if self.is_closed() || !self.position.legal_moves().contains(&mv) {
            return None;
        }

        let player = self.position.turn();
        let round = self.position.round();
        let captured = self.position.captured_by(mv);
        let before_move = BeforeMove::new(&self.position);

        let undo = self.position.play_unchecked(mv);
        let mark = self.position.check_mark(&before_move);

        let action = Action::Move(PlayedMove { mv, player, captured, mark, round });
        Some(self.record(AppliedAction { action, undo: Some(undo), declared_outcome: None }))
    }

    /// Passes the turn, as an annotator does to show a threat. Returns `None` if the game is closed, or
    /// if the player to move is in check or has no legal move.
    pub(crate) fn play_null_move(&mut self) -> Option<NodeId> {
        let player = self.position.turn();
        if self.is_closed() || self.position.in_check(player) || self.position.legal_moves().is_empty() {
            return None;
        }

        let action = Action::NullMove(player, self.position.round());
        let undo = self.position.pass();
        Some(self.record(AppliedAction { action, undo: Some(undo), declared_outcome: None }))
    }

    /// Takes `player` out of the game, because they resign or their time has run out. Returns `None` if
    /// the player is out already, or the game is won or closed.
    ///
    /// If the time has run out and the only opponent could never win, the game is drawn instead.
    pub(crate) fn retire(&mut self, player: Player, elimination: Elimination) -> Option<NodeId> {
        if !self.can_still_win_or_lose(player) {
            return None;
        }
        let action = Action::Retire(player, elimination);
        let opponent = self.position.next_after(player);
        let ends_game = self.position.remaining_players().count() == 2;

        let is_out_of_time = elimination == Elimination::OutOfTime;
        if ends_game && is_out_of_time && !self.position.could_beat(opponent, player) {
            let draw = Outcome::Draw(Draw::OutOfTime { flagged: player, opponent });
            return Some(self.record(AppliedAction { action, undo: None, declared_outcome: Some(draw) }));
        }

        let undo = self.position.retire(player, elimination);
        let mut declared_outcome = None;
        if ends_game {
            declared_outcome = Some(Outcome::Win { winner: opponent, loser: player, elimination });
        }
        Some(self.record(AppliedAction { action, undo: Some(undo), declared_outcome }))
    }

    /// Ends the game in a draw by agreement. Returns `None` if it has ended already, unless by repetition:
    /// the players of a recorded game may have overlooked that.
    pub(crate) fn agree_draw(&mut self) -> Option<NodeId> {
        let is_allowed = matches!(self.outcome(), None | Some(Outcome::Draw(Draw::Repetition)));
        if !is_allowed {
            return None;
        }

        let declared_outcome = Some(Outcome::Draw(Draw::Agreement));
        Some(self.record(AppliedAction { action: Action::AgreeDraw, undo: None, declared_outcome }))
    }

    /// Ends the game with a win that its record gives to `winner` without a reason. Returns `None` if
    /// `winner` is out, or the game is won or closed.
    ///
    /// The outcome reads as a resignation by the next player. There is one exception: the record may
    /// overrule a draw that came about because `winner` could never win when the opponent's time ran out.
    /// That reads as a win on time.
    pub(crate) fn award(&mut self, winner: Player) -> Option<NodeId> {
        let overrules_draw_on_time = match self.outcome() {
            Some(Outcome::Draw(Draw::OutOfTime { opponent, .. })) => opponent == winner,
            _ => false,
        };
        let elimination = if overrules_draw_on_time {
            Elimination::OutOfTime
        } else if self.can_still_win_or_lose(winner) {
            Elimination::Resigned
        } else {
            return None;
        };

        let loser = self.position.next_after(winner);
        let declared_outcome = Some(Outcome::Win { winner, loser, elimination });
        Some(self.record(AppliedAction { action: Action::Award(winner), undo: None, declared_outcome }))
    }

    /// Lets the game go on at the cursor if it is drawn there by a rule that the players need not invoke:
    /// repetition, or the fifty-move rule.
    pub(crate) fn waive_draw(&mut self) {
        if matches!(self.outcome(), Some(Outcome::Draw(Draw::Repetition | Draw::FiftyMoves))) {
            self.nodes[self.current.index()].outcome = None;
        }
    }

    /// Returns whether the game was ended at the cursor by an agreement, a recorded result, a resignation
    /// or the clock, so that nothing can follow. A mate or a draw by rule does not close the game.
    pub(crate) fn is_closed(&self) -> bool {
        match self.action(self.current) {
            Some(Action::AgreeDraw | Action::Award(_)) => true,
            // A game of three may go on after one player has retired.
            Some(Action::Retire(..)) => {
                matches!(self.outcome(), Some(Outcome::Win { .. } | Outcome::Draw(Draw::OutOfTime { .. })))
            }
            Some(Action::Move(_) | Action::NullMove(..)) | None => false,
        }
    }

    /// Returns whether `player` is still in the game, and the game is neither won nor closed. A draw by
    /// rule leaves it open.
    fn can_still_win_or_lose(&self, player: Player) -> bool {
        let is_in_game = self.position.remaining_players().any(|remaining| remaining == player);
        let is_won = matches!(self.outcome(), Some(Outcome::Win { .. }));
        is_in_game && !is_won && !self.is_closed()
    }

    /// Moves the cursor to the node that an action leads to, and returns that node. The node is added to
    /// the tree unless it is there already.
    fn record(&mut self, applied: AppliedAction) -> NodeId {
        let node = match self.find_child(self.current, applied.action) {
            Some(known_node) => known_node,
            None => self.add_node_at_cursor(applied),
        };
        self.enter_child(node);
        node
    }

    /// Adds a child to the cursor's node for an action that has not been taken there before.
    fn add_node_at_cursor(&mut self, applied: AppliedAction) -> NodeId {
        let key = self.position.key();
        let outcome = applied.declared_outcome.or_else(|| self.outcome_by_rules(key));
        let edge = Edge { parent: self.current, action: applied.action, undo: applied.undo };
        self.add_node(edge, key, outcome)
    }

    /// Returns how the rules end the game in the position that has just arisen, or `None` if they do not.
    /// `key` is that position's key, and this occurrence of it must not have been counted yet.
    fn outcome_by_rules(&self, key: u64) -> Option<Outcome> {
        if let Some(outcome) = self.position.outcome() {
            return Some(outcome);
        }

        let earlier_occurrences = self.occurrences.get(&key).copied().unwrap_or(0);
        let occurrences = earlier_occurrences + 1;
        if occurrences >= OCCURRENCES_FOR_DRAW {
            return Some(Outcome::Draw(Draw::Repetition));
        }
        None
    }
}
