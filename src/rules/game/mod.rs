//! A game: a tree of moves and events, and a cursor in it.

mod annotation;
mod tree;

pub(crate) use annotation::{Brush, Drawing, Notes};

use std::collections::HashMap;
use std::sync::Arc;

use super::position::make_move::Undo;
use super::{CheckMark, Draw, Elimination, Move, Outcome, Piece, Player, Position, Variant};

/// A node that was made later compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(usize);

/// Something that happens in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Move(PlayedMove),
    /// An annotator's pass, by this player and in this round, to show a threat.
    NullMove(Player, u32),
    /// With [`Elimination::Resigned`] or [`Elimination::OutOfTime`].
    Retire(Player, Elimination),
    AgreeDraw,
    /// A record gives the game to this player without saying why. The position stays as it is.
    Award(Player),
}

/// A move with all that is needed to write it down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlayedMove {
    pub mv: Move,
    pub player: Player,
    pub captured: Option<Piece>,
    pub mark: Option<CheckMark>,
    pub round: u32,
}

#[derive(Clone, Debug)]
struct TreeNode {
    /// The parent, what led from it to here, and how to go back. The root has none.
    edge: Option<(NodeId, Action, Option<Undo>)>,
    /// The first continues the line, and the others begin variations.
    children: Vec<NodeId>,
    key: u64,
    outcome: Option<Outcome>,
    notes: Notes,
}

/// A file's result that is none of the usual scores, such as `0-0` for a double forfeit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UnusualResult {
    pub text: String,
    /// The result holds only while the main line ends at this node.
    pub end: NodeId,
}

/// A position with its history, and so with the draw by repetition. A file's tags and variations are kept.
#[derive(Clone, Debug)]
pub struct Game {
    /// Names, dates and whatever else a file says of the game, in its order.
    pub(crate) tags: Vec<(String, String)>,
    /// The lines that a file has above or among its tags for other programs, each without its `%`.
    pub(crate) escape_lines: Vec<String>,
    pub(crate) unusual_result: Option<UnusualResult>,
    nodes: Vec<TreeNode>,
    current: NodeId,
    /// The main line stops here, and every move that follows begins a variation.
    end: Option<NodeId>,
    /// How often each key occurs from the root to the cursor. No move is trusted to end all
    /// repetition: some pawns can go back, and captured pieces can return.
    occurrences: HashMap<u64, u32>,
    start: Position,
    position: Position,
}

impl Game {
    pub(crate) const ROOT: NodeId = NodeId(0);

    pub fn new(position: Position) -> Game {
        let root = TreeNode {
            edge: None,
            children: Vec::new(),
            key: position.key(),
            outcome: position.outcome(),
            notes: Notes::default(),
        };
        Game {
            tags: Vec::new(),
            escape_lines: Vec::new(),
            unusual_result: None,
            occurrences: HashMap::from([(root.key, 1)]),
            nodes: vec![root],
            current: Game::ROOT,
            end: None,
            start: position.clone(),
            position,
        }
    }

    pub fn variant(&self) -> &Arc<Variant> {
        self.position.variant()
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The present position, at the cursor.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn current(&self) -> NodeId {
        self.current
    }

    /// Whether the game is over at the cursor.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_at(self.current)
    }

    pub(crate) fn outcome_at(&self, node: NodeId) -> Option<Outcome> {
        self.nodes[node.0].outcome
    }

    /// The [`Position::key`] at a node.
    pub(crate) fn key_at(&self, node: NodeId) -> u64 {
        self.nodes[node.0].key
    }

    pub(crate) fn action(&self, node: NodeId) -> Option<Action> {
        self.nodes[node.0].edge.as_ref().map(|edge| edge.1)
    }

    pub(crate) fn notes(&self, node: NodeId) -> &Notes {
        &self.nodes[node.0].notes
    }

