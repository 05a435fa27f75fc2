//! The board: which cells there are, what they are called, and where a step from a cell leads.
//!
//! A *cell* is to these games what a square is to chess. The cells lie in a *lattice*, a box with up to
//! four axes: files, ranks, levels and stacks. A board for three players consists of several flat
//! lattices, called *patches*, whose edges are glued together along *seams*.
//!
//! | module | job |
//! | --- | --- |
//! | `lattice` | the size of the board, and the coordinates of its cells |
//! | `missing_cells` | boards that lack some cells of their lattice |
//! | `plates` | named groups of cells, each a separate board in the physical game |
//! | `projection` | boards on which pieces move as seen from above |
//! | `seams` | gluing the edges of patches together |
//! | `steps` | where a step ends, on any kind of board |
//! | `step_table`, `packed_coordinates` | the same steps made fast, and rays of repeated steps |
//! | `names` | what cells and levels are called |
//! | `cell_set` | bitboards |

pub(super) mod cell_set;
mod lattice;
mod missing_cells;
mod names;
mod packed_coordinates;
mod plates;
mod projection;
mod seams;
pub(super) mod step_table;
mod steps;

pub(crate) use names::{LevelLabels, Naming};
pub(crate) use plates::{NamedPlate, PlateId};
pub(crate) use seams::{Edge, Side};

use std::collections::HashMap;

use super::Cell;
use seams::Crossing;

/// The most cells that a board may have. A move has 12 bits for each of its cells.
pub(super) const MAX_CELLS: usize = 4096;

/// The most cells along one axis. Files and levels are named by the 26 letters.
pub(super) const MAX_EXTENT: usize = 26;

/// The number of axes in coordinates and vectors. A board with fewer is one cell thick along the rest.
const AXIS_COUNT: usize = 4;

/// The index of the file in coordinates and vectors.
const FILE_AXIS: usize = 0;

/// The index of the rank in coordinates and vectors.
const RANK_AXIS: usize = 1;

/// The index of the level in coordinates and vectors.
const LEVEL_AXIS: usize = 2;

/// The index of the stack in coordinates and vectors. A four-dimensional board is a row of stacks of
/// levels.
const STACK_AXIS: usize = 3;

/// A step of so many files, ranks, levels and stacks. One of a knight's leaps is `[1, 2, 0, 0]`.
pub(crate) type Vector = [i8; AXIS_COUNT];

/// The cells of a variant and how they are connected. A board holds no pieces.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// The number of cells along each axis of one patch.
    size: [u8; AXIS_COUNT],
    /// The number of axes that the variant uses, from two to four.
    axes: usize,
    /// The number of patches: one, or one for each player.
    patches: u8,
    naming: Naming,
    /// What lies beyond each side of a cell that is glued to another cell.
    seams: HashMap<(Cell, Side), Crossing>,
    /// Whether a cell has the colour of those above and below it. Otherwise the colours alternate from
    /// level to level too.
    pub(super) has_single_colour_columns: bool,
    /// For each cell, its number in the whole lattice. Empty unless cells are missing.
    lattice_cells: Vec<Cell>,
    /// For each cell of the whole lattice, its number on this board, or `None` if it is missing. Empty
    /// unless cells are missing.
    board_cells: Vec<Option<Cell>>,
    /// The plates, indexed by [`PlateId`]. Empty unless the variant names its plates.
    plates: Vec<NamedPlate>,
    /// For each cell, the plate that it belongs to. Empty unless the variant names its plates.
    plate_of_cell: Vec<PlateId>,
    /// The cells of each column, indexed by [`Board::column_index`]. Empty unless the board is projected.
    columns: Vec<Vec<Cell>>,
}

impl Board {
    /// Creates a board of whole patches without seams. `size` has the number of cells along each axis,
    /// and the caller must have checked it against the limits.
    pub(super) fn new(size: &[u8], patches: u8, naming: Naming) -> Board {
        Board {
            size: std::array::from_fn(|axis| size.get(axis).copied().unwrap_or(1)),
            axes: size.len(),
            patches,
            naming,
            seams: HashMap::new(),
            has_single_colour_columns: false,
            lattice_cells: Vec::new(),
            board_cells: Vec::new(),
            plates: Vec::new(),
            plate_of_cell: Vec::new(),
            columns: Vec::new(),
        }
    }
}
