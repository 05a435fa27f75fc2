//! Tallies, which receive the features that are found in a position.
//!
//! The code that finds the features is written once, against the [`Tally`] trait. The search gives it a
//! [`ScoreTally`], which sums up a score. The tuner gives it a [`Trace`], which records how often each weight
//! was used. So the tuner always fits the very features that the search scores.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::evaluator::Evaluator;
use super::geometry::MAX_CENTRALITY;
use super::kind_eval::KindEval;
use super::pawn_structure::PawnStructure;
use super::tapered::TaperedScore;
use super::terms::{PieceTerm, Term, slot};
use super::weights::{Weight, first_slot_of_kind};
use crate::rules::{Cell, Player};

/// The share of its mean mobility at which a piece scores nothing for mobility. It is less than 1, since not
/// all the cells that a piece attacks are safe and free.
const USUAL_MOBILITY_SHARE: f32 = 0.75;

/// Mobility beyond this multiple of a piece's mean earns nothing more.
const MAX_MOBILITY_SHARE: f32 = 4.0;

/// Receives the features of one player.
///
/// Placement, mobility and pawn structure have methods of their own, since each is a sum of several
/// features whose score the search finds ready in a table.
pub(super) trait Tally {
    /// Counts one slot of a term `count` times.
    fn add(&mut self, term: Term, slot: usize, count: i32);

    /// Counts one slot of a term for a kind of piece `count` times.
    fn add_for_kind(&mut self, kind: &KindEval, term: PieceTerm, slot: usize, count: i32);

    /// Counts a piece's value, and the terms for the cell on which it stands.
    fn add_placement(&mut self, kind: &KindEval, owner: Player, cell: Cell);

    /// Counts the mobility of a piece that attacks this many safe cells.
    fn add_mobility(&mut self, kind: &KindEval, safe_cells: u32);

    /// Counts all the features that depend on the pawns alone.
    fn add_pawn_structure<const W: usize>(&mut self, structure: &PawnStructure<W>, owner: Player);

    /// Counts one slot of a term once if `condition` holds.
    #[inline(always)]
    fn add_if(&mut self, term: Term, slot: usize, condition: bool) {
        // Adding zero is quicker than a branch that the processor cannot predict.
        self.add(term, slot, i32::from(condition));
    }

    /// Counts one slot of a term for a kind of piece once if `condition` holds.
    #[inline(always)]
    fn add_for_kind_if(&mut self, kind: &KindEval, term: PieceTerm, slot: usize, condition: bool) {
        self.add_for_kind(kind, term, slot, i32::from(condition));
    }
}

/// The search's tally, which sums the weights of the features.
pub(super) struct ScoreTally<'a> {
    evaluator: &'a Evaluator,
    /// The sum so far.
    pub score: TaperedScore,
}

impl<'a> ScoreTally<'a> {
    #[inline(always)]
    pub(super) fn new(evaluator: &'a Evaluator) -> Self {
        ScoreTally { evaluator, score: TaperedScore::ZERO }
    }
}

impl Tally for ScoreTally<'_> {
    #[inline(always)]
    fn add(&mut self, term: Term, slot: usize, count: i32) {
        self.score += self.evaluator.term_scores[term.first_slot() + slot].times(count);
    }

    #[inline(always)]
    fn add_for_kind(&mut self, kind: &KindEval, term: PieceTerm, slot: usize, count: i32) {
        self.score += kind.term_scores[term.first_slot() + slot].times(count);
    }

    #[inline(always)]
    fn add_placement(&mut self, kind: &KindEval, owner: Player, cell: Cell) {
        self.score += kind.piece_square_table[cell.index()][owner.index()];
    }

    #[inline(always)]
    fn add_mobility(&mut self, kind: &KindEval, safe_cells: u32) {
        self.score += kind.mobility_table[safe_cells as usize];
    }

    #[inline(always)]
    fn add_pawn_structure<const W: usize>(&mut self, structure: &PawnStructure<W>, owner: Player) {
        self.score += structure.scores[owner.index()];
    }
}

/// A tally that lists the features. It serves the tuner, and fills the tables that [`ScoreTally`] reads.
pub(super) struct Trace<'a> {
    evaluator: &'a Evaluator,
    /// The features in the order in which they were counted. A slot may come up more than once.
    pub entries: Vec<TraceEntry>,
}

/// One use of a weight.
pub(super) struct TraceEntry {
    /// An index into [`super::Weights::slots`].
    pub slot: usize,
    /// What the weight is multiplied by.
    pub count: f32,
}

impl<'a> Trace<'a> {
    pub(super) fn new(evaluator: &'a Evaluator) -> Self {
        Trace { evaluator, entries: Vec::new() }
    }

    /// Returns the score of the features under the evaluator's weights, and empties the trace for reuse.
    pub(super) fn take_score(&mut self) -> TaperedScore {
        let mut sum = Weight::ZERO;
        for entry in self.entries.drain(..) {
            let weight = self.evaluator.weights.slots[entry.slot];
            sum.middle_game += weight.middle_game * entry.count;
            sum.endgame += weight.endgame * entry.count;
        }
        TaperedScore::from_weight(sum)
    }

    /// Records a term for a kind of piece, with a count that need not be a whole number.
    fn record(&mut self, kind: &KindEval, term: PieceTerm, slot: usize, count: f32) {
        let slot = first_slot_of_kind(kind.kind) + term.first_slot() + slot;
        self.entries.push(TraceEntry { slot, count });
    }
}

impl Tally for Trace<'_> {
    fn add(&mut self, term: Term, slot: usize, count: i32) {
        self.entries.push(TraceEntry { slot: term.first_slot() + slot, count: count as f32 });
    }

    fn add_for_kind(&mut self, kind: &KindEval, term: PieceTerm, slot: usize, count: i32) {
        self.record(kind, term, slot, count as f32);
    }

    fn add_placement(&mut self, kind: &KindEval, owner: Player, cell: Cell) {
        let evaluator = self.evaluator;
        self.add_for_kind(kind, PieceTerm::Value, slot::ONLY, 1);

        let centrality = f32::from(evaluator.geometry.centrality[cell.index()]) / MAX_CENTRALITY as f32;
        self.record(kind, PieceTerm::Centre, slot::ONLY, centrality);

        let bands = evaluator.geometry.bands(&evaluator.variant, owner, cell);
        if let Some(band) = bands.file {
            self.add_for_kind(kind, PieceTerm::File, band, 1);
        }
        if let Some(band) = bands.rank {
            self.add_for_kind(kind, PieceTerm::Rank, band, 1);
        }
        if let Some(band) = bands.level {
            self.add_for_kind(kind, PieceTerm::Level, band, 1);
        }
    }

    fn add_mobility(&mut self, kind: &KindEval, safe_cells: u32) {
        let share = (safe_cells as f32 / kind.mean_mobility.max(1.0)).min(MAX_MOBILITY_SHARE);
        let linear = share - USUAL_MOBILITY_SHARE;
        // Doubled, the root rises about as steeply as the share itself near the usual mobility.
        let square_root = 2.0 * (share.sqrt() - USUAL_MOBILITY_SHARE.sqrt());
        self.record(kind, PieceTerm::Mobility, slot::LINEAR, linear);
        self.record(kind, PieceTerm::Mobility, slot::SQUARE_ROOT, square_root);
    }

    fn add_pawn_structure<const W: usize>(&mut self, structure: &PawnStructure<W>, owner: Player) {
        structure.count_features(self.evaluator, owner, self);
    }
}
