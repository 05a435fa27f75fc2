//! What the board can show a player about a position.

mod marks;
#[cfg(test)]
mod tests;
mod threats;

pub(crate) use marks::{CLASSES, class_colours, lines_to, net_marks, pieces_on, reach_marks};
pub(crate) use threats::{Threat, after, best_exchange, hazard, takers, threats, value_taken, wins_exchange};

use std::collections::HashSet;

use crate::rules::{Board, Cell, Modality, Move, Origin, Piece, Player, Position};

/// The axes that a unicorn's colour compares with the rank.
fn colour_axes(board: &Board) -> impl Iterator<Item = usize> {
    [0, 2, 3].into_iter().filter(|&axis| board.extent(axis) > 1)
}

/// How many classes a piece that rides through corners tells apart: 2 on a flat board, 4 in a
/// cube and 8 in four dimensions.
pub(super) fn colour_count(board: &Board) -> usize {
    1 << colour_axes(board).count()
}

/// The cell's class in Maack's four-colour model, from 0. A unicorn never leaves its class.
pub(crate) fn colour_class(board: &Board, cell: Cell) -> usize {
    if board.has_seams() {
        return usize::from(!board.is_dark(cell));
    }
    let at = board.place(cell).at;
    colour_axes(board).enumerate().map(|(bit, axis)| usize::from((at[axis] + at[1]) % 2) << bit).sum()
}

/// The class of the central cell, if the board has one.
pub(crate) fn preferred_class(board: &Board) -> Option<usize> {
    let has_centre = board.patches() == 1 && (0..4).all(|axis| board.extent(axis) % 2 == 1);
    let centre = board.cell(0, std::array::from_fn(|axis| board.extent(axis) as i32 / 2));
    centre.filter(|_| has_centre).map(|centre| colour_class(board, centre))
}

/// Each piece that can act, with the cells that it could capture on once the piece
/// on `lifted` is gone. A pinned piece counts: it still keeps a king away.
fn fields(position: &Position, lifted: Option<Cell>) -> impl Iterator<Item = (Cell, Piece, Vec<Cell>)> {
    let piece_on = move |cell| position.piece_on(cell).filter(|_| Some(cell) != lifted);
    let frozen = position.frozen_cells();
    let active = position
        .pieces()
        .filter(move |(cell, piece)| !position.is_out(piece.owner) && !frozen.contains(cell));
    active.map(move |(from, piece)| {
        let mut field = position.variant().sight(piece, from, Modality::Capture, piece_on);
        field.retain(|&cell| position.has_cell(cell));
        (from, piece, field)
    })
}

/// The cells of the pieces that bear on a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contest {
    pub attackers: Vec<Cell>,
    pub defenders: Vec<Cell>,
}

/// The defenders are of the side of the piece on the cell, or of the player on turn if it is empty.
/// With a `mover`, it is as if the piece on that cell had gone there.
pub(crate) fn contest(position: &Position, cell: Cell, mover: Option<Cell>) -> Contest {
    let side = position.piece_on(mover.unwrap_or(cell)).map_or(position.turn(), |piece| piece.owner);
    let mut contest = Contest::default();
    // A piece that captures here is taken back where it ends.
    let end = position.piece_on(cell).map_or(cell, |_| position.variant().after_transfer(cell));
    let bears = |(from, piece, field): &(Cell, Piece, Vec<Cell>)| {
        *from != cell
            && Some(*from) != mover
            && field.contains(if piece.owner == side { &end } else { &cell })
    };
    for (from, piece, _) in fields(position, mover).filter(bears) {
        if piece.owner == side { &mut contest.defenders } else { &mut contest.attackers }.push(from);
    }
    contest
}

/// By cell: how many of the player's pieces could capture there.
pub(crate) fn control(position: &Position, player: Player) -> Vec<u16> {
    let mut counts = vec![0; position.variant().board.cell_count()];
    for cell in fields(position, None).filter(|(_, piece, _)| piece.owner == player).flat_map(|entry| entry.2)
    {
        counts[cell.index()] += 1;
    }
    counts
}

/// The legal moves that the piece on `from` would have if it were its owner's turn.
pub(crate) fn moves_if_on_turn(position: &Position, from: Cell) -> Vec<Move> {
    let Some(piece) = position.piece_on(from).filter(|piece| !position.is_out(piece.owner)) else {
        return Vec::new();
    };
    let mut moves = position.with_turn(piece.owner).legal_moves();
    moves.retain(|mv| mv.from() == Origin::Cell(from));
    moves
}

/// Of one piece's moves, with only the first of the promotions on a cell.
pub(crate) fn one_for_each_cell(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut seen = HashSet::new();
    moves.into_iter().filter(|mv| seen.insert(mv.to())).collect()
}

/// Why a king can or cannot step to a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Flight {
    /// Empty, or held by an enemy that he can take.
    Free,
    /// By a piece of his own, by any piece where he would pass on to, or because he is frozen.
    Blocked,
    /// By the pieces on these cells, which see through the king himself.
    Covered(Vec<Cell>),
}

/// Maack's mating net: the cells round the player's king, who need not be in check. Empty if he has no king.
pub(crate) fn net(position: &Position, player: Player) -> Vec<(Cell, Flight)> {
    let Some((king, royal)) = position.king(player).and_then(|king| Some((king, position.piece_on(king)?)))
    else {
        return Vec::new();
    };
    let enemies: Vec<_> =
        fields(position, Some(king)).filter(|(_, piece, _)| piece.owner != player).collect();
    let flight = |cell: Cell| {
        let end = position.variant().transfer(cell);
        let covers = |field: &[Cell]| field.contains(&cell) || end.is_some_and(|end| field.contains(&end));
        let coverers: Vec<_> = enemies.iter().filter(|entry| covers(&entry.2)).map(|entry| entry.0).collect();
        match position.piece_on(cell) {
            Some(piece) if piece.owner == player => Flight::Blocked,
            _ if position.freezer_of(king).is_some() => Flight::Blocked,
            _ if end.is_some_and(|end| position.piece_on(end).is_some()) => Flight::Blocked,
            _ if coverers.is_empty() => Flight::Free,
            _ => Flight::Covered(coverers),
        }
    };
    position
        .variant()
        .reach(royal, king, Modality::Both)
        .into_iter()
        .filter(|&cell| position.has_cell(cell))
        .map(|cell| (cell, flight(cell)))
        .collect()
}
