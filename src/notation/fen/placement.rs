//! Reads the first field of a FEN, which has the pieces on the board and in reserve.
//!
//! Each row of the field is one rank, in which a letter is a piece and a number is a run of empty cells.
//! The rows are parted by `/`, the levels by `|`, and the reserves follow in brackets: `4k3/8/…/4K3[QNp]`.

use super::{FenFault, cell_at, owner_of_letter};
use crate::notation::names;
use crate::rules::{Piece, Setup, Variant};
use crate::text::counted;

/// Reads the first field of a FEN into a setup that has the pieces and the reserves, and nothing else.
pub(super) fn read_placement<'a>(variant: &Variant, field: &'a str) -> Result<Setup, FenFault<'a>> {
    let split_at_brackets = field.strip_suffix(']').and_then(|rest| rest.split_once('['));
    let (on_board, in_reserve) = split_at_brackets.unwrap_or((field, ""));

    let mut reader = PlacementReader { variant, setup: Setup::default() };
    if is_written_as_one_board(variant, on_board) {
        reader.read_one_board(on_board)?;
    } else {
        reader.read_stack(on_board)?;
    }
    reader.read_reserves(in_reserve)?;
    Ok(reader.setup)
}

/// Returns whether `text` gives the pieces on a single board as in chess, rather than level by level.
///
/// Other programs also write a game with a transfer on one board. In such a game, like Alice Chess, a
/// piece passes on to the other level after each move, and a `|` marks a piece on that level.
fn is_written_as_one_board(variant: &Variant, text: &str) -> bool {
    let board = &variant.board;
    if board.levels() == 1 {
        return !text.contains('|');
    }

    let has_rows_of_one_board = text.split('/').count() <= board.ranks();
    let has_rows_of_stack = text.split(['/', '|']).count() == board.levels() * board.ranks()
        && text.split('|').count() == board.levels();
    variant.has_transfer() && has_rows_of_one_board && !has_rows_of_stack
}

/// Collects the pieces of a FEN's first field.
struct PlacementReader<'v> {
    variant: &'v Variant,
    /// The pieces that have been read so far.
    setup: Setup,
}

impl PlacementReader<'_> {
    /// Reads a single board as the lowest level, from its last rank to its first.
    fn read_one_board<'a>(&mut self, text: &'a str) -> Result<(), FenFault<'a>> {
        let rank_count = self.variant.board.ranks();
        self.check_count(text, text.split('/').count(), rank_count, "rank")?;

        let lowest_level = 0;
        for (rank, row) in (0..rank_count).rev().zip(text.split('/')) {
            self.read_row(row, lowest_level, rank)?;
        }
        Ok(())
    }

    /// Reads each level from the lowest, and its ranks from the first.
    fn read_stack<'a>(&mut self, text: &'a str) -> Result<(), FenFault<'a>> {
        let board = &self.variant.board;
        self.check_count(text, text.split('|').count(), board.levels(), "level")?;

        for (level, rows) in text.split('|').enumerate() {
            self.check_count(rows, rows.split('/').count(), board.ranks(), "rank")?;
            for (rank, row) in rows.split('/').enumerate() {
                self.read_row(row, level, rank)?;
            }
        }
        Ok(())
    }

    /// Reads one rank, such as `2Q1k`. A `|` before a letter puts that piece where a transfer would take it.
    fn read_row<'a>(&mut self, row: &'a str, level: usize, rank: usize) -> Result<(), FenFault<'a>> {
        let board = &self.variant.board;
        let mut file: usize = 0;
        let mut rest = row;
        while !rest.is_empty() {
            if let Some((empty_cells, after_number)) = names::parse_number(rest) {
                file = file.saturating_add(empty_cells as usize);
                rest = after_number;
                continue;
            }

            let is_transferred = rest.starts_with('|');
            let after_bar = rest.strip_prefix('|').unwrap_or(rest);
            let Some((letter, after_letter)) = names::split_first_char(after_bar) else {
                return Err(FenFault::new(row, "expected a piece's letter after `|`"));
            };
            let piece =
                piece_for_letter(self.variant, letter).map_err(|reason| FenFault::new(row, reason))?;

            // A row that is too long is read to its end all the same, so that the error can give its length.
            if file < board.files()
                && let Some(written_cell) = cell_at(board, level, rank, file)
            {
                let cell =
                    if is_transferred { self.variant.after_transfer(written_cell) } else { written_cell };
                self.setup.pieces.push((cell, piece));
            }
            file = file.saturating_add(1);
            rest = after_letter;
        }
        self.check_count(row, file, board.files(), "file")
    }

    /// Reads the letters between the brackets. A `-` stands for an empty reserve.
    fn read_reserves<'a>(&mut self, letters: &'a str) -> Result<(), FenFault<'a>> {
        for letter in letters.chars().filter(|&letter| letter != '-') {
            let piece =
                piece_for_letter(self.variant, letter).map_err(|reason| FenFault::new(letters, reason))?;
            self.setup.reserves.push((piece.owner, piece.kind));
        }
        Ok(())
    }

    /// Returns a fault in `part` unless it has as many levels, ranks or files as the board. `noun` says
    /// which of these are counted.
    fn check_count<'a>(
        &self,
        part: &'a str,
        found: usize,
        expected: usize,
        noun: &str,
    ) -> Result<(), FenFault<'a>> {
        if found == expected {
            return Ok(());
        }
        let variant_name = &self.variant.about.name;
        let reason = format!("this has {}, but {variant_name} has {expected}", counted(found, noun));
        Err(FenFault::new(part, reason))
    }
}

/// Returns the unmoved piece that a letter stands for. The error is a message for the user.
fn piece_for_letter(variant: &Variant, letter: char) -> Result<Piece, String> {
    let capital = letter.to_ascii_uppercase();
    let mut kind = variant.kind_with_letter(capital);
    // Problemists write the knight as `S`.
    if kind.is_none() && capital == 'S' {
        kind = names::kind_for_german_letter(variant, capital);
    }

    let Some(kind) = kind else {
        return Err(format!("no piece has the letter {}", letter.escape_debug()));
    };
    Ok(Piece { owner: owner_of_letter(letter), kind, unmoved: true })
}
