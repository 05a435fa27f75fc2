//! Says where levels that are all alike, and the trays beside them, rest at each stop of the spread.
//!
//! The distances are chosen so that, from a player's seat, no level hides another. A board with four axes
//! has several stacks of levels. All lengths are in cells.
//!
//! The *spread* says how far the levels are slid apart, and its *stops* are the cube, the stack, the
//! staircase and side by side. A *tray* holds a player's reserve of pieces.

use glam::{Vec2, Vec3};

use super::badges::BADGE_SPACE;
use super::flights::Flights;
use super::plate::STACK_AXIS;
use super::projection::FIELD_OF_VIEW;
use super::rows::Rows;
use super::seats::{rows_pitch, view_angles};
use super::stack::level_size;
use super::trays::tray_size;
use super::{KING_HEIGHT, Layout, Spread, is_large, tray_count};

/// The height from one level to the next in the cube.
const CUBE_RISE: f32 = 1.0;

/// The share of the lens's angle by which the lowest level's far edge is seen more steeply than the stack.
const LOWEST_LEVEL_LENS_SHARE: f32 = 0.4;
/// The share of a king's height that is added between the levels of the stack.
const STACK_HEADROOM_SHARE: f32 = 0.36;

/// The least height of a step of the staircase, which leaves space for a king under it.
const LEAST_STEP_RISE: f32 = 1.3;
/// How far a step reaches over the one below, as a share of the most that it could. The rest is a gap.
const STEP_OVERLAP_SHARE: f32 = 0.82;
/// The gap between two steps that do not overlap, seen from above.
const STEP_GAP: f32 = 0.05;
/// The gap between the staircases of two stacks, which stand one behind the other.
const STAIRCASE_GAP: f32 = 3.5;
/// The gap between a staircase and a tray in front of it or behind it.
const STAIRCASE_TRAY_GAP: f32 = 2.2;
/// How many steps from its end of the staircase White's or Black's tray lies.
const TRAY_STEPS_FROM_END: f32 = 1.5;

/// The gap between two trays on the same side of a stack.
const TRAY_GAP: f32 = 1.0;

/// The gaps between the columns and between the rows of levels side by side. A row's gap holds its names.
const ROWS_GAP: Vec2 = Vec2::new(0.45, BADGE_SPACE + 0.8);
/// The gaps between the levels of a large board, whose flat symbols hide nothing behind them.
const LARGE_ROWS_GAP: Vec2 = Vec2::new(0.45, BADGE_SPACE + 0.4);
/// The gaps between the levels of a diagram.
const DIAGRAM_ROWS_GAP: Vec2 = Vec2::new(0.25, BADGE_SPACE);

/// The distances between the levels of one layout, at every stop of the spread.
pub(super) struct LevelSpacing {
    /// The width and depth of a level with its frame.
    pub level_size: Vec2,
    /// The width and depth of a tray with its frame.
    tray_size: Vec2,
    /// The number of levels in a stack.
    levels: usize,
    /// The number of stacks, which is 1 unless the board has a fourth axis.
    stacks: usize,
    /// The height from one level to the next in the stack.
    stack_rise: f32,
    /// The offset from one step of the staircase to the next.
    stair_step: Vec3,
    /// The flights that take the place of the plain staircase on a large board.
    flights: Option<Flights>,
    /// The offset of each plate when they lie side by side.
    side_by_side: Vec<Vec3>,
}

impl LevelSpacing {
    pub(super) fn new(layout: &Layout) -> LevelSpacing {
        let board = &layout.variant.board;
        let level_size = level_size(board) + 2.0 * layout.margin();
        let tray_size = tray_size(&layout.variant) + 2.0 * layout.margin();
        let stack_rise = stack_rise(layout, level_size);
        LevelSpacing {
            level_size,
            tray_size,
            levels: board.levels(),
            stacks: board.extent(STACK_AXIS),
            stack_rise,
            stair_step: stair_step(layout, level_size, stack_rise),
            flights: Flights::new(layout, level_size),
            side_by_side: side_by_side_offsets(layout, level_size, tray_size),
        }
    }

    /// Returns where a level or a tray rests at one stop of the spread.
    pub(super) fn offset(&self, stop: Spread, plate: usize) -> Vec3 {
        // The trays are numbered after the levels, in the order of the players.
        let tray = plate.checked_sub(self.levels * self.stacks);
        let level = (plate % self.levels) as f32;
        let stack = (plate / self.levels) as f32;

        match (stop, tray) {
            (Spread::Cube, None) => self.level_in_stack(level, stack, CUBE_RISE),
            (Spread::Cube, Some(tray)) => self.tray_beside_stack(tray, CUBE_RISE),
            (Spread::Stack, None) => self.level_in_stack(level, stack, self.stack_rise),
            (Spread::Stack, Some(tray)) => self.tray_beside_stack(tray, self.stack_rise),
            (Spread::Staircase, None) => match &self.flights {
                Some(flights) => flights.level_offset(plate),
                None => self.stair_step * level - Vec3::Z * stack * self.staircase_distance(),
            },
            (Spread::Staircase, Some(tray)) => match &self.flights {
                Some(flights) => flights.tray_offset(tray, self.tray_size),
                None => self.tray_beside_staircase(tray),
            },
            (Spread::SideBySide, _) => self.side_by_side[plate],
        }
    }

    /// Returns the offset of a level in an upright stack whose levels are `rise` apart.
    fn level_in_stack(&self, level: f32, stack: f32, rise: f32) -> Vec3 {
        Vec3::Y * rise * level + self.stack_step() * stack
    }

