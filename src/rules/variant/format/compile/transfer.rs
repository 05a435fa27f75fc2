//! Reading `transfer`, which makes a piece that moves to a cell (the *target*) pass on to another (the
//! *end*).
//!
//! Each entry maps a set of targets to a set of ends, cell by cell. Alice Chess has `{"A": "B", "B": "A"}`.
//!
//! The *lattice* is the full grid in which a file names cells, including any that the board lacks.

use super::Context;
use super::regions::{read_cells, read_cells_of_key};
use crate::rules::variant::format::{Entry, FieldReader};
use crate::rules::variant::transfer::Transfer;
use crate::rules::{Board, Cell};

/// Reads the transfer. Returns `None` if the variant has none, or at the first fault.
pub(super) fn read_transfer(reader: &mut FieldReader, context: Context) -> Option<Transfer> {
    let Context { rules, board, .. } = context;
    let table = rules.get("transfer")?;
    let entries = reader.read_table(Some(table));
    if entries.is_empty() {
        return None;
    }
    if board.patches() > 1 || reader.read_flag(rules.get("en_passant")) {
        reader.report(&table.location, "`transfer` goes with neither `patches` nor `en_passant`");
        return None;
    }

    let ends = read_ends(reader, context, entries)?;
    match invert(board, &ends) {
        Ok(targets) => Some(Transfer { ends, targets }),
        Err(shared_end) => {
            let name = board.machine_name(shared_end);
            let reason = format!(
                "moves to two cells would end on {name}; it must pass on too, and take from one cell only"
            );
            reader.report(&table.location, reason);
            None
        }
    }
}

/// Returns, for each cell of the board, the end of a move to it. A cell that no entry names is its own end.
fn read_ends(reader: &mut FieldReader, context: Context, entries: &[Entry]) -> Option<Vec<Cell>> {
    let Context { rules, lattice, board, .. } = context;
    let mut end_by_target: Vec<Cell> = board.cells().collect();
    let mut has_end = vec![false; board.cell_count()];

    for entry in entries {
        // A value that is not a text is reported ahead of any fault in the key.
        reader.read_text(Some(&entry.node))?;
        let targets = on_board(board, read_cells_of_key(reader, rules, lattice, entry)?);
        let ends = on_board(board, read_cells(reader, rules, lattice, &entry.node)?);
        if targets.len() != ends.len() || ends.is_empty() {
            let reason = format!("{} cells cannot pass on to {}", targets.len(), ends.len());
            reader.report(&entry.key_location, reason);
            return None;
        }

        for (target, end) in targets.into_iter().zip(ends) {
            if has_end[target.index()] {
                reader.report(&entry.key_location, format!("{} passes on twice", board.machine_name(target)));
                return None;
            }
            has_end[target.index()] = true;
            end_by_target[target.index()] = end;
        }
    }
    Some(end_by_target)
}

/// Converts cells of the lattice to cells of the board, and drops those that the board lacks.
fn on_board(board: &Board, lattice_cells: Vec<Cell>) -> Vec<Cell> {
    lattice_cells.into_iter().filter_map(|cell| board.cell_from_lattice(cell)).collect()
}

/// Turns the end of each target into the target of each end. Fails with the first end that two targets share.
fn invert(board: &Board, end_by_target: &[Cell]) -> Result<Vec<Cell>, Cell> {
    let mut target_by_end = vec![None; board.cell_count()];
    for (target, &end) in board.cells().zip(end_by_target) {
        if target_by_end[end.index()].is_some() {
            return Err(end);
        }
        target_by_end[end.index()] = Some(target);
    }
    // There are as many ends as targets and none is shared, so every cell has been filled in.
    Ok(target_by_end.into_iter().flatten().collect())
}
