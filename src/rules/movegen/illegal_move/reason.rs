//! The reasons for which a move can be refused.
//!
//! Some belong to rules that only a few variants have. In a *transfer*, a piece that has moved passes
//! on to another cell, as in Alice chess. A *platform* is a small board that moves, and a *plate* is a
//! place where one can stand. A *placement* is a drop from the reserve.

use crate::rules::{Cell, Kind, Piece, PlateId, Player};

/// Why a move is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalMove {
    /// The player to move has no legal move at all.
    GameOver,
    /// No piece stands on this cell, where the move starts.
    NoPiece(Cell),
    /// This piece does not belong to the player to move.
    PieceOfOtherPlayer(Piece),
    /// This piece does not move that way.
    NotItsMove(Piece),
    /// The piece on this cell is in the way.
    Blocked(Cell),
    /// This cell, the target, holds a piece that cannot be captured: it is the player's own, or the
    /// move is a placement.
    Occupied(Cell),
    /// This piece goes that way only to an empty cell.
    MovesButCannotCapture(Piece),
    /// This piece goes that way only to capture.
    CapturesButCannotMove(Piece),
    /// The piece on this cell would attack the king.
    LeavesKingInCheck(Cell),

    /// The piece on this cell stands where the mover, or a castling rook, would be transferred to.
    TransferBlocked(Cell),
    /// The piece on this cell attacks the cell that the king moves to before its transfer.
    UnsafeBeforeTransfer(Cell),
    /// The piece on this cell would attack the king after the mover's transfer, though not before.
    UnsafeAfterTransfer(Cell),

    /// The king or the rook has moved.
    CastlingRightLost,
    /// The piece on this cell attacks the king, or a cell that the king would cross.
    CastlingUnderAttack(Cell),

    /// The player has no piece of this kind in reserve.
    NotInReserve(Kind),
    /// The king must be placed before any other move is made.
    KingNotPlaced,
    /// A placement may not give check.
    PlacementChecks,
    /// A piece may not be placed where it would promote.
    PlacementPromotes,

    /// The variant allows castling only from a later round on.
    CastlingTooEarly,
    /// The piece on this cell freezes the piece that is to move.
    Frozen(Cell),
    /// Captures are forced, and the piece on this cell has one.
    MustCapture(Cell),
    /// This cell is missing, because no platform stands there.
    VacantCell(Cell),
    /// The move goes straight up or down, on a board where pieces move as seen from above.
    WithinColumn,

    /// No platform stands on this plate.
    NoPlatform(PlateId),
    /// The platform carries more than one piece.
    PlatformCrowded,
    /// Only this player may move the platform.
    PlatformOfOtherPlayer(Player),
    /// The platform on this plate cannot reach the target from there.
    PlatformOutOfReach(PlateId),
    /// Another platform already stands on this plate.
    PlateTaken(PlateId),
    /// A platform that carries a piece may not go backward.
    PlatformBackward,
}

impl IllegalMove {
    /// Returns the cell of the other piece that is to blame, such as a blocker or an attacker, or
    /// `None` if the reason names no such piece.
    pub(crate) fn culprit(self) -> Option<Cell> {
        match self {
            IllegalMove::Blocked(cell)
            | IllegalMove::LeavesKingInCheck(cell)
            | IllegalMove::TransferBlocked(cell)
            | IllegalMove::UnsafeBeforeTransfer(cell)
            | IllegalMove::UnsafeAfterTransfer(cell)
            | IllegalMove::CastlingUnderAttack(cell)
            | IllegalMove::Frozen(cell)
            | IllegalMove::MustCapture(cell) => Some(cell),
            _ => None,
        }
    }
}
