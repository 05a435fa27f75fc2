//! Slider attacks by the *classical approach*: a bitboard for each ray, and a bit scan for its first
//! blocker.
//!
//! Along a straight ray, the cell numbers only rise or only fall. So the first piece on a *rising* ray
//! is the lowest set bit of `ray & occupied`, and that on a *falling* ray is the highest.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use crate::rules::{Cell, CellSet};

/// The most cells that a narrow board has: as many as fit a `u64`.
pub(in crate::rules) const NARROW_BOARD_CELLS: usize = 64;

/// The value of a `WIDE` parameter that computes with `u128`, for boards of up to 128 cells.
pub(in crate::rules) const WIDE_BOARD: bool = true;

/// The value of a `WIDE` parameter that computes with `u64`, which is faster but holds only 64 cells.
pub(in crate::rules) const NARROW_BOARD: bool = false;

/// The empty mask that ends each group of rays.
///
/// A loop that runs until such a marker is not vectorised by the compiler. That is intended, since
/// setting up the vector code would cost more than the loop's few iterations.
const END_OF_GROUP: u128 = 0;

/// The straight rays of one piece from every cell, on a board of up to 128 cells.
#[derive(Debug, Default)]
pub(in crate::rules) struct RayMasks {
    /// For each cell, the index in `masks` at which its rays begin.
    starts: Vec<u32>,
    /// For each cell in turn: its rising rays, [`END_OF_GROUP`], its falling rays and [`END_OF_GROUP`].
    pub masks: Vec<u128>,
    /// Some ray goes beyond the first 64 cells.
    is_wide: bool,
}

impl RayMasks {
    /// The most cells that a board with ray masks has: as many as fit a `u128`.
    pub(in crate::rules) const MAX_CELLS: usize = 128;

    /// Adds the `rays` that start on `from`, each given as its cells, nearest first. Every cell of the
    /// board must be added, in order.
    pub(in crate::rules) fn add_cell(&mut self, from: Cell, rays: &[Vec<Cell>]) {
        self.starts.push(self.masks.len() as u32);

        let is_rising = |ray: &[Cell]| ray[0] > from;
        for ray in rays.iter().filter(|ray| is_rising(ray)) {
            self.masks.push(ray_mask(ray));
        }
        self.masks.push(END_OF_GROUP);
        for ray in rays.iter().filter(|ray| !is_rising(ray)) {
            self.masks.push(ray_mask(ray));
        }
        self.masks.push(END_OF_GROUP);

        if rays.iter().flatten().any(|cell| cell.index() >= NARROW_BOARD_CELLS) {
            self.is_wide = true;
        }
    }

    /// Returns the index in `masks` at which the rays from `from` begin, or `None` if there are none.
    pub(in crate::rules) fn first_mask_index(&self, from: Cell) -> Option<u32> {
        let start = self.starts[from.index()];
        let are_both_groups_empty = self.masks[start as usize..].starts_with(&[END_OF_GROUP, END_OF_GROUP]);
        if are_both_groups_empty {
            return None;
        }
        Some(start)
    }

    /// Returns the cells on the rays from `from`, up to and including the first `occupied` cell of each.
    #[inline(always)]
    pub(in crate::rules) fn reached_cells<const W: usize>(
        &self,
        from: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        let start = self.starts[from.index()];
        let masks = &self.masks[start as usize..];
        let reached = if self.is_wide {
            follow_ray_masks::<WIDE_BOARD>(masks, occupied.to_bits())
        } else {
            follow_ray_masks::<NARROW_BOARD>(masks, occupied.to_bits())
        };
        CellSet::from_bits(reached)
    }
}

/// Returns the bitboard of the cells of a ray.
fn ray_mask(ray: &[Cell]) -> u128 {
    let mut mask = 0;
    for cell in ray {
        mask |= 1 << cell.index();
    }
    mask
}

/// Returns the cells on the rays of one cell, up to and including the first `occupied` cell of each.
///
/// `masks` begins with that cell's rays, laid out as in [`RayMasks::masks`]. What follows is ignored.
#[inline(always)]
pub(in crate::rules) fn follow_ray_masks<const WIDE: bool>(masks: &[u128], occupied: u128) -> u128 {
    if WIDE {
        follow_wide_masks(masks, occupied)
    } else {
        u128::from(follow_narrow_masks(masks, occupied as u64))
    }
}

/// Defines a function that does the work of [`follow_ray_masks`] in the integer type `$bitboard`.
/// It is a macro because the integer types share no trait for these bit operations.
macro_rules! define_follow_masks {
    ($name:ident, $bitboard:ty) => {
        #[inline(always)]
        fn $name(masks: &[u128], occupied: $bitboard) -> $bitboard {
            let mut reached = 0;
            let mut remaining_masks = masks;

            // The rising rays, whose first blocker is the lowest set bit.
            while let [mask, later_masks @ ..] = remaining_masks {
                remaining_masks = later_masks;
                let ray = *mask as $bitboard;
                if ray == END_OF_GROUP as $bitboard {
                    break;
                }
                // Subtracting 1 flips the lowest set bit and all bits below it, and the exclusive or
                // keeps just those: 0b101000 ^ 0b100111 == 0b001111. Without a blocker the subtraction
                // wraps round and flips every bit, so the whole ray is kept.
                let blockers = ray & occupied;
                let up_to_first_blocker = blockers ^ blockers.wrapping_sub(1);
                reached |= ray & up_to_first_blocker;
            }

            // The falling rays, whose first blocker is the highest set bit.
            while let [mask, later_masks @ ..] = remaining_masks {
                let ray = *mask as $bitboard;
                if ray == END_OF_GROUP as $bitboard {
                    break;
                }
                // `ilog2` is a reverse bit scan: it gives the index of the highest set bit. Bit 0 is
                // set as well, so that without a blocker the scan gives 0 and the whole ray is kept.
                let blockers = ray & occupied;
                let first_blocker = (blockers | 1).ilog2();
                let down_to_first_blocker = <$bitboard>::MAX << first_blocker;
                reached |= ray & down_to_first_blocker;
                remaining_masks = later_masks;
            }

            reached
        }
    };
}

define_follow_masks!(follow_wide_masks, u128);
define_follow_masks!(follow_narrow_masks, u64);
