//! The rule of *transfer* in words: after its move, a piece is carried on to another cell, as in Alice chess.

use crate::rules::{Board, Cell, Variant};
use crate::text::join_in_words;

/// The most transfers that are named one by one. The rest are only counted.
const MAX_NAMED_TRANSFERS: usize = 12;

/// Returns the paragraph on the transfer, for a variant that has one.
pub(super) fn describe_transfer(variant: &Variant) -> String {
    let mut phrases = transfer_phrases(variant);
    if phrases.len() > MAX_NAMED_TRANSFERS {
        let left_out = phrases.len() - MAX_NAMED_TRANSFERS;
        phrases.truncate(MAX_NAMED_TRANSFERS);
        phrases.push(format!("from {left_out} more cells"));
    }

    format!(
        "After its move a piece passes on {}. The cell there must be empty. It captures before it passes. \
         The king must be safe both before and after. \
         A faint twin marks each cell that is closed in this way.",
        join_in_words(phrases, "and")
    )
}

/// Returns a phrase such as "from level A to level B" for each level that is carried as a whole to another,
/// and one such as "from a4 to h5" for each other cell that has a transfer.
fn transfer_phrases(variant: &Variant) -> Vec<String> {
    // The cells are numbered level by level.
    let board = &variant.board;
    let all_cells: Vec<Cell> = board.cells().collect();
    let levels: Vec<&[Cell]> = all_cells.chunks(board.files() * board.ranks()).collect();

    let mut phrases = Vec::new();
    for &cells in &levels {
        let destinations: Vec<Cell> = cells.iter().map(|&cell| variant.after_transfer(cell)).collect();
        let leads_to_other_level = destinations != cells && levels.contains(&destinations.as_slice());

        if leads_to_other_level && board.axes() == 3 {
            let from = level_label_of(board, cells[0]);
            let to = level_label_of(board, destinations[0]);
            phrases.push(format!("from level {from} to level {to}"));
            continue;
        }
        for (&from, to) in cells.iter().zip(destinations) {
            if from != to {
                phrases.push(format!("from {} to {}", board.display_name(from), board.display_name(to)));
            }
        }
    }
    phrases
}

/// Returns the label of the level on which a cell lies.
fn level_label_of(board: &Board, cell: Cell) -> String {
    board.level_label(board.coordinates(cell).level())
}
