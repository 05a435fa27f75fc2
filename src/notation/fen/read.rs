//! Reads FEN and EPD as other programs write them.
//!
//! Every field but the first is optional. Many programs write `KQkq` or an en passant cell whatever the
//! position, so a right that the pieces cannot have is dropped instead of refused.

use std::sync::Arc;

use super::castling::CastlingRight;
use super::epd::{is_standard_opcode, read_operations};
use super::fields::Fields;
use super::placement::read_placement;
use super::{FenFault, is_fen, supports_fen};
use crate::notation::names::{self, is_dash, parse_portable_cell};
use crate::notation::read_position::{PositionError, en_passant_rights_over};
use crate::rules::{Board, Cell, EnPassantRight, Player, Setup, Variant};
use crate::text::join_in_words;

/// What a FEN says, without the rights that its pieces cannot have.
pub(in crate::notation) struct Fen {
    pub setup: Setup,
    /// The en passant cell, which a pawn has just stepped over. The setup has no right for it yet.
    pub skipped_cell: Option<Cell>,
    /// The impossible rights in words, such as "the castling Qq" or "en passant on e6".
    dropped_rights: Vec<String>,
}

/// Reads a FEN or a line of EPD, without checking that its position can be played.
pub(in crate::notation) fn read_fen(variant: &Arc<Variant>, text: &str) -> Result<Fen, PositionError> {
    if !supports_fen(variant) {
        let reason = "FEN has no form for this board; give a list of pieces".into();
        return Err(PositionError::in_whole_text(reason));
    }
    read_fields(variant, text).map_err(|fault| PositionError::in_part(text, fault.part, fault.reason))
}

/// Returns a warning that names the rights which a FEN claims and which are dropped as impossible.
///
/// Returns `None` if there are no such rights, or if `text` is no readable FEN.
pub(in crate::notation) fn fen_warning(variant: &Arc<Variant>, text: &str) -> Option<String> {
    if !is_fen(text) {
        return None;
    }
    let fen = read_fen(variant, text).ok()?;
    if fen.dropped_rights.is_empty() {
        return None;
    }
    let rights = join_in_words(fen.dropped_rights, "or");
    Some(format!("this position does not allow {rights}, so the game starts without that"))
}

/// Reads the fields of a FEN in their order, and then any operations of EPD.
fn read_fields<'a>(variant: &Arc<Variant>, text: &'a str) -> Result<Fen, FenFault<'a>> {
    let mut fields = Fields::new(text);
    let placement = fields.take().unwrap_or(text);
    let setup = read_placement(variant, placement)?;
    let mut fen = Fen { setup, skipped_cell: None, dropped_rights: Vec::new() };

    fen.setup.turn = match fields.take() {
        None | Some("w" | "W") => Player::White,
        Some("b" | "B") => Player::Black,
        Some(other) => return Err(FenFault::new(other, "expected `w` or `b` for the player to move")),
    };

    if let Some(field) = fields.take_if(can_be_rights_field) {
        fen.read_castling_rights(variant, field)?;
    }
    if let Some(field) = fields.take_if(can_be_rights_field) {
        fen.read_en_passant(variant, field)?;
    }
    if let Some(field) = fields.take_if(names::starts_with_digit) {
        fen.setup.quiet_turns = read_counter(field)?;
    }
    if let Some(field) = fields.take_if(names::starts_with_digit) {
        fen.setup.round = read_counter(field)?;
    }

    read_operations(fields.rest, &mut fen.setup)?;
    Ok(fen)
}

/// Returns whether a field can give the castling or en passant rights. If those are left out, a number
/// or an opcode of EPD comes next instead.
fn can_be_rights_field(field: &str) -> bool {
    !names::starts_with_digit(field) && !is_standard_opcode(field)
}

/// Reads the field with the number of quiet turns, or that with the move number.
fn read_counter(field: &str) -> Result<u32, FenFault<'_>> {
    field.parse().map_err(|_| FenFault::new(field, "expected a number"))
}

