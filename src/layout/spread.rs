//! Names the stops of the spread, which says how far a board's levels or other parts are apart.
//!
//! The spread is a number from 0 to 3. Each whole number is a stop with a layout of its own, and the
//! layouts in between are blends: 1.5 is half way from the stack to the staircase.

use super::is_sheet;
use super::plate::STACK_AXIS;
use crate::rules::Variant;

/// The named stops of the slide-apart control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spread {
    /// The levels lie close above each other.
    Cube,
    /// The levels lie above each other, far enough apart to see each of them.
    Stack,
    /// Each level lies above and beside the one before. A large board has several flights of such steps.
    Staircase,
    /// The levels lie flat on the table, in rows.
    SideBySide,
}

impl Spread {
    /// Every stop, from the tightest to the widest.
    pub(crate) const ALL: [Spread; 4] = [Spread::Cube, Spread::Stack, Spread::Staircase, Spread::SideBySide];
    /// The largest spread, at which the levels lie side by side.
    pub(crate) const MAX: f32 = 3.0;

    /// Returns the spread at this stop, from 0 to 3.
    pub(crate) fn amount(self) -> f32 {
        f32::from(self as u8)
    }

    /// Returns the spread at which a variant's board is easiest to read.
    pub(crate) fn best_for(variant: &Variant) -> f32 {
        let board = &variant.board;
        if is_sheet(variant) {
            return 0.0;
        }
        if board.has_named_plates() {
            return Spread::Stack.amount();
        }

        let is_single_stack = board.levels() > 1 && board.extent(STACK_AXIS) == 1;
        if is_single_stack { Spread::Staircase.amount() } else { Spread::MAX }
    }
}

/// Returns a value for any spread, by blending its values at the two nearest stops with `lerp`.
pub(super) fn blend_stops<T>(
    spread: f32,
    value_at: impl Fn(Spread) -> T,
    lerp: impl Fn(T, T, f32) -> T,
) -> T {
    let last_but_one = Spread::ALL.len() - 2;
    let lower_stop = (spread as usize).min(last_but_one);

    let lower_value = value_at(Spread::ALL[lower_stop]);
    let upper_value = value_at(Spread::ALL[lower_stop + 1]);
    lerp(lower_value, upper_value, spread - lower_stop as f32)
}
