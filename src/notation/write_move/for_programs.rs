//! Writes moves for scripts and files: in machine form, or in the standard algebraic notation (SAN) that
//! other chess programs read. Neither depends on the player's settings.

use super::NotationStyle;
use super::parts::{castling_text, destination_plate_name, mover_symbol, promotion_text};
use crate::notation::names::STACK_AXIS;
use crate::notation::read_move::{Resolver, castling_wing};
use crate::rules::{Board, Cell, Move, Origin, Variant};

/// Writes a move in machine form: `Ac2Ac3`, the promotion `Ec4Ec5Q`, the placement `N@Cc3`, or the
/// platform's move `QL1QL3`.
pub(crate) fn machine_text(variant: &Variant, mv: Move) -> String {
    let board = &variant.board;
    let mut text = match mv.from() {
        Origin::Cell(cell) => board.machine_name(cell) + &board.machine_name(mv.to()),
        Origin::Reserve(kind) => format!("{}@{}", variant.piece(kind).letter, board.machine_name(mv.to())),
        Origin::Platform(plate) => {
            format!("{}{}", board.plate(plate).name, destination_plate_name(variant, mv))
        }
    };
    if let Some(kind) = mv.promotion() {
        text.push(variant.piece(kind).letter);
    }
    text
}

/// Returns whether other programs know the variant's moves as SAN: it has two players and one flat board.
pub(in crate::notation) fn has_san(variant: &Variant) -> bool {
    let board = &variant.board;
    let is_one_flat_board = board.levels() == 1 && board.extent(STACK_AXIS) == 1 && board.patches() == 1;
    variant.players().len() == 2 && is_one_flat_board
}

/// Writes a move for a game file, without its check mark: in SAN if the variant has that, and else in
/// machine form.
pub(in crate::notation) fn portable_text(resolver: &Resolver, mv: Move) -> String {
    let variant = resolver.position.variant();
    // A variant's own letters for pieces can make SAN ambiguous, so the text is read back first.
    if has_san(variant)
        && let Some(text) = san_text(resolver, mv)
        && resolver.resolve(&text) == Ok(mv)
    {
        return text;
    }
    machine_text(variant, mv)
}

/// Writes a move in SAN, such as `Nbd2` or `exd8=Q`. Returns `None` if it does not start on a cell.
fn san_text(resolver: &Resolver, mv: Move) -> Option<String> {
    let position = resolver.position;
    let variant = position.variant();
    let board = &variant.board;
    let from = mv.from().cell()?;
    if let Some(wing) = castling_wing(board, mv) {
        return Some(castling_text(wing).into());
    }

    let style = NotationStyle::default();
    let is_capture = position.captured_by(mv).is_some();
    let rivals = rival_origins(resolver, from, mv.to());

    let mut text = String::new();
    match mover_symbol(position, mv, style) {
        Some(letter) => {
            text.push(letter);
            text += &origin_of_piece(board, from, &rivals);
        }
        // A pawn that captures always gives its origin.
        None if is_capture || !rivals.is_empty() => text += &origin_of_pawn(board, from, &rivals),
        None => {}
    }
    if is_capture {
        text.push('x');
    }
    text += &board.square_name(mv.to());
    text += &promotion_text(variant, mv, style);
    Some(text)
}

/// Returns the cells of the other pieces that are of the same kind as that on `from`, and can also move
/// to `to`.
fn rival_origins(resolver: &Resolver, from: Cell, to: Cell) -> Vec<Cell> {
    let kind_on = |cell| resolver.position.piece_on(cell).map(|piece| piece.kind);
    let mut rivals = Vec::new();
    for other in resolver.legal_moves() {
        let Some(other_from) = other.from().cell() else { continue };
        if other.to() == to && other_from != from && kind_on(other_from) == kind_on(from) {
            rivals.push(other_from);
        }
    }
    rivals
}

/// Returns as much of `from` as tells a piece from its `rivals`: nothing, the file, the rank, or both.
fn origin_of_piece(board: &Board, from: Cell, rivals: &[Cell]) -> String {
    if rivals.is_empty() {
        String::new()
    } else if is_alone_on_file(board, from, rivals) {
        board.file_letter(from).to_string()
    } else if is_alone_on_rank(board, from, rivals) {
        board.rank_number(from).to_string()
    } else {
        board.square_name(from)
    }
}

/// Returns as much of `from` as tells a pawn from its `rivals`: the file, or the whole square.
fn origin_of_pawn(board: &Board, from: Cell, rivals: &[Cell]) -> String {
    if is_alone_on_file(board, from, rivals) {
        board.file_letter(from).to_string()
    } else {
        board.square_name(from)
    }
}

/// Returns whether none of the `rivals` is on the file of `cell`.
fn is_alone_on_file(board: &Board, cell: Cell, rivals: &[Cell]) -> bool {
    let file = board.coordinates(cell).file();
    rivals.iter().all(|&rival| board.coordinates(rival).file() != file)
}

/// Returns whether none of the `rivals` is on the rank of `cell`.
fn is_alone_on_rank(board: &Board, cell: Cell, rivals: &[Cell]) -> bool {
    let rank = board.coordinates(cell).rank();
    rivals.iter().all(|&rival| board.coordinates(rival).rank() != rank)
}
