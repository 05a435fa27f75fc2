//! FEN and EPD. A flat board has the standard form. A stack has that of jmsader's engine: levels
//! from the lowest, parted by `|`, and ranks from 1.

mod epd;
mod fields;
mod placement;
mod read;
mod write;

pub(super) use read::{fen_warning, read_fen};
pub(crate) use write::write_fen;

use fields::Fields;

use super::names::after_word;
use crate::rules::{Board, Cell, Player, Variant};

/// Whether FEN can name the variant's cells and players.
fn has_fen(variant: &Variant) -> bool {
    variant.players().len() == 2
        && variant.board.patches() == 1
        && variant.board.extent(3) == 1
        && !variant.board.has_missing_cells()
        && !variant.has_platforms()
}

/// Whether a text is meant as FEN, rather than as a list of pieces or a game.
pub(crate) fn is_fen(text: &str) -> bool {
    let Some(placement) = Fields::of(text).peek() else { return false };
    placement.matches(['/', '|']).count() > usize::from(placement.starts_with("1/2"))
        && !placement.contains(['-', ':', '.', '{'])
        && !placement.starts_with('[')
        && Player::ALL.iter().all(|player| after_word(placement, player.name()).is_none())
}

/// Whether a text is FEN with the eight ranks of ordinary chess.
pub(super) fn is_chess_fen(text: &str) -> bool {
    let Some(ranks) = Fields::of(text).peek() else { return false };
    is_fen(text) && !ranks.contains('|') && ranks.split('/').count() == 8
}

/// A part of a FEN, and what is wrong with it.
struct FenFault<'a> {
    part: &'a str,
    reason: String,
}

impl<'a> FenFault<'a> {
    fn new(part: &'a str, reason: impl Into<String>) -> FenFault<'a> {
        FenFault { part, reason: reason.into() }
    }
}

fn cell_at(board: &Board, level: usize, rank: usize, file: usize) -> Option<Cell> {
    board.cell(0, [file, rank, level, 0].map(|coordinate| coordinate as i32))
}

/// Returns a capital for White, and a small letter for Black.
fn symbol(owner: Player, letter: char) -> char {
    if owner == Player::White { letter } else { letter.to_ascii_lowercase() }
}

fn owner_of(symbol: char) -> Player {
    if symbol.is_lowercase() { Player::Black } else { Player::White }
}

/// One of a variant's castlings, with the cells on which its king and its rook start.
#[derive(Clone, Copy)]
struct CastlingRight {
    owner: Player,
    king: Cell,
    rook: Cell,
}

impl CastlingRight {
    fn all(variant: &Variant) -> impl Iterator<Item = CastlingRight> {
        variant.castling_cells().map(|(owner, [king, rook])| CastlingRight { owner, king, rook })
    }

    /// Returns one of `KQkq`.
    fn letter(self) -> char {
        symbol(self.owner, if self.rook > self.king { 'K' } else { 'Q' })
    }

    fn cells(self) -> [Cell; 2] {
        [self.king, self.rook]
    }
}
