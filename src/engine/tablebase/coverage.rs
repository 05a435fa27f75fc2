//! Which games the tablebases are right for, and the reasons why there may be no table.

use crate::rules::{Mechanism, Variant};

/// The cubes that have tables, by their number of cells along an edge.
const CUBE_SIZES: [usize; 2] = [4, 5];

/// The kinds of rule that a variant may use and still have tables. None of them matters once no piece is in
/// reserve and none has the rights of a first move, and the tables cover only such positions.
const SUPPORTED_MECHANISMS: [Mechanism; 4] =
    [Mechanism::Drops, Mechanism::Castling, Mechanism::DoubleStep, Mechanism::FirstMove];

/// Why there is no table for an ending or a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TablebaseError {
    #[error("expected White's pieces, a dash and Black's, each with one king, such as KQ-K")]
    Malformed,
    #[error("this variant has no piece `{0}`")]
    NoSuchPiece(char),
    #[error("tables are for up to four pieces without pawns, and for king and pawn against king")]
    TooManyPieces,
    #[error("this game is beyond the tables, which are for a cube of four or five cells a side")]
    UnsupportedBoard,
    #[error("tables do not cover {}", .0.name())]
    Unsupported(Mechanism),
    #[error("tables do not cover pieces in reserve, or pieces with the rights of a first move")]
    ReserveOrFirstMoveRights,
    #[error("this ending has mates too long for a table")]
    MateTooLong,
    #[error("the table was stopped before it was finished")]
    Stopped,
}

/// Checks that the variant's board, and those of its rules that belong to no one piece, allow tables.
pub(super) fn check_variant(variant: &Variant) -> Result<(), TablebaseError> {
    let is_supported_cube = CUBE_SIZES.iter().any(|&size| is_cube(variant, size));
    // A seam glues two edges of the board together, as on a cylinder.
    if variant.board.has_seams() || !is_supported_cube {
        return Err(TablebaseError::UnsupportedBoard);
    }
    check_mechanisms(variant.game_mechanisms())
}

/// Checks that the tables are right for all of these kinds of rule, and otherwise names the first that they
/// are not right for.
pub(super) fn check_mechanisms(used: impl Iterator<Item = Mechanism>) -> Result<(), TablebaseError> {
    for mechanism in used {
        if !SUPPORTED_MECHANISMS.contains(&mechanism) {
            return Err(TablebaseError::Unsupported(mechanism));
        }
    }
    Ok(())
}

/// Returns whether the variant's board is a full cube with this many cells along an edge.
fn is_cube(variant: &Variant, size: usize) -> bool {
    let board = &variant.board;
    (0..3).all(|axis| board.extent(axis) == size) && board.cell_count() == size.pow(3)
}