    /// Returns the offset of a tray beside upright stacks: White's at the bottom left, and the others at
    /// the top right.
    fn tray_beside_stack(&self, tray: usize, rise: f32) -> Vec3 {
        if tray == 0 {
            return Vec3::NEG_X * ((self.level_size.x + self.tray_size.x) / 2.0 + 2.0 * BADGE_SPACE);
        }

        // The first of these trays has its left edge where one more stack would have its own.
        let next_stack = self.stack_step() * self.stacks as f32;
        let edge_alignment = (self.tray_size.x - self.level_size.x) / 2.0;
        let earlier_trays_width = (tray - 1) as f32 * (self.tray_size.x + TRAY_GAP);
        next_stack + Vec3::X * (edge_alignment + earlier_trays_width) + Vec3::Y * rise * self.top_level()
    }

    /// Returns the offset of a tray in a corner that the staircase leaves free, on its owner's side.
    fn tray_beside_staircase(&self, tray: usize) -> Vec3 {
        let top = self.top_level();
        let in_front = (self.level_size.y + self.tray_size.y) / 2.0 + STAIRCASE_TRAY_GAP;
        let behind = in_front + (self.stacks - 1) as f32 * self.staircase_distance();
        let beside_step = |step: f32, z: f32| self.stair_step * step + Vec3::Z * z;

        let white = beside_step(top.min(TRAY_STEPS_FROM_END), in_front);
        let black = beside_step((top - TRAY_STEPS_FROM_END).max(0.0), -behind);
        let red = beside_step(top + 1.0, 0.0);
        [white, black, red][tray]
    }

    /// Returns the offset from one upright stack to the next, with space for the levels' names between.
    fn stack_step(&self) -> Vec3 {
        Vec3::X * (self.level_size.x + 3.0 * BADGE_SPACE)
    }

    /// Returns the distance from one stack's staircase to the one behind it.
    fn staircase_distance(&self) -> f32 {
        self.level_size.y + STAIRCASE_GAP
    }

    /// Returns the number of the highest level, counted from 0.
    fn top_level(&self) -> f32 {
        self.levels as f32 - 1.0
    }
}

/// Returns the height from one level of the stack to the next: what the chess set fixes, or else enough
/// that no level hides the one below.
fn stack_rise(layout: &Layout, level_size: Vec2) -> f32 {
    if let Some(spacing) = layout.arrangement.chess_set.spacing {
        return spacing * level_size.y;
    }

    let view = view_angles(layout, Spread::Stack);
    let steepest_pitch = view.pitch.to_radians() + FIELD_OF_VIEW * LOWEST_LEVEL_LENS_SHARE;
    // The far frame may be hidden, since it bears no letters.
    let depth_along_sight = (level_size.y - layout.margin()) / view.yaw.to_radians().cos();
    depth_along_sight * steepest_pitch.tan() + KING_HEIGHT * STACK_HEADROOM_SHARE
}

/// Returns the offset from one step of the staircase to the next.
///
/// The staircase is as steep as it takes to fill the height of the screen when it fills the width, but a
/// step rises no more than `highest_rise`.
fn stair_step(layout: &Layout, level_size: Vec2, highest_rise: f32) -> Vec3 {
    let lean = layout.arrangement.lean;
    let aspect = layout.arrangement.aspect;
    let view = view_angles(layout, Spread::Staircase);
    let (yaw_sin, yaw_cos) = view.yaw.to_radians().sin_cos();
    let (pitch_sin, pitch_cos) = view.pitch.to_radians().sin_cos();

    // From the seat, a step that is higher can reach farther over the one below without hiding any of it.
    let overlap_per_rise = yaw_sin * pitch_cos / pitch_sin * STEP_OVERLAP_SHARE * lean.abs().min(1.0);

    // Measure on the screen a staircase that does not rise at all.
    let steps = (layout.variant.board.levels() as f32 - 1.0).max(1.0);
    let clear_run = level_size.x + STEP_GAP;
    let flat_width = (steps * clear_run + level_size.x) * yaw_cos + level_size.y * yaw_sin;
    let flat_depth = steps * clear_run * yaw_sin + level_size.y * yaw_cos + level_size.x * yaw_sin;
    let flat_height = flat_depth * pitch_sin + KING_HEIGHT * pitch_cos;

    // Rising makes the picture taller and, through the overlap, narrower. Both use up the spare height.
    let spare_height = flat_width / aspect - flat_height;
    let height_per_rise = pitch_cos - overlap_per_rise * yaw_sin * pitch_sin;
    let narrowing_per_rise = overlap_per_rise * yaw_cos / aspect;
    let filling_rise = spare_height / (steps * (height_per_rise + narrowing_per_rise));
    let rise = filling_rise.clamp(LEAST_STEP_RISE, highest_rise.max(LEAST_STEP_RISE));

    let run = clear_run - overlap_per_rise * rise;
    // As the lean goes from 0 to -1, this goes from 1 to -1 and turns the staircase round for Black.
    let direction = 1.0 + 2.0 * lean.min(0.0);
    Vec3::new(run * direction, rise, 0.0)
}

/// Returns the offset of each level and tray when they lie side by side.
fn side_by_side_offsets(layout: &Layout, level_size: Vec2, tray_size: Vec2) -> Vec<Vec3> {
    let variant = &layout.variant;
    let is_diagram = layout.arrangement.is_diagram;
    let trays = tray_count(variant);
    let gap = if is_diagram {
        DIAGRAM_ROWS_GAP
    } else if is_large(variant) {
        LARGE_ROWS_GAP
    } else {
        ROWS_GAP
    };

    let rows = Rows {
        panel_size: if trays > 0 { level_size.max(tray_size) } else { level_size },
        gap,
        foreshortening: if is_diagram { 1.0 } else { rows_pitch(variant).to_radians().sin() },
        board_panels: layout.board_plate_count(),
        trays,
    };
    rows.offsets(layout)
}
