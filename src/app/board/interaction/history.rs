//! Describes the moves that led to the shown position, so that the board can highlight and animate them.

use crate::app::board::state::{Arrival, PastMove};
use crate::layout::Location;
use crate::rules::{Action, Cell, Game, Move, MoveType, Origin, Position, RouteSegment};

/// Returns the last move of each opponent of the player to move, the latest first.
pub(super) fn recent_moves(game: &Game) -> Vec<PastMove> {
    // At least two players are counted, so that the last move is still shown when only the winner is left.
    let player_count = game.position().remaining_players().count().max(2);
    let opponent_count = player_count - 1;

    let mut recent = Vec::new();
    for (mv, position_before) in game.moves_latest_first().take(opponent_count) {
        recent.push(PastMove {
            cells: position_before.cells_changed_by(mv),
            route: route_of_move(&position_before, mv),
            piece_cell: cell_of_moved_piece(mv),
            is_remote: mv.is(MoveType::Remote),
        });
    }
    recent
}

/// Returns the cell on which a move leaves the piece that makes it, or `None` if it moves a platform.
fn cell_of_moved_piece(mv: Move) -> Option<Cell> {
    match mv.from() {
        Origin::Platform(_) => None,
        Origin::Cell(from) if mv.is(MoveType::Remote) => Some(from),
        Origin::Cell(_) | Origin::Reserve(_) => Some(mv.to()),
    }
}

/// Returns the move to animate now that the game's cursor has left `position_before`.
///
/// Returns `None` unless the cursor has gone forward by exactly one move. `is_by_drag` says whether the
/// player made that move by dragging the piece.
pub(super) fn find_arrival(game: &Game, position_before: &Position, is_by_drag: bool) -> Option<Arrival> {
    let node = game.current();
    let Some(Action::Move(played)) = game.action(node) else {
        return None;
    };
    let parent = game.parent(node)?;
    if game.key_at(parent) != position_before.key() {
        return None;
    }

    let mv = played.mv;
    let end = mv.to();
    let from = match mv.from() {
        Origin::Cell(cell) => Location::Cell(cell),
        Origin::Reserve(kind) => Location::Reserve(position_before.turn(), kind),
        Origin::Platform(old_plate) => {
            let same_cell_before_move = game.variant().cell_after_platform_move(end, old_plate);
            Location::Cell(same_cell_before_move.unwrap_or(end))
        }
    };

    // A move ends elsewhere than on its target if the piece is then transferred to another board.
    let target = position_before.target(mv);
    let transferred_from = if target == end { None } else { Some(target) };

    Some(Arrival {
        from,
        to: end,
        transferred_from,
        route: route_of_move(position_before, mv),
        was_dragged: is_by_drag,
        is_remote: mv.is(MoveType::Remote),
    })
}

/// Returns the steps that a move takes to its target. A placement or a platform's move has none.
fn route_of_move(position_before: &Position, mv: Move) -> Vec<RouteSegment> {
    let Some(from) = mv.from().cell() else {
        return Vec::new();
    };
    let target = position_before.target(mv);
    position_before.routes(from).remove(&target).unwrap_or_default()
}
