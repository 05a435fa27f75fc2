//! Quiescence search: at the horizon, where the main search runs out of depth, the captures and promotions
//! are played out, so that no position is evaluated in the middle of an exchange.
//!
//! The side to move may usually *stand pat*: accept the static evaluation instead of capturing.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::alpha_beta::NodeResult;
use super::move_picker::Quiets;
use super::pruning::refine_eval;
use super::score::{INFINITE, Window, is_loss, is_mate};
use super::searcher::Searcher;
use crate::rules::Move;

/// The margin of delta pruning: what a capture may gain besides its material, in centipawns.
const DELTA_MARGIN: i32 = 150;

/// From this many plies past the horizon, only the piece that has just moved may be captured.
const RECAPTURES_ONLY_FROM_PLY: i32 = 4;

/// The depth with which a quiescence node is stored in the transposition table (TT).
const QUIESCENCE_TT_DEPTH: i32 = 0;

/// What is known of a quiescence node before its moves are searched.
#[derive(Clone, Copy)]
struct QuiescenceNode {
    plies_past_horizon: i32,
    /// Whether the player must answer a check or must capture, and so cannot stand pat.
    must_move: bool,
    /// The score of making no move.
    stand_pat: i32,
    /// The best move according to the TT.
    tt_move: Option<Move>,
}

impl<const W: usize> Searcher<'_, W> {
    /// Returns the current node's score for the side to move, once the exchanges are played out.
    pub(super) fn quiescence_search(&mut self, plies_past_horizon: i32, window: Window) -> i32 {
        if let Some(score) = self.enter_node() {
            return score;
        }

        // The TT cuts off few of these nodes, so the evaluation comes first. Meanwhile the prefetched
        // entry has time to arrive from memory.
        let eval = self.static_eval();
        let tt_entry = self.probe_tt();
        if let Some(entry) = tt_entry
            && window.is_zero()
            && entry.allows_cutoff(window)
        {
            return entry.score;
        }

        let node = QuiescenceNode {
            plies_past_horizon,
            must_move: self.is_in_check() || self.position.must_capture(),
            stand_pat: refine_eval(eval, tt_entry),
            tt_move: tt_entry.and_then(|entry| entry.best_move),
        };
        if let Some(score) = self.score_without_searching(node, window.beta) {
            return score;
        }

        let result = self.search_quiescence_moves(node, window);
        let found_no_move = result.score == -INFINITE;
        if found_no_move {
            return self.score_without_moves();
        }
        if !self.is_stopped {
            self.store_in_tt(result.best_move, result.score, QUIESCENCE_TT_DEPTH, window);
        }
        result.score
    }

    /// Returns the node's score if its moves need no search: there are none, the skill level looks no
    /// further, or standing pat already fails high.
    #[inline(always)]
    fn score_without_searching(&self, node: QuiescenceNode, beta: i32) -> Option<i32> {
        let is_at_depth_limit = node.plies_past_horizon >= self.shared.handicap.qsearch_depth;

        // Counting moves is expensive. A mate shows anyway if the moves are searched, and a stalemate is
        // worth looking for only where it is likely.
        let should_count_moves = if node.must_move { is_at_depth_limit } else { self.risks_zugzwang() };
        if should_count_moves && self.position.count_moves() == 0 {
            return Some(self.score_without_moves());
        }

        let stand_pat_fails_high = !node.must_move && node.stand_pat >= beta;
        if is_at_depth_limit || stand_pat_fails_high {
            return Some(node.stand_pat);
        }
        None
    }

    /// Searches the promising captures and promotions. A player who must move tries any move, until one
    /// does not lose. The score is `-INFINITE` if such a player has no move.
    #[inline(always)]
    fn search_quiescence_moves(&mut self, node: QuiescenceNode, mut window: Window) -> NodeResult {
        let score_of_not_moving = if node.must_move {
            -INFINITE
        } else if self.is_first_opponent_to_move() {
            // Among three players, the second opponent may still capture after the first has passed.
            self.after_opponent_passes(window, |child, window| {
                child.quiescence_search(node.plies_past_horizon, window)
            })
        } else {
            node.stand_pat
        };
        let mut result = NodeResult { best_move: None, score: score_of_not_moving };
        window.raise_alpha(result.score);

        let quiets = if node.must_move { Quiets::All } else { Quiets::None };
        self.start_picking(quiets, node.tt_move);
        while !window.is_closed()
            && let Some(candidate) = self.next_move()
        {
            // No move is pruned until something is found that does not lose.
            if !is_loss(result.score) {
                // The picker gives the good captures first, so none is left.
                if candidate.is_quiet || !candidate.seems_safe {
                    break;
                }
                if !node.must_move && self.is_pointless_capture(node, candidate.mv, window.alpha) {
                    continue;
                }
            }

            let score = self.after_move(candidate.mv, window, |child, window| {
                child.quiescence_search(node.plies_past_horizon + 1, window)
            });
            result.score = result.score.max(score);
            if score > window.alpha {
                result.best_move = Some(candidate.mv);
                window.alpha = score;
            }
        }
        result
    }

    /// Returns whether a capture or promotion that does not lose material is still not worth searching.
    #[inline(always)]
    fn is_pointless_capture(&self, node: QuiescenceNode, mv: Move, alpha: i32) -> bool {
        if node.plies_past_horizon >= RECAPTURES_ONLY_FROM_PLY && !self.is_recapture(mv) {
            return true;
        }
        if self.captures_ally(mv) {
            return true;
        }

        // Delta pruning: even the whole gain and a margin would not raise `alpha`.
        let gain = self.shared.evaluator.material_gain(&self.position, mv);
        let best_case = self.stack[self.ply].eval + gain + DELTA_MARGIN;
        best_case <= alpha && !is_mate(alpha) && !self.gives_check(mv)
    }

    /// Returns whether the move goes to the cell on which the previous move ended.
    #[inline(always)]
    fn is_recapture(&self, mv: Move) -> bool {
        match self.stack[self.ply - 1].current_move {
            Some(previous_move) => self.history.destination(previous_move) == self.position.target(mv),
            None => false,
        }
    }
}
