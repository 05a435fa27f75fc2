//! What the engine knows of one kind of piece: its value, how it moves, and its tables of scores.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.
//! `by_width!` runs an expression with the `W` that fits a variant.

use super::mechanisms::has_plain_moves;
use super::piece_values::{PieceClass, PieceValue};
use super::players::MAX_PLAYERS;
use super::scale_factor::can_mate_alone;
use super::tapered::TaperedScore;
use super::terms::PieceTerm;
use crate::rules::{CellSet, Kind, Mechanism, Modality, PieceType, Variant, When, by_width};

/// What the engine knows of one kind of piece.
#[derive(Debug)]
pub(crate) struct KindEval {
    pub(super) kind: Kind,
    /// The piece's value in exchanges, in centipawns. It is 0 for a king.
    pub value: i32,
    pub class: PieceClass,
    /// Whether the piece's moves are just the cells that it attacks, so that an attack map lists them.
    pub moves_as_it_attacks: bool,
    /// How many cells the piece attacks in a typical middle game.
    pub(super) mean_mobility: f32,
    /// Whether the piece attacks along lines, as a rook does.
    pub(super) is_slider: bool,
    /// Whether another piece can block this one without standing on a cell that it attacks.
    has_hidden_blockers: bool,
    /// Whether the kind can occur in a game, and is not a king.
    pub(super) gives_checks: bool,
    /// Whether one such piece and its king may be able to mate a bare king.
    pub(super) can_mate_alone: bool,
    /// The kind's weight for each slot of each [`PieceTerm`], packed for the search.
    pub(super) term_scores: [TaperedScore; PieceTerm::TOTAL_SLOTS],
    /// The score for standing on a cell, the piece's value included. Indexed by cell and then by owner.
    pub(super) piece_square_table: Vec<[TaperedScore; MAX_PLAYERS]>,
    /// The score for the piece's mobility, indexed by the number of safe cells that it attacks.
    pub(super) mobility_table: Vec<TaperedScore>,
}

impl KindEval {
    /// Works out what follows from the rules. The scores stay empty until the evaluator gets its weights.
    pub(super) fn new(variant: &Variant, kind: Kind, piece_value: &PieceValue) -> KindEval {
        let piece_type = variant.piece(kind);
        let is_king = piece_value.class == PieceClass::King;
        KindEval {
            kind,
            value: piece_value.value,
            class: piece_value.class,
            moves_as_it_attacks: moves_as_it_attacks(piece_type),
            mean_mobility: piece_value.mean_mobility,
            is_slider: is_slider(piece_type),
            has_hidden_blockers: has_hidden_blockers(piece_type),
            gives_checks: !is_king && variant.is_in_play(kind),
            can_mate_alone: !is_king && may_mate_alone(variant, kind),
            term_scores: [TaperedScore::ZERO; PieceTerm::TOTAL_SLOTS],
            piece_square_table: Vec::new(),
            mobility_table: Vec::new(),
        }
    }

    /// Whether this is a pawn whose attacks depend on nothing but its cell.
    pub(super) fn is_plain_pawn(&self, variant: &Variant) -> bool {
        let can_be_blocked = self.is_slider || self.has_hidden_blockers;
        let move_rules = &variant.piece(self.kind).move_rules;
        let attacks_depend_on_having_moved =
            move_rules.iter().any(|rule| rule.when != When::Always && rule.modality != Modality::Move);
        self.class == PieceClass::Pawn && !can_be_blocked && !attacks_depend_on_having_moved
    }

    /// Whether the `attacks` of such a piece may be out of date, after the `changed` cells were filled or
    /// emptied.
    #[inline(always)]
    pub(super) fn are_attacks_stale<const W: usize>(
        &self,
        attacks: &CellSet<W>,
        changed: &CellSet<W>,
    ) -> bool {
        // `|` and `&` in place of `||` and `&&` spare the processor two branches.
        self.has_hidden_blockers | (self.is_slider & attacks.intersects(*changed))
    }
}

/// Whether a piece has no special moves: it captures as it moves, never promotes, and has no double step.
fn moves_as_it_attacks(piece_type: &PieceType) -> bool {
    let captures_as_it_moves = piece_type.move_rules.iter().all(|rule| rule.modality == Modality::Both);
    captures_as_it_moves && piece_type.promotions.is_empty() && !piece_type.has_double_step
}

/// Whether a piece can capture by repeating a step.
fn is_slider(piece_type: &PieceType) -> bool {
    piece_type.move_rules.iter().any(|rule| rule.range > 1 && rule.modality != Modality::Move)
}

/// Whether a piece can be blocked on a cell that it does not attack, like the horse of xiangqi.
fn has_hidden_blockers(piece_type: &PieceType) -> bool {
    piece_type
        .mechanisms()
        .any(|mechanism| matches!(mechanism, Mechanism::BlockableLeap | Mechanism::Via | Mechanism::Region))
}

/// Whether one such piece and its king may be able to mate a bare king. In doubt the answer is yes.
fn may_mate_alone(variant: &Variant, kind: Kind) -> bool {
    // Under other mechanisms, such as a transfer, mates look different and the test would be wrong.
    if !has_plain_moves(variant) {
        return true;
    }
    by_width!(variant, W => can_mate_alone::<W>(variant, kind))
}
