//! Move ordering: gives each of a node's moves a *rank*, by which the move picker hands out the highest
//! first.
//!
//! The ranks lie in three bands that are far apart:
//!
//! - At the top are the *tactical* moves, which are captures and promotions. They are ordered by most
//!   valuable victim and least valuable attacker (MVV-LVA), and by the capture history.
//! - Near zero are the quiet moves, in the units of the history. To its history score, a move adds points for
//!   saving a threatened piece, for a safe check and for a better cell, and loses some for hanging a piece.
//! - At the bottom are the tactical moves that lose material by static exchange evaluation (SEE).
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use std::mem;

use super::history::ContinuationOffsets;
use super::move_picker::{Candidate, MovePicker, Quiets};
use super::searcher::Searcher;
use crate::engine::eval::PieceClass;
use crate::rules::{CellSet, Move, Piece};

/// The middle of the band of tactical moves that are not known to lose material.
const TACTICAL_BAND: i32 = 1 << 22;
/// The middle of the band of tactical moves that lose material.
const LOSING_TACTICAL_BAND: i32 = -(1 << 22);

/// How many times more the material that a move wins counts than the value of the piece that moves.
const VICTIM_WEIGHT: i32 = 16;
/// The capture history is divided by this before it is added to a rank.
const CAPTURE_HISTORY_DIVISOR: i32 = 4;
/// A tactical move is still sound if it loses no more than the moving piece's value divided by this. That
/// allows for the exchange of two nearly equal pieces.
const SOUND_LOSS_DIVISOR: i32 = 8;

/// The bonus for a quiet move that gives check from a safe cell.
const SAFE_CHECK_BONUS: i32 = 4000;
/// The least that is added for saving a threatened piece, or taken off for hanging one.
const THREAT_BASE_WEIGHT: i32 = 4000;
/// What each centipawn of that piece's value adds to [`THREAT_BASE_WEIGHT`].
const THREAT_WEIGHT_PER_CENTIPAWN: i32 = 8;
/// The bonus for each centipawn that a move gains in the piece-square table. It is a first guess, for want
/// of any history.
const PLACEMENT_WEIGHT: i32 = 32;
/// The penalty for moving a platform, which is a small movable board, without a piece on it.
const EMPTY_PLATFORM_PENALTY: i32 = 4000;

/// What the ranks of all the quiet moves from one origin have in common.
struct QuietMover<const W: usize> {
    /// The piece that moves, or `None` for an empty platform.
    piece: Option<Piece>,
    /// The cells from which the piece would give check.
    checking_cells: CellSet<W>,
    /// The cells on which the piece could be captured at a profit.
    unsafe_cells: CellSet<W>,
    /// What is taken off the rank of a move to one of `unsafe_cells`.
    hanging_penalty: i32,
    /// What leaving the origin adds to the rank, wherever the piece goes.
    departure_bonus: i32,
}