impl Fen {
    /// Reads the field of castling rights, such as `KQkq`, `HAha` or `-`.
    ///
    /// A setup has no such rights of its own. A player may castle while the king and the rook are unmoved,
    /// so each king and rook that has no right in this field is marked as moved.
    fn read_castling_rights<'a>(&mut self, variant: &Variant, field: &'a str) -> Result<(), FenFault<'a>> {
        let mut cells_with_right = Vec::new();
        let mut impossible_letters = String::new();
        for letter in read_castling_letters(&variant.board, field)? {
            match CastlingRight::for_letter(variant, letter) {
                Some(right) if self.has_pieces_for(variant, right) => cells_with_right.extend(right.cells()),
                _ => impossible_letters.push(letter),
            }
        }
        if !impossible_letters.is_empty() {
            self.dropped_rights.push(format!("the castling {impossible_letters}"));
        }

        let castling_cells: Vec<Cell> = CastlingRight::all(variant).flat_map(CastlingRight::cells).collect();
        for (cell, piece) in &mut self.setup.pieces {
            if castling_cells.contains(cell) && !cells_with_right.contains(cell) {
                piece.unmoved = false;
            }
        }
        Ok(())
    }

    /// Returns whether both the king and the rook of a castling stand on their starting cells.
    fn has_pieces_for(&self, variant: &Variant, right: CastlingRight) -> bool {
        right.cells().into_iter().all(|cell| self.has_starting_piece_on(variant, right.owner, cell))
    }

    /// Returns whether `cell` holds a piece of `owner` that could have stood there since the game began.
    fn has_starting_piece_on(&self, variant: &Variant, owner: Player, cell: Cell) -> bool {
        self.setup.pieces.iter().any(|&(piece_cell, piece)| {
            piece_cell == cell
                && piece.owner == owner
                && variant.never_moved_piece(owner, piece.kind, cell).unmoved
        })
    }

    /// Reads the en passant field: the cell that a pawn has just stepped over, or `-` for none.
    fn read_en_passant<'a>(&mut self, variant: &Arc<Variant>, field: &'a str) -> Result<(), FenFault<'a>> {
        if field.chars().all(is_dash) {
            return Ok(());
        }

        let board = &variant.board;
        if let Some((cell, "")) = parse_portable_cell(board, field) {
            let rights = en_passant_rights_over(variant, &self.setup, cell);
            if rights.into_iter().any(|right| self.has_clear_path(board, right)) {
                self.skipped_cell = Some(cell);
                return Ok(());
            }
        } else {
            // Programs that write several levels on one board name a square, and no level. That does no
            // harm in a game without en passant, where the field is dropped anyway.
            let is_harmless = !variant.game_rules.has_en_passant && is_square(board, field);
            if !is_harmless {
                return Err(FenFault::new(
                    field,
                    "expected `-`, or the cell that a pawn has just stepped over",
                ));
            }
        }

        self.dropped_rights.push(format!("en passant on {field}"));
        Ok(())
    }

    /// Returns whether the cell that a pawn has left and the one that it has stepped over are both empty,
    /// as they are right after its double step.
    fn has_clear_path(&self, board: &Board, right: EnPassantRight) -> bool {
        // The skipped cell lies halfway between the pawn's start and its end.
        let middle = board.coordinates(right.skipped).by_axis;
        let end = board.coordinates(right.pawn).by_axis;
        let start = std::array::from_fn(|axis| 2 * i32::from(middle[axis]) - i32::from(end[axis]));

        let only_patch = 0;
        let start_cell = board.cell_at(only_patch, start);
        self.setup.pieces.iter().all(|&(cell, _)| cell != right.skipped && Some(cell) != start_cell)
    }
}

/// Returns the letters in a field of castling rights, without dashes and repeats.
///
/// Each must be one of `KQkq`, or a file of the board as in Shredder-FEN.
fn read_castling_letters<'a>(board: &Board, field: &'a str) -> Result<Vec<char>, FenFault<'a>> {
    let mut letters = Vec::new();
    for letter in field.chars() {
        if is_dash(letter) || letters.contains(&letter) {
            continue;
        }
        let is_file = board.file_index(letter.to_ascii_lowercase()).is_some();
        if !is_file && !"KQkq".contains(letter) {
            let reason = format!("{} is no castling; expected `-` or some of `KQkq`", letter.escape_debug());
            return Err(FenFault::new(field, reason));
        }
        letters.push(letter);
    }
    Ok(letters)
}

/// Returns whether all of `text` names a square of the board, with or without a level.
fn is_square(board: &Board, text: &str) -> bool {
    let candidates = names::parse_partial_cells(board, text);
    candidates.iter().any(|candidate| candidate.value.has_square() && candidate.rest.is_empty())
}
