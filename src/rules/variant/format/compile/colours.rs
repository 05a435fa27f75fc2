//! Reading `colours`, which gives sets of cells a light and a dark colour: `{"A": (0xeeeecc, 0x779955)}`.
//!
//! The *lattice* is the full grid in which a file names cells, including any that the board lacks.

use super::Context;
use super::regions::{read_cells_of_key, same_cell_in_patch};
use crate::rules::variant::format::FieldReader;

/// Returns the colour of each cell of the board as `0xrrggbb`, or `None` for a cell that the file gives none.
/// The list is empty if the file gives no colours at all. Where sets overlap, the later one counts.
pub(super) fn read_cell_colours(reader: &mut FieldReader, context: Context) -> Vec<Option<u32>> {
    let Context { rules, lattice, board, .. } = context;
    let entries = reader.read_definitions(rules, "colours");
    if entries.is_empty() {
        return Vec::new();
    }

    let mut colours = vec![None; board.cell_count()];
    for entry in entries {
        let [light, dark] = reader.read_list(Some(&entry.node)) else {
            let reason = "expected a light and a dark colour, such as `(0xeeeecc, 0x779955)`";
            reader.report(&entry.node.location, reason);
            continue;
        };
        let light = reader.read_colour(Some(light));
        let dark = reader.read_colour(Some(dark));
        let named_cells = read_cells_of_key(reader, rules, lattice, entry).unwrap_or_default();

        // A set names cells of the first patch, and stands for the same cells in every patch.
        for named_cell in named_cells {
            for patch in 0..lattice.patches() {
                let lattice_cell = same_cell_in_patch(lattice, named_cell, patch);
                if let Some(cell) = board.cell_from_lattice(lattice_cell) {
                    colours[cell.index()] = if board.is_dark(cell) { dark } else { light };
                }
            }
        }
    }
    colours
}
