//! Reading `castling`.
//!
//! The field is either the letter of the piece that the king castles with, called the rook here, or a table
//! such as `(with: "R", up: "g f", down: "c d")`. `up` has the files on which the king and the rook end if
//! the rook starts on a higher file than the king, and `down` those if it starts on a lower one.

use super::Context;
use super::piece_letters::read_kinds;
use crate::rules::movegen::castling::Castle;
use crate::rules::variant::Army;
use crate::rules::variant::format::{FieldReader, Node, Value};
use crate::rules::{Board, Kind, Player};

/// The two kinds of piece that castle with each other.
struct CastlingKinds {
    king: Kind,
    rook: Kind,
}

/// Returns the castlings that the players' start positions allow, or `None` if the variant has no castling or
/// the field is bad.
pub(super) fn read_castles(
    reader: &mut FieldReader,
    context: Context,
    armies: &[Army],
) -> Option<Vec<Castle>> {
    let board = context.board;
    let castling = context.rules.get("castling")?;

    let rook_field = if matches!(castling.value, Value::Table(_)) {
        // The value of `from_move` is read with the game rules.
        reader.check_keys(castling, &["with", "up", "down", "from_move"]);
        reader.require(castling, "with")?
    } else {
        castling
    };
    let up_end_files = read_end_files(reader, board, castling.get("up"));
    let down_end_files = read_end_files(reader, board, castling.get("down"));
    let CastlingKinds { king, rook } = read_castling_kinds(reader, context, rook_field)?;

    let mut castles = Vec::new();
    for (owner, army) in Player::ALL.into_iter().zip(armies) {
        castles.extend(Castle::find_all(board, owner, army, [king, rook], [up_end_files, down_end_files]));
    }

    check_sides_are_used(reader, castling, &castles);
    Some(castles)
}

/// Reads the letter of the rook, and finds the king. An empty text switches castling off, and is no fault.
fn read_castling_kinds(
    reader: &mut FieldReader,
    context: Context,
    rook_field: &Node,
) -> Option<CastlingKinds> {
    let pieces = context.pieces;
    let named_kinds = read_kinds(reader, pieces, rook_field)?;
    if named_kinds.is_empty() {
        return None;
    }

    if let Some(king_index) = pieces.iter().position(|piece| piece.is_royal)
        && let [rook] = named_kinds[..]
        && pieces[rook.index()].is_officer()
    {
        return Some(CastlingKinds { king: Kind(king_index as u8), rook });
    }
    reader
        .report(&rook_field.location, "`castling` names the one kind of officer that the king castles with");
    None
}

/// Reads `up` or `down`, and returns the indices of the files on which the king and the rook end, in this
/// order.
fn read_end_files(reader: &mut FieldReader, board: &Board, field: Option<&Node>) -> Option<[usize; 2]> {
    let field = field?;
    let letters = reader.read_letters(Some(field))?;

    if let [king_letter, rook_letter] = letters[..]
        && let Some(king_file) = board.file_index(king_letter)
        && let Some(rook_file) = board.file_index(rook_letter)
        && king_file != rook_file
        && board.patches() == 1
    {
        return Some([king_file, rook_file]);
    }
    let reason = "expected two files of a board without patches, for the king and the rook: `\"g f\"`";
    reader.report(&field.location, reason);
    None
}

/// Reports a field `up` or `down` if no player can castle to that side.
fn check_sides_are_used(reader: &mut FieldReader, castling: &Node, castles: &[Castle]) {
    // A king and its rook share a rank, along which the cells are numbered by file.
    let goes_up = |castle: &Castle| castle.rook > castle.king;
    let reason = "no king has a rook on that side, and cells of these files to end on";

    if let Some(up) = castling.get("up")
        && !castles.iter().any(goes_up)
    {
        reader.report(&up.location, reason);
    }
    if let Some(down) = castling.get("down")
        && castles.iter().all(goes_up)
    {
        reader.report(&down.location, reason);
    }
}
