//! The colour classes of a board: the sets of cells that a piece which moves through corners never leaves.
//!
//! On a flat board that piece is the bishop, and the classes are the light and the dark squares. In a cube
//! it is the unicorn, and there are four, as in the four-colour model of Maack, the inventor of Raumschach.
//!
//! A step through a corner changes every coordinate by one. So it never changes whether file + rank is even,
//! or level + rank, or stack + rank. Each of these parities is one bit of the number of a cell's class.

use crate::models::Rgb;
use crate::rules::{Board, Cell};

/// The colour (as `0xRRGGBB`) and the name of each class, by its number.
///
/// The first four are Maack's colours, in soft tones. The rest are needed in four dimensions.
pub(crate) const COLOUR_CLASSES: [(u32, &str); 8] = [
    (0xf1ede2, "white"),
    (0x5d636c, "black"),
    (0x93c79a, "green"),
    (0xcf7068, "red"),
    (0x8fb4dc, "blue"),
    (0xe6d27a, "yellow"),
    (0xb79ad1, "violet"),
    (0xa98a68, "brown"),
];

// The place of each axis in a cell's coordinates. The stack is the fourth dimension.
const FILE_AXIS: usize = 0;
const RANK_AXIS: usize = 1;
const LEVEL_AXIS: usize = 2;
const STACK_AXIS: usize = 3;
const ALL_AXES: [usize; 4] = [FILE_AXIS, RANK_AXIS, LEVEL_AXIS, STACK_AXIS];

/// Returns the number of the cell's colour class, from 0.
pub(crate) fn colour_class(board: &Board, cell: Cell) -> usize {
    // A board with seams, where edges are glued together, is only divided into dark and light cells.
    if board.has_seams() {
        return if board.is_dark(cell) { 0 } else { 1 };
    }

    let coordinates = board.coordinates(cell).by_axis;
    let mut class = 0;
    for (bit, axis) in axes_paired_with_rank(board).enumerate() {
        let parity = (coordinates[axis] + coordinates[RANK_AXIS]) % 2;
        class |= usize::from(parity) << bit;
    }
    class
}

/// Returns how many colour classes the board has: 2 if it is flat, 4 in a cube and 8 in four dimensions.
pub(crate) fn colour_class_count(board: &Board) -> usize {
    let bits = axes_paired_with_rank(board).count();
    1 << bits
}

/// Returns the colour class of the cell at the centre of the board, or `None` if no cell is there.
pub(crate) fn central_colour_class(board: &Board) -> Option<usize> {
    let is_one_block = board.patches() == 1;
    let has_only_odd_sides = ALL_AXES.iter().all(|&axis| board.extent(axis) % 2 == 1);
    if !is_one_block || !has_only_odd_sides {
        return None;
    }

    let only_patch = 0;
    let middle = ALL_AXES.map(|axis| board.extent(axis) as i32 / 2);
    let centre = board.cell_at(only_patch, middle)?;
    Some(colour_class(board, centre))
}

/// Returns the colour of each cell's class, indexed by [`Cell::index`]. No entry is `None`.
pub(crate) fn class_colours(board: &Board) -> Vec<Option<Rgb>> {
    let mut colours = Vec::with_capacity(board.cell_count());
    for cell in board.cells() {
        let (colour, _name) = COLOUR_CLASSES[colour_class(board, cell)];
        colours.push(Some(Rgb::hex(colour)));
    }
    colours
}

/// Returns the board's axes other than the rank. Each gives one bit of the number of a class.
fn axes_paired_with_rank(board: &Board) -> impl Iterator<Item = usize> {
    [FILE_AXIS, LEVEL_AXIS, STACK_AXIS].into_iter().filter(|&axis| board.extent(axis) > 1)
}
