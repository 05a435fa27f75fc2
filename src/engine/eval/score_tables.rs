//! Turning weights into the tables of scores that the search reads.
//!
//! Several terms depend only on a piece's cell, or only on its mobility. They are summed here once, so that
//! the search needs one look-up for each.

use super::evaluator::Evaluator;
use super::kind_eval::KindEval;
use super::piece_values::{PAWN_VALUE, PieceClass};
use super::players::MAX_PLAYERS;
use super::tally::{Tally, Trace};
use super::tapered::{MIDDLE_GAME_PHASE, TaperedScore};
use super::terms::{PieceTerm, Term};
use super::weights::{Weights, first_slot_of_kind};
use crate::rules::{Cell, Kind, Piece};

/// The least that an officer is worth in exchanges, in centipawns, whatever its weights say.
const MIN_OFFICER_VALUE: i32 = PAWN_VALUE / 4;

impl Evaluator {
    /// Replaces the weights, and makes anew all the tables and values that depend on them.
    pub(crate) fn with_weights(mut self, weights: Weights) -> Evaluator {
        self.weights = weights;
        self.term_scores = self.pack_weights::<{ Term::TOTAL_SLOTS }>(0);
        for kind in self.variant.kinds() {
            self.apply_weights_to_kind(kind);
        }
        self.start_non_pawn_material = self.sum_start_non_pawn_material();
        self
    }

    /// Returns a piece's entry in its piece-square table, in centipawns, halfway between the middle game
    /// and the endgame.
    #[inline(always)]
    pub(crate) fn piece_square_score(&self, piece: Piece, cell: Cell) -> i32 {
        let table = &self.kind(piece.kind).piece_square_table;
        table[cell.index()][piece.owner.index()].blend(MIDDLE_GAME_PHASE / 2)
    }

    /// Packs the weights of `N` slots in a row, starting with `first_slot`.
    fn pack_weights<const N: usize>(&self, first_slot: usize) -> [TaperedScore; N] {
        std::array::from_fn(|offset| TaperedScore::from_weight(self.weights.slots[first_slot + offset]))
    }

    /// Sets the scores, the tables and the value of one kind of piece from the weights.
    fn apply_weights_to_kind(&mut self, kind: Kind) {
        let base_value = self.piece_values[kind.index()].value;
        let first_slot = first_slot_of_kind(kind);
        let value_slot = PieceTerm::Value.first_slot();
        let value_weight = self.weights.slots[first_slot + value_slot];

        let mut term_scores = self.pack_weights::<{ PieceTerm::TOTAL_SLOTS }>(first_slot);
        term_scores[value_slot] += TaperedScore::untapered(base_value);
        let piece_square_table = self.make_piece_square_table(self.kind(kind), base_value);
        let mobility_table = self.make_mobility_table(self.kind(kind));

        let kind_eval = &mut self.kinds[kind.index()];
        kind_eval.term_scores = term_scores;
        kind_eval.piece_square_table = piece_square_table;
        kind_eval.mobility_table = mobility_table;

        // A pawn is the unit of exchanges and a king is never exchanged, so those two keep their values.
        if kind_eval.class.is_officer() {
            let mean_weight = (value_weight.middle_game + value_weight.endgame) as i32 / 2;
            kind_eval.value = (base_value + mean_weight).max(MIN_OFFICER_VALUE);
        }
    }

    /// Sums, for each cell and owner, the piece's base value and the terms for standing there.
    fn make_piece_square_table(&self, kind: &KindEval, base_value: i32) -> Vec<[TaperedScore; MAX_PLAYERS]> {
        let board = &self.variant.board;
        let mut table = vec![[TaperedScore::ZERO; MAX_PLAYERS]; board.cell_count()];
        let mut trace = Trace::new(self);
        for cell in board.cells() {
            for &owner in self.variant.players() {
                trace.add_placement(kind, owner, cell);
                let mut score = trace.take_score();
                score += TaperedScore::untapered(base_value);
                table[cell.index()][owner.index()] = score;
            }
        }
        table
    }

    /// Scores every mobility that the board allows, from no cells to all of them.
    fn make_mobility_table(&self, kind: &KindEval) -> Vec<TaperedScore> {
        let cell_count = self.variant.board.cell_count();
        let mut table = Vec::with_capacity(cell_count + 1);
        let mut trace = Trace::new(self);
        for safe_cells in 0..=cell_count as u32 {
            trace.add_mobility(kind, safe_cells);
            table.push(trace.take_score());
        }
        table
    }

    /// Returns the value of the officers of the strongest army at the start, in centipawns.
    fn sum_start_non_pawn_material(&self) -> i32 {
        // The game phase is divided by the result, so it must not be zero in a game without officers.
        let mut strongest = PAWN_VALUE;
        for army in &self.variant.armies {
            let on_board: i32 = army.start.iter().map(|&(_, kind)| self.non_pawn_value(kind)).sum();
            let in_reserve: i32 = army.reserve.iter().map(|&kind| self.non_pawn_value(kind)).sum();
            strongest = strongest.max(on_board + in_reserve);
        }
        strongest
    }

    /// Returns the value of a kind of piece, or 0 for a pawn.
    fn non_pawn_value(&self, kind: Kind) -> i32 {
        let kind = self.kind(kind);
        if kind.class == PieceClass::Pawn { 0 } else { kind.value }
    }
}
