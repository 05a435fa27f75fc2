//! Where to stand a piece for a picture of its move.

use super::levels_of;
use crate::rules::{Cell, Mechanism, Modality, Piece, Variant};

/// Of one piece.
const MOST_PICTURES: usize = 4;

/// Where a piece is shown: near the middle, and where it has a move left. One that moves differently from
/// level to level is shown on each that it can reach.
pub(crate) fn stands(variant: &Variant, piece: Piece) -> Vec<Cell> {
    let board = &variant.board;
    let fits = |&cell: &Cell| !variant.promotes(piece, cell) && variant.start_platforms().have(variant, cell);
    let middle = [board.middle()].into_iter().chain(board.cells()).find(fits).unwrap_or(Cell(0));
    let has_regions =
        variant.pieces.iter().flat_map(|piece| piece.mechanisms()).any(|used| used == Mechanism::Region);
    let levels =
        if has_regions && board.levels() <= MOST_PICTURES { levels_of(variant, piece) } else { Vec::new() };
    let own = board.place(middle).level() as i8;
    let on_level =
        levels.into_iter().rev().filter_map(|level| board.shifted(middle, [0, 0, level as i8 - own, 0]));
    Some(on_level.filter(fits).collect::<Vec<_>>()).filter(|cells| !cells.is_empty()).unwrap_or(vec![middle])
}

/// The cells to which it moves on the empty board, and those where it captures if they are not the same.
pub(crate) fn moves_and_captures(variant: &Variant, piece: Piece, from: Cell) -> [Vec<Cell>; 2] {
    let [moves, captures] = [Modality::Move, Modality::Capture].map(|modality| {
        let mut cells = variant.reach(piece, from, modality);
        cells.retain(|&cell| variant.start_platforms().have(variant, cell));
        cells
    });
    let captures = if captures == moves { Vec::new() } else { captures };
    [moves, captures]
}
