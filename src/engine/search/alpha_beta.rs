//! Principal variation search (PVS), a form of fail-soft alpha-beta.
//!
//! A node's first move is searched with the full window. Every later move is expected to be worse, so it
//! is searched with a zero window, which only asks whether it beats `alpha`. It is searched again in full
//! if it does. The rules for leaving moves out are in `pruning`, and those for changing their depth in
//! `depth`.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::depth::{Singularity, apply_internal_iterative_reduction};
use super::move_picker::{Candidate, Quiets};
use super::pruning::refine_eval;
use super::score::{INFINITE, Window, is_loss, is_mate};
use super::searcher::{FailedMove, Searcher};
use crate::rules::Move;

/// The type that a node is expected to have, before it is searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeType {
    /// A cut-node, where some move will fail high.
    Cut,
    /// A PV node or an all-node, where every move will have to be searched.
    PvOrAll,
}

impl NodeType {
    /// Returns the type to expect of a child that is searched with a zero window. Cut-nodes and all-nodes
    /// alternate.
    #[inline(always)]
    pub(super) fn of_child(self) -> NodeType {
        match self {
            NodeType::Cut => NodeType::PvOrAll,
            NodeType::PvOrAll => NodeType::Cut,
        }
    }
}

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The plies that are left until the quiescence search.
    pub depth: i32,
    pub expected_type: NodeType,
    /// Whether the static evaluation is better than at this player's previous turn.
    pub is_improving: bool,
    /// The best move according to the transposition table (TT).
    pub tt_move: Option<Move>,
    /// The plies that are added to the depth of the TT move. It may be negative.
    pub tt_move_extension: i32,
}

/// What the search of a node's moves has found.
#[derive(Clone, Copy)]
pub(super) struct NodeResult {
    /// The best move, or `None` if no move beat `alpha`.
    pub best_move: Option<Move>,
    /// The best score, even if it lies outside the window.
    pub score: i32,
}

