//! What the player to move can pick up: pieces on the board, pieces in reserve, and platforms, which are
//! the small movable boards of some variants.

use crate::layout::Location;
use crate::rules::{Game, Move, Origin};

/// Something that the player can pick up.
#[derive(Clone, Copy)]
pub(super) struct Movable {
    /// Where the player clicks to pick it up. For a platform, that is one of its empty cells.
    pub location: Location,
    /// Where its moves start, as the rules name it.
    pub origin: Origin,
}

impl Movable {
    /// Returns whether this is a platform rather than a piece.
    pub(super) fn is_platform(self) -> bool {
        matches!(self.origin, Origin::Platform(_))
    }
}

/// Returns whether moves can be made in the position at the game's cursor.
///
/// After a resignation or an agreed draw they can: the game is over, but its position can still be analysed.
pub(crate) fn accepts_moves(game: &Game) -> bool {
    if game.outcome().is_none() {
        return true;
    }
    let was_ended_by_players = game.is_closed();
    was_ended_by_players && game.position().outcome().is_none()
}

/// Returns everything that the player to move can pick up.
///
/// A piece with no legal move is included, so that the player can try it and be told why it cannot move.
pub(super) fn list_movables(game: &Game) -> Vec<Movable> {
    if !accepts_moves(game) {
        return Vec::new();
    }
    let position = game.position();
    let player = position.turn();
    let mut movables = Vec::new();

    for (cell, piece) in position.pieces() {
        if piece.owner == player {
            movables.push(Movable { location: Location::Cell(cell), origin: Origin::Cell(cell) });
        }
    }

    for (kind, _count) in position.reserve(player) {
        movables.push(Movable { location: Location::Reserve(player, kind), origin: Origin::Reserve(kind) });
    }

    for plate in position.platforms().plates() {
        if position.platform_mover(plate) != Some(player) {
            continue;
        }
        for &cell in &game.variant().board.plate(plate).cells {
            if position.piece_on(cell).is_none() {
                movables.push(Movable { location: Location::Cell(cell), origin: Origin::Platform(plate) });
            }
        }
    }

    movables
}

/// Returns the legal moves that start at `origin`, or none if the game accepts no more moves.
pub(super) fn legal_moves_from(game: &Game, origin: Origin) -> Vec<Move> {
    if !accepts_moves(game) {
        return Vec::new();
    }
    let mut moves = game.position().legal_moves();
    moves.retain(|mv| mv.from() == origin);
    moves
}
