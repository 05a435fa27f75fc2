//! Staged move generation: hands out a node's legal moves one at a time, the most promising first.
//!
//! Most nodes end after a move or two, so each stage is generated only when it is reached:
//!
//! 1. the move from the transposition table (TT);
//! 2. the *tactical* moves, which are captures and promotions, if they do not seem to lose material;
//! 3. the killer move, which is the quiet move that last caused a cutoff at this ply;
//! 4. the other quiet moves;
//! 5. the tactical moves that seem to lose material.
//!
//! `move_lists` generates the moves of a stage, and `move_ordering` gives each its *rank*: the higher, the
//! sooner it is picked.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use std::mem;

use super::searcher::Searcher;
use crate::rules::Move;
use crate::rules::cpu::with_cpu_features;

/// The moves of one node that are still to be tried.
#[derive(Clone, Default)]
pub(super) struct MovePicker {
    stage: Stage,
    /// Which quiet moves the node wants.
    pub quiets: Quiets,
    /// The TT move, which the later stages must not give again.
    pub tt_move: Option<Move>,
    /// The killer move once it has been given, which the later stages must not give again.
    pub killer: Option<Move>,
    /// Whether `generated` holds the legal moves of all stages, rather than the pseudo-legal moves of one.
    pub has_all_legal_moves: bool,
    /// The moves as they come from the generator, before they are ranked.
    pub generated: Vec<Move>,
    /// The moves that are ranked and not yet picked, in no order.
    candidates: Vec<Candidate>,
    /// The rank of each of `candidates`. The ranks are kept apart so that the highest is quick to find.
    ranks: Vec<i32>,
}

/// What the move picker does next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    PickTtMove,
    RankTacticalMoves,
    PickGoodTacticalMoves,
    PickKiller,
    RankQuietMoves,
    /// Picks the quiet moves, and after them the tactical moves that seem to lose material.
    PickRemainingMoves,
}

/// Which quiet moves a node wants.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Quiets {
    #[default]
    All,
    /// Only the quiet moves that seem to give check.
    Checks,
    /// No quiet moves, and no tactical moves that seem to lose material either.
    None,
}

/// A move from the picker, with what was found out in ranking it.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    /// Whether the move is neither a capture nor a promotion.
    pub is_quiet: bool,
    /// Whether the move seems to lose no material. The TT move is always taken to be safe.
    pub seems_safe: bool,
    /// Whether a quiet move seems to give check. It is `false` for every tactical move.
    pub gives_check: bool,
    /// The history score of a quiet move. It is 0 for every tactical move.
    pub history_score: i32,
}

impl Candidate {
    /// Returns a candidate for a capture or a promotion, which counts as safe until it is examined.
    #[inline(always)]
    pub(super) fn tactical(mv: Move) -> Candidate {
        Candidate { mv, is_quiet: false, seems_safe: true, gives_check: false, history_score: 0 }
    }

    /// Returns whether the move is a capture, a promotion or a check.
    #[inline(always)]
    fn is_forcing(&self) -> bool {
        !self.is_quiet || self.gives_check
    }
}

impl MovePicker {
    /// Adds a move to those that wait to be picked.
    #[inline(always)]
    pub(super) fn add(&mut self, candidate: Candidate, rank: i32) {
        self.ranks.push(rank);
        self.candidates.push(candidate);
    }

    /// Removes and returns the move with the highest rank, if that rank is above `threshold`.
    #[inline(always)]
    fn take_best_above(&mut self, threshold: i32) -> Option<Candidate> {
        // The highest rank is found first and its index afterwards, since a plain maximum is vectorised.
        let best_rank = self.ranks.iter().fold(threshold, |best, &rank| best.max(rank));
        if best_rank == threshold {
            return None;
        }
        let index = self.ranks.iter().position(|&rank| rank == best_rank)?;
        self.ranks.swap_remove(index);
        Some(self.candidates.swap_remove(index))
    }

    /// Gives up the quiet moves that give no check, whether they are ranked already or not.
    pub(super) fn drop_quiets_except_checks(&mut self) {
        if self.quiets != Quiets::All {
            return;
        }
        self.quiets = Quiets::Checks;

        // `retain` visits the ranks in order, so this iterator keeps in step with it.
        let mut candidates = self.candidates.iter();
        self.ranks.retain(|_| candidates.next().is_some_and(Candidate::is_forcing));
        self.candidates.retain(Candidate::is_forcing);
    }
}