impl<const W: usize> Searcher<'_, W> {
    /// Adds the node's captures and promotions to the picker, but for the move from the transposition table.
    #[inline(always)]
    pub(super) fn rank_tactical_moves(&self, picker: &mut MovePicker) {
        if !picker.has_all_legal_moves {
            self.list_tactical_moves(&mut picker.generated);
        }

        // The loop goes by index because it changes the picker that owns the list.
        for index in 0..picker.generated.len() {
            let mv = picker.generated[index];
            if Some(mv) == picker.tt_move {
                continue;
            }
            if picker.has_all_legal_moves && self.is_quiet(mv) {
                continue;
            }
            picker.add(Candidate::tactical(mv), self.tactical_rank(mv));
        }
    }

    /// Returns the rank of a capture or a promotion that is not known to lose material.
    #[inline(always)]
    fn tactical_rank(&self, mv: Move) -> i32 {
        let gain = self.shared.evaluator.material_gain(&self.position, mv);
        let history_score = self.history.tactical_score(&self.position, mv);
        let mvv_lva = VICTIM_WEIGHT * gain - self.moving_piece_value(mv);
        TACTICAL_BAND + mvv_lva + history_score / CAPTURE_HISTORY_DIVISOR
    }

    /// Returns the rank of a capture or a promotion that seems to lose material.
    #[inline(always)]
    pub(super) fn losing_tactical_rank(&self, mv: Move) -> i32 {
        LOSING_TACTICAL_BAND + self.shared.evaluator.material_gain(&self.position, mv)
    }

    /// Returns whether a capture or a promotion seems to lose no material to speak of.
    #[inline(always)]
    pub(super) fn is_sound_tactical_move(&self, mv: Move) -> bool {
        let value_at_risk = self.moving_piece_value(mv);

        // Capturing at least one's own value needs no SEE. That does not hold for a king, whose value is
        // given as 0, nor for a promotion, which puts the new piece at risk.
        let wins_own_value = value_at_risk > 0
            && self.shared.evaluator.material_gain(&self.position, mv) >= value_at_risk
            && mv.promotion().is_none();
        wins_own_value || self.static_exchange(mv) >= -value_at_risk / SOUND_LOSS_DIVISOR
    }

    /// Returns the value of the piece that makes the move, in centipawns. It is 0 for a king.
    #[inline(always)]
    fn moving_piece_value(&self, mv: Move) -> i32 {
        match self.position.moving_piece(mv.from()) {
            Some(piece) => self.shared.evaluator.kind(piece.kind).value,
            None => 0,
        }
    }

    /// Returns whether a quiet move puts its piece where it could be captured at a profit.
    #[inline(always)]
    pub(super) fn moves_into_danger(&self, mv: Move) -> bool {
        let Some(piece) = self.position.moving_piece(mv.from()) else {
            return false;
        };
        let class = self.shared.evaluator.kind(piece.kind).class;
        let unsafe_cells = self.attack_map().danger_cells(self.position.turn(), class).unsafe_to_enter;
        unsafe_cells.contains(mv.to())
    }

    /// Adds the quiet moves that the node wants to the picker, but for those that it has given already.
    #[inline(always)]
    pub(super) fn rank_quiet_moves(&self, picker: &mut MovePicker) {
        // The list is taken out of the picker, which changes while the list is read.
        let mut moves = mem::take(&mut picker.generated);
        if !picker.has_all_legal_moves {
            self.list_quiet_moves(picker.quiets, &mut moves);
        }

        // The moves of a piece come one after another, so what they share is worked out once for each run.
        let offsets = self.continuation_offsets();
        let mut remaining = moves.as_slice();
        while let Some(&first) = remaining.first() {
            let next_run_start = remaining.iter().position(|mv| mv.from() != first.from());
            let (run, rest) = remaining.split_at(next_run_start.unwrap_or(remaining.len()));
            self.rank_quiet_moves_from_one_origin(picker, run, offsets);
            remaining = rest;
        }

        picker.generated = moves;
    }

    /// Ranks the quiet moves among `moves`, which must not be empty and must all have the same origin.
    #[inline(always)]
    fn rank_quiet_moves_from_one_origin(
        &self,
        picker: &mut MovePicker,
        moves: &[Move],
        offsets: ContinuationOffsets,
    ) {
        let wants_only_checks = picker.quiets == Quiets::Checks;
        let history_rows = self.history.rows(&self.position, offsets, moves[0]);
        let mover = self.describe_mover(moves[0]);

        for &mv in moves {
            let gives_check = mover.checking_cells.contains(mv.to());
            if wants_only_checks && !gives_check {
                continue;
            }
            if Some(mv) == picker.tt_move || Some(mv) == picker.killer || !self.is_quiet(mv) {
                continue;
            }

            let candidate = Candidate {
                mv,
                is_quiet: true,
                seems_safe: !mover.unsafe_cells.contains(mv.to()),
                gives_check,
                history_score: self.history.quiet_score(&history_rows, mv.to()),
            };
            picker.add(candidate, self.quiet_rank(candidate, &mover));
        }
    }

    /// Works out what the rank of this move shares with those of the other quiet moves from its origin.
    #[inline(always)]
    fn describe_mover(&self, mv: Move) -> QuietMover<W> {
        let Some(piece) = self.position.moving_piece(mv.from()) else {
            return QuietMover {
                piece: None,
                checking_cells: CellSet::EMPTY,
                unsafe_cells: CellSet::EMPTY,
                hanging_penalty: 0,
                departure_bonus: -EMPTY_PLATFORM_PENALTY,
            };
        };

        let evaluator = self.shared.evaluator;
        let kind = evaluator.kind(piece.kind);
        let danger = self.attack_map().danger_cells(self.position.turn(), kind.class);
        let threatened_cells = danger.unsafe_to_stay;
        let unsafe_cells = danger.unsafe_to_enter;
        let threat_weight = if kind.class == PieceClass::King {
            0
        } else {
            THREAT_BASE_WEIGHT + THREAT_WEIGHT_PER_CENTIPAWN * kind.value
        };

        // A drop starts on no cell, so this move's destination stands in as the cell to compare with.
        let from = mv.from().cell();
        let old_placement = evaluator.piece_square_score(piece, from.unwrap_or(mv.to()));
        let is_threatened = from.is_some_and(|from| threatened_cells.contains(from));
        let escape_bonus = if is_threatened { threat_weight } else { 0 };

        QuietMover {
            piece: Some(piece),
            checking_cells: self.checking_cells(piece.kind),
            unsafe_cells,
            hanging_penalty: threat_weight,
            departure_bonus: escape_bonus - PLACEMENT_WEIGHT * old_placement,
        }
    }

    /// Returns the rank of a quiet move.
    #[inline(always)]
    fn quiet_rank(&self, candidate: Candidate, mover: &QuietMover<W>) -> i32 {
        let check_bonus = if candidate.gives_check { SAFE_CHECK_BONUS } else { 0 };
        let arrival_bonus = if candidate.seems_safe { check_bonus } else { -mover.hanging_penalty };
        let new_placement = match mover.piece {
            Some(piece) => self.shared.evaluator.piece_square_score(piece, candidate.mv.to()),
            None => 0,
        };
        candidate.history_score + mover.departure_bonus + arrival_bonus + PLACEMENT_WEIGHT * new_placement
    }
}
