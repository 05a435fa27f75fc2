//! Finds moves and attacks by searching forward from each piece through the board's graph of cells.
//!
//! This is a second implementation of the move rules. It uses neither the reference walker nor any compiled
//! table, so it can tell when those are wrong.
//!
//! On a *projected* board, such as Tri-D's, pieces move as seen from above: a step may end on any cell of a
//! *column* (the cells of one file and rank), and a piece anywhere in a column blocks it.

use crate::rules::{Cell, Modality, MoveRule, Piece, Player, Position, Variant, Vector};

/// The most cells that a board can have along one axis.
pub(crate) const MAX_AXIS_LENGTH: i32 = 26;

/// Where a step ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Landing {
    pub cell: Cell,
    /// The step as it points on arrival. Crossing a seam (a pair of glued edges) can turn it.
    pub direction: Vector,
}

/// Returns whether an enemy piece attacks the player's king. A player without a king is never attacked.
///
/// The pieces of a player who is out attack nothing. Who is out is read from `before_move`, since a move
/// must be safe even from a player whom it puts out.
pub(crate) fn is_king_attacked(position: &Position, player: Player, before_move: &Position) -> bool {
    let is_own_king = |piece: Piece| piece.owner == player && position.variant().piece(piece.kind).is_royal;
    let Some((king_cell, _)) = position.pieces().find(|&(_, piece)| is_own_king(piece)) else {
        return false;
    };

    position.pieces().any(|(from, piece)| {
        let is_active_enemy = piece.owner != player && !before_move.is_out(piece.owner);
        is_active_enemy && cells_reached(position, from, piece, Modality::Capture).contains(&king_cell)
    })
}

/// Returns the cells that a piece reaches for one purpose, [`Modality::Move`] or [`Modality::Capture`].
///
/// Each ray includes the first piece on it, whoever owns that. A cell may be listed twice.
pub(crate) fn cells_reached(position: &Position, from: Cell, piece: Piece, purpose: Modality) -> Vec<Cell> {
    let variant = position.variant();
    if variant.has_freezing && is_frozen(position, from, piece) {
        return Vec::new();
    }

    let mut cells = Vec::new();
    for rule in &variant.piece(piece.kind).move_rules {
        let serves_purpose = rule.modality == Modality::Both || rule.modality == purpose;
        if serves_purpose && rule.is_available_to(piece) {
            cells.extend(cells_reached_by_rule(position, from, piece, rule));
        }
    }
    cells
}

/// Returns whether an enemy freezes `piece`, which stands on `cell`.
fn is_frozen(position: &Position, cell: Cell, piece: Piece) -> bool {
    let variant = position.variant();
    let enemies = position.pieces().filter(|(_, other)| other.owner != piece.owner);
    for (enemy_cell, enemy) in enemies {
        let facing = variant.army(enemy.owner).facing[enemy_cell.index()];
        for &offset in &variant.piece(enemy.kind).freeze_offsets {
            let frozen = single_step(variant, enemy_cell, facing.orient(offset));
            if frozen.iter().any(|landing| landing.cell == cell) {
                return true;
            }
        }
    }
    false
}

/// Returns the cells to which one move rule takes a piece, up to and including the first piece on each ray.
pub(crate) fn cells_reached_by_rule(
    position: &Position,
    from: Cell,
    piece: Piece,
    rule: &MoveRule,
) -> Vec<Cell> {
    let variant = position.variant();
    let army = variant.army(piece.owner);
    if !army.is_within(&rule.from, from) {
        return Vec::new();
    }

    // A rule's steps are written as White sees them, and `facing` turns them for the piece's owner.
    let facing = army.facing[from.index()];
    let are_via_cells_empty =
        rule.via.iter().all(|&offset| is_offset_empty(position, from, facing.orient(offset)));
    if !are_via_cells_empty {
        return Vec::new();
    }

    let mut cells = Vec::new();
    if rule.is_jump {
        // A jump reaches the whole of the region `rule.to`, which is applied at the end.
        cells.extend(variant.board.cells());
    }
    for &white_step in &rule.vectors {
        let step = facing.orient(white_step);
        if rule.is_blockable && is_knight_leap_blocked(position, from, step) {
            continue;
        }
        let ray = if variant.board.is_projected() {
            projected_ray(position, from, step, rule.range)
        } else {
            branching_ray(position, from, step, rule.range)
        };
        cells.extend(ray.iter().map(|landing| landing.cell));
    }

    cells.retain(|&cell| cell != from && position.has_cell(cell) && army.is_within(&rule.to, cell));
    cells
}

