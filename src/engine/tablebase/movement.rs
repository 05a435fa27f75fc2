//! Describes how a piece moves, without its name, its owner or its variant.
//!
//! The description tells pieces apart, names a table and decides which symmetries the table has. The moves
//! themselves are generated from the variant's attack tables, not from this.

use super::bitboard::{Bitboard, single_cell};
use super::coverage::{TablebaseError, check_mechanisms};
use crate::rules::{Modality, Piece, Variant};

/// All that a table needs to know of a piece.
///
/// The order of the fields here and in [`Step`] decides how pieces are sorted and hashed. A change to it
/// makes every cached table be built again.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Movement {
    /// The piece's steps, sorted so that pieces which move alike compare equal.
    pub steps: Vec<Step>,
    /// The cells on which the piece promotes.
    pub promotion_cells: Bitboard,
    /// The pieces that it can promote to.
    pub promotions: Vec<Movement>,
}

/// One direction in which a piece leaps or rides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Step {
    /// The change of file, rank and level.
    pub vector: [i32; 3],
    /// How often the step may be repeated in one move: 1 for a leap.
    pub range: u16,
    /// Whether the piece may go this way to an empty cell.
    pub can_move: bool,
    /// Whether the piece may capture this way.
    pub can_capture: bool,
}

impl Movement {
    /// Describes one of a variant's pieces, or fails if it or a promotion of it moves in a way that the
    /// tables do not cover.
    pub(super) fn new(variant: &Variant, piece: Piece) -> Result<Movement, TablebaseError> {
        let piece_type = variant.piece(piece.kind);
        check_mechanisms(piece_type.mechanisms())?;

        let mut promotion_cells = 0;
        for cell in variant.board.cells() {
            if variant.is_in_promotion_zone(piece, cell) {
                promotion_cells |= single_cell(cell.index());
            }
        }

        let mut promotions = Vec::new();
        if promotion_cells != 0 {
            for &kind in &piece_type.promotions {
                promotions.push(Movement::new(variant, Piece::new(piece.owner, kind))?);
            }
        }
        Ok(Movement { steps: sorted_steps(variant, piece), promotion_cells, promotions })
    }

    /// Returns one of the variant's pieces that moves in this way.
    ///
    /// # Panics
    ///
    /// Panics if the variant has no such piece.
    pub(super) fn find_piece_in(&self, variant: &Variant) -> Piece {
        for kind in variant.kinds() {
            for &owner in variant.players() {
                let piece = Piece::new(owner, kind);
                if Movement::new(variant, piece).is_ok_and(|movement| movement == *self) {
                    return piece;
                }
            }
        }
        panic!("an ending is made of its variant's pieces");
    }
}

/// Returns the steps of a piece, in the directions in which its owner plays them.
fn sorted_steps(variant: &Variant, piece: Piece) -> Vec<Step> {
    // Rules are written as White sees them. On a cube, a player faces the same way on every cell.
    let facing = variant.army(piece.owner).facing[0];
    let move_rules = &variant.piece(piece.kind).move_rules;

    let mut steps = Vec::new();
    for rule in move_rules.iter().filter(|rule| rule.is_available_to(piece)) {
        for &vector in &rule.vectors {
            let [file, rank, level, fourth_axis] = facing.orient(vector);
            // A cube has no fourth axis to move along.
            if fourth_axis != 0 {
                continue;
            }
            steps.push(Step {
                vector: [file, rank, level].map(i32::from),
                range: rule.range,
                can_move: rule.modality != Modality::Capture,
                can_capture: rule.modality != Modality::Move,
            });
        }
    }
    steps.sort_unstable();
    steps
}
