//! Places the levels of a board that is too wide for a plain staircase. All lengths are in cells.
//!
//! Such a board stays a tower, and its levels slide out of it to the left and to
//! the right. A *flight* is a run of levels that rises from left to right. The next flight starts on the left
//! again, right above the one before. So eight levels, seen from the front, lie like this:
//!
//! ```text
//!              8
//!     7
//!                       6
//!              5
//!     4
//!                       3
//!              2
//!     1
//! ```

use glam::{Vec2, Vec3};

use super::plate::STACK_AXIS;
use super::seats::view_angles;
use super::{Arrangement, KING_HEIGHT, Layout, Spread, is_sheet};
use crate::rules::Variant;

/// The width of the longest plain staircase on which the pieces are large enough.
const WIDEST_PLAIN_STAIRCASE: usize = 36;

/// The gap between two levels of a flight, seen from above. It keeps each from hiding a corner of another.
const GAP: f32 = 2.3;
/// The share of a king's height that is kept free on the screen above a level.
const HEADROOM_SHARE: f32 = 0.75;
/// How much more than the mean the lowest levels rise, and how much less the highest, as a share of it. The
/// camera sees the low levels more steeply, so on the screen all seem equally far apart.
const RISE_TAPER: f32 = 0.1;
/// The least height of the highest level, as a share of the width of a flight.
const LEAST_HEIGHT_SHARE: f32 = 0.33;
/// How much lower each further level of a flight lies, as a share of the rise. The camera's yaw lifts it on the
/// screen, where the last level of a flight would otherwise seem as high as the first of the next.
const STEP_DROP: f32 = 0.38;
/// The gap between the tower and the trays before it.
const TRAY_GAP: f32 = 1.2;
/// The gap between two flights when they lie behind each other, to be seen from above.
const FLIGHT_GAP: f32 = 1.5;

/// Returns the number of levels in a flight, or `None` if the variant's staircase is a plain one.
pub(crate) fn flight_length(variant: &Variant) -> Option<usize> {
    let board = &variant.board;
    let is_one_stack = !is_sheet(variant) && !board.has_named_plates() && board.extent(STACK_AXIS) == 1;
    let plain_width = board.levels() * (board.files() + 1);
    if !is_one_stack || board.levels() == 1 || plain_width <= WIDEST_PLAIN_STAIRCASE {
        return None;
    }

    Some((board.levels() as f32).sqrt().ceil() as usize)
}

/// The distances between the levels of a tower whose levels have slid out.
pub(super) struct Flights {
    /// The number of levels in a flight.
    length: usize,
    /// The width and depth of a level with its frame.
    level_size: Vec2,
    /// This is 1 while the flights rise to White's right, and -1 while they rise to Black's.
    direction: f32,
    /// The number of the highest level, counted from 0.
    top_level: f32,
    /// The mean height from one level to the next.
    rise: f32,
    /// The distance sideways from one level of a flight to the next.
    run: f32,
    /// The distance away from White from one flight to the next, which is 0 for a seated player.
    setback: f32,
}

impl Flights {
    /// Measures the flights of a layout, or returns `None` if its staircase is a plain one.
    ///
    /// `level_size` is the width and depth of a level with its frame.
    pub(super) fn new(layout: &Layout, level_size: Vec2) -> Option<Flights> {
        let length = flight_length(&layout.variant)?;
        let lean = layout.arrangement.lean;
        let clear_height = clear_height(layout, level_size);
        let run = level_size.x + GAP;
        let top_level = (layout.variant.board.levels() - 1) as f32;

        // A few levels would leave the top of the window empty, so they get more height than they need.
        let filling_rise = LEAST_HEIGHT_SHARE * run * length as f32 / top_level;
        let rise = filling_rise.max(clear_height / length as f32);

        // As the lean goes from 0 to -1, this goes from 1 to -1 and turns the flights round for Black.
        let direction = 1.0 + 2.0 * lean.min(0.0);
        // Away from the seats the flights slide clear of each other, so that all of them show from above.
        let setback = (level_size.y + FLIGHT_GAP) * (1.0 - lean.abs());
        Some(Flights { length, level_size, direction, top_level, rise, run, setback })
    }

    /// Returns where a level rests. The middle of the tower is at the origin.
    pub(super) fn level_offset(&self, level: usize) -> Vec3 {
        let flight = (level / self.length) as f32;
        let step = (level % self.length) as f32;
        let middle_step = (self.length - 1) as f32 / 2.0;
        let sideways = self.run * (step - middle_step) * self.direction;

        let share_of_height = level as f32 / self.top_level;
        let tapered_level = level as f32 * (1.0 + RISE_TAPER * (1.0 - share_of_height));
        let height = self.rise * (tapered_level - STEP_DROP * step);
        Vec3::new(sideways, height, -self.setback * flight)
    }

    /// Returns where a tray of reserves rests. The trays stand in a row on the table, before the tower.
    pub(super) fn tray_offset(&self, tray: usize, tray_size: Vec2) -> Vec3 {
        let to_the_right = (tray_size.x + GAP) * tray as f32;
        let in_front = (self.level_size.y + tray_size.y) / 2.0 + TRAY_GAP;
        Vec3::new(to_the_right, 0.0, in_front) * self.direction
    }
}

/// Returns how high one level must be above another to hide nothing of it from a player's seat.
fn clear_height(layout: &Layout, level_size: Vec2) -> f32 {
    let view = view_angles(layout, Spread::Staircase);
    // The far frame may be hidden, since it bears no letters.
    let depth = level_size.y - layout.margin();
    let depth_along_sight = depth / view.yaw.to_radians().cos();
    let headroom = KING_HEIGHT * HEADROOM_SHARE + layout.arrangement.chess_set.thickness;
    depth_along_sight * view.pitch.to_radians().tan() + headroom
}

impl Layout {
    /// Returns whether the levels are held in one tower, from which they can slide out in flights.
    pub(crate) fn is_tower(&self) -> bool {
        /// The lean below which the flights lie behind each other, beyond the tower's reach.
        const LEAST_LEAN: f32 = 0.9;

        let Arrangement { spread, lean, .. } = self.arrangement;
        let is_upright = spread <= Spread::Stack.amount();
        let is_seated_staircase = spread <= Spread::Staircase.amount() && lean.abs() > LEAST_LEAN;
        flight_length(&self.variant).is_some() && (is_upright || is_seated_staircase)
    }
}