/// Returns whether a piece blocks a knight's leap, which is the only blockable leap in the variants tested.
fn is_knight_leap_blocked(position: &Position, from: Cell, leap: Vector) -> bool {
    // The leap goes straight first: halving (2, 1) and rounding towards zero gives (1, 0).
    let straight_step = leap.map(|length| length / 2);
    !is_offset_empty(position, from, straight_step)
}

/// Repeats a step up to `range` times on a projected board, and stops after the first occupied column.
fn projected_ray(position: &Position, from: Cell, step: Vector, range: u16) -> Vec<Landing> {
    let mut ray = Vec::new();
    for distance in 1..=i32::from(range) {
        let column = column_at_distance(position.variant(), from, step, distance);
        ray.extend(&column);
        // A column without cells can be crossed, so only the distance tells that the ray has left the board.
        if distance > MAX_AXIS_LENGTH || !are_all_empty(position, &column) {
            break;
        }
    }
    ray
}

/// Repeats a step up to `range` times, and stops at pieces.
///
/// On a glued board a ray can fork, or come round to where it has been, so this is a breadth-first search.
fn branching_ray(position: &Position, from: Cell, step: Vector, range: u16) -> Vec<Landing> {
    let mut ray = Vec::new();
    let mut frontier = vec![Landing { cell: from, direction: step }];
    for _ in 0..range {
        let mut arrivals = Vec::new();
        for landing in &frontier {
            arrivals.extend(single_step(position.variant(), landing.cell, landing.direction));
        }
        arrivals.retain(|landing| !ray.contains(landing));
        ray.extend(arrivals.iter().copied());

        frontier = arrivals;
        frontier.retain(|landing| position.piece_on(landing.cell).is_none());
        if frontier.is_empty() {
            break;
        }
    }
    ray
}

/// Returns whether no piece stands at this offset from a cell.
fn is_offset_empty(position: &Position, from: Cell, offset: Vector) -> bool {
    are_all_empty(position, &single_step(position.variant(), from, offset))
}

/// Returns whether no piece stands on any of the landings.
fn are_all_empty(position: &Position, landings: &[Landing]) -> bool {
    landings.iter().all(|landing| position.piece_on(landing.cell).is_none())
}

/// Returns where one step leads: to one cell as a rule, to none off the board, to two at a fork, and to a
/// whole column on a projected board.
pub(crate) fn single_step(variant: &Variant, from: Cell, step: Vector) -> Vec<Landing> {
    if variant.board.is_projected() {
        return column_at_distance(variant, from, step, 1);
    }
    let ends = variant.board.step(from, step).into_iter().flatten();
    ends.map(|(cell, direction)| Landing { cell, direction }).collect()
}

/// Returns the cells of the column that lies `distance` steps away from `from`, as seen from above.
pub(crate) fn column_at_distance(variant: &Variant, from: Cell, step: Vector, distance: i32) -> Vec<Landing> {
    let board = &variant.board;
    let [from_file, from_rank, ..] = board.coordinates(from).by_axis.map(i32::from);
    let [file_step, rank_step, ..] = step.map(i32::from);
    let column_file = from_file + file_step * distance;
    let column_rank = from_rank + rank_step * distance;

    let mut column = Vec::new();
    for cell in board.cells() {
        let [file, rank, ..] = board.coordinates(cell).by_axis.map(i32::from);
        if file == column_file && rank == column_rank {
            column.push(Landing { cell, direction: step });
        }
    }
    column
}
