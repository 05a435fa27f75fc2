//! Reading FEN and EPD as other programs write them.

use std::sync::Arc;

use super::epd::{is_standard_opcode, read_operations};
use super::fields::Fields;
use super::placement::read_placement;
use super::{CastlingRight, FenFault, has_fen, is_fen, symbol};
use crate::notation::names::{self, portable_cell};
use crate::notation::read_position::{PositionError, en_passant_rights_over};
use crate::rules::{Board, Cell, EnPassantRight, Player, Setup, Variant};
use crate::text::listed;

/// What a FEN says, without the rights that its pieces cannot have.
pub(in crate::notation) struct Fen {
    pub setup: Setup,
    /// The cell that a pawn has just stepped over.
    pub skipped: Option<Cell>,
    /// The impossible rights, in words.
    dropped: Vec<String>,
}

/// Reads a FEN, of which every field but the first is optional, or a line of EPD.
pub(in crate::notation) fn read_fen(variant: &Arc<Variant>, text: &str) -> Result<Fen, PositionError> {
    if !has_fen(variant) {
        let reason = "FEN has no form for this board; give a list of pieces".into();
        return Err(PositionError { at: None, reason });
    }
    read_fields(variant, text).map_err(|fault| PositionError::in_part(text, fault.part, fault.reason))
}

/// Names the rights that a FEN claims and that are dropped, if there are any.
pub(in crate::notation) fn fen_warning(variant: &Arc<Variant>, text: &str) -> Option<String> {
    if !is_fen(text) {
        return None;
    }
    let dropped = read_fen(variant, text).ok()?.dropped;
    if dropped.is_empty() {
        return None;
    }
    Some(format!("this position does not allow {}, so the game starts without that", listed(dropped, "or")))
}

fn read_fields<'a>(variant: &Arc<Variant>, text: &'a str) -> Result<Fen, FenFault<'a>> {
    let mut fields = Fields::of(text);
    let setup = read_placement(variant, fields.take().unwrap_or(text))?;
    let mut fen = Fen { setup, skipped: None, dropped: Vec::new() };
    fen.setup.turn = match fields.take() {
        None | Some("w" | "W") => Player::White,
        Some("b" | "B") => Player::Black,
        Some(other) => return Err(FenFault::new(other, "expected `w` or `b` for the player to move")),
    };
    let is_right = |field: &str| !names::starts_with_digit(field) && !is_standard_opcode(field);
    if let Some(field) = fields.take_if(is_right) {
        fen.read_castling_rights(variant, field)?;
    }
    if let Some(field) = fields.take_if(is_right) {
        fen.read_en_passant(variant, field)?;
    }
    for counter in [&mut fen.setup.quiet_turns, &mut fen.setup.round] {
        if let Some(field) = fields.take_if(names::starts_with_digit) {
            *counter = field.parse().map_err(|_| FenFault::new(field, "expected a number"))?;
        }
    }
    read_operations(fields.rest, &mut fen.setup)?;
    Ok(fen)
}

fn is_dash(field: &str) -> bool {
    field.chars().all(names::is_dash)
}

impl Fen {
    /// Marks as moved each king and rook that has none of the rights in this field.
    fn read_castling_rights<'a>(&mut self, variant: &Variant, field: &'a str) -> Result<(), FenFault<'a>> {
        let mut unmoved_cells = Vec::new();
        let mut impossible = String::new();
        let mut seen = Vec::new();
        for letter in field.chars().filter(|&letter| !names::is_dash(letter)) {
            if seen.contains(&letter) {
                continue;
            }
            seen.push(letter);
            let is_file = variant.board.file_index(letter.to_ascii_lowercase()).is_some();
            if !is_file && !"KQkq".contains(letter) {
                let reason =
                    format!("{} is no castling; expected `-` or some of `KQkq`", letter.escape_debug());
                return Err(FenFault::new(field, reason));
            }
            match castling_named(variant, letter) {
                Some(right) if self.has_pieces_for(variant, right) => unmoved_cells.extend(right.cells()),
                _ => impossible.push(letter),
            }
        }
        if !impossible.is_empty() {
            self.dropped.push(format!("the castling {impossible}"));
        }
        let castling_cells: Vec<_> = CastlingRight::all(variant).flat_map(CastlingRight::cells).collect();
        for (cell, piece) in &mut self.setup.pieces {
            if castling_cells.contains(cell) && !unmoved_cells.contains(cell) {
                piece.unmoved = false;
            }
        }
        Ok(())
    }

    /// Whether the king and the rook of a castling stand on their first cells.
    fn has_pieces_for(&self, variant: &Variant, right: CastlingRight) -> bool {
        let has_first_piece = |cell: Cell| {
            self.setup.pieces.iter().any(|&(at, piece)| {
                at == cell
                    && piece.owner == right.owner
                    && variant.fresh(piece.owner, piece.kind, cell).unmoved
            })
        };
        right.cells().into_iter().all(has_first_piece)
    }

    fn read_en_passant<'a>(&mut self, variant: &Arc<Variant>, field: &'a str) -> Result<(), FenFault<'a>> {
        if is_dash(field) {
            return Ok(());
        }
        let board = &variant.board;
        let is_possible = match portable_cell(board, field) {
            Some((cell, "")) => {
                self.skipped = Some(cell);
                let rights = en_passant_rights_over(variant, &self.setup, cell);
                rights.into_iter().any(|right| self.has_clear_path(board, right))
            }
            // Programs that write a stack on one board name a square, and no level.
            _ if !variant.game_rules.en_passant && is_square(board, field) => false,
            _ => {
                return Err(FenFault::new(
                    field,
                    "expected `-`, or the cell that a pawn has just stepped over",
                ));
            }
        };
        if !is_possible {
            self.skipped = None;
            self.dropped.push(format!("en passant on {field}"));
        }
        Ok(())
    }

    /// Whether the cells that a pawn has left and stepped over are empty, as they are right after its move.
    fn has_clear_path(&self, board: &Board, right: EnPassantRight) -> bool {
        let middle = board.place(right.skipped).at;
        let end = board.place(right.pawn).at;
        let start = std::array::from_fn(|axis| 2 * i32::from(middle[axis]) - i32::from(end[axis]));
        let start = board.cell(0, start);
        self.setup.pieces.iter().all(|&(cell, _)| cell != right.skipped && Some(cell) != start)
    }
}

/// Finds the castling that a letter stands for: one of `KQkq`, or the rook's file as in Shredder-FEN.
fn castling_named(variant: &Variant, letter: char) -> Option<CastlingRight> {
    let has_rook_on_file = |right: &CastlingRight| {
        let file = variant.board.file_letter(right.rook).to_ascii_uppercase();
        symbol(right.owner, file) == letter
    };
    let by_wing = CastlingRight::all(variant).find(|right| right.letter() == letter);
    by_wing.or_else(|| CastlingRight::all(variant).find(has_rook_on_file))
}

fn is_square(board: &Board, text: &str) -> bool {
    names::hints(board, text).iter().any(|hint| hint.value.has_square() && hint.rest.is_empty())
}