    pub(crate) fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        &mut self.nodes[node.0].notes
    }

    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    /// An empty value removes the tag.
    pub(crate) fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter().position(|(key, _)| key.eq_ignore_ascii_case(name)) {
            Some(index) if value.is_empty() => drop(self.tags.remove(index)),
            Some(index) => self.tags[index].1 = value.into(),
            None if value.is_empty() => {}
            None => self.tags.push((name.into(), value.into())),
        }
    }

    /// The node that was made last, even if it has been taken back.
    pub(crate) fn newest(&self) -> NodeId {
        NodeId(self.nodes.len() - 1)
    }

    pub(crate) fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.0].edge.as_ref().map(|edge| edge.0)
    }

    pub(crate) fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].children
    }

    /// The node and its ancestors, back to the root.
    pub(crate) fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// Whether the players have ended the game at the cursor, so that nothing can follow.
    pub(crate) fn is_closed(&self) -> bool {
        match self.action(self.current) {
            Some(Action::AgreeDraw | Action::Award(_)) => true,
            Some(Action::Retire(..)) => {
                matches!(self.outcome(), Some(Outcome::Win { .. } | Outcome::Draw(Draw::OutOfTime { .. })))
            }
            Some(Action::Move(_) | Action::NullMove(..)) | None => false,
        }
    }

    /// Plays a legal move, following it if it is known and adding a branch if not. It is allowed
    /// after a draw by rule, since recorded games may play on.
    pub(crate) fn try_play(&mut self, mv: Move) -> Option<NodeId> {
        if self.is_closed() || !self.position.legal_moves().contains(&mv) {
            return None;
        }
        let player = self.position.turn();
        let (captured, round) = (self.position.captured_by(mv), self.position.round());
        let (eliminations, standing_checks) =
            (self.position.eliminations().count(), self.position.standing_checks());
        let undo = self.position.play_unchecked(mv);
        let mark = self.position.mark(player, eliminations, &standing_checks);
        Some(self.record(Action::Move(PlayedMove { mv, player, captured, mark, round }), Some(undo), None))
    }

    /// Passes the turn, unless the player is in check or has no move to leave out.
    pub(crate) fn null_move(&mut self) -> Option<NodeId> {
        let (player, round) = (self.position.turn(), self.position.round());
        if self.is_closed() || self.position.in_check(player) || self.position.legal_moves().is_empty() {
            return None;
        }
        let undo = self.position.pass();
        Some(self.record(Action::NullMove(player, round), Some(undo), None))
    }

    /// Whether `player` is in a game that can still be won or lost. A draw by rule leaves it open.
    fn is_contending(&self, player: Player) -> bool {
        self.position.players_in().any(|p| p == player)
            && !self.is_closed()
            && !matches!(self.outcome(), Some(Outcome::Win { .. }))
    }

    /// Takes a player out of the game. If his time is up and his only opponent could never win, the game
    /// is drawn instead. Fails if the player is out already, or the game is won or closed.
    pub(crate) fn retire(&mut self, player: Player, elimination: Elimination) -> Option<NodeId> {
        if !self.is_contending(player) {
            return None;
        }
        let action = Action::Retire(player, elimination);
        let opponent = self.position.next_after(player);
        let ends_game = self.position.players_in().count() == 2;
        if ends_game && elimination == Elimination::OutOfTime && !self.position.could_beat(opponent, player) {
            let draw = Outcome::Draw(Draw::OutOfTime { flagged: player, opponent });
            return Some(self.record(action, None, Some(draw)));
        }
        let undo = self.position.retire(player, elimination);
        let outcome = ends_game.then_some(Outcome::Win { winner: opponent, loser: player, elimination });
        Some(self.record(action, Some(undo), outcome))
    }

    /// Lets the game go on at the cursor if it is drawn there by a rule that the players need not invoke:
    /// repetition, or fifty moves.
    pub(crate) fn waive_draw(&mut self) {
        if matches!(self.outcome(), Some(Outcome::Draw(Draw::Repetition | Draw::FiftyMoves))) {
            self.nodes[self.current.0].outcome = None;
        }
    }

    /// Recorded players may have overlooked a repetition.
    pub(crate) fn agree_draw(&mut self) -> Option<NodeId> {
        let agreed = Some(Outcome::Draw(Draw::Agreement));
        matches!(self.outcome(), None | Some(Outcome::Draw(Draw::Repetition)))
            .then(|| self.record(Action::AgreeDraw, None, agreed))
    }

    /// Ends the game with a recorded result. Its outcome reads as the next player's resignation, or as a
    /// win on time where the record overrules the draw that a fallen flag has brought about.
    pub(crate) fn award(&mut self, winner: Player) -> Option<NodeId> {
        let elimination = match self.outcome() {
            Some(Outcome::Draw(Draw::OutOfTime { opponent, .. })) if opponent == winner => {
                Elimination::OutOfTime
            }
            _ if self.is_contending(winner) => Elimination::Resigned,
            _ => return None,
        };
        let won = Outcome::Win { winner, loser: self.position.next_after(winner), elimination };
        Some(self.record(Action::Award(winner), None, Some(won)))
    }

    /// Does at the cursor what was done in another game, or at another node.
    pub(crate) fn enact(&mut self, action: Action) -> Option<NodeId> {
        match action {
            Action::Move(played) => self.try_play(played.mv),
            Action::NullMove(..) => self.null_move(),
            Action::Retire(player, elimination) => self.retire(player, elimination),
            Action::AgreeDraw => self.agree_draw(),
            Action::Award(winner) => self.award(winner),
        }
    }

    fn record(&mut self, action: Action, undo: Option<Undo>, outcome: Option<Outcome>) -> NodeId {
        let parent = self.current;
        let known = self.children(parent).iter().copied().find(|&child| self.action(child) == Some(action));
        self.current = known.unwrap_or_else(|| {
            let key = self.position.key();
            let outcome = outcome.or_else(|| self.position.outcome()).or_else(|| {
                self.occurrences
                    .get(&key)
                    .is_some_and(|&before| before >= 2)
                    .then_some(Outcome::Draw(Draw::Repetition))
            });
            let node = NodeId(self.nodes.len());
            self.nodes.push(TreeNode {
                edge: Some((parent, action, undo)),
                children: Vec::new(),
                key,
                outcome,
                notes: Notes::default(),
            });
            self.nodes[parent.0].children.push(node);
            node
        });
        *self.occurrences.entry(self.key_at(self.current)).or_default() += 1;
        self.current
    }

    /// Walks there and back, so it costs as much as the node is far from the cursor.
    pub(crate) fn position_at(&mut self, node: NodeId) -> Position {
        let cursor = self.current;
        self.go_to(node);
        let position = self.position.clone();
        self.go_to(cursor);
        position
    }

    /// The moves that led to the cursor, the last first, each with the position that it was played in.
    pub(crate) fn last_moves(&self) -> impl Iterator<Item = (Move, Position)> {
        let mut position = self.position.clone();
        self.ancestry(self.current).filter_map(move |node| {
            let (_, action, undo) = self.nodes[node.0].edge.as_ref()?;
            position.undo(undo.as_ref()?);
            let Action::Move(played) = action else { return None };
            Some((played.mv, position.clone()))
        })
    }

    /// Up to the cursor and in the order of play, each with its captor.
    pub(crate) fn captured(&self) -> Vec<(Player, Piece)> {
        let capture = |node| match self.action(node)? {
            Action::Move(played) => Some((played.player, played.captured?)),
            _ => None,
        };
        let mut captured: Vec<_> = self.ancestry(self.current).filter_map(capture).collect();
        captured.reverse();
        captured
    }

    /// Moves the cursor.
    pub(crate) fn go_to(&mut self, target: NodeId) {
        // A child is always younger than its parent, so the two walks meet at the common ancestor.
        let mut forward = Vec::new();
        let mut other = target;
        while other != self.current {
            let later = NodeId(other.0.max(self.current.0));
            let TreeNode { edge: Some((parent, action, undo)), key, .. } = &self.nodes[later.0] else {
                break;
            };
            let occurrences = self.occurrences.entry(*key).or_default();
            if later == other {
                *occurrences += 1;
                // An action that cannot be undone has left the position as it was.
                if undo.is_some() {
                    forward.push(*action);
                }
                other = *parent;
            } else {
                *occurrences -= 1;
                if let Some(undo) = undo {
                    self.position.undo(undo);
                }
                self.current = *parent;
            }
        }
        for action in forward.into_iter().rev() {
            match action {
                Action::Move(played) => drop(self.position.play_unchecked(played.mv)),
                Action::NullMove(..) => drop(self.position.pass()),
                Action::Retire(player, elimination) => drop(self.position.retire(player, elimination)),
                Action::AgreeDraw | Action::Award(_) => {}
            }
        }
        self.current = target;
    }
}
