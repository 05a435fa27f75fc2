//! The [`Evaluator`], which holds all that the evaluation knows of one variant, and how it is made.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.
//! `by_width!` runs an expression with the `W` that fits a variant.

use std::path::Path;
use std::sync::Arc;

use super::geometry::BoardGeometry;
use super::kind_eval::KindEval;
use super::mechanisms::{has_local_attacks, has_plain_moves};
use super::piece_values::{PAWN_VALUE, PieceValue, estimate_piece_values, is_played_in_space};
use super::tapered::TaperedScore;
use super::terms::Term;
use super::weight_files::WeightsError;
use super::weights::Weights;
use crate::rules::{Kind, Variant, by_width};

/// Evaluates the positions of one variant with one set of weights. Threads can share it.
#[derive(Debug)]
pub(crate) struct Evaluator {
    pub(super) variant: Arc<Variant>,
    /// Indexed by kind: the value that follows from how the piece moves, before any weight is added.
    pub(super) piece_values: Vec<PieceValue>,
    pub geometry: BoardGeometry,
    pub(super) weights: Weights,
    /// The weight of each slot of each [`Term`], packed for the search.
    pub(super) term_scores: [TaperedScore; Term::TOTAL_SLOTS],
    /// What is known of each kind of piece, indexed by kind.
    pub(super) kinds: Vec<KindEval>,
    /// The kind that makes up the pawn structure. Its attacks depend on nothing but its cell.
    pub pawn_kind: Option<Kind>,
    /// The kind by whose checks [`Term::KingExposure`] is measured.
    pub(super) strongest: StrongestKind,
    /// The value of the strongest army's officers at the start, in centipawns. It is never zero.
    pub start_non_pawn_material: i32,
    /// Whether a pseudo-legal move is illegal only if the king steps into an attack or the piece is pinned.
    pub has_plain_moves: bool,
    /// Whether an attack map can be updated from the map of the position before.
    pub has_local_attacks: bool,
    /// Whether players can hold pieces off the board, to drop them later.
    pub(super) has_reserves: bool,
    /// Whether pieces move between levels.
    pub(super) is_played_in_space: bool,
}

impl Evaluator {
    /// Makes an evaluator with the variant's own weights, or with the generic ones if it has none.
    pub(crate) fn new(variant: &Arc<Variant>) -> Result<Evaluator, WeightsError> {
        let untuned = Evaluator::untuned(variant);
        let generic = untuned.weights.clone();
        let weights = generic.overlay_own_file(variant, &untuned.piece_values)?;
        Ok(untuned.with_weights(weights))
    }

    /// Makes an evaluator with the weights in the file at `path`, in place of the variant's own.
    pub(crate) fn from_file(variant: &Arc<Variant>, path: &Path) -> Result<Evaluator, WeightsError> {
        let untuned = Evaluator::untuned(variant);
        let generic = untuned.weights.clone();
        let weights = generic.overlay_file(variant, &untuned.piece_values, path)?;
        Ok(untuned.with_weights(weights))
    }

    /// Makes an evaluator with the generic weights, which suit any variant roughly.
    pub(crate) fn untuned(variant: &Arc<Variant>) -> Evaluator {
        variant.compile_tables();

        let piece_values = by_width!(variant, W => estimate_piece_values::<W>(variant));
        let kinds: Vec<KindEval> =
            variant.kinds().map(|kind| KindEval::new(variant, kind, &piece_values[kind.index()])).collect();
        let weights = Weights::generic(variant, &piece_values);

        let evaluator = Evaluator {
            variant: variant.clone(),
            geometry: by_width!(variant, W => BoardGeometry::new::<W>(variant)),
            pawn_kind: find_pawn_kind(variant, &kinds),
            strongest: StrongestKind::find(&kinds),
            kinds,
            piece_values,
            has_plain_moves: has_plain_moves(variant),
            has_local_attacks: has_local_attacks(variant),
            has_reserves: variant.has_reserves(),
            is_played_in_space: is_played_in_space(variant),
            // `with_weights` sets these three properly.
            weights: weights.clone(),
            term_scores: [TaperedScore::ZERO; Term::TOTAL_SLOTS],
            start_non_pawn_material: PAWN_VALUE,
        };
        evaluator.with_weights(weights)
    }

    pub(crate) fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    pub(crate) fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Returns what is known of one kind of piece, such as its value and its class.
    #[inline(always)]
    pub(crate) fn kind(&self, kind: Kind) -> &KindEval {
        &self.kinds[kind.index()]
    }
}

/// Returns the kind that makes up the pawn structure, or `None` if the variant has no suitable pawn.
fn find_pawn_kind(variant: &Variant, kinds: &[KindEval]) -> Option<Kind> {
    // The structure is cached by the pawns' cells, so nothing else may change what a pawn attacks.
    if !has_local_attacks(variant) {
        return None;
    }
    let pawn = kinds.iter().find(|kind| kind.is_plain_pawn(variant))?;
    Some(pawn.kind)
}

/// The most valuable kind that can give check: the queen, in chess. A king is the more exposed, the more
/// cells there are from which such a piece would check it.
#[derive(Debug)]
pub(super) struct StrongestKind {
    pub kind: Kind,
    /// How many eighths of the kind's usual mobility one cell is, as a fixed-point number.
    eighths_per_cell: i32,
}

impl StrongestKind {
    /// How many bits of `eighths_per_cell` lie after the binary point.
    const FRACTION_BITS: u32 = 8;

    fn find(kinds: &[KindEval]) -> StrongestKind {
        let Some(strongest) = kinds.iter().max_by_key(|kind| (kind.gives_checks, kind.value)) else {
            return StrongestKind { kind: Kind(0), eighths_per_cell: 0 };
        };
        let eight_eighths = (8 << Self::FRACTION_BITS) as f32;
        let eighths_per_cell = eight_eighths / strongest.mean_mobility.max(1.0);
        StrongestKind { kind: strongest.kind, eighths_per_cell: eighths_per_cell as i32 }
    }

    /// Converts a number of cells to eighths of the kind's usual mobility, which suits a board of any size.
    #[inline(always)]
    pub(super) fn eighths_of_mobility(&self, cell_count: i32) -> i32 {
        (cell_count * self.eighths_per_cell) >> Self::FRACTION_BITS
    }
}
