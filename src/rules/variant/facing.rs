//! The direction in which a player faces.
//!
//! A variant file writes every step as White sees it. Another player takes the same step with some axes
//! reversed: in chess, White's pawn step `(0, 1)` is `(0, -1)` for Black.

use crate::rules::Vector;

/// The axes that a player sees reversed, compared with White. The default reverses none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Facing {
    /// One bit for each axis, from the lowest bit up: file, rank, level and stack.
    reversed_axes: u8,
}

impl Facing {
    /// The bits of all four axes.
    const ALL_AXES: u8 = 0b1111;

    /// Returns all 16 facings, in the order of their [`Facing::index`].
    pub(super) fn all() -> impl Iterator<Item = Facing> {
        (0..=Facing::ALL_AXES).map(|reversed_axes| Facing { reversed_axes })
    }

    /// Returns the facing's place in a table that has an entry for each of [`Facing::all`].
    pub(super) fn index(self) -> usize {
        usize::from(self.reversed_axes)
    }

    /// Returns whether this axis is reversed. The axes count from 0: file, rank, level and stack.
    pub(crate) fn reverses(self, axis: usize) -> bool {
        (self.reversed_axes >> axis) & 1 == 1
    }

    /// Returns the facing that differs from this one in the given axis only.
    pub(super) fn toggled(self, axis: usize) -> Facing {
        Facing { reversed_axes: self.reversed_axes ^ (1 << axis) }
    }

    /// Returns the facing that differs from this one in every axis, and so takes each step backwards.
    pub(in crate::rules) fn opposite(self) -> Facing {
        Facing { reversed_axes: self.reversed_axes ^ Facing::ALL_AXES }
    }

    /// Converts a step as White sees it to the step that a player with this facing takes.
    pub(crate) fn orient(self, vector: Vector) -> Vector {
        std::array::from_fn(|axis| if self.reverses(axis) { -vector[axis] } else { vector[axis] })
    }
}
