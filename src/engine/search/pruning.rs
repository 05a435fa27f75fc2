//! Forward pruning: the rules by which the main search leaves out a whole node, or one of its moves.
//!
//! All but mate-distance pruning are guesses, which now and then overlook something and in return let the
//! search go deeper. Depths are in plies, and margins in centipawns unless they say otherwise.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::alpha_beta::Node;
use super::move_picker::Candidate;
use super::score::{MATE, Window, is_mate};
use super::searcher::Searcher;
use super::tt::{Bound, TtEntry};
use crate::engine::eval::EVAL_LIMIT;

/// The greatest depth at which reverse futility pruning applies.
const REVERSE_FUTILITY_MAX_DEPTH: i32 = 7;
/// How far the evaluation must be above `beta` for reverse futility pruning, for each ply of depth.
const REVERSE_FUTILITY_MARGIN_PER_PLY: i32 = 80;
/// How much smaller the reverse futility margin is while the evaluation is improving.
const REVERSE_FUTILITY_IMPROVING_DISCOUNT: i32 = 60;

/// The least depth at which a null move is tried.
const NULL_MOVE_MIN_DEPTH: i32 = 2;
/// The plies that a null move always costs, counting its own.
const NULL_MOVE_BASE_REDUCTION: i32 = 4;
/// A null move costs one more ply for every so many plies of depth.
const NULL_MOVE_DEPTH_DIVISOR: i32 = 4;
/// A null move costs one more ply for every so many centipawns that the evaluation is above `beta`.
const NULL_MOVE_LEAD_DIVISOR: i32 = 200;
/// The most plies that a lead over `beta` adds to the cost of a null move.
const NULL_MOVE_MAX_LEAD_REDUCTION: i32 = 2;

/// The greatest depth at which futility pruning applies.
const FUTILITY_MAX_DEPTH: i32 = 6;
/// What a quiet move may gain over the static evaluation, at any depth.
const FUTILITY_BASE_MARGIN: i32 = 80;
/// What a quiet move may gain besides, for each ply of depth.
const FUTILITY_MARGIN_PER_PLY: i32 = 90;

/// The number of moves that late-move pruning allows at any depth, while the evaluation is improving.
const LATE_MOVE_BASE_COUNT: i32 = 4;
/// Late-move pruning allows this many moves besides, times the square of the depth.
const LATE_MOVE_COUNT_PER_DEPTH_SQUARED: i32 = 2;

/// The greatest depth at which history pruning applies.
const HISTORY_PRUNING_MAX_DEPTH: i32 = 3;
/// How far below zero a move's history score may be, for each ply of depth. It is in the history's units.
const HISTORY_PRUNING_MARGIN_PER_PLY: i32 = 2500;

/// The greatest depth at which moves are pruned by static exchange evaluation (SEE).
const SEE_PRUNING_MAX_DEPTH: i32 = 7;
/// The material that a quiet move may lose, for each ply of depth after the first.
const SEE_QUIET_MARGIN_PER_PLY: i32 = 60;
/// The material that a capture or a promotion may lose, for each ply of depth.
const SEE_TACTICAL_MARGIN_PER_PLY: i32 = 100;

