//! Reductions and extensions: the rules by which a move is searched less deep, or deeper, than the others.
//!
//! They are late-move reductions (LMR), internal iterative reductions and singular extensions. Depths are
//! in plies, and "TT" is the transposition table.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::alpha_beta::{Node, NodeType};
use super::move_picker::Candidate;
use super::score::{Window, is_mate};
use super::searcher::Searcher;
use super::tt::{Bound, TtEntry};
use crate::rules::Move;

/// One ply in the fixed-point unit in which the parts of a late-move reduction are added up.
const ONE_PLY: i32 = 1024;
/// The least depth at which late moves are reduced.
const LMR_MIN_DEPTH: i32 = 2;
/// The part of a late-move reduction that every reduced move gets, in fractions of [`ONE_PLY`].
const LMR_BASE: i32 = 800;
/// How steeply the reduction grows with the depth and the lateness of the move, in eighths.
const LMR_GROWTH_EIGHTHS: i32 = 7;
/// A move's history score, divided by this, comes off its reduction in fractions of [`ONE_PLY`].
const LMR_HISTORY_DIVISOR: i32 = 5;
/// The least depth at which late root moves are reduced.
const ROOT_LMR_MIN_DEPTH: i32 = 5;
/// The number of root moves that are always searched to the full depth.
const ROOT_UNREDUCED_MOVES: usize = 4;

/// The least depth at which an internal iterative reduction applies.
const INTERNAL_ITERATIVE_REDUCTION_MIN_DEPTH: i32 = 4;

/// The least depth at which the TT move is tested for a singular extension.
const SINGULAR_MIN_DEPTH: i32 = 6;
/// How much shallower than the node its TT entry may be, and still be trusted for that test.
const SINGULAR_TT_DEPTH_SLACK: i32 = 3;
/// By how many centipawns, for each ply of depth, a singular move must beat all the others.
const SINGULAR_MARGIN_PER_PLY: i32 = 2;

/// What the test for a singular move has found.
pub(super) enum Singularity {
    /// The TT move is to be searched this much deeper. The number may be 0 or negative.
    Extension { plies: i32 },
    /// Another move fails high as well as the TT move, so the node is pruned with this score.
    MultiCut { score: i32 },
}

impl Singularity {
    /// The result that leaves the depth of the TT move as it is.
    const NO_EXTENSION: Singularity = Singularity::Extension { plies: 0 };
}

