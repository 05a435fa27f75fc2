//! Maack's table of sums, which compares the pieces on boards of four sizes.
//!
//! A piece's *sum* is the number of cells that it reaches, added up over every cell of the empty board. A
//! rook on 8×8 reaches 14 cells from each of 64, so its sum is 896.
//!
//! The table is named after Ferdinand Maack, who invented Raumschach.

use super::bare_boards::{BareBoard, bare_boards};
use super::mobility::empty_board_sum;
use super::neighbours::count_king_steps;

/// How many of the bare boards, counted from the first, are in the table.
const BOARDS_IN_TABLE: usize = 4;

/// The letters of the pieces in the table: rook, bishop, knight, unicorn and giraffe.
const PIECE_LETTERS: [char; 5] = ['R', 'B', 'N', 'U', 'G'];

/// One row of the table of sums: the sums of the pieces on one board.
#[derive(Clone, Debug)]
pub(crate) struct BoardSums {
    /// The name of the board, such as `5×5×5`.
    pub board: &'static str,
    /// The name and the sum of the rook, the bishop and the knight, and then of the unicorn and the giraffe
    /// where the board has them.
    pub pieces: Vec<(String, usize)>,
    /// The sum of the king.
    pub king_steps: usize,
}

/// Works out the table of sums, with one row for each board.
pub(crate) fn table_of_sums() -> Vec<BoardSums> {
    bare_boards().into_iter().take(BOARDS_IN_TABLE).map(sums_on_board).collect()
}

/// Works out one board's row of the table.
fn sums_on_board(board: BareBoard) -> BoardSums {
    let variant = board.variant();

    let mut pieces = Vec::new();
    for letter in PIECE_LETTERS {
        if let Some(kind) = variant.kind_with_letter(letter) {
            let name = variant.piece(kind).name.clone();
            pieces.push((name, empty_board_sum(&variant, kind)));
        }
    }
    BoardSums { board: board.name, pieces, king_steps: count_king_steps(&variant.board) }
}
