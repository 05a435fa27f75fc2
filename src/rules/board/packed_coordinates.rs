//! Four coordinates in one `u32`, so that a step is one addition and the bounds check needs no loop.
//!
//! The technique is SIMD within a register (SWAR), and is related to the 0x88 board. Each axis has one
//! byte, which holds 128 plus the coordinate. Coordinates, steps and extents are all far smaller than 128,
//! so no byte ever carries into its neighbour or borrows from it. The top bit of a byte then tells the
//! sign: it is set exactly if the coordinate is not negative.

use super::{AXIS_COUNT, Vector};

/// The top bit of each of the four bytes.
const TOP_BITS: u32 = 0x8080_8080;

/// What adding 1 to each of the four bytes adds to the whole number.
const BYTE_WEIGHTS: [i32; AXIS_COUNT] = [1, 1 << 8, 1 << 16, 1 << 24];

/// The coordinates of a cell, or of a place just off the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct PackedCoordinates(u32);

/// A vector, as the number that a step by it adds to [`PackedCoordinates`].
#[derive(Clone, Copy, Debug)]
pub(super) struct PackedVector(u32);

impl PackedVector {
    #[inline(always)]
    pub(super) fn new(vector: Vector) -> PackedVector {
        // A negative sum wraps round, so that a wrapping addition of it subtracts.
        PackedVector(dot_product(vector, &BYTE_WEIGHTS) as u32)
    }
}

impl PackedCoordinates {
    pub(super) fn new(coordinates: [u8; AXIS_COUNT]) -> PackedCoordinates {
        PackedCoordinates(u32::from_le_bytes(coordinates) | TOP_BITS)
    }

    /// Returns the coordinates after `step`, which may be off the board.
    #[inline(always)]
    pub(super) fn after_step(self, step: PackedVector) -> PackedCoordinates {
        PackedCoordinates(self.0.wrapping_add(step.0))
    }

    /// Returns whether every coordinate is at least 0 and less than the board's extent along its axis.
    #[inline(always)]
    pub(super) fn is_within(self, extents: PackedVector) -> bool {
        // Only the top bits of these two values count, one for each axis. A coordinate is less than the
        // extent if subtracting the extent makes it negative, which clears the top bit.
        let not_negative = self.0;
        let below_extent = !self.0.wrapping_sub(extents.0);
        (not_negative & below_extent & TOP_BITS) == TOP_BITS
    }
}

/// Returns the sum of the parts of `vector`, each multiplied by the weight of its axis.
#[inline(always)]
pub(super) fn dot_product(vector: Vector, weights: &[i32; AXIS_COUNT]) -> i32 {
    let [files, ranks, levels, stacks] = vector;
    i32::from(files) * weights[0]
        + i32::from(ranks) * weights[1]
        + i32::from(levels) * weights[2]
        + i32::from(stacks) * weights[3]
}
