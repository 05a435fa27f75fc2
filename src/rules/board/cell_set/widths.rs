//! Choosing how many 64-bit words a board's bitboards have.
//!
//! The width is a constant parameter `W` of the code that uses bitboards, so that the compiler can unroll
//! the loops over the words. That code is compiled once for each of a few widths, and a board uses the
//! smallest that holds its cells.

use super::CELLS_PER_WORD;

/// The widths that code is compiled for, in words. [`by_width`] must have one arm for each.
const WIDTHS: [usize; 5] = [2, 3, 8, 16, 64];

/// Returns the number of words in a set on a board with `cell_count` cells.
pub(in crate::rules) fn width(cell_count: usize) -> usize {
    let smallest_that_fits = WIDTHS.into_iter().find(|width| width * CELLS_PER_WORD >= cell_count);
    smallest_that_fits.expect("a board has at most 4,096 cells")
}

/// Evaluates an expression with a constant set to the width of a variant's cell sets. This leads from a
/// width that is known at run time to the code that is compiled for it.
///
/// For example, `by_width!(variant, W => position.occupied::<W>().len())` counts the pieces on any board.
macro_rules! by_width {
    ($variant:expr, $width:ident => $body:expr) => {
        match $variant.cell_set_width() {
            2 => {
                const $width: usize = 2;
                $body
            }
            3 => {
                const $width: usize = 3;
                $body
            }
            8 => {
                const $width: usize = 8;
                $body
            }
            16 => {
                const $width: usize = 16;
                $body
            }
            _ => {
                const $width: usize = 64;
                $body
            }
        }
    };
}
pub(crate) use by_width;
