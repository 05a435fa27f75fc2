//! A king's flight cells: the cells that it could step to on an empty board, and which of them are free.
//!
//! Maack, the inventor of Raumschach, calls this picture the mating net.
//!
//! A *transfer* takes a piece from the end of its move to a matching cell elsewhere, as in Alice chess.

use super::attacks::{PieceAttacks, attacks_of_all_pieces};
use crate::rules::{Cell, Modality, Player, Position};

/// Why a king can or cannot step to a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Flight {
    /// The cell is safe, and is empty or holds an enemy that the king can take.
    Free,
    /// The king cannot go there, safe or not. One of its own pieces stands there, or any piece stands on the
    /// cell that it would be transferred to, or the king is frozen.
    Blocked,
    /// The cell is attacked by the pieces on these cells. Their lines pass through the king itself.
    Covered(Vec<Cell>),
}

/// Returns each flight cell of the player's king, with whether the king can go there.
///
/// The king need not be in check. The list is empty if the player has no king.
pub(crate) fn king_flight_cells(position: &Position, player: Player) -> Vec<(Cell, Flight)> {
    let Some(king_cell) = position.king(player) else {
        return Vec::new();
    };
    let Some(king) = position.piece_on(king_cell) else {
        return Vec::new();
    };

    // The king is lifted off the board, since it cannot hide behind itself by stepping back along a line.
    let enemy_attacks: Vec<PieceAttacks> =
        attacks_of_all_pieces(position, Some(king_cell)).filter(|attacks| attacks.owner != player).collect();
    let is_frozen = position.freezer_of(king_cell).is_some();

    let mut flights = Vec::new();
    for cell in position.variant().reach(king, king_cell, Modality::Both) {
        if !position.has_cell(cell) {
            continue;
        }
        let flight = if is_frozen || is_blocked(position, player, cell) {
            Flight::Blocked
        } else {
            free_or_covered(position, &enemy_attacks, cell)
        };
        flights.push((cell, flight));
    }
    flights
}

/// Returns whether a piece that the player's king cannot take keeps it from stepping to `cell`.
fn is_blocked(position: &Position, player: Player, cell: Cell) -> bool {
    let holds_own_piece = position.piece_on(cell).is_some_and(|piece| piece.owner == player);

    // In a variant with transfers, a piece passes on to another cell after its move, which must be empty.
    let transfer_cell = position.variant().transfer_destination(cell);
    let is_transfer_blocked = transfer_cell.is_some_and(|end| position.piece_on(end).is_some());

    holds_own_piece || is_transfer_blocked
}

/// Judges a flight cell that is not blocked. Both the cell and the one that the king would be transferred to
/// have to be safe.
fn free_or_covered(position: &Position, enemy_attacks: &[PieceAttacks], cell: Cell) -> Flight {
    let transfer_cell = position.variant().transfer_destination(cell);

    let mut covering_pieces = Vec::new();
    for attacks in enemy_attacks {
        if attacks.covers(cell) || transfer_cell.is_some_and(|end| attacks.covers(end)) {
            covering_pieces.push(attacks.from);
        }
    }

    if covering_pieces.is_empty() { Flight::Free } else { Flight::Covered(covering_pieces) }
}
