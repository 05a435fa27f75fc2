//! Reading the first field of a FEN: the pieces on the board and in reserve.

use super::{FenFault, cell_at, owner_of};
use crate::notation::names;
use crate::rules::{Piece, Setup, Variant};
use crate::text::counted;

pub(super) fn read_placement<'a>(variant: &Variant, field: &'a str) -> Result<Setup, FenFault<'a>> {
    let with_reserves = field.strip_suffix(']').and_then(|rest| rest.split_once('['));
    let (on_board, held) = with_reserves.unwrap_or((field, ""));
    let mut reader = PlacementReader { variant, setup: Setup::default() };
    if is_one_board(variant, on_board) {
        reader.one_board(on_board)?;
    } else {
        reader.stack(on_board)?;
    }
    for letter in held.chars().filter(|&letter| letter != '-') {
        let piece = lettered(variant, letter).map_err(|reason| FenFault::new(held, reason))?;
        reader.setup.reserves.push((piece.owner, piece.kind));
    }
    Ok(reader.setup)
}

/// Whether the pieces are given on a single board, as in chess. Other programs also write a game
/// with a transfer, such as Alice Chess, on one board.
fn is_one_board(variant: &Variant, text: &str) -> bool {
    let board = &variant.board;
    if board.levels() == 1 {
        return !text.contains('|');
    }
    let has_rows_of_a_stack = text.split(['/', '|']).count() == board.levels() * board.ranks()
        && text.split('|').count() == board.levels();
    variant.has_transfer() && text.split('/').count() <= board.ranks() && !has_rows_of_a_stack
}

struct PlacementReader<'v> {
    variant: &'v Variant,
    setup: Setup,
}

impl PlacementReader<'_> {
    /// Reads the lowest level, from its last rank to its first.
    fn one_board<'a>(&mut self, text: &'a str) -> Result<(), FenFault<'a>> {
        let ranks = self.variant.board.ranks();
        self.expect_count(text, text.split('/').count(), ranks, "rank")?;
        for (rank, row) in (0..ranks).rev().zip(text.split('/')) {
            self.row(row, 0, rank)?;
        }
        Ok(())
    }

    /// Reads each level from the lowest, and its ranks from the first.
    fn stack<'a>(&mut self, text: &'a str) -> Result<(), FenFault<'a>> {
        let board = &self.variant.board;
        self.expect_count(text, text.split('|').count(), board.levels(), "level")?;
        for (level, rows) in text.split('|').enumerate() {
            self.expect_count(rows, rows.split('/').count(), board.ranks(), "rank")?;
            for (rank, row) in rows.split('/').enumerate() {
                self.row(row, level, rank)?;
            }
        }
        Ok(())
    }

    /// Reads one rank. A bar before a letter puts that piece where a transfer would take it.
    fn row<'a>(&mut self, row: &'a str, level: usize, rank: usize) -> Result<(), FenFault<'a>> {
        let board = &self.variant.board;
        let mut file = 0usize;
        let mut rest = row;
        while !rest.is_empty() {
            if let Some((empty_cells, after)) = names::number(rest) {
                file = file.saturating_add(empty_cells as usize);
                rest = after;
                continue;
            }
            let after_bar = rest.strip_prefix('|');
            let Some((letter, after)) = names::first_char(after_bar.unwrap_or(rest)) else {
                return Err(FenFault::new(row, "expected a piece's letter after `|`"));
            };
            let piece = lettered(self.variant, letter).map_err(|reason| FenFault::new(row, reason))?;
            if let Some(cell) = cell_at(board, level, rank, file.min(board.files())) {
                let cell = if after_bar.is_some() { self.variant.after_transfer(cell) } else { cell };
                self.setup.pieces.push((cell, piece));
            }
            file = file.saturating_add(1);
            rest = after;
        }
        self.expect_count(row, file, board.files(), "file")
    }

    fn expect_count<'a>(
        &self,
        part: &'a str,
        found: usize,
        wanted: usize,
        noun: &str,
    ) -> Result<(), FenFault<'a>> {
        if found == wanted {
            return Ok(());
        }
        let variant_name = &self.variant.about.name;
        Err(FenFault::new(
            part,
            format!("this has {}, but {variant_name} has {wanted}", counted(found, noun)),
        ))
    }
}

fn lettered(variant: &Variant, letter: char) -> Result<Piece, String> {
    let capital = letter.to_ascii_uppercase();
    let mut kind = variant.kind_lettered(capital);
    // Problemists write the knight as `S`.
    if kind.is_none() && capital == 'S' {
        kind = names::german_kind(variant, capital);
    }
    let kind = kind.ok_or_else(|| format!("no piece has the letter {}", letter.escape_debug()))?;
    Ok(Piece { owner: owner_of(letter), kind, unmoved: true })
}