impl<const W: usize> Searcher<'_, W> {
    /// Mate-distance pruning: narrows the window to the scores that are still possible at this ply. At
    /// worst the side to move is mated here, and at best it mates with its next move.
    #[inline(always)]
    pub(super) fn narrow_by_mate_distance(&self, window: Window) -> Window {
        let mate_at_this_ply = MATE - self.ply as i32;
        let mate_at_next_ply = mate_at_this_ply - 1;
        Window { alpha: window.alpha.max(-mate_at_this_ply), beta: window.beta.min(mate_at_next_ply) }
    }

    /// Returns a score of at least `beta` if the side to move is so far ahead that its moves need no search.
    pub(super) fn prune_node(&mut self, node: Node, eval: i32, beta: i32) -> Option<i32> {
        // Both methods assume that having to move does no harm. Where captures are forced, any position may
        // be zugzwang.
        if eval < beta || self.risks_zugzwang() || self.position.variant().game_rules.has_forced_capture {
            return None;
        }
        if let Some(score) = reverse_futility_pruning(node, eval, beta) {
            return Some(score);
        }
        self.null_move_pruning(node, eval, beta)
    }

    /// Null-move pruning: if even a pass fails high in a shallow search, some real move will too.
    #[inline(always)]
    fn null_move_pruning(&mut self, node: Node, eval: i32, beta: i32) -> Option<i32> {
        let follows_null_move = self.stack[self.ply - 1].current_move.is_none();
        // Among three players, a pass is one of the first opponent's usual choices anyway.
        if node.depth < NULL_MOVE_MIN_DEPTH || follows_null_move || self.is_first_opponent_to_move() {
            return None;
        }

        let depth_reduction = node.depth / NULL_MOVE_DEPTH_DIVISOR;
        let lead_reduction = ((eval - beta) / NULL_MOVE_LEAD_DIVISOR).min(NULL_MOVE_MAX_LEAD_REDUCTION);
        let child_depth = node.depth - NULL_MOVE_BASE_REDUCTION - depth_reduction - lead_reduction;

        let score = self.after_null_move(Window::zero_at_beta(beta), |child, window| {
            child.search(child_depth, window, node.expected_type.of_child())
        });
        if score < beta {
            return None;
        }
        // A mate that follows a pass is not proven, since a pass is no legal move.
        Some(if is_mate(score) { beta } else { score })
    }

    /// Returns whether the player to move has only king and pawns, so that passing may well be better than
    /// any move.
    #[inline(always)]
    pub(super) fn risks_zugzwang(&self) -> bool {
        !self.attack_map().has_officers(self.position.turn())
    }

    /// Futility pruning: returns whether the side to move is so far below `alpha` that no quiet move can
    /// help, unless it gives check.
    #[inline(always)]
    pub(super) fn is_futile(&self, depth: i32, alpha: i32) -> bool {
        depth <= FUTILITY_MAX_DEPTH
            && self.futility_score(depth) <= alpha
            && !self.is_in_check()
            && !is_mate(alpha)
    }

    /// Returns the best score that futility pruning expects of a quiet move.
    #[inline(always)]
    pub(super) fn futility_score(&self, depth: i32) -> i32 {
        self.stack[self.ply].eval + FUTILITY_BASE_MARGIN + FUTILITY_MARGIN_PER_PLY * depth
    }

    /// Returns whether a futile node may take it for granted that the player has a quiet move.
    ///
    /// A player with only king and pawns may be stalemated, and so must show a move first. One who must
    /// capture has no quiet move at all.
    #[inline(always)]
    pub(super) fn may_leave_quiets_unlisted(&self) -> bool {
        !self.risks_zugzwang() && !self.position.must_capture()
    }

    /// Returns whether the move is to be skipped. If the reason holds for the remaining quiet moves too,
    /// this drops them from the move picker.
    #[inline(always)]
    pub(super) fn prune_move(&mut self, node: Node, candidate: Candidate, is_futile: bool) -> bool {
        if candidate.is_quiet && !candidate.gives_check {
            let entry = &mut self.stack[self.ply];
            let is_late = entry.failed_moves.len() >= late_move_limit(node);
            if is_late || is_futile {
                entry.picker.drop_quiets_except_checks();
                return true;
            }
            if has_bad_history(candidate, node.depth) {
                return true;
            }
        }
        self.loses_too_much_material(candidate, node.depth)
    }

    /// SEE pruning: returns whether the move loses more material than a search of this depth is likely to
    /// win back.
    #[inline(always)]
    fn loses_too_much_material(&self, candidate: Candidate, depth: i32) -> bool {
        if candidate.seems_safe || depth > SEE_PRUNING_MAX_DEPTH {
            return false;
        }
        let allowed_loss = if candidate.is_quiet {
            SEE_QUIET_MARGIN_PER_PLY * (depth - 1)
        } else {
            SEE_TACTICAL_MARGIN_PER_PLY * depth
        };
        self.static_exchange(candidate.mv) < -allowed_loss
    }
}

/// Reverse futility pruning: returns a score if the evaluation is so far above `beta` that no reply is
/// likely to bring it back down.
#[inline(always)]
fn reverse_futility_pruning(node: Node, eval: i32, beta: i32) -> Option<i32> {
    let mut margin = REVERSE_FUTILITY_MARGIN_PER_PLY * node.depth;
    if node.is_improving {
        margin -= REVERSE_FUTILITY_IMPROVING_DISCOUNT;
    }
    if node.depth > REVERSE_FUTILITY_MAX_DEPTH || eval - margin < beta {
        return None;
    }
    // No search has confirmed the lead over `beta`, so only half of it is claimed.
    Some((eval + beta) / 2)
}

/// Late-move pruning: returns how many moves may fail before the remaining quiet moves are given up.
#[inline(always)]
fn late_move_limit(node: Node) -> usize {
    let limit = (LATE_MOVE_BASE_COUNT + LATE_MOVE_COUNT_PER_DEPTH_SQUARED * node.depth * node.depth) as usize;
    if node.is_improving { limit } else { limit / 2 }
}

/// History pruning: returns whether a quiet move has failed so often elsewhere that it is not worth a
/// search of this depth.
#[inline(always)]
fn has_bad_history(candidate: Candidate, depth: i32) -> bool {
    depth <= HISTORY_PRUNING_MAX_DEPTH && candidate.history_score < -HISTORY_PRUNING_MARGIN_PER_PLY * depth
}

/// Returns the score from the transposition table if that is known to be nearer the truth than the static
/// evaluation `eval`, and otherwise `eval`.
#[inline(always)]
pub(super) fn refine_eval(eval: i32, tt_entry: Option<TtEntry>) -> i32 {
    let Some(entry) = tt_entry else {
        return eval;
    };
    let is_in_range_of_eval = entry.score.abs() < EVAL_LIMIT;
    let is_nearer_the_truth = match entry.bound {
        Bound::Lower => entry.score >= eval,
        Bound::Upper => entry.score <= eval,
        Bound::Exact => true,
    };
    if is_in_range_of_eval && is_nearer_the_truth { entry.score } else { eval }
}