impl<const W: usize> Searcher<'_, W> {
    /// Sets the current node's picker to its first stage. The node must have been evaluated.
    #[inline(always)]
    pub(super) fn start_picking(&mut self, quiets: Quiets, tt_move: Option<Move>) {
        let has_all_legal_moves = !self.can_generate_in_stages();

        let picker = &mut self.stack[self.ply].picker;
        picker.stage = Stage::PickTtMove;
        picker.quiets = quiets;
        picker.tt_move = tt_move;
        picker.killer = None;
        picker.has_all_legal_moves = has_all_legal_moves;
        picker.candidates.clear();
        picker.ranks.clear();

        if has_all_legal_moves {
            // The list is taken out of the searcher while the searcher fills it.
            let mut moves = mem::take(&mut picker.generated);
            self.list_legal_moves(quiets, &mut moves);
            self.stack[self.ply].picker.generated = moves;
        }
    }

    /// Returns the current node's next legal move, or `None` once all that it wants have been given.
    pub(super) fn next_move(&mut self) -> Option<Candidate> {
        with_cpu_features::<W, _>(
            #[inline(always)]
            || {
                // The picker is taken out of the searcher, so that it can change while the searcher is read.
                let mut picker = mem::take(&mut self.stack[self.ply].picker);
                let candidate = self.next_legal_candidate(&mut picker);

                // The placeholder owns no memory, so the work of dropping it can be spared.
                let placeholder = mem::replace(&mut self.stack[self.ply].picker, picker);
                mem::forget(placeholder);
                candidate
            },
        )
    }

    /// Returns the next move that does not leave the player's king in check.
    #[inline(always)]
    fn next_legal_candidate(&self, picker: &mut MovePicker) -> Option<Candidate> {
        loop {
            let candidate = self.next_pseudo_legal_candidate(picker)?;
            if picker.has_all_legal_moves || self.attack_map().is_legal(&self.position, candidate.mv) {
                return Some(candidate);
            }
        }
    }

    /// Goes on through the stages until one gives a move, which may yet leave the player's king in check.
    #[inline(always)]
    fn next_pseudo_legal_candidate(&self, picker: &mut MovePicker) -> Option<Candidate> {
        loop {
            match picker.stage {
                Stage::PickTtMove => {
                    picker.stage = Stage::RankTacticalMoves;
                    if let Some(tt_move) = picker.tt_move
                        && let Some(candidate) = self.pick_remembered_move(picker, tt_move)
                    {
                        return Some(candidate);
                    }
                }
                Stage::RankTacticalMoves => {
                    self.rank_tactical_moves(picker);
                    picker.stage = Stage::PickGoodTacticalMoves;
                }
                Stage::PickGoodTacticalMoves => {
                    if let Some(candidate) = self.pick_good_tactical_move(picker) {
                        return Some(candidate);
                    }
                    if picker.quiets == Quiets::None {
                        return None;
                    }
                    picker.stage = Stage::PickKiller;
                }
                Stage::PickKiller => {
                    picker.stage = Stage::RankQuietMoves;
                    if let Some(candidate) = self.pick_killer(picker) {
                        return Some(candidate);
                    }
                }
                Stage::RankQuietMoves => {
                    self.rank_quiet_moves(picker);
                    picker.stage = Stage::PickRemainingMoves;
                }
                Stage::PickRemainingMoves => return picker.take_best_above(i32::MIN),
            }
        }
    }

    /// Returns the best tactical move that does not seem to lose material. Any that does is put back with a
    /// rank below those of the quiet moves.
    #[inline(always)]
    fn pick_good_tactical_move(&self, picker: &mut MovePicker) -> Option<Candidate> {
        // A tactical move has a positive rank until it is found to lose material. That test waits until the
        // move is picked, since most nodes are cut off before all their captures are tried.
        while let Some(mut candidate) = picker.take_best_above(0) {
            if self.is_sound_tactical_move(candidate.mv) {
                return Some(candidate);
            }
            candidate.seems_safe = false;
            picker.add(candidate, self.losing_tactical_rank(candidate.mv));
        }
        None
    }

    /// Returns the killer move, if it is a safe quiet move in this position and has not been given already.
    #[inline(always)]
    fn pick_killer(&self, picker: &mut MovePicker) -> Option<Candidate> {
        let killer = self.stack[self.ply].killer?;
        if Some(killer) == picker.tt_move || picker.quiets != Quiets::All || !self.is_quiet(killer) {
            return None;
        }

        let candidate = self.pick_remembered_move(picker, killer)?;
        if self.moves_into_danger(killer) {
            return None;
        }
        picker.killer = Some(killer);
        Some(candidate)
    }

    /// Returns a candidate for the TT move or the killer move, if the node has that move and wants it. Such
    /// a move may come from another position.
    #[inline(always)]
    fn pick_remembered_move(&self, picker: &mut MovePicker, mv: Move) -> Option<Candidate> {
        let is_possible = if picker.has_all_legal_moves {
            picker.generated.contains(&mv)
        } else {
            self.is_pseudo_legal(mv, &mut picker.generated)
        };
        if !is_possible {
            return None;
        }
        if !self.is_quiet(mv) {
            return Some(Candidate::tactical(mv));
        }
        if picker.quiets == Quiets::None {
            return None;
        }

        let mut candidate =
            Candidate { mv, is_quiet: true, seems_safe: true, gives_check: false, history_score: 0 };
        // A platform, which is a small movable board, may move without any piece.
        if self.position.moving_piece(mv.from()).is_some() {
            let rows = self.history.rows(&self.position, self.continuation_offsets(), mv);
            candidate.history_score = self.history.quiet_score(&rows, mv.to());
            candidate.gives_check = self.gives_check(mv);
        }
        Some(candidate)
    }
}
