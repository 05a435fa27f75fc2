//! Reading `army`, which puts pieces on the board: `{"A1": "RNKNR", "A2 B2": "P"}`.
//!
//! Each entry maps a set of cells to a row of letters, one for each cell. A single letter fills the whole
//! set, and a row as long as a rank is repeated on each rank of the set.
//!
//! The *lattice* is the full grid in which a file names cells, including any that the board lacks.

use std::collections::HashMap;

use super::Context;
use super::piece_letters::read_row;
use super::regions::read_cells_of_key;
use crate::rules::board::MAX_CELLS;
use crate::rules::variant::format::{Entry, FieldReader, Node};
use crate::rules::{Cell, Kind, Player};
use crate::text::excerpt;

/// Reads the `army` of one player after another, and checks that no two pieces start on one cell.
pub(super) struct StartPieceReader<'a> {
    context: Context<'a>,
    /// The cells of the board that have been given a piece so far, by any player.
    occupants: HashMap<Cell, Occupant>,
}

/// Where the piece on a cell came from, for the message if another piece is put there too.
struct Occupant {
    player: Player,
    /// The key of the entry of `army` that placed the piece.
    entry_key: String,
}

impl<'a> StartPieceReader<'a> {
    /// Starts with an empty board.
    pub(super) fn new(context: Context<'a>) -> StartPieceReader<'a> {
        StartPieceReader { context, occupants: HashMap::new() }
    }

    /// Reads a player's `army`, and returns each piece with its cell of the board.
    ///
    /// The file writes every army from White's side. `to_players_side` takes a cell of the lattice as it is
    /// written to where it lies for this player.
    pub(super) fn read(
        &mut self,
        reader: &mut FieldReader,
        player: Player,
        army: Option<&Node>,
        to_players_side: impl Fn(Cell) -> Cell,
    ) -> Vec<(Cell, Kind)> {
        let mut start = Vec::new();
        for entry in reader.read_table(army).iter().take(MAX_CELLS) {
            let written_pieces = read_entry(reader, self.context, entry).unwrap_or_default();

            for (written_cell, kind) in written_pieces {
                match self.occupy(to_players_side(written_cell), player, &entry.key) {
                    Ok(cell) => start.push((cell, kind)),
                    Err(reason) => {
                        // One fault is enough for an entry, so the rest of its pieces are skipped.
                        reader.report(&entry.key_location, reason);
                        break;
                    }
                }
            }
        }
        start
    }

    /// Marks a cell of the lattice as occupied, and returns it as a cell of the board. Fails with a reason
    /// for the user if the board lacks the cell, or a piece is there already.
    fn occupy(&mut self, lattice_cell: Cell, player: Player, entry_key: &str) -> Result<Cell, String> {
        let Context { lattice, board, .. } = self.context;
        let Some(cell) = board.cell_from_lattice(lattice_cell) else {
            let cell_name = lattice.machine_name(lattice_cell);
            return Err(format!(
                "{} would have a piece on {cell_name}, which the board lacks",
                player.name()
            ));
        };

        let occupant = Occupant { player, entry_key: excerpt(entry_key) };
        let earlier_occupant = self.occupants.insert(cell, occupant);
        if let Some(earlier) = earlier_occupant {
            let first = format!("{}'s `{}`", earlier.player.name(), earlier.entry_key);
            let second = format!("{}'s `{}`", player.name(), excerpt(entry_key));
            return Err(format!("two pieces on {}: {first} and {second}", board.machine_name(cell)));
        }
        Ok(cell)
    }
}

/// Reads one entry of `army`, and returns each of its pieces with its cell of the lattice, as White sees it.
fn read_entry(reader: &mut FieldReader, context: Context, entry: &Entry) -> Option<Vec<(Cell, Kind)>> {
    let row = read_row(reader, context.pieces, &entry.node);
    // An empty text places nothing, so its key need not even fit the board.
    if row.as_ref().is_some_and(Vec::is_empty) {
        return Some(Vec::new());
    }

    // The key is read even if the row is bad, so that the faults of both are reported.
    let cells = read_cells_of_key(reader, context.rules, context.lattice, entry)?;
    let row = row?;

    let letter_count = row.len();
    let cell_count = cells.len();
    let repeats_by_rank = letter_count == context.board.files() && cell_count % letter_count == 0;
    let fills_the_cells = letter_count == cell_count || letter_count == 1 || repeats_by_rank;
    if !fills_the_cells {
        let reason =
            format!("{letter_count} letters for the {cell_count} cells of `{}`", excerpt(&entry.key));
        reader.report(&entry.node.location, reason);
        return None;
    }

    let mut pieces = Vec::new();
    let repeated_row = row.into_iter().cycle();
    for (cell, kind) in cells.into_iter().zip(repeated_row) {
        if let Some(kind) = kind {
            pieces.push((cell, kind));
        }
    }
    Some(pieces)
}
