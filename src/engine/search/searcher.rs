//! The state of one search thread, and the steps that every kind of node takes: entering the node,
//! evaluating it, making a move, and using the transposition table (TT).

use std::sync::atomic::Ordering::Relaxed;

use super::history::{History, PieceTo};
use super::move_picker::MovePicker;
use super::score::{Window, is_mate};
use super::shared::SharedSearch;
use super::tt::{Bound, TtEntry};
use crate::engine::eval::{AttackMap, EVAL_LIMIT, PawnTable};
use crate::rules::cpu::with_cpu_features;
use crate::rules::{CellSet, Kind, Move, MoveType, Player, Position};

/// The greatest distance from the root that is searched, in plies.
pub(super) const MAX_PLY: usize = 100;

/// One thread's search. `W` is the number of 64-bit words that a set of the board's cells takes.
pub(super) struct Searcher<'a, const W: usize> {
    pub shared: &'a SharedSearch<'a>,
    /// The position of the current node.
    pub position: Position,
    /// One entry for each ply. It always reaches at least one ply beyond the current node.
    pub stack: Vec<StackEntry<W>>,
    /// The current node's distance from the root, and so its index in `stack`.
    pub ply: usize,
    /// The Zobrist keys of the game's recent positions and then of the line that is being searched. The
    /// last is the current node's.
    pub position_keys: Vec<u64>,
    /// The index of the first of `position_keys` that can be repeated. No repetition reaches back across
    /// a null move.
    pub first_repeatable: usize,
    pub history: &'a mut History,
    /// The depth of the current iteration, in plies.
    pub root_depth: i32,
    /// How many nodes this thread has entered.
    pub nodes: u64,
    /// Whether a limit has been reached. From then on, every score that comes back is meaningless.
    pub is_stopped: bool,
    pawn_table: PawnTable<W>,
    /// The attack map of an empty board, to start from where the parent's map cannot be updated.
    empty_attack_map: AttackMap<W>,
}

/// What the search keeps for one ply. The entries are used again and again, so that no node allocates.
#[derive(Clone)]
pub(super) struct StackEntry<const W: usize> {
    /// Who attacks what. [`Searcher::static_eval`] fills it in, together with `eval` and `is_in_check`.
    pub attack_map: AttackMap<W>,
    /// The static evaluation, for the side to move.
    pub eval: i32,
    /// Whether the player to move is in check.
    pub is_in_check: bool,
    pub picker: MovePicker,
    /// The principal variation: the best line found from this node.
    pub pv: Vec<Move>,
    /// The move that is being searched from this node, or `None` for a null move.
    pub current_move: Option<PieceTo>,
    /// The killer move: the quiet move that last caused a beta cutoff at this ply.
    pub killer: Option<Move>,
    /// The moves of this node that were searched and caused no cutoff.
    pub failed_moves: Vec<FailedMove>,
}

/// A move that was searched and caused no beta cutoff.
#[derive(Clone, Copy)]
pub(super) struct FailedMove {
    pub mv: Move,
    /// Whether the move is neither a capture nor a promotion.
    pub is_quiet: bool,
}

impl<'a, const W: usize> Searcher<'a, W> {
    /// The number of nodes between two checks of the limits. On the largest boards a single node can take
    /// milliseconds, so every node checks on a board of more than 8 words, which is 512 cells.
    const POLL_INTERVAL: u64 = if W > 8 { 1 } else { 64 };

    /// Creates a searcher that stands at the root.
    pub(super) fn new(shared: &'a SharedSearch<'a>, history: &'a mut History) -> Self {
        let empty_entry = StackEntry {
            attack_map: AttackMap::new(),
            eval: 0,
            is_in_check: false,
            picker: MovePicker::default(),
            pv: Vec::new(),
            current_move: None,
            killer: None,
            failed_moves: Vec::new(),
        };
        Searcher {
            shared,
            position: shared.root_position.clone(),
            stack: vec![empty_entry; 2],
            ply: 0,
            position_keys: shared.game_keys.clone(),
            first_repeatable: 0,
            history,
            root_depth: 0,
            nodes: 0,
            is_stopped: false,
            pawn_table: PawnTable::new(shared.limits.expected_nodes()),
            empty_attack_map: AttackMap::new(),
        }
    }

    /// Returns whether the player to move is the one for whom the search is run.
    #[inline(always)]
    pub(super) fn is_root_player_to_move(&self) -> bool {
        self.position.turn() == self.shared.root_player
    }

    /// Converts a score from the root player's view to that of the side to move.
    #[inline(always)]
    pub(super) fn for_side_to_move(&self, root_score: i32) -> i32 {
        if self.is_root_player_to_move() { root_score } else { -root_score }
    }