impl<const W: usize> Searcher<'_, W> {
    /// Returns by how many plies a move is reduced for coming late in the move order. The result may be
    /// negative, or greater than the depth.
    #[inline(always)]
    pub(super) fn late_move_reduction(&self, node: Node, candidate: Candidate, is_pv_node: bool) -> i32 {
        let moves_searched = self.stack[self.ply].failed_moves.len();
        let unreduced_moves = if is_pv_node { 2 } else { 1 };
        let is_good_tactical_move = !candidate.is_quiet && candidate.seems_safe;
        if node.depth < LMR_MIN_DEPTH || moves_searched < unreduced_moves || is_good_tactical_move {
            return 0;
        }

        let mut reduction = base_reduction(node.depth, moves_searched);

        // Each sign that the move will fail low adds a ply.
        if !node.is_improving {
            reduction += ONE_PLY;
        }
        if !candidate.seems_safe {
            reduction += ONE_PLY;
        }
        if node.expected_type == NodeType::Cut {
            reduction += ONE_PLY;
        }

        // Each sign that the move matters takes one off.
        if is_pv_node {
            reduction -= ONE_PLY;
        }
        if candidate.gives_check || self.is_in_check() {
            reduction -= ONE_PLY;
        }
        if !candidate.is_quiet {
            reduction -= ONE_PLY;
        }

        reduction -= candidate.history_score / LMR_HISTORY_DIVISOR;
        reduction / ONE_PLY
    }

    /// Returns by how many plies a root move is reduced, when `moves_searched` others have come before it.
    /// A move that wins material or gives check is never reduced.
    pub(super) fn root_move_reduction(&self, mv: Move, depth: i32, moves_searched: usize) -> i32 {
        if depth < ROOT_LMR_MIN_DEPTH || moves_searched < ROOT_UNREDUCED_MOVES {
            return 0;
        }
        if self.shared.evaluator.material_gain(&self.position, mv) != 0 || self.gives_check(mv) {
            return 0;
        }
        // The root is a PV node, and so gets one ply less.
        let reduction = base_reduction(depth, moves_searched) / ONE_PLY - 1;
        reduction.clamp(0, depth - 1)
    }

    /// Tests whether the TT move is *singular*, which means much better than any other, by a shallow
    /// search of the other moves. A singular move is searched one ply deeper.
    pub(super) fn test_singularity(&mut self, node: Node, tt_entry: TtEntry, window: Window) -> Singularity {
        if !self.is_worth_singularity_test(node, tt_entry) {
            return Singularity::NO_EXTENSION;
        }

        let singular_beta = tt_entry.score - SINGULAR_MARGIN_PER_PLY * node.depth;
        let shallow_node = Node { depth: (node.depth - 1) / 2, tt_move: None, ..node };
        let excluded_move = node.tt_move;
        let other_moves = self.search_moves(shallow_node, excluded_move, Window::zero_at_beta(singular_beta));

        if other_moves.score < singular_beta {
            Singularity::Extension { plies: 1 }
        } else if singular_beta >= window.beta && window.is_zero() {
            Singularity::MultiCut { score: singular_beta }
        } else if tt_entry.score >= window.beta {
            // The TT move is expected to fail high and another is nearly as good, so little depends on it.
            Singularity::Extension { plies: -1 }
        } else {
            Singularity::NO_EXTENSION
        }
    }

    /// Returns whether the node has a TT move that may be tested for a singular extension.
    #[inline(always)]
    fn is_worth_singularity_test(&self, node: Node, tt_entry: TtEntry) -> bool {
        let is_entry_trusted = tt_entry.depth >= node.depth - SINGULAR_TT_DEPTH_SLACK
            && tt_entry.bound != Bound::Upper
            && !is_mate(tt_entry.score);
        // Without this limit, extensions could prolong a line without end.
        let is_near_root = self.ply < 2 * self.root_depth as usize;

        node.depth >= SINGULAR_MIN_DEPTH
            && node.tt_move.is_some()
            && is_entry_trusted
            && is_near_root
            && !self.shared.has_two_opponents()
    }
}

/// Internal iterative reduction: takes a ply off a node that has no TT move. A shallower search is the
/// cheapest way to get one for the next visit.
#[inline(always)]
pub(super) fn apply_internal_iterative_reduction(node: &mut Node) {
    if node.tt_move.is_none() && node.depth >= INTERNAL_ITERATIVE_REDUCTION_MIN_DEPTH {
        node.depth -= 1;
    }
}

/// Returns the late-move reduction before any adjustment, in fractions of [`ONE_PLY`]. It grows with the
/// logarithm of the depth times that of the move's number.
#[inline]
fn base_reduction(depth: i32, moves_searched: usize) -> i32 {
    let log_depth = log2_in_sixteenths(depth.max(1) as u32);
    let log_move_number = log2_in_sixteenths(moves_searched as u32 + 1);
    LMR_BASE + log_depth * log_move_number * LMR_GROWTH_EIGHTHS / 8
}

/// Returns about 16 times the binary logarithm of a positive number, interpolating linearly between the
/// powers of two. It uses no floating point, so that every machine searches the same tree.
#[inline(always)]
fn log2_in_sixteenths(value: u32) -> i32 {
    let whole_part = value.ilog2();
    // The value is this many sixteenths of the power of two below it: from 16 to 31.
    let ratio = (16 * value) >> whole_part;
    let fraction = ratio % 16;
    (16 * whole_part + fraction) as i32
}