impl<const W: usize> Searcher<'_, W> {
    /// Searches the current node `depth` plies deep, and returns its score for the side to move. A score
    /// outside the window is only a bound.
    pub(super) fn search(&mut self, depth: i32, window: Window, expected_type: NodeType) -> i32 {
        if depth <= 0 {
            let plies_past_horizon = 0;
            return self.quiescence_search(plies_past_horizon, window);
        }
        if let Some(score) = self.enter_node() {
            return score;
        }
        if self.is_second_opponent_to_move() {
            return self.search_second_opponent(depth, window);
        }

        let is_pv_node = !window.is_zero();
        let window = self.narrow_by_mate_distance(window);
        if window.is_closed() {
            return window.alpha;
        }

        let tt_entry = self.probe_tt();
        if let Some(entry) = tt_entry
            && !is_pv_node
            && entry.depth >= depth
            && entry.allows_cutoff(window)
        {
            return entry.score;
        }

        let eval = self.static_eval();
        let mut node = Node {
            depth,
            expected_type,
            is_improving: self.is_improving(eval),
            tt_move: tt_entry.and_then(|entry| entry.best_move),
            tt_move_extension: 0,
        };
        // A killer move is shared only among the children of one node.
        self.stack[self.ply + 1].killer = None;

        let may_prune = !is_pv_node && !self.is_in_check() && !is_mate(window.beta);
        if may_prune && let Some(score) = self.prune_node(node, refine_eval(eval, tt_entry), window.beta) {
            return score;
        }

        apply_internal_iterative_reduction(&mut node);
        if let Some(entry) = tt_entry {
            match self.test_singularity(node, entry, window) {
                Singularity::MultiCut { score } => return score,
                Singularity::Extension { plies } => node.tt_move_extension = plies,
            }
        }

        let excluded_move = None;
        let result = self.search_moves(node, excluded_move, window);
        if !self.is_stopped {
            self.store_in_tt(result.best_move, result.score, node.depth, window);
            self.learn_eval_correction(result, eval, node.depth, window.beta);
        }
        result.score
    }

    /// Returns whether the static evaluation is better than at this player's previous turn. Without an
    /// earlier evaluation to trust, it is taken to be. In check it never is.
    #[inline(always)]
    fn is_improving(&self, eval: i32) -> bool {
        if self.is_in_check() {
            return false;
        }
        let Some(previous_ply) = self.ply.checked_sub(self.shared.player_count()) else {
            return true;
        };
        let previous_turn = &self.stack[previous_ply];
        previous_turn.is_in_check || eval > previous_turn.eval
    }

    /// Tells the correction history how far the search's result lies from the static evaluation `eval`,
    /// unless that says nothing about the evaluation.
    #[inline(always)]
    fn learn_eval_correction(&mut self, result: NodeResult, eval: i32, depth: i32, beta: i32) {
        // An upper bound above the evaluation, or a lower bound below it, shows no error.
        let is_upper_bound = result.best_move.is_none();
        let is_lower_bound = result.score >= beta;
        let shows_error = if result.score > eval { !is_upper_bound } else { !is_lower_bound };

        // Checks, mates and captures are tactics, which the evaluation is not meant to foresee.
        let is_positional = !self.is_in_check()
            && !is_mate(result.score)
            && result.best_move.is_none_or(|mv| self.is_quiet(mv));

        if shows_error && is_positional && self.shared.corrects_eval {
            self.update_eval_correction(result.score - eval, depth);
        }
    }

    /// Searches the moves of the current node, except `excluded_move`, until one fails high.
    pub(super) fn search_moves(
        &mut self,
        node: Node,
        excluded_move: Option<Move>,
        mut window: Window,
    ) -> NodeResult {
        let is_pv_node = !window.is_zero();
        let mut result = NodeResult { best_move: None, score: -INFINITE };

        // Among three players, the first opponent may leave the round's free move to the second.
        if self.is_first_opponent_to_move() && !self.is_in_check() {
            result.score = self.after_opponent_passes(window, |child, window| {
                child.search(node.depth, window, NodeType::PvOrAll)
            });
            window.raise_alpha(result.score);
        }

        let is_futile = !is_pv_node && self.is_futile(node.depth, window.alpha);
        let skips_quiets = is_futile && self.may_leave_quiets_unlisted();
        if skips_quiets {
            result.score = result.score.max(self.futility_score(node.depth));
        }
        let quiets = if skips_quiets { Quiets::Checks } else { Quiets::All };
        self.start_picking(quiets, node.tt_move);
        self.stack[self.ply].failed_moves.clear();

        // Finding no move proves a mate or a stalemate only if all the moves are looked for.
        let mut may_have_no_move = !skips_quiets && !window.is_closed();
        while !window.is_closed()
            && let Some(candidate) = self.next_move()
        {
            may_have_no_move = false;
            if Some(candidate.mv) == excluded_move {
                continue;
            }
            // No move is pruned until something is found that does not lose.
            let may_prune = !is_loss(result.score) && !self.is_in_check();
            if may_prune && self.prune_move(node, candidate, is_futile) {
                continue;
            }

            let is_first = result.score == -INFINITE;
            let score = self.search_candidate(node, candidate, window, is_first, is_pv_node);
            if self.is_stopped {
                break;
            }

            result.score = result.score.max(score);
            if score > window.alpha {
                result.best_move = Some(candidate.mv);
                window.alpha = score;
                if is_pv_node {
                    self.update_pv(candidate.mv);
                }
            }
            self.record_searched_move(candidate, node.depth, window);
        }

        if may_have_no_move {
            result.score = self.score_without_moves();
        }
        result
    }

    /// Searches one of a node's moves, with the extension or the reduction that is due to it.
    #[inline(always)]
    fn search_candidate(
        &mut self,
        node: Node,
        candidate: Candidate,
        window: Window,
        is_first: bool,
        is_pv_node: bool,
    ) -> i32 {
        let extension = if Some(candidate.mv) == node.tt_move { node.tt_move_extension } else { 0 };
        let child_depth = node.depth - 1 + extension;
        if is_first {
            return self.search_first_move(candidate.mv, child_depth, window, node.expected_type);
        }

        // A reduction leaves at least one ply, so it never leads straight into the quiescence search.
        let max_reduction = (child_depth - 1).max(0);
        let reduction = self.late_move_reduction(node, candidate, is_pv_node).clamp(0, max_reduction);
        self.search_later_move(candidate.mv, child_depth, reduction, window, node.expected_type)
    }

    /// Updates the histories if the move has closed the window, and otherwise notes that it failed to.
    #[inline(always)]
    fn record_searched_move(&mut self, candidate: Candidate, depth: i32, window: Window) {
        let Candidate { mv, is_quiet, .. } = candidate;
        if window.is_closed() {
            self.update_histories(mv, is_quiet, depth);
        } else {
            self.stack[self.ply].failed_moves.push(FailedMove { mv, is_quiet });
        }
    }

    /// Searches a node's first move with the full window, and returns its score for the side that makes it.
    pub(super) fn search_first_move(
        &mut self,
        mv: Move,
        child_depth: i32,
        window: Window,
        parent_type: NodeType,
    ) -> i32 {
        let child_type = if window.is_zero() { parent_type.of_child() } else { NodeType::PvOrAll };
        self.after_move(mv, window, |child, child_window| child.search(child_depth, child_window, child_type))
    }

    /// Searches any move but a node's first, and returns its score for the side that makes it.
    ///
    /// There are up to three searches, each only if the one before beats `alpha`: with a zero window and
    /// `reduction` plies less, with a zero window at the full depth, and with the full window.
    pub(super) fn search_later_move(
        &mut self,
        mv: Move,
        child_depth: i32,
        reduction: i32,
        window: Window,
        parent_type: NodeType,
    ) -> i32 {
        let root_player_moved = self.is_root_player_to_move();
        let is_reduced = reduction > 0;

        self.after_move(mv, window, |child, child_window| {
            // Among three players, the same side may be to move again.
            let is_same_side = child.is_root_player_to_move() == root_player_moved;
            let at_alpha = Window::zero_at_alpha(window.alpha);
            let zero_window = if is_same_side { at_alpha } else { at_alpha.negated() };

            let child_type = if is_reduced { NodeType::Cut } else { parent_type.of_child() };
            let mut child_score = child.search(child_depth - reduction, zero_window, child_type);

            let movers_score = if is_same_side { child_score } else { -child_score };
            if is_reduced && movers_score > window.alpha {
                child_score = child.search(child_depth, zero_window, parent_type.of_child());
            }

            if child_window.contains(child_score) {
                child_score = child.search(child_depth, child_window, NodeType::PvOrAll);
            }
            child_score
        })
    }
}