    /// Counts the current node, and returns its score if there is nothing to search: the search has been
    /// stopped, the game is over, or the node is [`MAX_PLY`] from the root.
    #[inline]
    pub(super) fn enter_node(&mut self) -> Option<i32> {
        self.stack[self.ply].pv.clear();
        self.count_node();

        if self.is_stopped {
            // Any score will do, since it will be thrown away.
            return Some(0);
        }
        if let Some(score) = self.score_if_game_is_over() {
            return Some(score);
        }
        if self.ply >= MAX_PLY {
            return Some(self.static_eval());
        }
        None
    }

    /// Counts a node. Now and then, adds the count to that of all threads and checks the limits.
    #[inline(always)]
    fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::POLL_INTERVAL) {
            let earlier_total = self.shared.nodes.fetch_add(Self::POLL_INTERVAL, Relaxed);
            self.is_stopped |= self.shared.has_reached_hard_limit(earlier_total + Self::POLL_INTERVAL);
        }
    }

    /// Returns the nodes of all threads, but for those that other threads have not yet added to the total.
    pub(super) fn total_nodes(&self) -> u64 {
        let not_yet_added = self.nodes % Self::POLL_INTERVAL;
        self.shared.nodes.load(Relaxed) + not_yet_added
    }

    /// Makes the move, lets `search_child` score the new position, and takes the move back.
    ///
    /// `window` and the result are from the view of the side that makes the move. `search_child` is given
    /// the window, and gives its score, from the view of the side that moves next.
    #[inline(always)]
    pub(super) fn after_move(
        &mut self,
        mv: Move,
        window: Window,
        search_child: impl FnOnce(&mut Self, Window) -> i32,
    ) -> i32 {
        let root_player_moved = self.is_root_player_to_move();
        self.stack[self.ply].current_move = Some(self.history.piece_to(&self.position, mv));

        let undo = self.position.play_unchecked(mv);
        let score = self.visit_child(root_player_moved, window, search_child);
        self.position.undo(&undo);
        score
    }

    /// Does what [`Self::after_move`] does, for a null move: the player to move passes.
    #[inline(always)]
    pub(super) fn after_null_move(
        &mut self,
        window: Window,
        search_child: impl FnOnce(&mut Self, Window) -> i32,
    ) -> i32 {
        let root_player_moved = self.is_root_player_to_move();
        self.stack[self.ply].current_move = None;
        let old_first_repeatable = self.first_repeatable;
        self.first_repeatable = self.position_keys.len();

        let undo = self.position.pass();
        let score = self.visit_child(root_player_moved, window, search_child);
        self.position.undo(&undo);

        self.first_repeatable = old_first_repeatable;
        score
    }

    /// Goes one ply down to the position that a move has just made, calls `search_child`, and comes back up.
    #[inline(always)]
    fn visit_child(
        &mut self,
        root_player_moved: bool,
        window: Window,
        search_child: impl FnOnce(&mut Self, Window) -> i32,
    ) -> i32 {
        self.position_keys.push(self.position.key());
        self.shared.tt.prefetch(self.tt_key());
        self.ply += 1;
        let has_entry_for_next_ply = self.ply + 1 < self.stack.len();
        if !has_entry_for_next_ply {
            self.grow_stack();
        }

        // Negamax turns the window and the score round whenever the side changes. Among three players it
        // does not change from one opponent to the other.
        let is_same_side = self.is_root_player_to_move() == root_player_moved;
        let child_window = if is_same_side { window } else { window.negated() };
        let child_score = search_child(self, child_window);

        self.ply -= 1;
        self.position_keys.pop();
        if is_same_side { child_score } else { -child_score }
    }

    /// Adds an entry to the stack. An entry is large on a large board, so there are only as many as the
    /// search has needed.
    #[cold]
    fn grow_stack(&mut self) {
        let entry = self.stack[self.ply].clone();
        self.stack.push(entry);
    }

    /// Returns the static evaluation for the side to move.
    ///
    /// This also fills in the node's attack map and notes whether the player is in check, so it must come
    /// before anything that asks about attacks, checks or moves.
    pub(super) fn static_eval(&mut self) -> i32 {
        let lead = self.update_attack_map_and_evaluate();

        let turn = self.position.turn();
        let king = self.position.king(turn);
        let is_in_check = king.is_some_and(|king| self.attack_map().is_attacked(king, turn));

        // The evaluation gives 0 for a known draw, which is not to be corrected.
        let correction = if self.shared.corrects_eval && lead != 0 { self.eval_correction() } else { 0 };
        let corrected = self.for_side_to_move(lead) + correction;
        // An evaluation must never look like a mate.
        let eval = corrected.clamp(1 - EVAL_LIMIT, EVAL_LIMIT - 1);

        let entry = &mut self.stack[self.ply];
        entry.eval = eval;
        entry.is_in_check = is_in_check;
        eval
    }

    /// Brings the current node's attack map up to date, and returns the root player's lead in centipawns.
    #[inline(always)]
    fn update_attack_map_and_evaluate(&mut self) -> i32 {
        let shared = self.shared;
        let position = &self.position;
        let pawn_table = &mut self.pawn_table;

        let (ancestors, from_current) = self.stack.split_at_mut(self.ply);
        let attack_map = &mut from_current[0].attack_map;
        let previous_map = match ancestors.last() {
            Some(parent) if shared.evaluator.has_local_attacks => &parent.attack_map,
            _ => &self.empty_attack_map,
        };

        with_cpu_features::<W, _>(
            #[inline(always)]
            || {
                attack_map.update(shared.evaluator, position, previous_map, pawn_table);

                // A level that overlooks moves must not learn of them from the evaluation.
                let counts_threats = !shared.overlooks_moves();
                let sides = (shared.root_player, shared.opponent_count);
                shared.evaluator.evaluate(position, attack_map, sides, counts_threats)
            },
        )
    }

    /// Returns the current node's attack map. The node must have been evaluated.
    #[inline(always)]
    pub(super) fn attack_map(&self) -> &AttackMap<W> {
        &self.stack[self.ply].attack_map
    }

    /// Returns whether the player to move is in check. The node must have been evaluated.
    #[inline(always)]
    pub(super) fn is_in_check(&self) -> bool {
        self.stack[self.ply].is_in_check
    }

    /// Returns whether the move is neither a capture nor a promotion.
    #[inline(always)]
    pub(super) fn is_quiet(&self, mv: Move) -> bool {
        mv.promotion().is_none() && self.position.captured_by(mv).is_none()
    }

    /// Returns the cells from which a piece of this kind would check a king of the other side.
    #[inline(always)]
    pub(super) fn checking_cells(&self, kind: Kind) -> CellSet<W> {
        let attack_map = self.attack_map();
        let root_player = self.shared.root_player;
        if !self.is_root_player_to_move() {
            return attack_map.checking_cells(root_player, kind);
        }

        // In a game of two, one of these has no king and so adds no cells.
        let second_player = Player::ALL[(root_player.index() + 1) % Player::ALL.len()];
        let third_player = Player::ALL[(root_player.index() + 2) % Player::ALL.len()];
        attack_map.checking_cells(second_player, kind) | attack_map.checking_cells(third_player, kind)
    }

    /// Returns whether the piece that moves seems to give check itself. A discovered check is not seen.
    #[inline(always)]
    pub(super) fn gives_check(&self, mv: Move) -> bool {
        let moving_kind = self.position.moving_piece(mv.from()).map(|piece| piece.kind);
        let Some(arriving_kind) = mv.promotion().or(moving_kind) else {
            return false;
        };
        // A remote capture leaves the piece where it stands.
        !mv.is(MoveType::Remote) && self.checking_cells(arriving_kind).contains(mv.to())
    }

    /// Returns the static exchange evaluation (SEE) of a move: the centipawns that it wins once the
    /// captures on its cell are over.
    pub(super) fn static_exchange(&self, mv: Move) -> i32 {
        self.attack_map().see(self.shared.evaluator, &self.position, mv)
    }

    /// Returns the key under which the current node is stored in the TT.
    fn tt_key(&self) -> u64 {
        let position_key = self.position_keys[self.position_keys.len() - 1];
        position_key ^ self.shared.tt_salt
    }

    /// Returns the TT's entry for the current node, with a mate counted from the root.
    #[inline]
    pub(super) fn probe_tt(&self) -> Option<TtEntry> {
        let mut entry = self.shared.tt.probe(self.tt_key())?;
        if is_mate(entry.score) {
            entry.score -= entry.score.signum() * self.ply as i32;
        }
        Some(entry)
    }

    /// Stores in the TT what a search of the current node with this depth and window has found: its best
    /// move, if any, and its score.
    pub(super) fn store_in_tt(&self, mv: Option<Move>, score: i32, depth: i32, window: Window) {
        let bound = if score >= window.beta {
            Bound::Lower
        } else if score <= window.alpha {
            Bound::Upper
        } else {
            Bound::Exact
        };

        // The position may come up again at another ply, so a mate is stored by its distance from the
        // position rather than from the root.
        let score = if is_mate(score) { score + score.signum() * self.ply as i32 } else { score };
        self.shared.tt.store(self.tt_key(), TtEntry { best_move: mv, score, depth, bound });
    }

    /// Sets the current node's principal variation to the move just searched and the line that followed it.
    pub(super) fn update_pv(&mut self, mv: Move) {
        let (up_to_current, descendants) = self.stack.split_at_mut(self.ply + 1);
        let child_pv = &descendants[0].pv;
        let pv = &mut up_to_current[self.ply].pv;

        pv.clear();
        pv.push(mv);
        pv.extend_from_slice(child_pv);
    }
}
