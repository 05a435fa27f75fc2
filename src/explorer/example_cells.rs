//! What a picture of a piece's moves shows, on the page of rules and in a handout: where the piece stands,
//! and which cells are marked.

use std::collections::BTreeSet;

use crate::rules::{Board, Cell, Kind, Mechanism, Modality, Piece, Variant};

/// The most pictures of one piece. A board with more levels than this gets a single picture.
const MAX_PICTURES: usize = 4;

/// Returns the cell on which a piece stands in each picture of its moves.
///
/// Usually there is one picture, with the piece near the middle of the board. But if the variant binds moves
/// to regions, a piece may move differently from level to level. Then it is shown on each level that it can
/// reach, from the top down.
pub(crate) fn example_cells(variant: &Variant, piece: Piece) -> Vec<Cell> {
    let board = &variant.board;
    let main_cell = main_example_cell(variant, piece);
    if !has_moves_bound_to_regions(variant) || board.levels() > MAX_PICTURES {
        return vec![main_cell];
    }

    let mut cells = Vec::new();
    for level in reachable_levels(variant, piece).into_iter().rev() {
        if let Some(cell) = same_square_on_level(board, main_cell, level)
            && is_good_example(variant, piece, cell)
        {
            cells.push(cell);
        }
    }
    if cells.is_empty() { vec![main_cell] } else { cells }
}

/// Returns `[moves, captures]`: the cells to which a piece moves from `from` on the empty board, and the
/// cells on which it captures.
///
/// The captures are left empty if they are the same as the moves.
pub(crate) fn moves_and_captures(variant: &Variant, piece: Piece, from: Cell) -> [Vec<Cell>; 2] {
    let mut moves = variant.reach(piece, from, Modality::Move);
    moves.retain(|&cell| exists_at_start(variant, cell));

    let mut captures = variant.reach(piece, from, Modality::Capture);
    captures.retain(|&cell| exists_at_start(variant, cell));

    if captures == moves {
        captures.clear();
    }
    [moves, captures]
}

/// Returns the middle of the board if it is a good example, or else the first cell that is.
fn main_example_cell(variant: &Variant, piece: Piece) -> Cell {
    let middle = variant.board.central_cell();
    if is_good_example(variant, piece, middle) {
        return middle;
    }
    variant.board.cells().find(|&cell| is_good_example(variant, piece, cell)).unwrap_or(Cell(0))
}

/// Returns whether a piece can be shown on a cell. Where it would promote, it has no move of its own left.
fn is_good_example(variant: &Variant, piece: Piece, cell: Cell) -> bool {
    !variant.is_in_promotion_zone(piece, cell) && exists_at_start(variant, cell)
}

/// Returns whether a cell is there when a game starts. The cells of a place for a platform, which is a small
/// movable board, are there only while a platform stands in that place.
fn exists_at_start(variant: &Variant, cell: Cell) -> bool {
    variant.start_platforms().has_cell(variant, cell)
}

/// Returns whether any piece of the variant has a move that may start or end only on certain cells.
fn has_moves_bound_to_regions(variant: &Variant) -> bool {
    let mut mechanisms = variant.pieces.iter().flat_map(|piece| piece.mechanisms());
    mechanisms.any(|mechanism| mechanism == Mechanism::Region)
}

/// Returns the levels to which a piece can get from those on which it appears.
///
/// Only the moves from the middle of each level are tried.
fn reachable_levels(variant: &Variant, piece: Piece) -> BTreeSet<usize> {
    let board = &variant.board;
    let mut levels = BTreeSet::new();
    let mut levels_to_visit = starting_levels(variant, piece);
    while let Some(level) = levels_to_visit.pop() {
        let Some(from) = same_square_on_level(board, board.central_cell(), level) else { continue };
        let is_new = levels.insert(level);
        if !is_new {
            continue;
        }

        for rule in &variant.piece(piece.kind).move_rules {
            // A remote rule captures without moving, so it takes the piece nowhere.
            if rule.is_remote {
                continue;
            }
            for target in variant.reach_by_rule(piece, from, rule) {
                levels_to_visit.push(board.coordinates(target).level());
            }
        }
    }
    levels
}

/// Returns the levels on which the piece starts, and those of the pieces that can be promoted to it.
fn starting_levels(variant: &Variant, piece: Piece) -> Vec<usize> {
    let promotes_to_piece = |kind: Kind| variant.piece(kind).promotions.contains(&piece.kind);

    let mut levels = Vec::new();
    for &(cell, kind) in &variant.army(piece.owner).start {
        if kind == piece.kind || promotes_to_piece(kind) {
            levels.push(variant.board.coordinates(cell).level());
        }
    }
    levels
}

/// Returns the cell on `level` that has the file and the rank of `cell`, or `None` if it is missing.
fn same_square_on_level(board: &Board, cell: Cell, level: usize) -> Option<Cell> {
    let levels_up = level as i8 - board.coordinates(cell).level() as i8;
    board.cell_at_offset(cell, [0, 0, levels_up, 0])
}
